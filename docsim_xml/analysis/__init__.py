"""What similarities say about a corpus: groups, pairs, explanations."""
