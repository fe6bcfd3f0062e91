"""A corpus under a recipe: its scores, and the pairs and neighbours that they give."""
