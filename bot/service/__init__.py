"""What players can do, with no Discord in it."""
