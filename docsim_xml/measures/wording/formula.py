"""From what two documents share to their score, for arrays and for kernels alike.

Each step grows with the weight shared and never with a size; the kernel's bounds rest on that.
"""

from typing import Any

import numpy as np

RARE_WEIGHT = 2**16
"""What a rare pair of words weighs. Weights are whole numbers, so their sums are exact."""
SHORTEST_EXCERPT = 12 * RARE_WEIGHT
"""About a line of verse. Anything slighter may lie within a long text by chance."""
HIGHEST_CHANCE = 0.1
"""Documents that all share more than this are versions of one text, not strangers."""
MOST_BY_CHANCE = 0.9
"""Chance is never taken to explain more of a score, so only documents that share nothing get 0."""
LIFT_BY_OWN_SCORE = 8
"""Lines that share next to nothing stay apart, however alike their neighbours are."""


def likeness(i: Any, a: Any, b: Any, chance: Any) -> Any:
    """The score of documents of weights `a` and `b` that have `i` in common, `chance` by chance."""
    both, smaller = np.sqrt(a * b), np.maximum(np.minimum(a, b), SHORTEST_EXCERPT)
    chance = np.minimum(np.minimum(chance, HIGHEST_CHANCE * both), MOST_BY_CHANCE * i)
    within = (i - chance) / (smaller - chance)
    return np.maximum((i - chance) / (both - chance), within * within / 2)


def in_context(own: Any, before: Any, after: Any) -> Any:
    """The score of two lines, raised up to half way to 1 by those of the lines around them."""
    return own + (1 - own) * np.minimum((before + after) / 2, LIFT_BY_OWN_SCORE * own) / 2


def least_shared(a: float, b: float, score: float) -> Any:
    """The weight in common below which `likeness` cannot be so high, even with no chance."""
    smaller = max(min(a, b), SHORTEST_EXCERPT)
    return np.sqrt(max(score, 0.0) * min(score * a * b, 2 * smaller * smaller))


def before_context(score: float) -> float:
    """Two lines that score less than this by themselves cannot be raised to `score`."""
    return max(score / (1 + LIFT_BY_OWN_SCORE / 2), 2 * score - 1)
