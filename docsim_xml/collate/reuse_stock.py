"""Boilerplate and commonplaces: what many texts have that have little else in common."""

import numpy as np

from docsim_xml.align.clusters import Clusters
from docsim_xml.arrays import Flags, Ints
from docsim_xml.collate.running_text import RunningText

WIDESPREAD = 5
"""A passage with so many counterparts, on each side, would flood the list."""
_OWN_SHARE = 0.05
"""Two texts are related if this share of the shorter is in seeds that are not widespread."""
_WITNESS_SHARE = 0.5
"""Two that share so much in all are witnesses of one work, and so are their other witnesses."""


def stock(clusters: Clusters, is_strong: Flags, whole: RunningText) -> Flags:
    """For each cluster, whether it is widespread and its two documents are otherwise unrelated."""
    starts, ends = clusters.spans[::2], clusters.spans[1::2]
    middles = clusters.middles()
    opened, closed = (
        np.sort(edges[:, is_strong], axis=None).searchsorted(middles, "right")
        for edges in (starts, ends)
    )
    is_widespread: Flags = (opened - closed).min(axis=0) >= WIDESPREAD
    if len(whole.documents) <= WIDESPREAD or not is_widespread.any():
        return np.zeros_like(is_widespread)
    a, b = whole.document_at(middles)
    lengths = np.diff(whole.starts)
    _, firsts, couples = np.unique(a * len(lengths) + b, return_index=True, return_inverse=True)
    words = is_strong * np.add.reduceat(clusters.seeds.size, clusters.bounds[:-1])
    own = np.bincount(couples, words * ~is_widespread)[couples]
    is_related = own >= _OWN_SHARE * np.minimum(lengths[a], lengths[b])
    works = _works(a[firsts], b[firsts], np.bincount(couples, words), lengths)
    return np.asarray(is_widespread & ~is_related & (works[a] != works[b]))


def _works(a: Ints, b: Ints, shared: Ints, lengths: Ints) -> Ints:
    """A number for each document, the same for the witnesses of one work."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    shorter, longer = np.where(lengths[a] <= lengths[b], (a, b), (b, a))
    is_link = shared >= _WITNESS_SHARE * lengths[longer]
    # A fragment joins only one text, or a file of mere boilerplate would tie all together.
    order = np.argsort(-shared, kind="stable")
    closest = order[np.unique(shorter[order], return_index=True)[1]]
    is_link[closest] = shared[closest] >= _WITNESS_SHARE * lengths[shorter[closest]]
    links = coo_array((shared[is_link], (a[is_link], b[is_link])), shape=(len(lengths),) * 2)
    return np.asarray(connected_components(links, directed=False)[1])
