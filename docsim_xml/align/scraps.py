"""A side so torn that hardly a phrase is whole, such as a strip cut down a page."""

import numpy as np

from docsim_xml.align.chains import in_order
from docsim_xml.align.runs import Alignment, Run
from docsim_xml.align.sides import Side, ends_of

_ITEMS_A_LACUNA = 4
"""With no more items between its lacunae, a side has too few phrases to be found by."""
_RARE = 4
"""An item that the whole has more often says little of where a scrap belongs."""
_SPREAD = 10
"""A strip keeps at least one item in so many."""


def is_torn(side: Side) -> bool:
    return len(side.lacunae) > 1 and len(side.items) <= _ITEMS_A_LACUNA * len(side.lacunae)


def align_torn(whole: Side, torn: Side) -> Alignment:
    """The longest chain of rare items, in the stretch of the whole that has most of them."""
    places: dict[int, list[int]] = {}
    for place, item in enumerate(whole.items):
        places.setdefault(item, []).append(place)
    matches = [
        Run(number, place, 1)
        for number, item in enumerate(torn.items)
        if len(found := places.get(item, [])) <= _RARE
        for place in reversed(found)  # So that a chain takes one at most.
    ]
    if matches:
        starts, spread = np.sort([run.b for run in matches]), _SPREAD * len(torn.items)
        first = starts[(starts.searchsorted(starts + spread) - np.arange(len(starts))).argmax()]
        matches = [run for run in matches if first <= run.b < first + spread]
    return Alignment(*ends_of(whole, torn), [run.flipped() for run in in_order(matches)])
