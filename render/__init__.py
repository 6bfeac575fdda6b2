"""What a player may see, turned into pictures and text."""
