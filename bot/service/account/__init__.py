"""Deleting a player."""
