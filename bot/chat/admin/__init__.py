"""The /setup panel."""
