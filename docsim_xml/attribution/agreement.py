"""How well a recipe's scores agree with an editor's labels."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints, first_of_each, in_order_of_arrival
from docsim_xml.attribution.kin import Kin, blocks_of
from docsim_xml.groups.find import find_groups
from docsim_xml.groups.permutation import fixed_sample
from docsim_xml.measures.budget import refuse_if_too_big
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.model import Corpus
from docsim_xml.scoring.study import Study
from docsim_xml.threads import in_threads, thread_count

SAMPLE = 5000
"""Labelled documents. Time and memory grow as their square; scoring so many takes 800 MB."""
SCORES = ("ari", "nearest_neighbour", "mean_average_precision")
_SHUFFLES = 99
"""A score must beat them all. A looser test would pass some of the forty scores in a ranking."""
_MOST_SHUFFLED = 200
"""Documents on which the two scores of retrieval are tested."""
_BYTES_A_PAIR = 32
_KEPT_TOGETHER = 10
"""Documents of one label that are drawn as one, so that each has some of its kind to find."""


class Agreement(NamedTuple):
    recipe: str
    ari: float
    """Of the groups, cut at the number of labels: 1 for the same groups, about 0 by chance."""
    nearest_neighbour: float
    """The share of documents whose nearest neighbour has their label."""
    mean_average_precision: float
    unscored: int
    """Labelled documents with no features, which count as misses."""
    no_better_than_chance: str
    """The names of those of the three scores that shuffled labels reach too."""


def sampled(
    corpus: Corpus, labels: Sequence[str | None], most: int
) -> tuple[Corpus, Sequence[str | None]]:
    """The corpus and its labels or, if more than `most` are labelled, those of a fixed sample."""
    members: dict[str, list[int]] = {}
    random = np.random.default_rng(0)
    for document in random.permutation(len(labels)).tolist():
        if label := labels[document]:
            members.setdefault(label, []).append(document)
    labelled = sum(map(len, members.values()))
    size = min(most, labelled)
    job = f"Evaluating {size:,} documents"
    refuse_if_too_big(job, _BYTES_A_PAIR * size**2, "Give a smaller --sample.")
    if size == labelled:
        return corpus, labels
    # Each label's runs are spread evenly from 0 to 1, so that it keeps its share of the sample.
    places = np.full(len(labels), np.inf)
    for each in members.values():
        runs = np.arange(len(each)) // _KEPT_TOGETHER
        places[each] = (runs + random.random()) / (runs[-1] + 1)
    drawn = np.sort(np.argsort(places, kind="stable")[:size]).tolist()
    documents = tuple(corpus.documents[each] for each in drawn)
    return replace(corpus, documents=documents), [labels[each] for each in drawn]


def agreement(studied: Study, labels: Sequence[str | None]) -> Agreement:
    """`labels` are those of the corpus, with None for a document that takes no part."""
    has_score = studied.has_score
    if any(measure_named(family.measure).needs_corpus for family in studied.recipe.families):
        has_score = has_score & (len(studied.documents) > 2)
    has_label = np.array(list(map(bool, labels)))
    documents, scored = np.flatnonzero(has_label[has_score]), has_score[has_label]
    names, truth = np.unique(list(filter(None, labels)), return_inverse=True)
    labelled = list(compress(studied.corpus, has_label))
    kin, blocks = Kin.of(labelled, truth.tolist()), blocks_of(labelled, truth).numbers
    to_find = np.bincount(truth)[truth] - _class_sizes(kin.blocks)

    # A document with no score is a group of its own, and finds nothing.
    groups, hits = len(names) + np.arange(len(truth)), np.zeros((len(truth), 2))
    beats_chance = [False, False]
    if len(documents) > 1:
        similarity, index = _distinct_scores(studied, documents)
        groups[scored] = find_groups(
            similarity, index, len(names), method=studied.recipe.grouping, resample=False
        ).labels
        judged = similarity, index, truth[scored], kin.only(scored)
        hits[scored] = _retrieval(*judged, to_find[scored])
        beats_chance = _retrieval_beats_chance(*judged, blocks[scored])
    nearest, precision = hits[to_find > 0].mean(axis=0).tolist()

    texts = kin.blocks if kin.are_samples else None
    ari = adjusted_rand_index(truth, groups, texts)
    shuffles = (adjusted_rand_index(each, groups, texts) for each in _shuffled(truth, blocks))
    beats_chance.insert(0, all(ari > each for each in shuffles))
    by_chance = " ".join(compress(SCORES, np.logical_not(beats_chance)))
    return Agreement(str(studied.recipe), ari, nearest, precision, int((~scored).sum()), by_chance)


def _distinct_scores(studied: Study, documents: Ints) -> tuple[Floats, Ints]:
    """The scores among those of the documents that differ, and each document's row."""
    kinds, index = np.unique(studied.distinct.index[documents], return_inverse=True)
    # Names often follow the labels, so their order must not settle ties between groups.
    order = np.random.default_rng(0).permutation(len(kinds))
    return studied.scorer.matrix(studied.distinct.firsts[kinds[order]]), np.argsort(order)[index]


