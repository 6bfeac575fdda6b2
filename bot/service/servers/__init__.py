"""Servers' settings and time zones."""
