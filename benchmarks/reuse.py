"""`reuse`: its speed among the novels, and the parallels that it finds where they are known."""

import random
from bisect import bisect_right
from html import escape
from itertools import combinations

from common import DOCSIM, corpus, labels_of, report, report_cost, run

import docsim_xml


def f1(passages, truth):
    """A passage is (first, last, first, last) in verses; it claims as many as its longer side."""
    claimed, right, found = 0, 0, set()
    for a, a_last, b, b_last in passages:
        inside = {(i, j) for i, j in truth if a <= i <= a_last and b <= j <= b_last}
        claimed += max(a_last - a, b_last - b) + 1
        right += len(inside)
        found |= inside
    return right, claimed, len(found), len(truth)


def report_f1(job, counts):
    right, claimed, found, true = map(sum, zip(*counts, strict=True))
    precision, recall = right / claimed, found / true
    detail = f"precision {precision:.3f}, recall {recall:.3f}"
    report(job, 2 * precision * recall / (precision + recall), 0.86, detail=detail)


def martijn():
    """The witnesses whole, against their editor's verse numbers."""
    folder, labels = corpus("witnesses-martijn"), labels_of("witnesses-martijn")
    lines, numbers, found = {}, {}, {}
    for verse in docsim_xml.load(folder / "docs", unit="l"):
        name = verse.name.partition("#")[0]
        lines.setdefault(name, []).append(verse.line)
        if verse.name in labels:
            numbers.setdefault(name, {})[labels[verse.name]] = len(lines[name])
    for a, b, _ in docsim_xml.reuse(folder / "docs"):
        verses = [
            bisect_right(lines[side.document.name], line)
            for side in (a, b)
            for line in (side.first_line, side.last_line)
        ]
        found.setdefault(frozenset((a.document.name, b.document.name)), []).append(verses)
    for a, b in combinations(lines, 2):
        truth = [(numbers[a][each], numbers[b][each]) for each in numbers[a].keys() & numbers[b]]
        yield f1(found.get(frozenset((a, b)), []), truth)


def reworded(words, share, stock, rng):
    """With that share of the words replaced, dropped or added to, and as many respelt."""
    for word in words:
        if rng.random() < share:
            yield from rng.choice([[rng.choice(stock)], [], [word, rng.choice(stock)]])
        else:
            yield word.replace("i", "y").replace("s", "z") + "e" if rng.random() < share else word


def planted(share, novels):
    """Sixty passages of one novel, set among the paragraphs of another, with insertions."""
    rng = random.Random(share)
    source, host = (
        [line.split() for line in text.split("\n") if len(line.split()) >= 25]
        for text in docsim_xml.read_text(novels).texts.values()
    )
    stock, marked = [word for each in host for word in each], [[(None, each)] for each in host]
    for first in rng.sample(range(0, len(source) - 5, 5), 60):
        passage = [
            (row, list(reworded(source[row], share, stock, rng)))
            for row in range(first, first + rng.randint(1, 4))
        ]
        passage.insert(rng.randint(0, len(passage)), (None, rng.choice(host)))
        marked.insert(rng.randrange(len(marked)), passage)
    rows, copy = zip(*(each for passage in marked for each in passage), strict=True)
    a, b = (
        "<text>" + "\n".join(f"<p>{escape(' '.join(each))}</p>" for each in side) + "</text>"
        for side in (source, copy)
    )
    found = [
        (ours.first_line, ours.last_line, theirs.first_line, theirs.last_line)
        for ours, theirs, _ in docsim_xml.reuse({"a": a}, against={"b": b})
    ]
    return f1(found, [(row + 1, line) for line, row in enumerate(rows, 1) if row is not None])


def accuracy():
    report_f1("reuse: F1 of Martijn's parallel verses", martijn())
    novels = sorted(corpus("novels-english").glob("*.xml"))
    for share in (0.15, 0.45):
        counts = [planted(share, novels[first : first + 2]) for first in (40, 60, 80)]
        report_f1(f"reuse: F1 of planted paragraphs, {share:.0%} reworded", counts)


def speed():
    novels = corpus("novels-english")
    reuse = [*DOCSIM, "reuse", novels, "-o", "reuse.csv"]
    options = ["--unit", "p", "--transform", "words", "--measure", "Js", "--min", "0.8"]
    pairs = [*DOCSIM, "pairs", novels, *options, "-o", "pairs.csv"]
    report_cost("reuse / pairs, 99 novels", reuse, pairs, 5)
    report("reuse, 99 novels: megabytes", run(reuse)[1], 2000, at_most=True)


if __name__ == "__main__":
    accuracy()
    speed()
