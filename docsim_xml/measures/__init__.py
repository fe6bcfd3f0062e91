"""Features to similarities."""
