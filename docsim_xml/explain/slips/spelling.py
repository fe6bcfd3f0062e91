"""Names and values that are a slip of the fingers from a common one. Each is mended once found."""

import re
from collections.abc import Iterator, Mapping
from math import log2

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract, extractOne

from docsim_xml.explain.slips.departure import NEVER_SEEN, Departure, Slip, times
from docsim_xml.explain.slips.survey import IDS, Survey, grouped, quoted

_COMMONER = 4
"""How many times as common as its misspelling the right spelling is, at least."""
_LONG = 8
"""From this many characters, two may be wrong."""
_SHORT = 3
"""Up to this many characters, any two words are near each other."""
_DOUBT_BITS = -4
"""For a second edit, and for a short word: either may be near by chance."""
_ONE_LETTER_BITS = -2.0
"""A lone letter in the other case may be another code."""
_LONGEST_CODE, _CROWDED = 2, 0.5
"""Values so short are codes, and so are all if this share of the common ones are near another."""
_MOST_SPELLINGS = 300
"""Only the commonest are tried, so that time grows no faster than the corpus."""
_DIGITS = re.compile(r"\d+")
_NUMERAL = re.compile(r"(?<![^\W_])[ivx]+$", re.IGNORECASE)
_SEPARATORS = re.compile(r"[\s_.-]+")


def nearest(word: str, spellings: list[str]) -> str | None:
    """The spelling that a typing error would turn into this word; of equals, the first."""
    most = _most_edits(word)
    found = extract(word, spellings, scorer=OSA.distance, processor=_plain, score_cutoff=most)
    return next((each for each, _, _ in found if each != word), None)


def _most_edits(word: str) -> int:
    return 2 if len(word) >= _LONG else 1


def _plain(word: str) -> str:
    return word.strip().casefold()


def _meant(word: str, counts: Mapping[str, int], commonest: list[str]) -> str | None:
    return nearest(word, [each for each in commonest if counts[each] >= _COMMONER * counts[word]])


def _commonest(counts: Mapping[str, int]) -> list[str]:
    common = [each for each, number in counts.items() if number >= _COMMONER]
    return sorted(common, key=lambda each: (-counts[each], each))[:_MOST_SPELLINGS]


def misspelt_elements(survey: Survey) -> Iterator[Departure]:
    nodes = {
        survey.names[code]: some
        for code, some in grouped(survey.name[survey.elements], survey.elements)
    }
    counts = {name: len(some) for name, some in nodes.items()}
    commonest = _commonest(counts)
    for name in sorted(nodes.keys() - survey.known_names):
        if not _meant(name, counts, commonest):
            continue
        places = nodes[name]
        if np.isin(places, survey.starts).all():  # A root is rare by nature.
            continue
        is_home = np.zeros(len(survey.names), bool)
        is_home[survey.name[survey.parent[places]]] = True
        siblings = survey.elements[is_home[survey.name[survey.parent[survey.elements]]]]
        beside = np.bincount(survey.name[siblings], minlength=len(survey.names))
        fitting = _commonest(dict(zip(survey.names, beside.tolist(), strict=True)))
        if right := _meant(name, counts, fitting if len(name) <= _SHORT else fitting + commonest):
            survey.name[places] = survey.names.index(right)
            yield Departure(
                Slip.MISSPELT_ELEMENT, places, np.append(nodes[right], places), f"<{name}>",
                f"<{right}> {times(counts[right])}", f"Write <{right}>",
                bits=0 if survey.known_names else _doubt(name, right),
            )  # fmt: skip


def misspelt_attributes(survey: Survey) -> Iterator[Departure]:
    everywhere = np.bincount(survey.key)
    for kind, by_key in list(survey.attribute_rows()):
        rows = {survey.keys[key]: some for key, some in by_key.items()}
        counts = {key: len(some) for key, some in rows.items()}
        commonest = _commonest(counts)
        for key, some in rows.items():
            right = f"xml:{key}" if f"xml:{key}" in commonest else _meant(key, counts, commonest)
            if not right or counts[right] < _COMMONER * counts[key]:
                continue
            places, proper = survey.owner[some], survey.owner[rows[right]]
            is_a_word = everywhere[survey.key[some[0]]] >= _COMMONER * len(some) + _COMMONER
            if is_a_word or np.isin(places, proper).any():
                continue
            survey.key[some] = survey.key[rows[right][0]]
            yield Departure(
                Slip.MISSPELT_ATTRIBUTE, places, np.append(proper, places),
                f"<{survey.element(kind)}> with @{key}", f"@{right} {times(counts[right])}",
                f"Write {right}", attribute=key,
            )  # fmt: skip


