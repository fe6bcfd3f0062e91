"""Edit distances beside their peers: all pairs, features already built, duplicates removed.

We and RapidFuzz use every core and get the same integers. Plain Levenshtein is RapidFuzz's own
routine, so those rows show what our tiles cost and our pruning gains. x-ted and edist run on one
core, so their times are divided by the number of cores, as if their pairs were shared out at no
cost. A "first" time includes compiling any kernel that no earlier row needed.
"""

import os
import tempfile
import time
from array import array
from itertools import combinations

import edist.ted
import numpy as np
import xted
from common import corpus, race, report
from rapidfuzz.distance import DamerauLevenshtein, Hamming, Levenshtein
from rapidfuzz.process import Matcher, cdist

from docsim_xml.api.corpus import study_of
from docsim_xml.features.pqgrams import parents_of
from docsim_xml.measures.catalogue import MEASURES
from docsim_xml.measures.scorer import Wanted
from docsim_xml.threads import thread_count

CORES = thread_count()


def sample(sources, count, sizes=(1, np.inf), **options):
    """The tokens of the first so many distinct documents of some size, and their family."""
    study = study_of(sources, None, options, "")
    [tokens], [family], firsts = study.tokens, study.recipe.families, study.distinct.firsts
    lengths = tokens.lengths[firsts]
    chosen = firsts[(sizes[0] <= lengths) & (lengths <= sizes[1])][:count]
    assert len(chosen) == count
    return tokens.for_documents(np.isin(np.arange(len(tokens)), chosen)), family


def scorer_of(tokens, family):
    return MEASURES[family.measure].scorer((), tokens, family)


def compare(job, ours, peers, target, cores=1):
    start = time.perf_counter()
    answer = ours()
    first = time.perf_counter() - start
    for name, peer in peers.items():
        assert np.array_equal(answer, peer()), f"{name} disagrees on {job}"
    seconds = race({"ours": ours, **peers})
    fastest = min(peers, key=seconds.get)
    theirs = seconds[fastest] / cores
    detail = f"{seconds['ours']:.3f} s, first {first:.2f} s; {fastest} {theirs:.3f} s"
    report(job, theirs / seconds["ours"], target, detail=detail)


def trees(job, tokens, family):
    everyone, inputs = np.arange(len(tokens)), []
    for ids, depths in zip(tokens, np.split(tokens.depths, tokens.starts[1:-1]), strict=True):
        parents = parents_of(depths)
        children = [np.flatnonzero(parents == node).tolist() for node in range(len(ids))]
        inputs.append(([str(label) for label in ids], parents.tolist(), children))
    size = tokens.lengths.mean()
    pairs, upper = list(combinations(inputs, 2)), np.triu_indices(len(tokens), 1)
    compare(
        f"tree-edit on {family.transform}, {len(tokens)} {job} of {size:.0f} nodes",
        lambda: scorer_of(tokens, family).distances(everyone, everyone)[upper],
        {
            "x-ted": lambda: [xted.x_ted_compute(a[1], a[0], b[1], b[0]) for a, b in pairs],
            "edist": lambda: [edist.ted.standard_ted(a[0], a[2], b[0], b[2]) for a, b in pairs],
        },
        2,
        CORES,
    )


def sequences(tokens, family, peer, minimum=0):
    everyone = np.arange(len(tokens))
    # Numbered by frequency, as our scorer does, since RapidFuzz is quickest below 256.
    ranks = np.argsort(np.argsort(-np.bincount(tokens.ids)))
    texts = [array("I", ranks[each].tolist()) for each in tokens]
    weights = {"weights": tuple(map(int, family.costs.split(",")))} if family.costs else {}

    def ours():
        scorer = scorer_of(tokens, family)
        if minimum:
            found = scorer.select(everyone, everyone, Wanted(minimum, once=True))
            return sum(len(links.a) for links in found)
        return scorer.distances(everyone, everyone)

    def theirs():
        if minimum:
            matcher = Matcher(texts, scorer=peer.normalized_similarity)
            near = matcher.within(score_cutoff=minimum - 1e-7, exclude_self=True, workers=CORES)
            return len(near.indices) // 2
        return cdist(texts, texts, scorer=peer.distance, scorer_kwargs=weights, workers=CORES)

    job = f"{family}, {len(tokens):,} paragraphs" + f", costs {family.costs}" * bool(weights)
    compare(job + f", pairs from {minimum}" * bool(minimum), ours, {"RapidFuzz": theirs}, 2)


def main():
    poems, plays = corpus("versions-whitman") / "docs", corpus("drama-gerdracor") / "docs"
    for transform in ("e", "m"):
        options = {"measure": "tree-edit", "transform": transform}
        trees("poems", *sample(poems, 100, (15, 80), **options))
        trees("acts", *sample(plays, 10, (850, 1150), unit="div", **options))
    novels = sorted(corpus("novels-english").rglob("*.xml"))[:8]
    options = {"unit": "p", "measure": "levenshtein"}
    sequences(*sample(novels[:2], 2000, **options), Levenshtein)
    sequences(*sample(novels, 15000, **options), Levenshtein, 0.8)
    sequences(*sample(novels[:2], 1000, transform="chars", **options), Levenshtein)
    sequences(*sample(novels[:3], 4000, transform="chars", **options), Levenshtein, 0.8)
    sequences(*sample(novels[:2], 500, costs="2,2,3", **options), Levenshtein)
    sequences(*sample(novels[:2], 400, unit="p", measure="damerau"), DamerauLevenshtein)
    for transform in ("words", "chars"):
        hamming = {"unit": "p", "measure": "hamming", "transform": transform}
        sequences(*sample(novels[:3], 4000, **hamming), Hamming)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["NUMBA_CACHE_DIR"]:
        main()
