"""A move, starting a game, and which mode a game is in."""
