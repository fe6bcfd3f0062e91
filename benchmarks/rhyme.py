"""How often rhyme is heard as the gold data has it, and how fast beside RhymeTagger.

Every third poem of each set was kept aside while the rules were written, and is reported apart.
For the race, name a Python that has rhymetagger, which needs espeak-ng:

    python benchmarks/rhyme.py /path/to/venv/bin/python

It takes RhymeTagger about seven minutes.
"""

import gc
import json
import sys
import time

from common import DOCSIM, SCRATCH, corpus, race, report
from lxml import etree
from rhyme_tools import (
    RHYME_SETS,
    GoldLine,
    chance_share,
    gold_poems,
    heard_groups,
    pairwise_f1,
    stanzas_of,
)

from docsim_xml.verse.language import language_named
from docsim_xml.verse.rhyme import hear_rhymes

TAGGER = """
import functools, json, nltk
# A line needs no parting into sentences, for which NLTK would have to download a model.
nltk.tokenize.word_tokenize = functools.partial(nltk.word_tokenize, preserve_line=True)
nltk.download = lambda name: None
from rhymetagger import RhymeTagger
tagged = []
for code, poems in json.load(open("poems.json")).items():
    tagger = RhymeTagger()
    tagger.load_model(model=code, verbose=False)
    for poem in poems:
        try:
            tagged.append(tagger.tag(poem, output_format=3))
        except IndexError:  # It fails where espeak-ng runs two lines together.
            tagged.append(None)
json.dump(tagged, open("tagged.json", "w"))
"""


def both_parts(poems, groups, **options):
    worked_on = [number for number in range(len(poems)) if number % 3 != 2]
    return (
        pairwise_f1([poems[n] for n in worked_on], [groups[n] for n in worked_on], **options),
        pairwise_f1(poems[2::3], groups[2::3], **options),
    )


def accuracy(sets):
    print("| language | F1, worked on | kept aside | rhymed by chance: 14 lines | 60 lines |")
    print("|---|---|---|---|---|")
    aside = []
    for code, poems in sets.items():
        scores = both_parts(poems, list(map(heard_groups, poems)))
        chances = [chance_share(poems, language_named(code), length) for length in (14, 60)]
        print(f"| {code} | {' | '.join(f'{each:.3f}' for each in (*scores, *chances))} |")
        aside.append(scores[1])
    print()
    report("rhyme, mean F1 of five languages, kept aside", sum(aside) / len(aside), 0.95)
    report("rhyme, worst language, kept aside", min(aside), 0.90)


def stated_sonnets():
    """With their own @rhyme, which a program gave them."""
    return [
        [
            GoldLine("".join(line.itertext()), line.getparent(), line.get("rhyme", ""))
            for line in etree.parse(path).iter("{*}l")
        ]
        for path in sorted(corpus("sonnets-spanish").glob("*.xml"))
    ]


def hear_sonnets(poems):
    texts, spanish = list(map(stanzas_of, poems)), language_named("es")
    gc.freeze()  # Or the collector keeps walking the gold data.
    start = time.process_time()
    heard = [hear_rhymes(stanzas, spanish) for stanzas in texts]
    speed = sum(map(len, poems)) / (time.process_time() - start)
    groups = [[rhyme.group for rhyme in rhymes] for rhymes in heard]
    worked_on, aside = both_parts(poems, groups, across_stanzas=True)
    report("Spanish sonnets, F1, kept aside", aside, 0.95, detail=f"worked on: {worked_on:.2f}")
    report("Spanish sonnets, lines heard a second", speed, 60_000)


def against_rhymetagger(python, job, sets, folders):
    """Each side in a fresh process. RhymeTagger is handed the lines, and told the language."""
    texts = {code: list(map(stanzas_of, poems)) for code, poems in sets.items()}
    (SCRATCH / "poems.json").write_text(json.dumps(texts))
    ours = [*DOCSIM, "catalogue", *folders, "--lines", "-o", "lines.csv", "--force"]
    seconds = race({"ours": ours}) | race({"theirs": [python, "-c", TAGGER]}, repeats=1)
    tagged = json.loads((SCRATCH / "tagged.json").read_text())
    detail = f"{seconds['ours']:.1f} s and {seconds['theirs']:.0f} s"
    detail += f"; it failed on {tagged.count(None)} of {len(tagged)} poems"
    ratio = seconds["theirs"] / seconds["ours"]
    report(f"catalogue --lines on {job}, times as fast as RhymeTagger", ratio, 50, detail=detail)


if __name__ == "__main__":
    sonnets = stated_sonnets()
    hear_sonnets(sonnets)
    folders = {code: corpus("verse") / name for code, name in RHYME_SETS.items()}
    gold = {code: gold_poems(folder) for code, folder in folders.items()}
    accuracy(gold)
    for python in sys.argv[1:]:
        documents = [folder / "docs" for folder in folders.values()]
        against_rhymetagger(python, "five languages", gold, documents)
        against_rhymetagger(python, "the sonnets", {"es": sonnets}, [corpus("sonnets-spanish")])
