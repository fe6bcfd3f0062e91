"""How well a recipe's scores agree with an editor's labels."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.groups.find import find_groups
from docsim_xml.groups.permutation import fixed_sample
from docsim_xml.measures.budget import refuse_if_too_big
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.model import Corpus
from docsim_xml.scoring.candidates import Choice, plain
from docsim_xml.scoring.study import Study
from docsim_xml.threads import in_threads, thread_count

NAMED: tuple[Choice, ...] = tuple(
    {"recipe": name} for name in ("form", "versions", "topic", "style", "encoding")
)
BASELINES: tuple[Choice, ...] = (
    # The paper's, in the order of its testbeds.
    plain("Db", "words"),
    plain("Cs", "words", ngrams="2"),
    plain("Js", "words"),
    plain("Hb", "words"),
    plain("Os", "p"),
    plain("Jb", "m"),
    plain("Jb", "e"),
    plain("Jb", "e", ngrams="1-5"),
    plain("cosine", "words", weighting="tfidf"),
)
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
    _, truth, sizes = np.unique(list(filter(None, labels)), return_inverse=True, return_counts=True)
    groups, hits = len(sizes) + np.arange(len(truth)), np.zeros((len(truth), 2))
    beats_chance = [False, False]
    if len(documents) > 1:
        kinds, index = np.unique(studied.distinct.index[documents], return_inverse=True)
        # Names often follow the labels, so their order must not settle ties between groups.
        order = np.random.default_rng(0).permutation(len(kinds))
        kinds, index = kinds[order], np.argsort(order)[index]
        similarity = studied.scorer.matrix(studied.distinct.firsts[kinds])
        groups[scored] = find_groups(
            similarity, index, len(sizes), method=studied.recipe.grouping, resample=False
        ).labels
        hits[scored] = retrieval(similarity, index, truth[scored], sizes - 1)
        beats_chance = _retrieval_beats_chance(similarity, index, truth[scored])
    # A document whose label is its own has no right neighbour to find.
    nearest, precision = hits[sizes[truth] > 1].mean(axis=0).tolist()
    ari = adjusted_rand_index(truth, groups)
    shuffles = (adjusted_rand_index(each, groups) for each in _shuffled(truth))
    beats_chance.insert(0, all(ari > each for each in shuffles))
    by_chance = " ".join(
        name for name, beats in zip(SCORES, beats_chance, strict=True) if not beats
    )
    return Agreement(str(studied.recipe), ari, nearest, precision, int((~scored).sum()), by_chance)


def _shuffled(truth: Ints) -> Ints:
    return np.random.default_rng(0).permuted(np.tile(truth, (_SHUFFLES, 1)), axis=1)


def _retrieval_beats_chance(similarity: Floats, index: Ints, truth: Ints) -> list[bool]:
    """For the nearest neighbours and the mean precision. Ties are settled by lot."""
    drawn = np.random.default_rng(1).permutation(fixed_sample(truth, _MOST_SHUFFLED))
    rows, truth = index[drawn], truth[drawn].astype(np.int32)
    distances = -similarity[np.ix_(rows, rows)]
    np.fill_diagonal(distances, np.inf)
    ranking = np.argsort(distances, kind="stable")[:, :-1]
    scores = []
    for labels in (truth, *_shuffled(truth)):
        is_right = labels[ranking] == labels[:, np.newaxis]
        queries, places = np.nonzero(is_right)
        found_so_far = np.arange(len(queries)) - queries.searchsorted(queries) + 1
        precision = found_so_far / (places + 1) / np.bincount(queries)[queries]
        scores.append((is_right[:, 0].sum(), round(precision.sum(), 9)))
    return [own > max(shuffled) for own, *shuffled in zip(*scores, strict=True)]


def retrieval(similarity: Floats, index: Ints, truth: Ints, to_find: Ints) -> Floats:
    """For each document, its share of right nearest neighbours and its average precision.

    Equal scores count together, so that the order of the files decides nothing. `index` gives each
    document's row, and `to_find` says for each label how many other documents have it.
    """
    found = np.zeros((len(index), 2))
    # Identical documents with one label fare alike.
    _, firsts, twins = np.unique(
        index * len(to_find) + truth, return_index=True, return_inverse=True
    )

    def judge(documents: Ints) -> None:
        for document in documents.tolist():
            distances = -similarity[index[document]].take(index)
            distances[document] = np.inf
            right = np.sort(distances[truth == truth[document]])[:-1]
            if len(right):
                distances.sort()
                last_of_tie = np.flatnonzero(np.append(right[1:] != right[:-1], True))
                precisions = (last_of_tie + 1) / distances.searchsorted(right[last_of_tie], "right")
                nearest = precisions[0] * (right[0] == distances[0])
                total = precisions @ np.diff(last_of_tie, prepend=-1)
                found[document] = nearest, total / to_find[truth[document]]

    deque(in_threads(judge, np.array_split(firsts, thread_count())), maxlen=0)
    return found[firsts[twins]]


def adjusted_rand_index(a: Ints, b: Ints) -> float:
    """Hubert and Arabie's (1985), for two numberings of the same items."""

    def pairs(numbers: Ints) -> int:
        sizes = np.unique(numbers, return_counts=True)[1]
        return int(sizes @ (sizes - 1))

    in_a, in_b, in_both = pairs(a), pairs(b), pairs(a * (b.max() + 1) + b)
    by_chance = in_a * in_b / (len(a) * (len(a) - 1))
    best = (in_a + in_b) / 2
    return (in_both - by_chance) / (best - by_chance) if best != by_chance else 1.0
