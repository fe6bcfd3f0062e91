"""A search under wmd beside a loop over POT, on the same word vectors of the real model."""

import numpy as np
import ot
from common import corpus, race, report
from threadpoolctl import threadpool_limits

from docsim_xml.api.corpus import study_of
from docsim_xml.measures.meaning.transport import TransportScorer

PARAGRAPHS, QUERIES, TOP = 2000, 5, 10


def main():
    novel = min(corpus("novels-english").rglob("*.xml"))
    study = study_of(novel, None, {"unit": "p", "measure": "wmd", "model": "english"}, "")
    [tokens], vectors = study.tokens, study.scorer.vectors
    columns = np.arange(min(PARAGRAPHS, len(tokens)))
    queries = np.random.default_rng(0).choice(columns, QUERIES, replace=False)
    bags = [np.unique(tokens[each], return_counts=True) for each in columns]
    bags = [(vectors[words], counts / counts.sum()) for words, counts in bags]

    def ours():
        return [
            next(TransportScorer(tokens, vectors).nearest(np.array([query]), columns, TOP))[1:]
            for query in queries
        ]

    @threadpool_limits.wrap(limits=1)  # The loop is quicker so.
    def loop():
        found = []
        for query in queries:
            points, shares = bags[query]
            distances = np.array(
                [
                    ot.emd2(shares, other_shares, np.sqrt((2 - 2 * points @ others.T).clip(0)))
                    for others, other_shares in bags
                ]
            )
            distances[query] = np.inf
            nearest = np.argsort(distances.round(6), kind="stable")[:TOP]
            found.append((nearest, 1 - distances[nearest] / 2))
        return found

    assert np.allclose(ours(), loop(), rtol=0, atol=1e-6), "the loop over POT disagrees"
    seconds = race({"ours": ours, "loop": loop})
    report(
        f"wmd, the {TOP} nearest of {len(columns):,} paragraphs, {QUERIES} queries",
        seconds["loop"] / seconds["ours"],
        5,
        detail=f"{seconds['ours']:.3f} s; a loop over POT {seconds['loop']:.3f} s",
    )


if __name__ == "__main__":
    main()
