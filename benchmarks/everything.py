"""Each command with each family of measure, on 10, 300 and 3,000 sonnets.

A cell is seconds through the command line / through the API, where imports are already paid for.
"""

import shutil
import sys

from common import DOCSIM, SCRATCH, corpus, race

import docsim_xml

SIZES = (10, 300, 3000)
FAMILIES = {
    "form": {"recipe": "form"},
    "overlap": {"transform": "words", "measure": "Jb"},
    "vector": {"measure": "cosine", "weighting": "tfidf"},
    "sequence": {"measure": "levenshtein"},
    "tree": {"transform": "m", "measure": "tree-edit"},
    "embedding": {"measure": "embedding", "model": "english"},
    "wmd": {"measure": "wmd", "model": "english"},
}
TOO_SLOW_FROM = {"tree": 3000, "embedding": 3000, "wmd": 300}
"""All pairs of so many take minutes, as docsim-xml says at the start. Only `search` is timed."""


def jobs(folder, files):
    """Each command's arguments, and the same for its function."""
    labels = folder / "labels.csv"
    return {
        "cluster": ([folder], {"sources": folder}),
        "matrix": ([folder], {"sources": folder}),
        "pairs": ([folder, "--top", 5], {"sources": folder, "top": 5}),
        "search": ([files[0], folder], {"query": files[0], "sources": folder}),
        "classify": ([folder, "--labels", labels], {"sources": folder, "labels": labels}),
        "evaluate": ([folder, "--labels", labels], {"sources": folder, "labels": labels}),
        "compare": (files[:2], {"a": files[0], "b": files[1]}),
    }


def sample(size):
    folder = SCRATCH / f"sonnets-{size}"
    folder.mkdir(exist_ok=True)
    every = sorted(corpus("sonnets-spanish").glob("*.xml"))
    files = [shutil.copy(path, folder) for path in every[:: len(every) // size][:size]]
    # The letter after the number stands for the period.
    names = [file.rpartition("/")[2] for file in files[::2]]
    (folder / "labels.csv").write_text("".join(f"{name},{name[8]}\n" for name in names))
    return folder, files


def cell(command, family, arguments, keywords):
    output = SCRATCH / ("out.svg" if command == "cluster" else "out.csv")
    options = [part for key, value in FAMILIES[family].items() for part in (f"--{key}", value)]
    function = getattr(docsim_xml, command)
    runners = {
        "line": [*DOCSIM, command, *arguments, *options, "-o", output],
        "api": lambda: function(**keywords, **FAMILIES[family]).save(output),
    }
    best = race(runners, 1)
    if best["line"] < 1.5:
        best = race(runners, 1)
    return f"{best['line']:.2f} / {best['api']:.2f}"


samples = {size: jobs(*sample(size)) for size in SIZES}
for family in sys.argv[1:] or FAMILIES:
    for command in samples[SIZES[0]]:
        cells = [
            cell(command, family, *samples[size][command])
            if size == SIZES[0]
            or (command != "compare" and size < TOO_SLOW_FROM.get(family, 10**6))
            or (command == "search" and (family == "tree" or size < SIZES[-1]))
            else ""
            for size in SIZES
        ]
        print(f"| {family} | {command} | {' | '.join(cells)} |", flush=True)
