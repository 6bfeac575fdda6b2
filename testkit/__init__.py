"""What tests and benchmarks both use: a stand-in for Discord, scripted players, and second opinions."""
