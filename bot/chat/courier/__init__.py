"""Keeps the messages of challenges and dailies up to date: by errands, or through a press at hand."""
