"""A loopback stand-in for Discord, and the real bot process connected to it."""
