"""The counts and weights that cannot be worked out from the texts that the report carries."""

from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints, offsets, ranges
from docsim_xml.explain.feature_names import feature_names
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.measures.weighting import rests_on_corpus, standardised, weighted
from docsim_xml.recipe.options import Family

ROOM = 2_400_000
"""For the tables of all families, in bytes before compression."""
_BYTES_AN_ENTRY = 5


class WeightTable(NamedTuple):
    """A sparse row for each of `documents`; `ids` are places in `features`."""

    documents: list[int]
    is_complete: bool
    features: list[str]
    starts: Ints
    ids: Ints
    counts: Ints
    weights: Floats | None
    """None where they follow from the counts."""
    means: Floats | None
    """Under Delta, each feature's mean, with each document's length in `totals`."""
    totals: Ints


def weighs_by_corpus(family: Family) -> bool:
    return rests_on_corpus(family.weighting) or measure_named(family.measure).needs_corpus


def weight_table(
    tokens: Tokens, family: Family, documents: list[int], families: int
) -> WeightTable:
    """Of whole documents; if room is short, only of the weightiest features."""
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
    name_sizes = np.fromiter(map(len, feature_names(tokens, best.tolist(), family)), int)
    best = np.sort(best[(_BYTES_AN_ENTRY * (holders[best] + 1) + name_sizes).cumsum() <= room])
    places = np.full(vectors.feature_count, -1)
    places[best] = np.arange(len(best))
    kept = places[features] >= 0

    return WeightTable(
        documents=documents,
        is_complete=len(best) == len(present),
        features=list(feature_names(tokens, best.tolist(), family)),
        starts=offsets(kept)[offsets(lengths)],
        ids=places[features[kept]],
        counts=tokens.count_arrays[0][entries[kept]],
        weights=weights[kept] if weighs_by_corpus(family) else None,
        means=None if means is None else means[best],
        totals=tokens.lengths if tokens.totals is None else tokens.totals,
    )
