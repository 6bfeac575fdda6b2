"""The stock of deals."""
