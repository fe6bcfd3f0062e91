"""What every format says of a collation, in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docsim_xml.collate.stemma.stemma import Branch, Stemma
from docsim_xml.collate.tradition import Tradition, Variant
from docsim_xml.collate.variation import Change
from docsim_xml.errors import counted, shortened, some

_MOST_MOVES_NAMED, _MOST_LISTED = 3, 20
_MOST_OF_THE_TEXT = 0.75
_FEWEST_FOR_A_TREE = 3
_ALMOST_WHOLE = 0.995
"""More would be shown as 100%."""


class Ground(NamedTuple):
    """A reading that sets some witnesses apart, and that of the rest."""

    own: str
    other: str
    row: int

    def __str__(self) -> str:
        return f"{self.own} : {self.other} ({self.row})"


def headline(tradition: Tradition) -> str:
    substantive = sum(each.is_substantive for each in tradition.variations)
    spelling = len(tradition.variations) - substantive
    return (
        f"{counted(len(tradition.table.names), 'witness', 'witnesses')} in "
        f"{counted(tradition.table.rows.shape[1], 'row')}: "
        f"{counted(substantive, 'substantive variant')}, "
        f"and {f'{spelling:,}' if spelling else 'none'} of mere spelling."
    )


def findings(tradition: Tradition) -> Iterator[str]:
    """On the state of the witnesses."""
    table, shares = tradition.table, tradition.surviving
    if parts := [f"{name} {share:.0%}" for name, share in shares.items() if share < _ALMOST_WHOLE]:
        yield f"Surviving in part, and compared only there: {some(parts, _MOST_LISTED)}."
    moves = [
        f"{table.names[witness]} has {counted(len(words), 'word')} at row "
        f"{table.row_of_word(witness, words.start) + 1:,} that others have at row "
        f"{table.row_of_place[places.start] + 1:,}"
        for witness, words, places in sorted(table.transpositions, key=lambda t: -len(t.words))
    ]
    if moves:
        more = len(moves[_MOST_MOVES_NAMED:])
        rest = [f"and there are {more:,} more"] if more else []
        yield f"Transposed: {'; '.join([*moves[:_MOST_MOVES_NAMED], *rest])}."
    if habits := tradition.readings.habits.alternations:
        listed = some(map("/".join, habits), _MOST_LISTED)
        yield f"Also taken for spelling in these witnesses: {listed}."


def left_out(tradition: Tradition) -> Iterator[str]:
    if unrelated := tradition.table.unrelated:
        yield f"Left out, as sharing too little with the other witnesses: {some(unrelated)}."
    if tradition.empty:
        yield f"Left out, as having no words: {some(tradition.empty)}."


def rooting(stemma: Stemma) -> str:
    if len(stemma.top.witnesses) < _FEWEST_FOR_A_TREE:
        return "Two witnesses are too few for a stemma."
    if not stemma.root:
        return "The stemma is unrooted: it shows who is akin, and not who came first."
    if len(stemma.root) == 1:
        return f"The stemma is rooted at {stemma.root[0]}, as the editor chose."
    return f"The stemma is rooted where {some(stemma.root)} meet, as the editor chose."


def cautions(stemma: Stemma) -> Iterator[str]:
    if stemma.ancestors:
        against = [f"{name} ({count:,})" for name, count in sorted(stemma.ancestors.items())]
        yield (
            "Possibly ancestors of others, having few readings of their own (in brackets): "
            f"{some(against, _MOST_LISTED)}."
        )
    if listed := some(stemma.unsettled, _MOST_LISTED):
        yield (
            f"Of uncertain place, fitting more than one branch: {listed}. "
            "Support is for the tree of the other witnesses."
        )
    for witness, branch, variants in stemma.contaminations:
        yield (
            f"{witness} is possibly contaminated, or a near relative is: "
            f"{len(variants):,} of its readings belong to "
            f"the branch of {some([each for each in branch.witnesses if each != witness], 4)}."
        )


def worded(variant: Variant, reading: int) -> str:
    text = variant.readings[reading].text
    if variant.change == Change.TRANSPOSITION and reading:
        return "transposed"
    return shortened(text) or "om."


def ground(variant: Variant, witnesses: Sequence[str]) -> Ground:
    inside = [len(set(each.witnesses).intersection(witnesses)) for each in variant.readings]
    outside = [len(each.witnesses) - n for each, n in zip(variant.readings, inside, strict=True)]
    numbers = range(len(inside))
    theirs = max(numbers, key=lambda n: (inside[n] / (inside[n] + outside[n]), inside[n]))
    other = max((n for n in numbers if n != theirs), key=outside.__getitem__)
    return Ground(worded(variant, theirs), worded(variant, other), variant.row)


def grounds(tradition: Tradition, branch: Branch, most: int) -> list[Ground]:
    """The first few readings that a branch rests on."""
    return [ground(tradition.variant(each), branch.witnesses) for each in branch.variants[:most]]


def tally(tradition: Tradition, branch: Branch) -> str:
    substantive = sum(tradition.variations[each].is_substantive for each in branch.variants)
    spelling = len(branch.variants) - substantive
    counts = ((substantive, "reading"), (spelling, "spelling"))
    is_partial = branch.words < _MOST_OF_THE_TEXT * tradition.words
    extent = f" in {counted(branch.words, 'word')}" if is_partial else ""
    return ", ".join(counted(number, noun) for number, noun in counts if number) + extent
