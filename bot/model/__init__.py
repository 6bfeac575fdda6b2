"""Plain values, a file for each subject."""
