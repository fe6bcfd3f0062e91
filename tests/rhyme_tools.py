"""Heard rhymes against gold data, for the tests and the benchmark."""

import csv
import random
from collections import Counter, defaultdict
from itertools import combinations, groupby
from typing import NamedTuple

from lxml import etree

from docsim_xml.verse.identify import language_of
from docsim_xml.verse.rhyme import hear_rhymes

RHYME_SETS = {
    "cs": "metre-cs-ccv",
    "de": "rhyme-de-haider",
    "en": "rhyme-en-chicago",
    "fr": "rhyme-fr-chicago",
    "ru": "rhyme-ru-rifma",
}


class GoldLine(NamedTuple):
    text: str
    stanza: object
    rhyme: str
    """Empty if unknown; '-' for a line that has none."""


def gold_poems(folder):
    rows = defaultdict(list)
    with (folder / "gold.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            rows[row["file"]].append(row)
    return [
        [
            GoldLine("".join(line.itertext()), row["stanza"], row["rhyme"])
            for line, row in zip(etree.parse(folder / "docs" / name).iter("{*}l"), own, strict=True)
        ]
        for name, own in rows.items()
    ]


def stanzas_of(poem):
    return [[line.text for line in lines] for _, lines in groupby(poem, lambda line: line.stanza)]


def heard_groups(poem):
    """With the language told from the text, as a user would have it."""
    language = language_of([line.text for line in poem])
    return [rhyme.group for rhyme in hear_rhymes(stanzas_of(poem), language)]


def pairwise_f1(poems, groups, *, across_stanzas=False):
    """Over all pairs of lines in one stanza, however far apart."""
    tally = Counter()
    for poem, heard in zip(poems, groups, strict=True):
        known = [(line, group) for line, group in zip(poem, heard, strict=True) if line.rhyme]
        for (one, its), (other, theirs) in combinations(known, 2):
            if across_stanzas or one.stanza == other.stanza:
                tally[one.rhyme == other.rhyme != "-", its is not None and its == theirs] += 1
    both = 2 * tally[True, True]
    return both / (both + tally[True, False] + tally[False, True])


def chance_share(poems, language, length, trials=40):
    """The share of lines given a rhyme, in verse made of one line from each of many poems."""
    draw = random.Random(length)
    rhymes = [
        rhyme
        for _ in range(trials)
        for rhyme in hear_rhymes(
            [[draw.choice(poem).text for poem in draw.sample(poems, length)]], language
        )
    ]
    return sum(rhyme.group is not None for rhyme in rhymes) / len(rhymes)
