"""Similar pairs as a table, and as the terminal shows them."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import BinaryIO

from rich.console import Group, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from docsim_xml.errors import counted, shortened, some
from docsim_xml.model import Document
from docsim_xml.output.scores import SCORE_BYTES, refuse_if_no_room, write_pairs
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import MOST_LINES, Screenful, empty_table, safe
from docsim_xml.scoring.chance import Chance
from docsim_xml.scoring.pairs import Digest, Match, PairSearch
from docsim_xml.text.reading import reading_text

EXCERPT = 160
"""So many characters of a unit are shown."""
_MOST_PASSAGES = 20
_MOST_NEAREST = 200
"""With `top`, up to so many pairs are listed in the corpus's order."""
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
        if is_in_order := 0 < top * len(search.rows) <= _MOST_NEAREST:
            matches = [Match([a], [b], similarity) for a, b, similarity in search.numbered()]
            digest = Digest(matches, len(matches), identical=0, is_whole=True)
        else:
            digest = search.digest(_MOST_PASSAGES if recipe.reading.unit else MOST_LINES)
        title = safe(f"{counted(digest.pairs, 'pair')} {' '.join(wanted)}", "bold")
        if not digest.matches:
            return Group(title, "Try a lower --min, or --top 1 for each document's nearest.")

        def view(count: int) -> RenderableType:
            about = []
            if digest.identical:
                about.append(
                    f"Of identical documents: {digest.identical:,}; each family is shown once."
                )
            if count < len(digest.matches) or not digest.is_whole:
                which = f"first {count}" if is_in_order else f"{count} that share most"
                about.append(f"The {which} follow; -o FILE.csv has all.")
            return Group(title, *about, self._side_by_side(digest.matches[:count]))

        return Screenful(view, len(digest.matches))

    def _side_by_side(self, matches: Sequence[Match]) -> RichTable:
        has_text = self._text or bool(self._study.recipe.reading.unit)
        table = empty_table(leading=has_text)
        table.add_column("similarity", justify="right", min_width=10)
        for side in "ab":
            table.add_column(side, overflow="fold", max_width=72)
        for match in matches:
            a, b = ([self._study.documents[each] for each in side] for side in match[:2])
            if b:
                sides = self._side(a), self._side(b)
            elif len(a) == 2:
                sides = self._side(a[:1]), self._side(a[1:])
            else:
                sides = self._side(a[:1]), _copies(a)
            table.add_row(f"{match.similarity:.3f}", *sides)
        return table

    def _side(self, identical: Sequence[Document]) -> Text:
        first, is_unit = identical[0], bool(self._study.recipe.reading.unit)
        lines = [safe(first.shown_name, "bold")]
        if is_unit or self._places or first.shown_name != first.name:
            lines.append(safe(f"{first.file}:{first.line}", "dim"))
        if len(identical) > 1:
            lines.append(_copies(identical))
        if is_unit or self._text:
            text = reading_text(first)
            lines.append(safe(text if self._text else shortened(text, EXCERPT)))
        return Text("\n").join(lines)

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


def _copies(identical: Sequence[Document]) -> Text:
    others = some((each.shown_name for each in identical[1:]), _NAMED_COPIES)
    return safe(f"{len(identical):,} identical, also {others}", "italic")
