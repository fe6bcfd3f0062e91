"""Each command, and `pairs` under each family of measure, on 10, 300 and 3,000 sonnets.

A cell is seconds through the command line / through the API, where imports are already paid for.
`diff` and `collate` get two and six copies of one text of so many sonnets, each with its own slips.
"""

import random
import shutil
import sys
from html import escape

from common import DOCSIM, SCRATCH, corpus, race

import docsim_xml

SIZES = (10, 300, 3000)
FUNCTIONS = {"text": "read_text", "features": "count_features", "collate": "collate_witnesses"}
MEASURES = {
    "Jb on words": {"transform": "words", "measure": "Jb"},
    "cosine": {"measure": "cosine", "weighting": "tfidf"},
    "levenshtein": {"measure": "levenshtein"},
    "tree-edit": {"transform": "m", "measure": "tree-edit"},
    "embedding": {"measure": "embedding", "model": "english"},
}
TOO_SLOW = {("tree-edit", 3000), ("embedding", 3000)}
"""These take minutes, as docsim-xml says at the start."""


def sample(size):
    folder = SCRATCH / f"sonnets-{size}"
    folder.mkdir(exist_ok=True)
    every = sorted(corpus("sonnets-spanish").glob("*.xml"))
    files = [shutil.copy(path, folder) for path in every[:: len(every) // size][:size]]
    # The letter after the number stands for the period.
    names = [file.rpartition("/")[2] for file in files[::2]]
    (folder / "labels.csv").write_text("".join(f"{name},{name[8]}\n" for name in names))
    return folder, files


def copies(folder):
    """Six witnesses of the folder's text, each with one word in thirty miscopied."""
    lines = "\n".join(docsim_xml.read_text(folder).texts.values()).split("\n")
    chance, files = random.Random(0), [SCRATCH / f"{folder.name}-{each}.xml" for each in "ABCDEF"]
    for file in files:
        copied = (
            " ".join(word[::-1] if chance.random() < 1 / 30 else word for word in line.split())
            for line in lines
        )
        body = "".join(f"<l>{escape(line)}</l>\n" for line in copied)
        file.write_text(f"<lg>{body}</lg>", encoding="utf-8")
    return files


def jobs(size):
    """By name: the command, its arguments, and its options."""
    folder, files = sample(size)
    witnesses, labels = copies(folder), {"labels": folder / "labels.csv"}
    plain = ("cluster", "matrix", "pairs", "features", "text", "catalogue", "reuse", "oddities")
    found = {command: (command, [folder], {}) for command in plain}
    found |= {command: (command, [folder], labels) for command in ("classify", "evaluate")}
    found |= {command: (command, witnesses[:2], {}) for command in ("compare", "diff")}
    found |= {"search": ("search", [files[0], folder], {}), "collate": ("collate", witnesses, {})}
    return found | {
        name: ("pairs", [folder], {"top": 5, **options}) for name, options in MEASURES.items()
    }


def cell(command, arguments, options):
    output = SCRATCH / ("out.svg" if command == "cluster" else "out.json")
    flags = [part for key, value in options.items() for part in (f"--{key}", value)]
    function = getattr(docsim_xml, FUNCTIONS.get(command, command))
    given = [arguments] if command == "collate" else arguments
    output = output.with_suffix(".csv") if command in ("matrix", "text") else output
    runners = {
        "line": [*DOCSIM, command, *arguments, *flags, "-o", output],
        "api": lambda: function(*given, **options).save(output),
    }
    best = race(runners, 1)
    if best["line"] < 1:
        best = race(runners, 1)
    return f"{best['line']:.1f} / {best['api']:.1f}"


by_size = {size: jobs(size) for size in SIZES}
for name in sys.argv[1:] or by_size[SIZES[0]]:
    cells = ("–" if (name, size) in TOO_SLOW else cell(*by_size[size][name]) for size in SIZES)
    print(f"| {name} | {' | '.join(cells)} |", flush=True)
