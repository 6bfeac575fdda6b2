"""Storage: the only user of SQLAlchemy. Each query module takes the connection to work on."""
