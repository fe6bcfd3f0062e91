"""Documents to features: the walks that transform files name."""
