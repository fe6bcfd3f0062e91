"""Where an edition departs from its own practice, learnt from the corpus with no schema."""
