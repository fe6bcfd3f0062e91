"""`collate` against CollateX and against `diff`, and the quality of its table and its stemma.

CollateX takes minutes, and is timed only if COLLATEX names a Python that has it installed.
"""

import csv
import os
import subprocess
import sys
import time
import unicodedata
from html import escape
from itertools import combinations, count

import networkx as nx
import numpy as np
from common import DOCSIM, SCRATCH, corpus, race, report, report_cost
from traditions import graph_of, sign_similarity, simulate

from docsim_xml import collate_witnesses, read_text

MARTIJN = corpus("witnesses-martijn") / "docs"
FLORILEGIUM = corpus("witnesses-florilegium")
COLLATEX = """
import sys, pathlib, re, collatex
collation = collatex.Collation()
for path in sorted(pathlib.Path(sys.argv[1]).glob("*.xml")):
    collation.add_plain_witness(path.stem, re.sub("<.*?>", " ", path.read_text()))
str(collatex.collate(collation, output="csv", segmentation=False))
"""
MINUTE = 60


def first_verses(number):
    """A folder with the start of six witnesses."""
    folder = SCRATCH / f"martijn-{number}"
    folder.mkdir(exist_ok=True)
    for name, text in read_text([MARTIJN / f"{each}.xml" for each in "ABDFGO"]).texts.items():
        lines = "".join(f"<l>{escape(line)}</l>\n" for line in text.split("\n")[:number])
        (folder / f"{name}.xml").write_text(f"<lg>{lines}</lg>", encoding="utf-8")
    return folder


def against_collatex(python):
    finished = None
    for verses in count(250, 50):
        command, start = [python, "-c", COLLATEX, first_verses(verses)], time.perf_counter()
        try:
            subprocess.run(command, timeout=MINUTE, check=True)
        except subprocess.TimeoutExpired:
            break
        finished = verses, time.perf_counter() - start
    if not finished:
        sys.exit("CollateX did not finish the smallest job.")
    verses, theirs = finished
    ours = race({"": [*DOCSIM, "collate", first_verses(verses), "-o", "table.csv"]})[""]
    detail = f"six witnesses of {verses} verses: {ours:.2f} s against {theirs:.0f} s"
    report("collate, times as fast as CollateX", theirs / ours, 50, detail=detail)


def against_diff():
    longest = sorted(read_text(MARTIJN).texts.items(), key=lambda each: len(each[1]))[-2:]
    diff = [*DOCSIM, "diff", *(MARTIJN / f"{name}.xml" for name, _ in longest), "-o", "diff.csv"]
    collate = [*DOCSIM, "collate", MARTIJN, "-o", "table.csv", "-o", "stemma.svg"]
    report_cost("collate of Martijn, in diffs of two", collate, diff, 10)


def aligned_variants(header, rows):
    """Each two unequal words that share a row, by their witnesses and their numbers in those."""
    found, numbers = set(), dict.fromkeys(header, 0)
    for row in rows:
        words = {}
        for name, cell in zip(header, row, strict=True):
            if cell not in ("", "[lost]", "#LACUNA#"):
                numbers[name] += 1
                words[name, numbers[name]] = unicodedata.normalize("NFC", cell)
        found |= {(a, b) for a, b in combinations(sorted(words), 2) if words[a] != words[b]}
    return found


def quality():
    result = collate_witnesses(FLORILEGIUM / "docs")
    (header, *rows), (_, *copying) = (
        csv.reader((FLORILEGIUM / name).read_text("utf-8").splitlines())
        for name in ("alignment.csv", "stemma.csv")
    )
    ours, theirs = aligned_variants(*result.table()), aligned_variants(header, rows)
    report(
        "florilegium, F1 of aligned variants",
        2 * len(ours & theirs) / (len(ours) + len(theirs)),
        0.9,
    )
    for source in ("docs", "apparatus.xml"):
        result = collate_witnesses(FLORILEGIUM / source)
        score = sign_similarity(graph_of(result.stemma), nx.Graph(copying), result.witnesses)
        report(f"florilegium from {source}, average sign similarity", score, 68)

    scores, named, guilty, caught = [], 0, 0, 0
    for tradition in map(simulate, range(100, 120)):  # Seeds that no tuning has used.
        result = collate_witnesses(tradition.files)
        scores.append(sign_similarity(graph_of(result.stemma), tradition.copying, result.witnesses))
        suspects = {each.witness for each in result.contaminated}
        named, guilty = named + len(suspects), guilty + len(tradition.contaminated)
        caught += len(suspects & tradition.contaminated)
    detail = f"{caught} of {guilty} contaminated witnesses named, and {named - caught} others"
    report("20 simulated traditions, average sign similarity", np.mean(scores), 77, detail=detail)

    clean = (simulate(seed, contaminated=0) for seed in range(120, 160))
    accused = sum(bool(collate_witnesses(each.files).contaminated) for each in clean)
    report("40 clean traditions, those called contaminated", accused, 2, at_most=True)


if __name__ == "__main__":
    quality()
    against_diff()
    if python := os.environ.get("COLLATEX"):
        against_collatex(python)
