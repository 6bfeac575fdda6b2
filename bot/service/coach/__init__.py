"""Hints, analysis and replays of stored games."""
