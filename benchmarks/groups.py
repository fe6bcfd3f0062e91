"""How often noise has groups, and how well `topic` groups news stories."""

import numpy as np
from common import corpus, report
from noise import noise
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize

from docsim_xml import cluster, load
from docsim_xml.read.labels import read_labels
from docsim_xml.text.reading import reading_text


def agreements(documents, labels):
    """ARI at the true number of groups, with the number found, and of LSA with k-means."""
    count = len(set(labels))
    ours = [cluster(documents, "topic", groups=each).grouping.labels for each in (count, None)]
    words = TfidfVectorizer(stop_words="english", min_df=2, sublinear_tf=True)
    counts = words.fit_transform(map(reading_text, documents))
    points = normalize(TruncatedSVD(50, random_state=0).fit_transform(counts))
    theirs = KMeans(count, n_init=10, random_state=0).fit_predict(points)
    return [adjusted_rand_score(labels, each) for each in (*ours, theirs)]


def topics():
    documents = load(corpus("topic-reuters") / "docs").documents
    labels = np.array(read_labels(corpus("topic-reuters") / "labels.csv", documents).values)
    random = np.random.default_rng(7)
    samples = {
        "all": [np.ones(len(labels), bool)],
        "10 random halves": [random.random(len(labels)) < 0.5 for _ in range(10)],
        "20 sets of 4 to 8 topics": [
            np.isin(labels, random.choice(np.unique(labels), random.integers(4, 9), False))
            for _ in range(20)
        ],
    }
    for name, chosen in samples.items():
        runs = [agreements([documents[i] for i in np.flatnonzero(c)], labels[c]) for c in chosen]
        told, found, peer = np.mean(runs, axis=0)
        report(f"news stories, {name}: ARI at the true number", told, 0.6, detail=f"LSA {peer:.2f}")
        report(f"news stories, {name}: ARI with the number found", found, round(told - 0.1, 2))


if __name__ == "__main__":
    corpora = map(noise, range(2000, 2300))
    grouped = [bool(cluster(texts, **options).groups) for texts, options in corpora]
    report("corpora of noise with groups, per 100", 100 * np.mean(grouped), 5, at_most=True,
           detail=f"{sum(grouped)} of {len(grouped)}")  # fmt: skip
    topics()
