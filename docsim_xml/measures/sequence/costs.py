"""The user's costs of editing, and table of cheaper substitutions."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Ints, offsets
from docsim_xml.errors import UsageError
from docsim_xml.features.word_lists import stems
from docsim_xml.progress import notice
from docsim_xml.read.tables import read_rows
from docsim_xml.recipe.options import Family
from docsim_xml.text.words import normalised

MILLIONTHS = 10**6
_HIGHEST = 1_000
"""Keeps the sums of costs, in millionths, exact as floats."""
_NUMBER = re.compile(r"[0-9]{1,9}[.,]?[0-9]*|[.,][0-9]+")


class Discounts(NamedTuple):
    """Token t saves `savings[k]` on its substitution by `partners[k]`, for k in its run."""

    starts: Ints
    partners: Ints
    savings: Ints


class Costs(NamedTuple):
    """Whole multiples of a unit, so that sums are exact in any order."""

    insertion: int
    deletion: int
    substitution: int
    discounts: Discounts
    unit: int
    """In millionths."""

    @property
    def is_uniform(self) -> bool:
        return self.insertion == self.deletion == self.substitution

    @property
    def has_discounts(self) -> bool:
        return len(self.discounts.partners) > 0


def read_costs(family: Family, vocabulary: Sequence[str], swaps: bool) -> Costs:
    """The costs that a family's options state, for the tokens of a vocabulary."""
    given = [_amount(part) for part in re.split(r"\s*[,;]\s*|\s+", family.costs or "1,1,1")]
    if len(given) != 3 or not all(0 < each <= _HIGHEST * MILLIONTHS for each in given):
        raise UsageError(
            f"--costs takes three numbers above 0 and up to {_HIGHEST}, for insertion, deletion "
            f"and substitution, such as 1,1,2 or 1,1,0.5; not '{family.costs}'."
        )
    insertion, deletion, substitution = given
    # A swap costs the mean of an insertion and a deletion, which must be whole too.
    halves = [(insertion + deletion) // 2] if swaps else []
    if halves and substitution > halves[0]:
        raise UsageError(
            "damerau needs a substitution to cost no more than the mean of an insertion and a "
            f"deletion, which is the cost of a swap. Use --measure levenshtein for {family.costs}."
        )
    savings = _savings(family, vocabulary, substitution) if family.substitutions else {}
    unit = math.gcd(*given, *halves, *savings.values())
    entries = np.array([(*pair, savings[pair] // unit) for pair in sorted(savings)], np.int64)
    tokens, partners, amounts = entries.reshape(-1, 3).T.copy()
    starts = offsets(np.bincount(tokens, minlength=len(vocabulary)))
    discounts = Discounts(starts, partners.astype(np.int32), amounts)
    return Costs(insertion // unit, deletion // unit, substitution // unit, discounts, unit)


def _amount(text: str) -> int:
    """A cost in millionths, or -1 if it is no number."""
    return round(float(text.replace(",", ".")) * MILLIONTHS) if _NUMBER.fullmatch(text) else -1


def _savings(family: Family, vocabulary: Sequence[str], full: int) -> dict[tuple[int, int], int]:
    """What each pair of tokens in the table saves on a substitution, in either direction."""
    numbers = defaultdict(list)
    for number, feature in enumerate(vocabulary):
        numbers[feature].append(number)

    def tokens(cell: str) -> list[int]:
        word = normalised(cell, fold=family.case == "fold")
        stem = stems([word], family.stem)[0] if family.stem else word
        return numbers.get(cell) or numbers.get(stem) or numbers.get(f'"{cell}"') or []

    savings: dict[tuple[int, int], int] = {}
    for first, second, cost in _entries(family.substitutions, full):
        for a in tokens(first):
            for b in tokens(second):
                if a != b:
                    savings[a, b] = savings[b, a] = max(savings.get((a, b), 0), full - cost)
    if not savings:
        notice(
            f"No pair in {family.substitutions} is among the features of these documents under "
            f"--transform {family.transform}, so the table changes nothing."
        )
    return savings


def _entries(path: str, full: int) -> Iterator[tuple[str, str, int]]:
    rows = read_rows(path, "table of substitutions")
    # A title has one cell, and a heading has a name where the cost would be.
    while len(rows) > 1 and not any(rows[0][1][1:]):
        del rows[0]
    if len(rows) > 1 and re.fullmatch(r"\D+", "".join(rows[0][1][2:3])):
        del rows[0]
    for line, cells in rows:
        first, second, cost, *rest = [*cells, "", ""]
        amount = _amount(cost or "0")
        if not first or not second or amount < 0 or (rest and rest[0].isdigit()):
            raise UsageError(
                f"{path}, line {line}: a row is two features and, unless it is 0, the cost of "
                "putting one for the other, such as: colour,color,0.2"
            )
        if amount > full:
            raise UsageError(
                f"{path}, line {line}: {cost} is more than an ordinary substitution costs "
                f"({full / MILLIONTHS:g}). The table is for cheaper ones."
            )
        yield first, second, amount
