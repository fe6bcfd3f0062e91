"""The families of features as plain data, from which the page explains any pair.

Words and characters are marked in the text itself, which costs a fraction of a list of spans.
Rising numbers are sent as the steps between them, which compress better.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from docsim_xml.arrays import Ints
from docsim_xml.explain.evidence import Evidence
from docsim_xml.explain.openings import Opening
from docsim_xml.explain.placed_features import FeatureLines, PlacedFamily
from docsim_xml.explain.weights import WeightTable
from docsim_xml.features.tokens import Tokens

_SCORED, _UNSCORED = "\t", "\r"
"""One of these stands before each piece of a marked text."""
_SCORED_PIECE = re.compile(f"{_SCORED}([^{_SCORED}{_UNSCORED}]*)")
_GREATEST_WEIGHT = 2000
"""Weights only put features in order, so they are sent as whole numbers up to this."""


def family_data(evidence: Evidence) -> dict[str, Any]:
    """The families, the texts as each marks them, and the lines to set level in each pair."""
    openings = list(evidence.openings.values())
    markings: dict[tuple[str, ...], int] = {}
    described = list(map(_about, evidence.families))
    for about, family in zip(described, evidence.families, strict=True):
        if isinstance(family.places, FeatureLines):
            names, ids, starts, lines = family.places
            about |= {"features": names, "ids": ids.tolist(), "starts": starts.tolist()}
            about["lineSteps"] = _steps(lines)
        else:
            texts, about["symbols"] = _marked(family.places, openings)
            about["marking"] = markings.setdefault(texts, len(markings))
    nowhere = np.array([], int)
    return {
        "families": described,
        "markings": list(markings) or [[each.marked(nowhere, nowhere) for each in openings]],
        "answering": {f"{a} {b}": _steps(lines) for (a, b), lines in evidence.answering.items()},
    }


def _steps(numbers: Ints) -> Any:
    return np.diff(numbers, prepend=0).tolist()


def _about(placed: PlacedFamily) -> dict[str, Any]:
    family, measure = placed.family, placed.measure
    about = {
        "name": family.transform,
        "description": placed.description,
        "measure": measure.title,
        "counting": {
            "shared": measure.counts_shared,
            "once": measure.counts_once,
            "vectors": measure.compares_vectors,
            "order": measure.needs_order,
            "nesting": measure.needs_tree,
            "meaning": measure.needs_model,
        },
        "isWording": placed.is_wording,
        "weight": family.weight,
        "optional": family.optional,
        "lengths": list(family.lengths),
        "edges": family.edges and family.lengths[-1] > 1,
        "separator": placed.separator,
        "sizes": placed.sizes.tolist(),
    }
    if placed.most_frequent is not None:
        about["kept"] = placed.most_frequent
    if placed.table:
        about["table"] = _table_data(placed.table)
    return about


def _table_data(table: WeightTable) -> dict[str, Any]:
    data = {
        "documents": table.documents,
        "complete": table.is_complete,
        "features": table.features,
        "starts": table.starts.tolist(),
        "idSteps": _steps(table.ids),
        "counts": table.counts.tolist(),
    }
    if table.weights is not None:
        scale = _GREATEST_WEIGHT / (table.weights.max(initial=0) or 1)
        data["weights"] = np.rint(table.weights * scale).astype(int).tolist()
        if table.means is not None:
            data["means"] = (table.means * scale).round(1).tolist()
            data["totals"] = table.totals.tolist()
    return data


def _marked(
    symbols: Tokens, openings: Sequence[Opening]
) -> tuple[tuple[str, ...], list[tuple[str, list[str]]]]:
    """The texts cut at the symbols' spans, and the symbols of each piece that is not its own."""
    spans = np.asarray(symbols.spans)
    # The symbols of one piece, such as the letters of a word, have one span.
    opens_piece = np.diff(spans[:, 0], prepend=-1) != 0
    opens_piece[symbols.starts[:-1][symbols.lengths > 0]] = True
    firsts = np.flatnonzero(opens_piece)
    texts, examples = [], dict[str, int]()
    bounds = firsts.searchsorted(symbols.starts).tolist()
    for opening, (first, last) in zip(openings, pairwise(bounds), strict=True):
        starts, ends = spans[firsts[first:last]].T
        gaps = np.append(0, ends)[np.append(0, ends) < np.append(starts, len(opening))]
        marks = np.repeat([ord(_SCORED), ord(_UNSCORED)], [len(starts), len(gaps)])
        texts.append(opening.marked(np.append(starts, gaps), marks))
        examples.update(zip(_SCORED_PIECE.findall(texts[-1]), range(first, last), strict=True))
    edges, ids = np.append(firsts, len(spans)), symbols.ids
    spelt = (
        (piece, [symbols.vocabulary[each] for each in ids[edges[at] : edges[at + 1]].tolist()])
        for piece, at in examples.items()
    )
    return tuple(texts), [(piece, its) for piece, its in spelt if its != [piece]]
