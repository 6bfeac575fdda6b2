"""The client: connecting, dispatching interactions, and work on the clock."""
