"""Cutting the novels into pages and samples, and the plays into speakers, against a bare parse."""

from common import BARE_PARSE, corpus, race, script

LOAD = "import sys, docsim_xml; docsim_xml.load(sys.argv[1], unit=sys.argv[2])"
CASES = (
    ("novels-english", ""),
    ("novels-english", "5000-words"),
    ("novels-english", "5000-words-every-1000"),
    ("novels-english", "pb"),
    ("drama-gerdracor", ""),
    ("drama-gerdracor", "@who"),
)

for name, unit in CASES:
    folder = corpus(name)
    best = race({"ours": script(LOAD, folder, unit), "parse": script(BARE_PARSE, folder)})
    ratio = best["ours"] / best["parse"]
    print(f"{name}, {unit or 'uncut'}: {ratio:.1f} bare parses ({best['ours']:.2f} s)")
