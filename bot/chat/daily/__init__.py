"""The daily's commands and posts."""
