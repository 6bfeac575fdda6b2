"""A compact model of the game, for searches that visit many positions."""
