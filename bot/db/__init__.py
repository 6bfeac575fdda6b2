"""Connections, the schema, migrations, backups and leases."""
