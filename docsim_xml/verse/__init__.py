"""Hearing verse: syllables, stress, metre and rhyme, in a language that a data file describes."""
