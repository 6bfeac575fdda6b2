"""Duels, open challenges and matches."""
