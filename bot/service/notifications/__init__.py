"""The outbox of messages that are owed, and the inbox of news for players."""
