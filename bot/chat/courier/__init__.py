"""Keeps Discord's messages up to date: every post and edit that is not the answer to an interaction."""