def _class_sizes(numbers: Ints) -> Ints:
    """For each item, how many have its number."""
    _, classes, sizes = np.unique(numbers, return_inverse=True, return_counts=True)
    return sizes[classes]


def _shuffled(truth: Ints, blocks: Ints) -> Ints:
    """A row of labels for each shuffle, in which a block keeps one label."""
    blocks = in_order_of_arrival(blocks)
    of_blocks = truth[first_of_each(blocks)]
    return np.random.default_rng(0).permuted(np.tile(of_blocks, (_SHUFFLES, 1)), axis=1)[:, blocks]


def _retrieval_beats_chance(
    similarity: Floats, index: Ints, truth: Ints, kin: Kin, blocks: Ints
) -> list[bool]:
    """For the nearest neighbours and the mean precision. Ties are settled by lot."""
    drawn = np.random.default_rng(1).permutation(fixed_sample(truth, _MOST_SHUFFLED))
    rows, truth, are_kin = index[drawn], truth[drawn].astype(np.int32), kin.among(drawn, drawn)
    ranking = np.argsort(np.where(are_kin, np.inf, -similarity[np.ix_(rows, rows)]), kind="stable")
    counts = ~np.take_along_axis(are_kin, ranking, axis=1)
    scores = []
    for labels in (truth, *_shuffled(truth, blocks[drawn])):
        is_right = counts & (labels[ranking] == labels[:, np.newaxis])
        queries, places = np.nonzero(is_right)
        found_so_far = np.arange(len(queries)) - queries.searchsorted(queries) + 1
        precision = found_so_far / (places + 1) / np.bincount(queries)[queries]
        scores.append((is_right[:, 0].sum(), round(precision.sum(), 9)))
    return [own > max(shuffled) for own, *shuffled in zip(*scores, strict=True)]


def _retrieval(similarity: Floats, index: Ints, truth: Ints, kin: Kin, to_find: Ints) -> Floats:
    """For each document, its share of right nearest neighbours and its average precision.

    Its kin are neither right nor wrong. Equal scores count together, so that the order of the files
    decides nothing. `to_find` says how many others have each document's label.
    """
    found, everyone = np.zeros((len(index), 2)), np.arange(len(index))
    # Identical documents with one label fare alike, unless they have kin.
    keys = everyone if kin.are_samples else index * (truth.max() + 1) + truth
    _, firsts, twins = np.unique(keys, return_index=True, return_inverse=True)

    def judge(documents: Ints) -> None:
        for document in documents.tolist():
            distances = -similarity[index[document]].take(index)
            distances[kin.among(document, everyone) if kin.are_samples else document] = np.inf
            right = np.sort(distances[truth == truth[document]])
            if len(right := right[: right.searchsorted(np.inf)]):
                distances.sort()
                last_of_tie = np.flatnonzero(np.append(right[1:] != right[:-1], True))
                precisions = (last_of_tie + 1) / distances.searchsorted(right[last_of_tie], "right")
                nearest = precisions[0] * (right[0] == distances[0])
                total = precisions @ np.diff(last_of_tie, prepend=-1)
                found[document] = nearest, total / to_find[document]

    list(in_threads(judge, np.array_split(firsts, thread_count())))
    return found[firsts[twins]]


def adjusted_rand_index(a: Ints, b: Ints, texts: Ints | None = None) -> float:
    """Hubert and Arabie's (1985), for two numberings of the same items.

    The pairs within one of some `texts` do not count.
    """

    def pairs(numbers: Ints) -> int:
        sizes = np.unique(numbers, return_counts=True)[1]
        return int(sizes @ (sizes - 1))

    def counted(numbers: Ints) -> int:
        return pairs(numbers) - (0 if texts is None else pairs(_crossed(numbers, texts)))

    in_a, in_b, in_both = counted(a), counted(b), counted(_crossed(a, b))
    by_chance = in_a * in_b / counted(np.zeros_like(a))
    best = (in_a + in_b) / 2
    return (in_both - by_chance) / (best - by_chance) if best != by_chance else 1.0


def _crossed(a: Ints, b: Ints) -> Ints:
    return np.asarray(a * (b.max() + 1) + b)
