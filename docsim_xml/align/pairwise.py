"""Which item of one side answers to which of the other, as a reader would pair them."""

import numpy as np

from docsim_xml.align.anchors import seeds
from docsim_xml.align.chains import in_order
from docsim_xml.align.gaps import equal_runs, with_respelled
from docsim_xml.align.lacunae import clear_of_lacunae
from docsim_xml.align.runs import Alignment, Run, joined, positions
from docsim_xml.align.sides import Side, ends_of
from docsim_xml.align.significance import is_certain, significant
from docsim_xml.align.sliding import slid


def align(a: Side, b: Side) -> Alignment:
    """The items that pair off in order. `moves.find_moves` finds passages among the rest."""
    start, end = ends_of(a, b)
    if a.items == b.items:
        return Alignment(start, end, joined([Run(0, 0, len(a.items))]))
    ours, theirs = np.array(a.items, np.int64), np.array(b.items, np.int64)
    found = seeds(ours, theirs, a.pauses, b.pauses)
    chain = in_order(found)
    # What has plainly moved is hidden, or chance would pair it with what took its place.
    moved = [run for run in set(found).difference(chain) if is_certain(run, a, b)]
    in_a, in_b = positions(moved)
    ours[in_a], theirs[in_b] = -1, -2
    runs = slid(equal_runs(ours.tolist(), theirs.tolist(), chain), a, b)
    runs = clear_of_lacunae(runs, a, b)
    runs = with_respelled(Alignment(start, end, runs), a, b).runs
    return Alignment(start, end, significant(runs, a, b))
