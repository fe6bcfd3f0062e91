"""From the novels on disk to a matrix of word counts, each side in a fresh process."""

import shutil

from common import SCRATCH, corpus, race, report, run, script

OURS = """
import sys, docsim_xml
docsim_xml.count_features(sys.argv[1], transform="words").matrix
"""
# The peer streams the files, so that it never holds more than one text.
PEER = """
import sys, pathlib, lxml.etree
from sklearn.feature_extraction.text import CountVectorizer
def text(path):
    return "".join(lxml.etree.parse(path).find("{*}text").itertext())
CountVectorizer().fit_transform(map(text, sorted(pathlib.Path(sys.argv[1]).rglob("*.xml"))))
"""

novels = corpus("novels-english")
commands = {"ours": script(OURS, novels), "peer": script(PEER, novels)}
best = race(commands, repeats=5)
detail = f"{best['ours']:.2f} s; lxml and CountVectorizer {best['peer']:.2f} s"
report("99 novels to word counts: speed-up", best["peer"] / best["ours"], 2.7, detail=detail)
ours, peer = (run(command)[1] for command in commands.values())
report(
    "the same: memory ÷ the peer's",
    ours / peer,
    1,
    at_most=True,
    detail=f"{ours:.0f} MB; {peer:.0f} MB",
)

tenfold = SCRATCH / "tenfold"
for copy in range(10):
    shutil.copytree(novels, tenfold / str(copy), dirs_exist_ok=True)
large = race({"ours": script(OURS, tenfold)}, repeats=2)["ours"]
shutil.rmtree(tenfold)
report("ten times the input: time", large / best["ours"], 12, at_most=True, detail=f"{large:.1f} s")
