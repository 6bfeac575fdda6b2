"""This subject's SQL."""
