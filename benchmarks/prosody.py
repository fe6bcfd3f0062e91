"""How often syllables, stress, metre and language are heard as the gold data has them.

Every third poem of each set was kept aside while the rules were written, and is reported apart.
"""

import csv
import time
from collections import Counter, defaultdict

from common import corpus, labels_of, report
from lxml import etree
from sklearn.metrics import adjusted_rand_score

from docsim_xml.verse.identify import language_of
from docsim_xml.verse.scansion import scan

TEI = "{http://www.tei-c.org/ns/1.0}"
COUNTED = {
    "metre-cs-ccv": "cs", "metre-en-4b4v": "en", "metre-es-lirica": "es", "verse-fr-mel": "fr",
    "rhyme-ru-rifma": "ru",
}  # fmt: skip
UNCOUNTED = {"rhyme-de-haider": "de", "rhyme-en-chicago": "en", "rhyme-fr-chicago": "fr"}
HORACE = {
    "alcaic strophe": [11, 11, 9, 10], "sapphic strophe": [11, 11, 11, 5],
    "second asclepiadean": [8, 12], "third asclepiadean": [12, 12, 12, 8],
    "fourth asclepiadean": [12, 12, 7, 8],
}  # fmt: skip


def read(path):
    """A poem's stanzas, and the @met of each line."""
    root = etree.parse(path)
    unread = ("teiHeader", "orig", "abbr", "sic", "del", "note")
    etree.strip_elements(root, *(TEI + name for name in unread), with_tail=False)
    stanzas, mets = defaultdict(list), []
    for line in root.iter(TEI + "l"):
        stanzas[line.getparent()].append(" ".join("".join(line.itertext()).split()))
        mets.append(line.get("met", ""))
    return list(stanzas.values()), mets


def rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def with_gold(name):
    """Each poem's name, stanzas, and the true syllables and stress of its lines."""
    folder, gold = corpus("verse") / name, defaultdict(list)
    for row in rows(folder / "gold.csv"):
        gold[row["file"]].append((int(row["syllables"] or 0), row["stress"]))
    return [(file[:-4], read(folder / "docs" / file)[0], lines) for file, lines in gold.items()]


def with_lengths(name, lengths):
    """The same for a corpus in which a poem's form gives the lengths of its lines."""
    folder, poems = corpus(name), []
    for file, label in labels_of(name).items():
        if label in lengths:
            stanzas, mets = read(folder / "docs" / f"{file}.xml")
            cycle = lengths[label]
            poems.append((file, stanzas, [(cycle[n % len(cycle)], "") for n in range(len(mets))]))
    return poems


def sonnets():
    poems = []
    for path in sorted(corpus("sonnets-spanish").rglob("*.xml")):
        stanzas, mets = read(path)
        poems.append(
            (path.stem, stanzas, [(met.rfind("+") + 2 if met else 0, met) for met in mets])
        )
    return poems


def sets():
    for name, code in (COUNTED | UNCOUNTED).items():
        yield name, code, with_gold(name)
    yield "sonnets-spanish", "es", sonnets()
    yield "forms-petrarch", "it", with_lengths("forms-petrarch", {"sonnet": [11], "sestina": [11]})
    yield "forms-horace", "la", with_lengths("forms-horace", HORACE)


def hear(stanzas):
    return scan(stanzas, language_of([line for stanza in stanzas for line in stanza]))


def tally(poems, scansions, code):
    counts = Counter()
    for (_, _, gold), heard in zip(poems, scansions, strict=True):
        counts.update(poems=1, language=heard.language.code == code, regular=bool(heard.metres))
        for line, (syllables, stress) in zip(heard.lines, gold, strict=True):
            counts.update(lines=1, doubtful=line.doubtful)
            if syllables:
                counts.update(counted=1, exact=line.syllables == syllables)
            stress = stress.split("|")[0]
            if stress and line.syllables == syllables:
                pairs = list(zip(stress, line.stress, strict=False))
                counts.update(marked=len(pairs), stress=sum(true == ours for true, ours in pairs))
    return counts


def percent(parts, key, whole):
    return " / ".join(f"{100 * part[key] / part[whole]:.1f}" for part in parts if part[whole])


def main():
    print("Percentages, for the poems worked on / those kept aside.\n")
    print("| set | exact lines | stress | doubtful | regular poems | language | lines a second |")
    print("|---|---|---|---|---|---|---|")
    aside, metres = {}, {}
    for name, code, poems in sets():
        start = time.process_time()
        scansions = [hear(stanzas) for _, stanzas, _ in poems]
        speed = sum(len(each.lines) for each in scansions) / (time.process_time() - start)
        kept = tally(poems[2::3], scansions[2::3], code)
        parts = [tally(poems, scansions, code) - kept, kept]
        shares = (
            "exact counted",
            "stress marked",
            "doubtful lines",
            "regular poems",
            "language poems",
        )
        cells = [percent(parts, *share.split()) for share in shares]
        print(f"| {name} | {' | '.join(cells)} | {speed:,.0f} |")
        if name in COUNTED:
            aside[name] = 100 * kept["exact"] / kept["counted"]
        metres[name] = {poem[0]: heard.metre for poem, heard in zip(poems, scansions, strict=True)}
    print()
    report("exact syllables, mean of five languages", sum(aside.values()) / len(aside), 95)
    report("exact syllables, worst language", min(aside.values()), 90)
    true = labels_of("verse/metre-cs-ccv")
    heard = [metres["metre-cs-ccv"][name] for name in true]
    report("Czech metres by name, ARI", adjusted_rand_score(list(true.values()), heard), 0.9)


if __name__ == "__main__":
    main()
