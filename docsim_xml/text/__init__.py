"""The reading text of a document, and its words."""
