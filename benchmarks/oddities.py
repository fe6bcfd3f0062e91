"""The time of `oddities`, and how many planted slips come among its first 60 findings."""

from common import BARE_PARSE, DOCSIM, corpus, report, report_cost, script
from planter import Planter, ranks

from docsim_xml import oddities

SEEDS = range(1000, 1010)
"""Not those with which the scores were set."""

novels = corpus("novels-english")
command, bare = [*DOCSIM, "oddities", novels], script(BARE_PARSE, novels)
report_cost("oddities on 99 novels: bare parses", command, bare, 8, repeats=5)

for name in ("drama-gerdracor", "sonnets-spanish", "novels-english"):
    planter, found = Planter.of_folder(corpus(name)), []
    for seed in SEEDS:
        texts, planted = planter.plant(seed)
        found.append(sum(map(bool, ranks(planted, oddities(texts).findings[:60]))))
    detail = f"{', '.join(map(str, found))} of 20"
    report(f"slips planted in {name}: least share found", min(found) / 20, 0.85, detail=detail)
