"""Players, their names and their blocks."""
