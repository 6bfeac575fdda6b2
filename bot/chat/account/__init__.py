"""Settings, help, and being forgotten."""
