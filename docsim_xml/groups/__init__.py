"""Groups of documents from their scores, how far to trust them, and places on the map."""
