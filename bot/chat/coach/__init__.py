"""Hints, analysis, replays, and looking at a rival's game."""
