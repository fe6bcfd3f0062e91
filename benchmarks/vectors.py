"""The vector measures beside scikit-learn and SciPy: from counts to the full matrix."""

from dataclasses import replace

import numpy as np
from common import corpus, race, report
from scipy.spatial.distance import pdist, squareform
from scipy.stats import zscore
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import pairwise

import docsim_xml
from docsim_xml.features.extract import extract
from docsim_xml.measures.catalogue import MEASURES
from docsim_xml.recipe.options import Family

WORDS = Family(transform="words", walk="words")


def z_scores(counts, totals):
    return zscore(counts.toarray() / totals[:, None])


def tfidf_cosine(counts, totals):
    return pairwise.cosine_similarity(TfidfTransformer().fit_transform(counts))


def euclidean(counts, totals):
    norms = np.sqrt((counts**2).sum(axis=1))
    return 1 - pairwise.euclidean_distances(counts) / (norms[:, None] + norms)


def manhattan(counts, totals):
    return 1 - pairwise.manhattan_distances(counts) / (totals[:, None] + totals)


def delta(counts, totals):
    return 1 / (1 + squareform(pdist(z_scores(counts, totals), "cityblock")) / counts.shape[1])


def cosine_delta(counts, totals):
    return (1 + pairwise.cosine_similarity(z_scores(counts, totals))) / 2


JOBS = (
    (replace(WORDS, measure="cosine", weighting="tfidf"), "scikit-learn", tfidf_cosine),
    (replace(WORDS, measure="euclidean"), "scikit-learn", euclidean),
    (replace(WORDS, measure="manhattan"), "scikit-learn", manhattan),
    (replace(WORDS, measure="delta", most_frequent=300), "SciPy", delta),
    (replace(WORDS, measure="cosine-delta", most_frequent=300), "scikit-learn", cosine_delta),
)


def compete(title, documents, family, peer_name, peer):
    tokens = extract(documents, family)
    tokens = tokens.for_documents(tokens.lengths > 0)
    counts = tokens.counts.astype(float)
    totals = tokens.lengths if tokens.totals is None else tokens.totals
    runners = {
        "ours": lambda: (
            MEASURES[family.measure].scorer([], tokens, family).matrix(np.arange(len(tokens)))
        ),
        "peer": lambda: peer(counts, totals),
    }
    np.testing.assert_allclose(runners["ours"](), runners["peer"](), atol=1e-6)
    best = race(runners, repeats=2)
    job = f"{family.measure}, {len(tokens):,} {title}: times as fast as {peer_name}"
    detail = f"{best['ours']:.3f} s against {best['peer']:.3f} s"
    report(job, best["peer"] / best["ours"], 2, detail=detail)


def main():
    novels = sorted(corpus("novels-english").glob("*.xml"))
    for title, documents in (
        ("paragraphs", docsim_xml.load(novels[:3], unit="p").documents[:4000]),
        ("chapters", docsim_xml.load(novels[:16], unit="//div[@type='chapter']").documents),
    ):
        for job in JOBS:
            compete(title, documents, *job)


if __name__ == "__main__":
    main()
