"""The formulas over an intersection i and two sizes a and b, for arrays and for kernels alike."""

from typing import Any

import numpy as np

JACCARD, SUBSUMPTION, OVERLAP, DICE, OCHIAI, OF_LONGER, COSINE = range(7)
FORMULAS = {"J": JACCARD, "H": SUBSUMPTION, "O": OVERLAP, "D": DICE, "C": OCHIAI}
"""By the first letter of a measure's name."""


def similarity(formula: int, i: Any, a: Any, b: Any) -> Any:
    """The score of documents of sizes `a` and `b` (as floats) that have `i` in common.

    Each formula divides once, and whole numbers only, so equal fractions give equal floats and
    ties are exact. Each grows with i and never with b, on which the engine's bounds rest.
    Under COSINE, i is the dot product of two unit vectors, rounded so that its ties hold too.
    """
    if formula == JACCARD:
        return i / (a + b - i)
    if formula == SUBSUMPTION:
        return i * (a + b) / (2 * a * b)
    if formula == OVERLAP:
        return i / np.minimum(a, b)
    if formula == DICE:
        return 2 * i / (a + b)
    if formula == OCHIAI:
        return np.sqrt(i * i / (a * b))
    if formula == OF_LONGER:
        return i / np.maximum(a, b)
    return np.rint(i * 1e12) / 1e12
