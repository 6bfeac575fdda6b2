"""One try each at a deal, and closing."""
