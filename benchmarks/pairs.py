"""All-pairs jobs beside SetSimilaritySearch, sparse_dot_topn, SciPy and scikit-learn.

    python benchmarks/pairs.py [kernel] [commands] [others] [scale] [slow]

With no argument it runs all five parts. `slow` is Js ≥ 0.5, where the peer needs six minutes; each
of the rest takes up to two. A peer runs once; we run thrice, building our index every time.
Most peers use one core, so all run on one; `commands` alone gives both sides every core.
"""

import os
import sys
import tempfile
import time
from dataclasses import replace
from functools import cache

import numpy as np
from common import DOCSIM, SCRATCH, corpus, race, report, run, script
from lxml import etree
from scipy.sparse import csr_matrix
from scipy.spatial.distance import cdist
from SetSimilaritySearch import all_pairs
from sklearn.metrics.pairwise import manhattan_distances
from sklearn.preprocessing import normalize
from sparse_dot_topn import sp_matmul_topn

from docsim_xml.api.corpus import load, study_of
from docsim_xml.measures.catalogue import MEASURES
from docsim_xml.measures.scorer import Wanted
from docsim_xml.recipe.options import Family
from docsim_xml.scoring.workers import ROWS_A_TASK
from docsim_xml.threads import thread_count

PARAGRAPHS = 54_000

PEER_SCRIPT = """
import csv, pathlib, sys
import numpy as np
from lxml import etree
from sklearn.feature_extraction.text import CountVectorizer
folder, peer, threads = sys.argv[1:]
names, texts = [], []
for path in sorted(pathlib.Path(folder).glob("*.xml")):
    for number, p in enumerate(etree.parse(path).find("{*}text").iter("{*}p"), 1):
        names.append(f"{path.stem}#{number}")
        texts.append("".join(p.itertext()))
words = CountVectorizer(token_pattern=r"\\w+(?:['’]\\w+)*", binary=True, dtype=np.float32)
sets = words.fit_transform(texts)
sizes = np.diff(sets.indptr)
if peer == "sets":
    from SetSimilaritySearch import all_pairs
    kept = np.flatnonzero(sizes).tolist()
    lists = [sets.indices[sets.indptr[d] : sets.indptr[d + 1]].tolist() for d in kept]
    rows = ((kept[a], kept[b], score) for a, b, score in all_pairs(lists, "jaccard", 0.8))
else:
    from sklearn.preprocessing import normalize
    from sparse_dot_topn import sp_matmul_topn
    units = normalize(sets)
    # Js ≥ 0.8 implies Cs ≥ 0.88.
    limits = dict(top_n=11) if peer == "top" else dict(top_n=200, threshold=0.88)
    found = sp_matmul_topn(units, units.T.tocsr(), n_threads=int(threads), **limits).tocoo()
    a, b, scores = found.row, found.col, found.data
    kept = a != b
    if peer == "product":
        shared = np.rint(scores * np.sqrt(sizes[a] * sizes[b]))
        scores = shared / (sizes[a] + sizes[b] - shared)
        kept = (a < b) & (scores >= 0.8)
    rows = zip(a[kept].tolist(), b[kept].tolist(), scores[kept].tolist())
with open("theirs.csv", "w", newline="") as stream:
    csv.writer(stream).writerows((names[a], names[b], f"{score:.6f}") for a, b, score in rows)
"""


@cache
def first_paragraphs():
    """A folder of the first novels, the last of them cut off at paragraph 54,000."""
    folder, room = SCRATCH / "paragraphs", PARAGRAPHS
    folder.mkdir(exist_ok=True)
    for path in sorted(corpus("novels-english").glob("*.xml")):
        tree = etree.parse(path)
        paragraphs = list(tree.find("{*}text").iter("{*}p"))
        for each in paragraphs[room:]:
            each.getparent().remove(each)
        tree.write(folder / path.name, encoding="utf-8")
        if (room := room - len(paragraphs)) <= 0:
            break
    return folder


@cache
def documents(source, unit):
    return load(first_paragraphs() if source == "paragraphs" else corpus(source), unit=unit)


def features(source="paragraphs", unit="p", most=PARAGRAPHS, transform="words", **options):
    read = documents(source, unit)
    read = replace(read, documents=read.documents[:most])
    (tokens,) = study_of(read, None, {"transform": transform, **options}, "").tokens
    _ = tokens.counts
    return tokens


# Ours and each peer answer with a matrix, or with the scores of the pairs that they found.


