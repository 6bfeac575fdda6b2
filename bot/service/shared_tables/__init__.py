"""One table that a whole channel plays."""
