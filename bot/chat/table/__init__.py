"""The table's message, and showing it."""
