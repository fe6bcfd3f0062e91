"""How firmly the variants hold a branch."""

import numpy as np

from docsim_xml.arrays import Ints
from docsim_xml.collate.stemma.parsimony import Parsimony, Sets, conflict, merged

_RESAMPLINGS = 500


def support(parsimony: Parsimony, a: int, b: int) -> float:
    """The share of resamplings of the variants in which an inner branch beats both its rivals.

    The rivals pair the four parts round it otherwise (a local bootstrap, Kishino et al. 1990).
    """
    first, second = (parsimony.side(each, a) for each in parsimony.others(a, b))
    third, fourth = (parsimony.side(each, b) for each in parsimony.others(b, a))
    rivals = [_changes(first, third, second, fourth), _changes(first, fourth, second, third)]
    leads = (np.array(rivals) - _changes(first, second, third, fourth)) * parsimony.weights
    leads = leads[:, leads.any(axis=0)]
    times_drawn = np.random.default_rng(0).poisson(size=(leads.shape[1], _RESAMPLINGS))
    return float(((leads @ times_drawn).round(6) > 0).all(axis=0).mean())


def _changes(a: Sets, b: Sets, c: Sets, d: Sets) -> Ints:
    """Those needed where a and b are joined, and c and d."""
    found: Ints = np.sum([conflict(a, b), conflict(c, d), conflict(merged(a, b), merged(c, d))], 0)
    return found
