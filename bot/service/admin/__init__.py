"""What a server's managers can choose."""
