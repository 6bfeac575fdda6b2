"""Finds the weights that the coach uses."""