def ours(tokens, measure, minimum=0, top=0):
    scorer = MEASURES[measure].scorer((), tokens, Family("", measure))
    everyone = np.arange(len(tokens))
    if not minimum and not top:
        return scorer.matrix(everyone)
    found = scorer.select(everyone, everyone, Wanted(minimum, top, once=not top))
    return np.concatenate([links.similarity for links in found])


def set_similarity_search(tokens, measure, minimum):
    sets = []
    for ids in tokens:
        ids = np.unique(ids) if measure == "Js" else np.sort(ids).astype(np.int64)
        occurrence = np.arange(len(ids)) - np.searchsorted(ids, ids)
        sets.append((ids + occurrence * len(tokens.vocabulary)).tolist())
    return lambda: np.array([score for *_, score in all_pairs(sets, "jaccard", minimum)])


def sparse_dot_topn(tokens, measure, top):
    counts = tokens.counts if measure == "cosine" else tokens.counts > 0
    units = normalize(csr_matrix(counts, dtype=np.float32))

    def nearest():
        found = sp_matmul_topn(units, units.T.tocsr(), top + 1, n_threads=thread_count())
        return np.append(found.data, -len(tokens))  # Each document also finds itself.

    return nearest


def scipy_product(tokens, measure, minimum=0):
    sets = (tokens.counts > 0).astype(np.float32)
    sizes = np.diff(sets.indptr).astype(float)
    formula = {
        "Js": lambda i, a, b: i / (a + b - i),
        "Hs": lambda i, a, b: (i / a + i / b) / 2,
        "Os": lambda i, a, b: i / np.minimum(a, b),
    }[measure]

    def above():
        found, turned = [], sets.T.tocsr()
        for start in range(0, len(sizes), 2000):
            shared = (sets[start : start + 2000] @ turned).tocoo()
            later = shared.row + start < shared.col
            a, b = sizes[shared.row[later] + start], sizes[shared.col[later]]
            scores = formula(shared.data[later], a, b)
            found.append(scores[scores >= minimum - 1e-12])
        return np.concatenate(found)

    return above if minimum else lambda: formula((sets @ sets.T).toarray(), sizes[:, None], sizes)


def _jaccard_from(distances, tokens):
    sizes = tokens.lengths[:, None] + tokens.lengths
    return (sizes - distances) / (sizes + distances)


def sklearn_manhattan(tokens, _):
    counts = tokens.counts.astype(float)
    return lambda: _jaccard_from(manhattan_distances(counts), tokens)


def scipy_cityblock(tokens, _):
    counts = tokens.counts.toarray().astype(float)
    return lambda: _jaccard_from(cdist(counts, counts, "cityblock"), tokens)


def contest(job, tokens, measure, peers, target=2, **limits):
    """Check that the answers agree, and report our lead over the fastest peer."""
    answer, theirs = ours(tokens, measure, **limits), {}
    for peer in peers:
        work = peer(tokens, measure, **limits)
        start = time.perf_counter()
        other = work()
        theirs[peer.__name__] = time.perf_counter() - start
        if "top" in limits:  # Ties may fall to other documents, and the peer has 32-bit scores.
            np.testing.assert_allclose(answer.sum(), other.sum(dtype=float), rtol=1e-5)
        elif limits:
            np.testing.assert_allclose(np.sort(answer), np.sort(other), atol=1e-12)
        else:
            assert abs(answer - other).max() < 1e-12
    answer = other = None
    seconds = race({"ours": lambda: ours(tokens, measure, **limits)})["ours"]
    name = min(theirs, key=theirs.get)
    detail = f"{seconds:.3f} s; {name} {theirs[name]:.2f} s"
    report(job, theirs[name] / seconds, target, detail=detail)


def kernel():
    words, fewer = features(), features(most=8000)
    contest("Js ≥ 0.8", words, "Js", [set_similarity_search], 100, minimum=0.8)
    contest("10 nearest, Cs", words, "Cs", [sparse_dot_topn], 10, top=10)
    contest("matrix of 8,000, Js", fewer, "Js", [scipy_product], 10)
    contest("matrix of 8,000, Jb", fewer, "Jb", [sklearn_manhattan], 25)


def slow():
    contest("Js ≥ 0.5", features(), "Js", [set_similarity_search], 500, minimum=0.5)


