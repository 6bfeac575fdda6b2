"""What makes words of cards and moves."""
