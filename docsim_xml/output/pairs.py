"""Similar pairs as a table, and as the terminal shows them."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import BinaryIO

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from docsim_xml.errors import counted, shortened, some
from docsim_xml.model import Document
from docsim_xml.output.scores import SCORE_BYTES, refuse_if_no_room, write_pairs
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import safe
from docsim_xml.scoring.chance import Chance
from docsim_xml.scoring.pairs import Digest, Finding, PairSearch
from docsim_xml.text.reading import reading_text

EXCERPT = 160
"""So many characters of a unit are shown."""
SHOWN_PASSAGES, SHOWN_DOCUMENTS = 20, 100
"""So many findings are shown in the terminal."""
SHOWN_NEAREST = 200
"""With `top`, up to so many pairs are shown one by one."""
_NAMED_COPIES = 4


class PairsView:
    """`places` adds files and lines to the CSV, and `text` the texts to every form."""

    def __init__(self, search: PairSearch, *, places: bool, text: bool) -> None:
        self._search, self._study = search, search.study
        self._places, self._text = places or text, text

    def table(self) -> Table:
        names, details = self._study.names, cache(self._details)
        rows = (
            (names[a], names[b], similarity, *details(a), *details(b))
            for a, b, similarity in self._search.numbered()
        )
        return Table(self._header(places=True), rows)

    def write_csv(self, stream: BinaryIO) -> None:
        header, details = self._header(places=self._places), self._details if self._places else None
        write_pairs(header, self._search, self._study.names, details, stream)

    def check_room(self, path: Path) -> None:
        fewest, names = self._search.fewest_pairs(), self._study.names
        refuse_if_no_room(
            path,
            f"The {fewest:,} pairs of identical documents",
            fewest * (2 * min(map(len, names)) + SCORE_BYTES + 2),
            "Add --top 10 or --min-words 5, or write no file, to see each family once.",
        )

    def notes(self) -> list[str]:
        short, least = counted(self._search.too_short, "document"), self._search.min_words
        notes = [f"Left out {short} of fewer than {least} words."] if least else []
        return notes + ([_about(self._search.chance)] if self._search.chance else [])

    @cached_property
    def shown(self) -> RenderableType:
        search, recipe = self._search, self._study.recipe
        minimum, top, _, files, _ = search.wanted
        wanted = [f"from each document's {top} nearest"] * bool(top)
        if search.chance and search.chance.is_measured:
            wanted += [f"above chance ({_span(search.chance)})"]
        elif minimum:
            wanted += [f"at {minimum:g} or above"]
        wanted += ["across files"] * (files is not None) + [f"under {recipe}"]
        length = None if self._text else EXCERPT if recipe.reading.unit else 0
        if 0 < top * len(search.rows) <= SHOWN_NEAREST:
            findings = [Finding([a], [b], similarity) for a, b, similarity in search.numbered()]
            digest = Digest(findings, len(findings), identical=0, is_whole=True)
        else:
            digest = search.digest(SHOWN_PASSAGES if recipe.reading.unit else SHOWN_DOCUMENTS)
        return _shown_digest(digest, self._study.documents, " ".join(wanted), length)

    def _header(self, *, places: bool) -> list[str]:
        details = ["file", "line"] * places + ["text"] * self._text
        return ["a", "b", "similarity", *(f"{side}_{each}" for side in "ab" for each in details)]

    def _details(self, document: int) -> tuple[object, ...]:
        each = self._study.documents[document]
        return (each.file, each.line, *([reading_text(each)] if self._text else []))


def _span(chance: Chance) -> str:
    return " to ".join(
        f"{each:g}" for each in sorted({f(chance.levels.values()) for f in (min, max)})
    )


def _about(chance: Chance) -> str:
    if not chance.is_measured:
        return f"Too few documents to tell what chance gives, so pairs start at {_span(chance)}."
    lengths, levels = list(chance.levels), list(chance.levels.values())
    where = _span(chance)
    if len(set(levels)) > 1:
        where += (
            f", by length: {levels[0]:g} under {lengths[1]:,} words or features, "
            f"{levels[-1]:g} from {lengths[-1]:,}"
        )
    return f"Pairs stand out from chance in this corpus at {where}. --min sets another level."


def _shown_digest(
    digest: Digest, documents: Sequence[Document], wanted: str, text_length: int | None
) -> RenderableType:
    """The findings side by side, with so many characters of text, or with None all of it."""
    title = safe(f"{counted(digest.pairs, 'pair')} {wanted}", "bold")
    if not digest.findings:
        return Group(title, Text("Try a lower --min, or --top 1 for each document's nearest."))
    table = RichTable(
        box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, leading=text_length != 0
    )
    table.add_column("similarity", justify="right", min_width=10)
    for side in "ab":
        table.add_column(side, overflow="fold", max_width=72)
    for finding in digest.findings:
        a, b = ([documents[each] for each in side] for side in finding[:2])
        if b:
            sides = _side(a, text_length), _side(b, text_length)
        elif len(a) == 2:
            sides = _side(a[:1], text_length), _side(a[1:], text_length)
        else:
            sides = _side(a[:1], text_length), _copies(a)
        table.add_row(f"{finding.similarity:.3f}", *sides)
    about = []
    if digest.identical:
        about.append(f"Of identical documents: {digest.identical:,}; each family is shown once.")
    if not digest.is_whole:
        about.append(f"The {len(digest.findings)} that share most follow; -o FILE.csv has all.")
    return Group(title, *map(Text, about), table)


def _side(identical: Sequence[Document], text_length: int | None) -> Text:
    first = identical[0]
    lines = [safe(first.shown_name, "bold"), safe(f"{first.file}:{first.line}", "dim")]
    if len(identical) > 1:
        lines.append(_copies(identical))
    if text_length != 0:
        text = reading_text(first)
        lines.append(safe(text if text_length is None else shortened(text, text_length)))
    return Text("\n").join(lines)


def _copies(identical: Sequence[Document]) -> Text:
    others = some((each.shown_name for each in identical[1:]), _NAMED_COPIES)
    return safe(f"{len(identical):,} identical, also {others}", "italic")
