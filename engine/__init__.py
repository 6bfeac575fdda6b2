"""The game itself: standard library only, with no I/O and no clock."""