def others():
    both, product, topn = [set_similarity_search, scipy_product], [scipy_product], [sparse_dot_topn]
    bigrams, fivegrams, fewer = features(ngrams=2), features(ngrams=5), features(most=15_000)
    contest("bigrams, Js ≥ 0.8", bigrams, "Js", both, minimum=0.8)
    contest("bigrams, Hs ≥ 0.5", bigrams, "Hs", product, minimum=0.5)
    contest("bigrams, 10 nearest, Cs", bigrams, "Cs", topn, top=10)
    contest("5-grams, Js ≥ 0.5", fivegrams, "Js", product, minimum=0.5)
    contest("5-grams, 10 nearest, Cs", fivegrams, "Cs", topn, top=10)
    contest("15,000, Os ≥ 0.8", fewer, "Os", product, minimum=0.8)
    contest("15,000, Jb ≥ 0.8", fewer, "Jb", both[:1], minimum=0.8)
    contest("15,000, 10 nearest, cosine", fewer, "cosine", topn, top=10)
    novels = features("novels-english", "")
    contest("99 novels, matrix, Js", novels, "Js", product)
    contest("99 novels, matrix, Jb", novels, "Jb", [sklearn_manhattan])
    lines = features("sonnets-spanish", "l")
    contest("verse lines, Js ≥ 0.8", lines, "Js", both[:1], minimum=0.8)
    contest("verse lines, 10 nearest, Cs", lines, "Cs", topn, top=10)
    markup = features("drama-gerdracor", "sp", most=5000, transform="e")
    contest("5,000 speeches on e, matrix, Jb", markup, "Jb", [scipy_cityblock])
    markup = features("drama-gerdracor", "sp", most=30_000, transform="e")
    contest("30,000 speeches on e, 10 nearest, Cs", markup, "Cs", topn, top=10)


def commands():
    def pairs(folder, *job):
        options = ("--unit", "p", "--transform", "words", "-o", "ours.csv")
        return [*DOCSIM, "pairs", folder, *options, *job]

    def total(name):
        rows = (SCRATCH / name).read_text(encoding="utf-8").splitlines()[1:]
        return sum(float(row.rpartition(",")[2]) for row in rows)

    folder, above = first_paragraphs(), ("--measure", "Js", "--min", "0.8")
    for job, peers in ((("--measure", "Cs", "--top", "10"), ["top"]), (above, ["sets", "product"])):
        seconds, theirs = race({"ours": pairs(folder, *job)}, 4)["ours"], []
        for peer in peers:
            theirs.append(run(script(PEER_SCRIPT, folder, peer, thread_count()), weighed=False)[0])
            # The script's idea of a word is cruder than ours.
            np.testing.assert_allclose(total("ours.csv"), total("theirs.csv"), rtol=0.03)
        detail = f"{seconds:.2f} s; script {min(theirs):.1f} s"
        report(f"whole command, {' '.join(job)}", min(theirs) / seconds, 5, detail=detail)
    with tempfile.TemporaryDirectory() as empty:
        first, _ = run(["env", f"NUMBA_CACHE_DIR={empty}", *pairs(folder, *above)], weighed=False)
    print(f"| first run, with compiling | {first:.2f} s; later runs {seconds:.2f} s | | | |")
    whole = pairs(corpus("novels-english"), *above)
    longer, (_, megabytes) = race({"ours": whole}, 2)["ours"], run(whole)
    job = "whole command, 214,000 paragraphs"
    report(f"{job}, against 54,000", longer / seconds, 6, at_most=True, detail=f"{longer:.2f} s")
    report(f"{job}, GB", megabytes / 1024, 1.5, at_most=True)


def scale():
    """The constants of docs/archives.md: processor time over n², in the row blocks of Dask."""
    jobs = ("Js", Wanted(0.8, once=True)), ("Js", Wanted(0.5, once=True)), ("Cs", Wanted(top=10))
    for most in (54_000, 107_000, 215_000):
        tokens = features("novels-english", "p", most)
        ours(features(most=8000), "Js", 0.8)  # Loads the engine.
        everyone = np.arange(len(tokens))
        for measure, wanted in jobs:
            start = time.process_time()
            scorer = MEASURES[measure].scorer((), tokens, Family("", measure))
            for first in range(0, len(tokens), ROWS_A_TASK):
                list(scorer.select(everyone[first : first + ROWS_A_TASK], everyone, wanted))
            seconds = time.process_time() - start
            job = f"{measure} ≥ {wanted.minimum}" if wanted.minimum else f"10 nearest, {measure}"
            each = f"b = {seconds / len(tokens) ** 2 * 1e12:.0f} ps"
            print(f"| {job}, {len(tokens):,} paragraphs | {seconds:.2f} core s | {each} | | |")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (kernel, commands, others, scale, slow)}
    cores = os.sched_getaffinity(0)
    for name in sys.argv[1:] or parts:
        os.sched_setaffinity(0, cores if name == "commands" else {min(cores)})
        parts[name]()
