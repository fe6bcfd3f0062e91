"""What must hold for any pair of documents, tried on seeded random ones."""

import copy
import random
import re

import pytest
from lxml import etree
from rapidfuzz.distance import Levenshtein

import docsim_xml
from docsim_xml.collate.difference import Difference
from docsim_xml.text.reading import reading_text

SEEDS = [*range(100), 254]
WORDING = {"ignore_markup": "all", "case": "fold", "punctuation": "drop"}
COMMON = ["the", "and", "of", "I", "The", "&amp;", "don't", "山", "川", "θάλασσα", "किताब", "שלום"]
GAPS = [" "] * 8 + [", ", "; ", ". ", "—", " — ", "-", " “", "” ", "<lb/>", " <lb/>", "-<lb/>"]


def phrase(rng, size):
    def word():
        if rng.random() < 0.4:
            return rng.choice(COMMON)
        return "".join(rng.choices("abdeilnorst", k=rng.randint(2, 6)))

    def marked():
        forms = ["{}"] * 30 + [
            "<hi>{}</hi>", "un<hi rend='i'>{}</hi>", "{}<note>{}, {}</note>", "<del>{}</del>{}",
            "<choice><sic>{}</sic><corr>{}</corr></choice>", '<pb n="{}"/>{}',
            "{}-<lb break='no'/>{}",
        ]  # fmt: skip
        return rng.choice(forms).format(word(), word(), word())

    return [token for _ in range(size) for token in (marked(), rng.choice(GAPS))]


def revised(rng, stanzas):
    stanzas = copy.deepcopy(stanzas)
    for _ in range(rng.choice([0, 1, 1, 2, 5, 12])):
        stanza, other = rng.choice(stanzas), rng.choice(stanzas)
        if not stanza:
            continue
        row = rng.randrange(len(stanza))
        line, place = stanza[row], rng.randint(0, len(other))
        start = rng.randint(0, len(line))
        part = slice(start, start + rng.choice([1, 2, 4, 10]))
        match rng.randrange(10):
            case 0:
                line[part] = phrase(rng, rng.randint(0, 3))
            case 1:
                line[part] = [token.replace("a", "ea") if "<" not in token and "&" not in token
                              else token for token in line[part]]  # fmt: skip
            case 2:
                other.insert(place, stanza.pop(row))
            case 3:
                stanza[row : row + 1] = line[:start], line[start:]
            case 4:
                stanza[row : row + 2] = [
                    [token for each in stanza[row : row + 2] for token in each]
                ]
            case 5:
                stanza.insert(row, rng.choice([phrase(rng, 6), list(line)]))
            case 6:
                del stanza[row]
            case 7:
                stanzas.insert(rng.randrange(len(stanzas)), stanza[row:])
                del stanza[row:]
            case 8:
                cut, line[part] = line[part], []
                target = rng.choice(stanza)
                at = rng.randint(0, len(target))
                target[at:at] = cut
            case 9:
                line[part] = ["<emph>" + "".join(line[part]) + "</emph>"]
    return stanzas


def pair(seed):
    rng = random.Random(seed)
    stanzas = [
        [phrase(rng, rng.randint(0, 9)) for _ in range(rng.randint(1, 5))]
        for _ in range(rng.randint(1, 5))
    ]
    texts = []
    for each in (stanzas, revised(rng, stanzas)):
        groups = ("".join(f"\n<l>{''.join(line)}</l>" for line in stanza) for stanza in each)
        texts.append("<text>" + "".join(f"<lg>{group}</lg>" for group in groups) + "</text>")
    return texts


def text_of(source, **options):
    return reading_text(docsim_xml.load(source, **options).documents[0])


def ink(text):
    return "".join(text.split())


def patched(text, edits, start, end, origin, layout):
    """A span of the exemplar after the edits. The transcript's spaces are all that `layout` has."""
    outer, reach = [], start
    for each in sorted(edits, key=lambda e: (e.exemplar.start, e.kind != "moved")):
        if not any(is_inside(each, move) for move in edits):
            outer.append(each)
    kept = ""
    for each in outer:
        kept += text[reach : each.exemplar.start]
        reach = max(reach, each.exemplar.end)
    result = ink(kept + text[reach:end])
    for each in sorted(outer, key=lambda e: e.transcript.start):
        new = each.transcript.text
        if each.kind == "moved":
            inner = [edit for edit in edits if is_inside(edit, each)]
            new = patched(text, inner, *each.exemplar[1:3], each.transcript.start, layout)
        at = len(ink(layout[origin : each.transcript.start]))
        result = result[:at] + ink(new) + result[at:]
    return result


