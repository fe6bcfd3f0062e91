"""The one aligner. It works on sequences of integers, and knows nothing of documents."""
