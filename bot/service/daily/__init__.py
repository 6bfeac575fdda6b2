"""The daily deal and puzzle, and the weekly league."""