def is_inside(edit, move):
    return (
        move.kind == "moved" != edit.kind
        and move.exemplar.start <= edit.exemplar.start <= edit.exemplar.end <= move.exemplar.end
        and move.transcript.start <= edit.transcript.start
        and edit.transcript.end <= move.transcript.end
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_applying_the_differences_to_the_exemplar_gives_the_transcript(seed):
    exemplar, transcript = pair(seed)
    result = docsim_xml.diff(exemplar, transcript)
    old, new = text_of(exemplar), text_of(transcript)
    assert result.texts == (old, new)
    edits = [each for each in result.differences if each.level != "elements" and not each.within]
    assert patched(old, edits, 0, len(old), 0, re.sub(r"\S", "?", new)) == ink(new)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_apparatus_gives_both_witnesses_back(seed, tmp_path):
    exemplar, transcript = pair(seed)
    lenient = {"case": "fold", "punctuation": "drop", "equate": "spacing"} if seed % 3 == 0 else {}
    path = docsim_xml.diff(exemplar, transcript, **lenient).save(tmp_path / "apparatus.xml")
    assert text_of(path, witness="E") == text_of(exemplar)
    assert text_of(path, witness="T") == text_of(transcript)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_verdict_and_the_counts_agree_with_the_files(seed):
    exemplar, transcript = pair(seed)
    result = docsim_xml.diff(exemplar, transcript)
    if exemplar == transcript:
        assert result.t_similar
    if ink(exemplar) != ink(transcript):
        assert not result.t_similar
    old, new = (len(list(etree.fromstring(each).iter())) for each in (exemplar, transcript))
    assert old - result.counts["elements"].omitted + result.counts["elements"].added == new


@pytest.mark.parametrize("seed", range(30))
def test_neither_layout_nor_what_is_declared_makes_a_difference(seed):
    rng = random.Random(seed)
    exemplar = pair(seed)[0]

    def rewritten(pattern, choices):
        in_text = pattern + "(?![^<]*>)"
        return re.sub(in_text, lambda _: rng.choice(choices), exemplar)

    assert docsim_xml.diff(exemplar, rewritten(" ", [" ", "\n\t", " <!-- c --> "])).t_similar
    repointed = rewritten("(, |—| “|” )", [" ", "; ", " (", "—", "! "]).replace("The", "THE")
    assert docsim_xml.diff(exemplar, repointed, **WORDING).t_similar


@pytest.mark.parametrize("seed", range(30))
def test_scattered_slips_are_counted_as_levenshtein_counts_them(seed):
    rng = random.Random(seed)
    old = ["".join(rng.choices("abcdefghklmnop", k=rng.randint(3, 8))) for _ in range(300)]
    new, planted = list(old), [0, 0, 0]
    for place in range(290, 0, -rng.randint(5, 30)):
        kind = rng.randrange(3)
        new[place : place + (kind > 0)] = [["zzz"], [], [old[place] + "z"]][kind]
        planted[kind] += 1
    counts = docsim_xml.diff(*(f"<p>{' '.join(each)}</p>" for each in (old, new))).counts
    assert counts["words"] == (*planted, 0)
    assert sum(counts["characters"]) == Levenshtein.distance(" ".join(old), " ".join(new))


@pytest.mark.parametrize("seed", range(40))
def test_with_gaps_too_the_findings_turn_one_text_into_the_other(seed):
    rng = random.Random(seed)

    def damaged(text):
        return re.sub(
            r"(?<=[> ])[a-z ]+(?![^<]*>)(?=[< ])",
            lambda found: rng.choice([found[0]] * 5 + ["<gap/>"]),
            text,
        )

    result = docsim_xml.diff(*map(damaged, pair(seed)))
    old, new = result.texts
    edits = [each for each in result.differences if not each.is_markup and not each.within]
    edits += [
        Difference("words", "lost", each.exemplar, each.transcript)
        for each in result.lost
        if not each.within
    ]
    assert patched(old, edits, 0, len(old), 0, re.sub(r"\S", "?", new)) == ink(new)
