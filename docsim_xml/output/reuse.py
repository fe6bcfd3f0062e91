"""Shared passages as a table, and for the terminal."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import chain

from rich.console import Group, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from docsim_xml.collate.reuse import Findings, SharedPassage, coverage
from docsim_xml.collate.reuse_stock import WIDESPREAD
from docsim_xml.collate.running_text import Excerpt
from docsim_xml.errors import counted, shortened, some
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import Screenful, empty_table, safe, shown_table

_HEADER = (
    "a", "a_from", "a_to", "b", "b_from", "b_to", "similarity", "a_words", "b_words", "a_text",
    "b_text",
)  # fmt: skip
_CELL_CHARACTERS = 30_000
"""A spreadsheet's cell holds little more."""
_COUPLES_SHOWN, _PASSAGES_SHOWN = 8, 6
_CHARACTERS_SHOWN = 240
_EXAMPLE_CHARACTERS = 80


def reuse_table(passages: Sequence[SharedPassage], *, whole_texts: bool) -> Table:
    def row(passage: SharedPassage) -> tuple[object, ...]:
        sides = passage.a, passage.b
        places = ((each.document.name, each.first_line, each.last_line) for each in sides)
        texts = (each.text if whole_texts else _abridged(each.text) for each in sides)
        return *chain(*places), passage.similarity, *(len(each.words) for each in sides), *texts

    return Table(_HEADER, map(row, passages))


def _abridged(text: str) -> str:
    half = _CELL_CHARACTERS // 2
    return text if len(text) <= _CELL_CHARACTERS else f"{text[:half]} […] {text[-half:]}"


def summary(findings: Findings, *, is_alone: bool) -> str:
    """The answer in a sentence."""
    couples, count = findings.couples, sum(map(len, findings.couples))
    if not count and is_alone:
        return (
            "The text repeats no passage, beyond chance and its own formulae. "
            "To compare it with others, name them too."
        )
    if not count:
        return "No shared passage: the texts agree only by chance or in stock phrases."
    if len(couples) > 1:
        return f"{count:,} shared passages, in {len(couples):,} pairs of texts."
    a, b = (each.document.shown_name for each in (couples[0][0].a, couples[0][0].b))
    ours, theirs = map(_percentage, coverage(couples[0]))
    if is_alone:
        return f"{a} repeats {counted(count, 'passage')}: {theirs} of its words."
    return f"{a} and {b} share {counted(count, 'passage')}: {ours} of {a}, {theirs} of {b}."


def _percentage(share: float) -> str:
    """Never rounded to all or nothing."""
    shown = f"{share:.0%}"
    return "under 1%" if shown == "0%" else "over 99%" if shown == "100%" and share < 1 else shown


def reuse_notes(findings: Findings) -> Iterator[str]:
    if findings.wordless:
        yield f"No words in {some(findings.wordless)}."
    if stock := findings.stock:
        yield (
            f"Left out as stock: what more than {WIDESPREAD} texts have that share little else, "
            f"such as “{shortened(stock.text, _EXAMPLE_CHARACTERS)}” ({_place(stock)}). "
            "To see it, compare two of them alone."
        )
    if phrase := findings.too_common:
        yield (
            "Not followed up: phrases that stand in too many places, such as "
            f"“{shortened(phrase.text, _EXAMPLE_CHARACTERS)}” ({_place(phrase)}). "
            "Passages that hold little else may be missing."
        )


def shown_reuse(findings: Findings, *, is_alone: bool) -> RenderableType:
    parts: list[RenderableType] = [safe(summary(findings, is_alone=is_alone), "bold")]
    if len(findings.couples) > 1:
        parts += ["", _shown_couples(findings)]
    passages = list(chain(*findings.couples))
    longest = nlargest(_PASSAGES_SHOWN, passages, key=lambda each: each.words)

    def view(count: int) -> RenderableType:
        shown: list[RenderableType] = ["", _side_by_side(longest[:count])] if count else []
        if len(passages) > count:
            shown += ["", f"These are the longest {count}. -o passages.xlsx writes them all."]
        return Group(*parts, *shown)

    return Screenful(view, len(longest))


def _shown_couples(findings: Findings) -> RichTable:
    rows = [
        (
            *(each.document.shown_name for each in (couple[0].a, couple[0].b)),
            len(couple),
            sum(each.words for each in couple),
            *map(_percentage, coverage(couple)),
        )
        for couple in findings.closest(_COUPLES_SHOWN)
    ]
    title = "The pairs that share most" if len(findings.couples) > len(rows) else ""
    return shown_table(Table(("a", "b", "passages", "words", "of a", "of b"), rows), title)


def _side_by_side(passages: Sequence[SharedPassage]) -> RichTable:
    shown = empty_table(expand=True, leading=1)
    shown.add_column("a", ratio=1, overflow="fold")
    shown.add_column("b", ratio=1, overflow="fold")
    shown.add_column("similarity", justify="right")
    for a, b, similarity in passages:
        shown.add_row(_opening(a), _opening(b), f"{similarity:.3f}")
    return shown


def _opening(excerpt: Excerpt) -> Text:
    """Its place, and its first words with those underlined that the other side lacks."""
    text = safe(shortened(excerpt.text, _CHARACTERS_SHOWN))
    for start, end in excerpt.unpaired(among_first=_CHARACTERS_SHOWN):
        text.stylize("underline", start, end)
    heading = safe(f"{_place(excerpt)}, {counted(len(excerpt.words), 'word')}", "bold")
    return Text.assemble(heading, "\n", text)


def _place(excerpt: Excerpt) -> str:
    first, last = excerpt.first_line, excerpt.last_line
    lines = f"line {first}" if first == last else f"lines {first}-{last}"
    return f"{excerpt.document.shown_name}, {lines}"
