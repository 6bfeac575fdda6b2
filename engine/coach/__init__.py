"""Hints from what a player sees, and a solver that sees everything."""
