"""Edit distances beside their peers: all pairs, features already built, duplicates removed.

We and RapidFuzz use every core. x-ted and edist run on one, so their times are divided by the
number of cores, as if their pairs were shared out at no cost.
"""

from itertools import combinations

import edist.ted
import numpy as np
import xted
from common import corpus, race, report
from rapidfuzz.distance import DamerauLevenshtein, Hamming, Levenshtein
from rapidfuzz.process import Matcher, cdist

from docsim_xml.api.corpus import study_of
from docsim_xml.features.pqgrams import parents_of
from docsim_xml.measures import sequence, tree
from docsim_xml.threads import thread_count


def sample(sources, count, sizes=(1, np.inf), **options):
    """The tokens of the first so many distinct documents of some size, and their family."""
    study = study_of(sources, None, options, "")
    [tokens], [family], firsts = study.tokens, study.recipe.families, study.distinct.firsts
    lengths = tokens.lengths[firsts]
    chosen = firsts[(sizes[0] <= lengths) & (lengths <= sizes[1])][:count]
    assert len(chosen) == count
    return tokens.for_documents(np.isin(np.arange(len(tokens)), chosen)), family


def compare(job, ours, peers, target, cores=1):
    answer = ours()
    for name, peer in peers.items():
        assert np.array_equal(answer, peer()), f"{name} disagrees on {job}"
    seconds = race({"ours": ours, **peers})
    fastest = min(peers, key=seconds.get)
    theirs = seconds[fastest] / cores
    detail = f"{seconds['ours']:.3f} s; {fastest} {theirs:.3f} s"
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
        lambda: tree.scorer((), tokens, family).distances(everyone, everyone)[upper],
        {
            "x-ted": lambda: [xted.x_ted_compute(a[1], a[0], b[1], b[0]) for a, b in pairs],
            "edist": lambda: [edist.ted.standard_ted(a[0], a[2], b[0], b[2]) for a, b in pairs],
        },
        2,
        thread_count(),
    )


def sequences(tokens, family, peer, minimum=0):
    everyone = np.arange(len(tokens))
    texts = [[tokens.vocabulary[token] for token in each] for each in tokens]
    texts = texts if family.transform == "words" else list(map("".join, texts))
    weights = {"weights": tuple(map(int, family.costs.split(",")))} if family.costs else {}

    def ours():
        scorer = sequence.scorer((), tokens, family)
        if minimum:
            return sum(len(links.a) for links in scorer.above(everyone, None, minimum))
        return scorer.distances(everyone, everyone)

    def theirs():
        if minimum:
            matcher = Matcher(texts, scorer=peer.normalized_similarity)
            near = matcher.within(score_cutoff=minimum - 1e-7, exclude_self=True, workers=-1)
            return len(near.indices) // 2
        return cdist(texts, texts, scorer=peer.distance, scorer_kwargs=weights, workers=-1)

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
    main()
