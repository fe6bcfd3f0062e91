"""The form and metre recipes: how well their groups match editors' labels, and how quickly."""

import sys
from pathlib import Path

import numpy as np
from common import BARE_PARSE, DOCSIM, corpus, race, report, run, script

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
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
    _, megabytes = run(command)
    best = race({"parse": script(BARE_PARSE, sonnets), "form": command})
    detail = f"{best['form']:.2f} s against {best['parse']:.2f} s; {megabytes:.0f} MB"
    job = "cluster 4,523 sonnets under form, in bare parses"
    report(job, best["form"] / best["parse"], 20, at_most=True, detail=detail)


if __name__ == "__main__":
    speed()
    for name, (recipe, *targets) in TARGETS.items():
        archive, _, part = name.partition("/")
        quality(name, *labelled(corpus(archive) / part, recipe), *targets)
        if name.startswith("forms"):
            flat = labelled(corpus(name), xslt=Path(__file__).with_name("no-stanzas.xsl"))
            report(f"{name}: ARI without stanza markup", agreement(*flat), targets[0])
    report("nine invented forms: ARI, mean of 5 corpora",
           np.mean([agreement(*invented(seed)) for seed in range(5)]), 0.6)  # fmt: skip
