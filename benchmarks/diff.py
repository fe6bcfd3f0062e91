"""`diff` beside `cluster` on two long poems, and how its time grows on hard input."""

import random
from html import escape

from common import DOCSIM, SCRATCH, corpus, labels_of, race, report

import docsim_xml
from docsim_xml.text.located import LocatedText


def lines_of(*paths):
    return [
        escape(text.text_of(*block), quote=False)
        for text in map(LocatedText, docsim_xml.load(paths))
        for block in text.blocks
    ]


def tei(lines, name="l"):
    groups = (lines[start : start + 8] for start in range(0, len(lines), 8))
    body = ("".join(f"<{name}>{line}</{name}>\n" for line in group) for group in groups)
    return "<text>" + "".join(f"<div>{group}</div>\n" for group in body) + "</text>"


def miscopied(lines, share=0.1):
    """With a slip in some of the lines, and a few lines moved."""
    rng, copy = random.Random(1), list(lines)
    for row in rng.sample(range(len(copy)), int(share * len(copy))):
        words = copy[row].split()
        place = rng.randrange(len(words))
        words[place : place + 1] = rng.choice([[], ["then"], [words[place], "so"]])
        copy[row] = " ".join(words)
    for _ in range(len(copy) // 200):
        copy.insert(rng.randrange(len(copy)), copy.pop(rng.randrange(len(copy))))
    return copy


def printings():
    """Whitman's poems end to end, as first and as last printed, up to 5,000 lines."""
    folder, poems = corpus("versions-whitman") / "docs", {}
    for name, label in labels_of("versions-whitman").items():
        poems.setdefault(label, []).append(folder / f"{name}.xml")
    early, late = [], []
    for turn in (0, 1):  # The first printings alone have too few lines.
        for paths in poems.values():
            early += lines_of(sorted(paths)[turn])
            late += lines_of(sorted(paths)[-1 - turn])
    return early[:5000], late[:5000]


def main():
    early, late = printings()
    for job, pair in {
        "a poem and a careless copy": (late, miscopied(late)),
        "first and last printings": (early, late),
    }.items():
        files = [SCRATCH / "exemplar.xml", SCRATCH / "transcript.xml"]
        for path, lines in zip(files, pair, strict=True):
            path.write_text(tei(lines), encoding="utf-8")
        best = race(
            {
                "diff": [*DOCSIM, "diff", *files],
                "html": [*DOCSIM, "diff", *files, "-o", "diff.html"],
                "cluster": [*DOCSIM, "cluster", *files, "-o", "two.svg"],
            }
        )
        for name, output in (("diff", "terminal"), ("html", "HTML")):
            detail = f"{output}: {best[name]:.2f} s against {best['cluster']:.2f} s"
            ratio = best[name] / best["cluster"]
            report(f"diff / cluster, 5,000 lines: {job}", ratio, 3, at_most=True, detail=detail)

    novels = sorted(corpus("novels-english").glob("*.xml"), key=lambda path: -path.stat().st_size)
    novel, other = lines_of(novels[0]), lines_of(novels[2])
    refrain = ["Row, brothers, row, the stream runs fast,"] * 40_000
    for job, (old, new) in {
        "a novel and a careless copy": (novel, None),
        "two unrelated novels": (novel, other),
        "one line 40,000 times, and a careless copy": (refrain, None),
    }.items():
        runners = {}
        for share in (8, 1):
            part = old[: len(old) // share]
            copy = new[: len(new) // share] if new else miscopied(part)
            texts = tei(part, "p"), tei(copy, "p")
            runners[share] = lambda texts=texts: docsim_xml.diff(*texts).report()
        best = race(runners, repeats=2)
        detail = f"{best[8]:.2f} s for an eighth, {best[1]:.2f} s for all"
        report(f"growth of diff: {job}", best[1] / best[8], 12, at_most=True, detail=detail)


if __name__ == "__main__":
    main()
