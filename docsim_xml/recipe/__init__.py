"""Every choice that affects a score, as one value that can be saved."""