def misspelt_values(survey: Survey, pointers: set[tuple[str, str]]) -> Iterator[Departure]:
    """`pointers` are the elements and attributes whose values are checked against ids instead."""
    for kind, by_key in list(survey.attribute_rows()):
        for key, rows in by_key.items():
            element, attribute = survey.element(kind), survey.keys[key]
            if attribute in IDS or (element, attribute) in pointers:
                continue
            codes, numbers = np.unique(survey.value[rows], return_counts=True)
            code_of = {survey.values[code]: code for code in codes.tolist()}
            counts = dict(zip(code_of, numbers.tolist(), strict=True))
            misspelt = _misspelt(counts)
            for value, (right, bits) in misspelt.items():
                wrong = rows[survey.value[rows] == code_of[value]]
                both = rows[np.isin(survey.value[rows], (code_of[value], code_of[right]))]
                survey.value[wrong] = code_of[right]
                yield Departure(
                    Slip.MISSPELT_VALUE, survey.owner[wrong], survey.owner[both],
                    f"<{element}> {attribute}={quoted(value)}",
                    f"{quoted(right)} {times(counts[right])}", f"Write {quoted(right)}",
                    bits=bits, attribute=attribute,
                )  # fmt: skip


def _misspelt(counts: Mapping[str, int]) -> dict[str, tuple[str, float]]:
    """Each value that seems misspelt, with the right one and the bits of doubt about it."""
    commonest = [each for each in _commonest(counts) if any(map(str.isalpha, each))]
    if not commonest:
        return {}
    # Among codes such as T1 and T2, or abab and abba, sound values are as near as slips are.
    crowded = sum(bool(nearest(each, commonest)) for each in commonest) / len(commonest)
    alphabet = set("".join(commonest))
    found: dict[str, tuple[str, float]] = {}
    plain = list(map(_plain, commonest))
    for value in counts:
        is_near = extractOne(
            _plain(value), plain, scorer=OSA.distance, score_cutoff=_most_edits(value)
        )
        right = value and is_near and _meant(value, counts, commonest)
        if not right or _is_another_number(value, right):
            continue
        if _SEPARATORS.sub("", value.casefold()) == _SEPARATORS.sub("", right.casefold()):
            is_case_meant = any(
                each != right and _plain(each) == _plain(right) for each in commonest
            )
            if not is_case_meant:
                found[value] = right, _ONE_LETTER_BITS * (len(value) == 1)
        elif max(len(value), len(right)) > _LONGEST_CODE and (
            crowded < _CROWDED or not set(value) <= alphabet or len(right) >= _LONG
        ):
            found[value] = right, _doubt(value, right)
    # The more values look misspelt, the likelier it is that they do so by chance.
    doubt = log2(max(1, len(found) / _COMMONER)) * 2
    lone = sum(number == 1 for number in counts.values()) - len(found)
    openness = log2(1 + max(lone, NEVER_SEEN) / len(commonest)) / 2
    weighed = {value: (right, bits - doubt - openness) for value, (right, bits) in found.items()}
    return {value: each for value, each in weighed.items() if each[1] > -Slip.MISSPELT_VALUE.bits}


def _is_another_number(value: str, right: str) -> bool:
    """As "level2" is to "level1", or "12a" to "12"."""
    if _NUMERAL.search(value) and _NUMERAL.sub("", value) == _NUMERAL.sub("", right):
        return value.casefold() != right.casefold()
    if _DIGITS.findall(value) == _DIGITS.findall(right):
        return bool(_DIGITS.search(right)) and sum(map(str.isalpha, right)) <= _SHORT + 1
    return bool(_DIGITS.search(right)) or _DIGITS.sub("", value).strip(" -_") == right


def _doubt(word: str, right: str) -> float:
    """Bits against a slip: short words are near by chance, and so are those two edits apart."""
    distance = OSA.distance(_plain(word), _plain(right))
    if not distance or sorted(word) == sorted(right):
        return 0
    return _DOUBT_BITS * (distance - 1 + (max(len(word), len(right)) <= _SHORT))
