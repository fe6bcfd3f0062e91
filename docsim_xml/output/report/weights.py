"""The counts and weights that the page cannot work out from the texts that it carries."""

from typing import Any

import numpy as np

from docsim_xml.arrays import offsets, ranges
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.measures.weighting import rests_on_corpus, standardised, weighted
from docsim_xml.output.report.spelling import spellings
from docsim_xml.recipe.options import Family

ROOM = 2_400_000
"""For the tables of all families, in bytes before compression."""
_BYTES_AN_ENTRY = 5
_STEPS = 2000
"""Weights only put features in order, so they are sent as whole numbers up to this."""


def weighs_by_corpus(family: Family) -> bool:
    return rests_on_corpus(family.weighting) or measure_named(family.measure).needs_corpus


def weight_table(
    tokens: Tokens, family: Family, documents: list[int], families: int
) -> dict[str, Any]:
    """A sparse row for each whole document; if room is short, only of the weightiest features."""
    is_delta = measure_named(family.measure).needs_corpus
    vectors, means = (
        standardised(tokens) if is_delta else (weighted(tokens, family.weighting), None)
    )
    lengths = np.diff(vectors.starts)[documents]
    entries = ranges(vectors.starts[documents], lengths)
    features, weights = vectors.features[entries], vectors.weights[entries].astype(float)

    holders, sums, squares = (
        np.bincount(features, each, vectors.feature_count) for each in (None, weights, weights**2)
    )
    present = np.flatnonzero(holders)
    # What a feature adds to the products of all pairs, for each entry that it takes.
    worth = (sums**2 - squares)[present] / holders[present]
    best = present[np.argsort(-worth, kind="stable")]
    room = ROOM // families
    best = best[(_BYTES_AN_ENTRY * (holders[best] + 1)).cumsum() <= room]  # Spelling is slow.
    name_sizes = np.fromiter(map(len, spellings(tokens, best.tolist(), family)), int)
    best = np.sort(best[(_BYTES_AN_ENTRY * (holders[best] + 1) + name_sizes).cumsum() <= room])
    places = np.full(vectors.feature_count, -1)
    places[best] = np.arange(len(best))
    kept = places[features] >= 0

    table = {
        "documents": documents,
        "complete": len(best) == len(present),
        "features": list(spellings(tokens, best.tolist(), family)),
        "starts": offsets(kept)[offsets(lengths)].tolist(),
        "idSteps": np.diff(places[features[kept]], prepend=0).tolist(),
        "counts": tokens.count_arrays[0][entries[kept]].tolist(),
    }
    if weighs_by_corpus(family):
        scale = _STEPS / (weights.max(initial=0) or 1)
        table["weights"] = np.rint(weights[kept] * scale).astype(int).tolist()
        if means is not None:
            table["means"] = (means[best] * scale).round(1).tolist()
            table["totals"] = (tokens.lengths if tokens.totals is None else tokens.totals).tolist()
    return table
