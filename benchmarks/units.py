"""Cutting the novels into pages and samples, and the plays into speakers, against a bare parse."""

from common import BARE_PARSE, corpus, race, report, script

LOAD = "import sys, docsim_xml; docsim_xml.load(sys.argv[1], unit=sys.argv[2])"
CASES = (
    ("novels-english", "5000-words", 12),
    ("novels-english", "5000-words-every-1000", 15),
    ("novels-english", "pb", 12),
    ("drama-gerdracor", "@who", 15),
)

for name, unit, most in CASES:
    folder = corpus(name)
    best = race({"ours": script(LOAD, folder, unit), "parse": script(BARE_PARSE, folder)})
    detail = f"{best['ours']:.2f} s; a bare parse {best['parse']:.2f} s"
    ratio = best["ours"] / best["parse"]
    report(f"{name}, --unit {unit}: bare parses", ratio, most, at_most=True, detail=detail)
