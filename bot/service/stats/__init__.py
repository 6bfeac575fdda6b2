"""Totals and boards."""
