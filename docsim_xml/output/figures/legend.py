"""Sets keys and notes under a picture."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from docsim_xml.output.figures.figure import Figure
from docsim_xml.output.figures.lettering import (
    ASCENT,
    LINE,
    ROUNDING,
    directed,
    isolated,
    shorten,
    width_of,
    wrap,
)
from docsim_xml.output.figures.palette import INK, QUIET_INK, RULE, Mark
from docsim_xml.output.figures.scene import (
    MARGIN,
    Item,
    Scene,
    Shape,
    Text,
    marker,
    polyline,
    software,
)
from docsim_xml.output.figures.style import Style
from docsim_xml.output.figures.wording import ENGLISH, Wording

# Lengths in points.
ABOVE_LEGEND, _BELOW_RULE = 9, 5
_GUTTER, _PARAGRAPH = 9.0, 3.5
_AFTER_HEADING, _AFTER_TAG, _AFTER_SAMPLE = 6, 4, 3
_MARK_WIDTH, _MARK_RADIUS = 7, 2.8
_NARROWEST_COLUMN = 115
_WIDEST_INDENT = 21  # for a tag of two letters in any script
_SHORT_SENTENCE = 75

_ON_ONE_LINE = 7 / 8  # A key's columns are wide enough for this share of its entries.
_FEW_ENTRIES = 6  # So few are given in full, even if they must wrap.
_LINES_SPARE = 2.5  # for a note that the key is cut short, and the space round it


class Sample(NamedTuple):
    """A symbol and its meaning; `draw` is given the middle of the symbol's left edge."""

    meaning: str
    width: float
    draw: Callable[[complex], Iterable[Item]]


class Entry(NamedTuple):
    """A line of a key: a number or letter in the picture, and what it stands for, fullest first."""

    tag: str
    meanings: Sequence[str]
    colour: str = INK
    bold: bool = False
    may_be_shortened: bool = True


def most_columns(page_width: float, meanings: Iterable[str], indent: float = _WIDEST_INDENT) -> int:
    """How many columns a key takes before it leaves entries out."""
    return max(1, int(page_width / _NARROWEST_COLUMN), _roomy_columns(page_width, meanings, indent))


def _roomy_columns(page_width: float, meanings: Iterable[str], indent: float) -> int:
    """How many columns leave nearly every entry on one line."""
    widths = sorted(map(width_of, meanings)) or [0]
    usual = widths[int(len(widths) * _ON_ONE_LINE)]
    return int((page_width - 2 * MARGIN + _GUTTER) / (indent + usual + _GUTTER))


def mark_sample(meaning: str, mark: Mark) -> Sample:
    return Sample(
        meaning, _MARK_WIDTH, lambda at: [marker(mark, at + _MARK_WIDTH / 2, _MARK_RADIUS)]
    )


