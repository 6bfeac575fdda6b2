"""The stored game: progress, allowance, permissions and secrecy."""
