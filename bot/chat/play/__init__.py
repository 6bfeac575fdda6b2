"""Commands and presses that start, find and play games."""
