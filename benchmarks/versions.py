"""`versions` on witnesses and ballads, and default `pairs` on a whole archive."""

import re
from collections import Counter, defaultdict

from common import DOCSIM, corpus, labels_of, report, report_cost

from docsim_xml import load, pairs

TOP = 50


def kin_counts(documents, labels):
    """For each document, how many in other files have its label."""
    everywhere = Counter(labels[each.name] for each in documents)
    in_file = Counter((each.file, labels[each.name]) for each in documents)
    return {
        each.name: everywhere[labels[each.name]] - in_file[each.file, labels[each.name]]
        for each in documents
    }


def mean_average_precision(documents, labels, is_asked=lambda label: True):
    found, hits = pairs(documents, top=TOP, across_files=True), defaultdict(list)
    for a, b, _ in found:
        hits[a.name].append(labels[a.name] == labels[b.name])
    precisions = [
        sum(sum(hits[name][:rank]) / rank for rank, hit in enumerate(hits[name], 1) if hit) / kin
        for name, kin in kin_counts(found.study.documents, labels).items()
        if kin and is_asked(labels[name])
    ]
    return sum(precisions) / len(precisions)


def f1(documents, labels):
    """Of the pairs that are listed by default, against all pairs that share a label."""
    found = pairs(documents)
    hits = [labels[a.name] == labels[b.name] for a, b, _ in found]
    sizes = Counter(labels[each.name] for each in found.study.documents).values()
    return 2 * sum(hits) / (len(hits) + sum(size * (size - 1) // 2 for size in sizes))


def quality():
    """Each job, its figure and its target."""
    files = sorted((corpus("witnesses-martijn") / "docs").glob("*.xml"))
    texts = {each.stem: re.sub(rb' n="[^"]*"', b"", each.read_bytes()) for each in files}
    verses, labels = load(texts, unit="l"), labels_of("witnesses-martijn")
    yield "Martijn, mean average precision", mean_average_precision(verses, labels), 0.95
    yield "Martijn, F1 of default pairs", f1(verses, labels), 0.85

    ballads, labels = load(corpus("versions-ballads") / "docs"), labels_of("versions-ballads")
    aside = set(sorted(set(labels.values()))[::3])  # No setting was chosen by these.
    yield "Ballads, mean average precision", mean_average_precision(ballads, labels), 0.85
    yield "The third kept aside", mean_average_precision(ballads, labels, aside.__contains__), 0.88
    yield "Ballads, F1 of default pairs", f1(ballads, labels), 0.65
    alone = [each for each in ballads if labels[each.name] in aside]
    yield "That third as a corpus, precision", mean_average_precision(alone, labels), 0.88
    yield "That third as a corpus, F1", f1(alone, labels), 0.65


if __name__ == "__main__":
    for row in quality():
        report(*row, detail=f"{row[1]:.3f}")
    job = [*DOCSIM, "pairs", corpus("novels-english"), "--unit", "p"]
    plain = ["--transform", "words", "--measure", "Js", "--min", "0.8"]
    report_cost("default pairs ÷ Js at 0.8, 99 novels", job, job + plain, 3)
