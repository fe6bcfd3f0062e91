"""The time of `oddities`, and how many planted slips come among its first 60 findings."""

import sys
from pathlib import Path

from common import BARE_PARSE, DOCSIM, corpus, race, report, script

from docsim_xml import oddities

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from planter import Planter, ranks

SEEDS = range(1000, 1010)
"""Not those with which the scores were set."""

novels = corpus("novels-english")
best = race({"ours": [*DOCSIM, "oddities", novels], "bare": script(BARE_PARSE, novels)}, repeats=5)
detail = f"{best['ours']:.2f} s; bare parse {best['bare']:.2f} s"
ratio = best["ours"] / best["bare"]
report("oddities on 99 novels: bare parses", ratio, 8, at_most=True, detail=detail)

for name in ("drama-gerdracor", "sonnets-spanish", "novels-english"):
    planter, found = Planter.of_folder(corpus(name)), []
    for seed in SEEDS:
        texts, planted = planter.plant(seed)
        found.append(sum(map(bool, ranks(planted, oddities(texts).findings[:60]))))
    detail = f"{', '.join(map(str, found))} of 20"
    report(f"slips planted in {name}: least share found", min(found) / 20, 0.85, detail=detail)
