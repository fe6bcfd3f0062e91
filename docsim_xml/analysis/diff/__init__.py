"""t-similarity: where a transcript departs from its exemplar."""
