"""Which of some labels a document belongs to, if any."""
