"""Witnesses compared word by word and tag by tag, over `align/`."""
