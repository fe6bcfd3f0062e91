"""The form and metre recipes: how well their groups match editors' labels, and how quickly."""

from pathlib import Path

import numpy as np
from common import BARE_PARSE, DOCSIM, corpus, report, report_cost, run, script
from form_tools import agreement, halves, invented, labelled, nearest_neighbour

TARGETS = {
    "forms-english": ("form", 0.85, 0.90),
    "forms-petrarch": ("form", 0.90, 0.95),
    "forms-horace": ("form", 0.90, 0.95),
    "verse/metre-cs-ccv": ("metre", 0.90, 0.95),
    "drama-gerdracor": ("form", 0.50, 0.75),
    "versions-whitman": ("versions", 0.99, 1),
}


def quality(name, matrix, labels, target, neighbour_target):
    told, found = agreement(matrix, labels), agreement(matrix, labels, told=False)
    parts = [agreement(*half) for half in halves(matrix, labels, 50)]
    spread = f"50 random halves: mean {np.mean(parts):.2f}, least {min(parts):.2f}"
    report(f"{name}: ARI at the true number of groups", told, target, detail=spread)
    report(f"{name}: ARI with the number found", found, round(told - 0.1, 2))
    report(f"{name}: nearest neighbour", nearest_neighbour(matrix, labels), neighbour_target)


def speed():
    sonnets = corpus("sonnets-spanish")
    command = [*DOCSIM, "cluster", sonnets, "-o", "form.svg"]
    job = "cluster 4,523 sonnets under form"
    report_cost(f"{job}, in bare parses", command, script(BARE_PARSE, sonnets), 20)
    report(f"{job}: peak MB", run(command)[1], 1000, at_most=True)


if __name__ == "__main__":
    speed()
    for name, (recipe, *targets) in TARGETS.items():
        quality(name, *labelled(corpus(name), recipe), *targets)
        if name.startswith("forms"):
            flat = labelled(corpus(name), xslt=Path(__file__).with_name("no-stanzas.xsl"))
            report(f"{name}: ARI without stanza markup", agreement(*flat), targets[0])
    report("nine invented forms: ARI, mean of 5 corpora",
           np.mean([agreement(*invented(seed)) for seed in range(5)]), 0.6)  # fmt: skip
