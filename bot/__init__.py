"""The application: command line, Discord client, services and storage."""
