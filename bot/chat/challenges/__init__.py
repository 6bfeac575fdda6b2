"""Challenges' commands, posts and notices."""