class Legend:
    """Grows down from a rule at `start`, to reach `bottom`. In Hebrew or Arabic it is mirrored."""

    def __init__(self, style: Style, start: float, wording: Wording = ENGLISH) -> None:
        self.style, self.wording = style, wording
        self.right = style.page_width - MARGIN
        rule = polyline([complex(MARGIN, start), complex(self.right, start)])
        self.items: list[Item] = [Shape(rule, stroke=RULE)]
        self.bottom = start + _BELOW_RULE

    def _write(self, x: float, y: float, text: str, colour: str = INK, bold: bool = False) -> None:
        if self.wording.right_to_left:
            x, anchor, text = self.style.page_width - x, "end", directed(text, right_to_left=True)
        else:
            anchor, text = "start", isolated(text)
        self.items.append(Text(complex(x, y + ASCENT), text, anchor, colour, bold, "legend"))

    def samples(self, heading: str, samples: Iterable[Sample]) -> None:
        """Symbols in a row that wraps."""
        heading = shorten(heading, self.right / 2, bold=True)
        self._write(MARGIN, self.bottom, heading, bold=True)
        x = indent = MARGIN + width_of(heading, bold=True) + _AFTER_HEADING
        room, samples = self.right - indent + _GUTTER, list(samples)
        meanings = [wrap(s.meaning, room - _GUTTER - s.width - _AFTER_SAMPLE) for s in samples]
        widths = [
            s.width + _AFTER_SAMPLE + max(map(width_of, m)) + _GUTTER
            for s, m in zip(samples, meanings, strict=True)
        ]
        if sum(widths) > room and (columns := int(room / max(widths))) > 1:
            rows = math.ceil(len(widths) / columns)
            even_width = room / math.ceil(len(widths) / rows)
            widths = [even_width] * len(widths)
        for sample, meaning, width in zip(samples, meanings, widths, strict=True):
            if x + width > indent + room + ROUNDING:
                x, self.bottom = indent, self.bottom + LINE
            left = self.style.page_width - x - sample.width if self.wording.right_to_left else x
            self.items += sample.draw(complex(left, self.bottom + LINE / 2))
            for row, line in enumerate(filter(None, meaning)):
                self.bottom += LINE if row else 0
                self._write(x + sample.width + _AFTER_SAMPLE, self.bottom, line)
            x += width
        self.bottom += LINE + _PARAGRAPH

    def key(self, entries: Sequence[Entry], height: float) -> int:
        """Set entries in columns, and return how many fit."""
        if not entries or height < LINE:
            return 0
        indent = max(width_of(entry.tag, entry.bold) for entry in entries) + _AFTER_TAG
        full = self.right - MARGIN + _GUTTER
        tried = []
        for level, columns, one_line in self._settings(entries, indent):
            room = full / columns - indent - _GUTTER + ROUNDING
            wrapped = [
                [shorten(entry.meanings[level], room)]
                if one_line and entry.may_be_shortened
                else wrap(entry.meanings[level], room)
                for entry in entries
            ]
            rows = math.ceil(sum(map(len, wrapped)) / columns)
            tried.append((rows, columns, wrapped))
            if rows * LINE <= height:
                break
        rows, columns, wrapped = min(tried, key=itemgetter(0))
        column, row, deepest, done = 0, 0, 0, 0
        for entry, lines in zip(entries, wrapped, strict=True):
            if row >= rows or (row + len(lines)) * LINE > height:
                column, row = column + 1, 0
            if column == columns or len(lines) * LINE > height:
                break
            x = MARGIN + column * full / columns
            self._write(x, self.bottom + row * LINE, entry.tag, entry.colour, entry.bold)
            for line in lines:
                self._write(x + indent, self.bottom + row * LINE, line)
                row += 1
            deepest, done = max(deepest, row), done + 1
        self.bottom += deepest * LINE + _PARAGRAPH
        return done

    def _settings(self, entries: Sequence[Entry], indent: float) -> Iterator[tuple[int, int, bool]]:
        """Which meanings to show, in how many columns, and whether cut to a line; best first."""
        width, columns, meanings = self.style.page_width, 1, []
        levels = range(len(entries[0].meanings))
        for level in levels:
            meanings = [entry.meanings[level] for entry in entries]
            columns = _roomy_columns(width, meanings, indent)
            if columns or level == levels[-1] or len(entries) <= _FEW_ENTRIES:
                yield level, max(1, columns), False
        for count in range(max(1, columns), most_columns(width, meanings, indent) + 1):
            yield levels[-1], count, True

    def _lines(self, sentences: Iterable[str]) -> list[str]:
        """Running text in which a short sentence is not broken."""
        lines, width = [""], self.right - MARGIN
        for sentence in filter(str.strip, sentences):
            if width_of(sentence) < _SHORT_SENTENCE and width_of(f"{lines[-1]} {sentence}") > width:
                lines.append("")
            lines[-1:] = wrap(f"{lines[-1]} {sentence}", width, most=math.inf)
        return lines

    def room_above(self, notes: Sequence[str]) -> float:
        """The height that is left on the page if these notes, and a short one, are to follow."""
        return (
            self.style.page_height - self.bottom - LINE * (len(self._lines(notes)) + _LINES_SPARE)
        )

    def notes(self, sentences: Iterable[str]) -> None:
        for line in self._lines(sentences):
            self._write(MARGIN, self.bottom, line, QUIET_INK)
            self.bottom += LINE
        self.bottom += MARGIN

    def figure(
        self,
        picture: Sequence[Item],
        title: str,
        alt: str,
        caption: Iterable[str],
        recipe: str = "",
    ) -> Figure:
        """The picture above this legend. `caption` is in sentences, and `recipe` in TOML."""
        told = " ".join(filter(None, [*caption, f"Made with {software()}."]))
        page = self.style.page_width, self.bottom
        return Figure(Scene(*page, [*picture, *self.items], title, alt, told, recipe))
