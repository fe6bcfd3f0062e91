"""Sets keys and notes under a picture."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from docsim_xml.errors import counted
from docsim_xml.output.figures.figure import Figure
from docsim_xml.output.figures.lettering import ASCENT, LINE, shorten, width_of, wrap
from docsim_xml.output.figures.palette import INK, QUIET_INK, RULE, Mark, group_colours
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
from docsim_xml.output.figures.subject import Style, Subject

_GUTTER = 9.0
_PARAGRAPH = 3.5
_GROUPS_LISTED = 200


class Sample(NamedTuple):
    """A symbol and its meaning; `draw` is given the middle of the symbol's left edge."""

    meaning: str
    width: float
    draw: Callable[[complex], Iterable[Item]]


class Entry(NamedTuple):
    """A line of a key: a number or letter in the picture, and what it stands for."""

    tag: str
    meaning: str
    colour: str = INK
    bold: bool = False


def mark_sample(meaning: str, mark: Mark) -> Sample:
    return Sample(meaning, 7, lambda at: [marker(mark, at + 3.5, 2.8)])


class Legend:
    """Grows down from a rule at `start`, on a page that begins at `top`, to reach `bottom`."""

    def __init__(self, style: Style, top: float, start: float) -> None:
        self.style, self.top = style, top
        self.right = style.page_width - MARGIN
        rule = polyline([complex(MARGIN, start), complex(self.right, start)])
        self.items: list[Item] = [Shape(rule, stroke=RULE)]
        self.bottom = start + 5

    def _write(self, x: float, y: float, text: str, colour: str = INK, bold: bool = False) -> None:
        self.items.append(Text(complex(x, y + ASCENT), text, "start", colour, bold, "legend"))

    def samples(self, heading: str, samples: Iterable[Sample]) -> None:
        """Symbols in a row that wraps."""
        self._write(MARGIN, self.bottom, heading, bold=True)
        x = indent = MARGIN + width_of(heading, bold=True) + 6
        for sample in samples:
            meaning = shorten(sample.meaning, self.right - indent - sample.width - 3)
            needed = sample.width + 3 + width_of(meaning)
            if x + needed > self.right + 0.01:
                x, self.bottom = indent, self.bottom + LINE
            self.items += sample.draw(complex(x, self.bottom + LINE / 2))
            self._write(x + sample.width + 3, self.bottom, meaning)
            x += needed + _GUTTER
        self.bottom += LINE + _PARAGRAPH

    def key(self, entries: Sequence[Entry], height: float) -> int:
        """Set the entries in columns, as many as fit in this height, and return how many."""
        if not entries or height < LINE:
            return 0
        indent = max(width_of(entry.tag, entry.bold) for entry in entries) + 4
        widest = indent + max(width_of(entry.meaning) for entry in entries) + _GUTTER
        full = self.right - MARGIN + _GUTTER
        # Fewer columns read better; more and shorter lines fit better.
        roomy, tight = max(1, int(full / widest)), max(1, int(full / min(widest, 115)))
        for columns, most in [(roomy, 3), *((n, 1) for n in range(roomy, tight + 1))]:
            room = full / columns - indent - _GUTTER
            wrapped = [wrap(entry.meaning, room + 0.01, most=most) for entry in entries]
            rows = -(-sum(map(len, wrapped)) // columns)
            if rows * LINE <= height:
                break
        rows = min(rows, int(height / LINE))
        column, row, deepest, done = 0, 0, 0, 0
        for entry, lines in zip(entries[: rows * columns], wrapped, strict=False):
            if row >= rows:
                column, row = column + 1, 0
            x = MARGIN + column * full / columns
            self._write(x, self.bottom + row * LINE, entry.tag, entry.colour, entry.bold)
            for line in lines:
                self._write(x + indent, self.bottom + row * LINE, line)
                row += 1
            deepest, done = max(deepest, row), done + 1
        self.bottom += deepest * LINE + _PARAGRAPH
        return done

    def notes(self, sentences: Iterable[str]) -> None:
        for line in wrap(" ".join(sentences), self.right - MARGIN, most=20):
            self._write(MARGIN, self.bottom, line, QUIET_INK)
            self.bottom += LINE
        self.bottom += MARGIN

    def groups_and_notes(
        self, subject: Subject, notes: Sequence[str], colour: bool = False
    ) -> None:
        """As much of the key to the groups as the page has room for, and then the notes."""
        count, page = len(subject.groups), self.style.page_height
        note_lines = len(wrap(" ".join(notes), self.right - MARGIN, most=20)) + 3
        room = min(self.top + page - self.bottom - LINE * note_lines, 0.38 * page)
        entries = [
            Entry(str(n + 1), describe_group(subject, n), group_colours(n, not colour).text, True)
            for n in range(min(count, _GROUPS_LISTED))
        ]
        if count > 1 and (listed := self.key(entries, room)) < count:
            notes = [*notes, f"The key lists the largest {listed}."] if listed else notes
        self.notes(notes)


def figure_of(
    title: str, subject: Subject, items: Sequence[Item], legend: Legend, method: Sequence[str]
) -> Figure:
    """A picture of a corpus above its legend, with alternative text and a caption."""
    alt = f"{title} of {_size(subject)}. {_groups_in_words(subject)}"
    caption = " ".join([f"{title}.", *method, f"Made with {software()}."])
    page = legend.style.page_width, legend.top, legend.bottom
    return Figure(Scene(*page, [*items, *legend.items], title, alt, caption, subject.recipe_toml))


def _size(subject: Subject) -> str:
    size = counted(len(subject.names), "document")
    if len(subject.groups) > 1 or (subject.groups and subject.outliers):
        size += f" in {counted(len(subject.groups), 'group')}"
    if subject.outliers:
        size += f" and {counted(len(subject.outliers), 'outlier')}"
    return size


def corpus_notes(subject: Subject, merged: bool = True) -> list[str]:
    """What every figure of a corpus says about it."""
    notes = [f"Recipe: {subject.recipe}.", f"{_size(subject)}."]
    if subject.node_is_group:
        notes.append("Each group is drawn as one.")
    elif len(subject.similarity) < len(subject.names) and merged:
        notes.append("Those that the recipe cannot tell apart are drawn as one.")
    if subject.skipped:
        notes.append(f"{counted(subject.skipped, 'file')} skipped.")
    return notes


def describe_group(subject: Subject, number: int) -> str:
    """Its size and what marks it out, or else its typical member."""
    group = subject.groups[number]
    about = "; ".join(group.marks[:2]) or subject.titles[group.typical]
    if not group.marks and len(group.members) > 1:
        about = f"like {about}"
    return f"{about} ({len(group.members):,})"


def _groups_in_words(subject: Subject, most: int = 8) -> str:
    told = [
        f"Group {number + 1}: {describe_group(subject, number)}."
        for number in range(min(most, len(subject.groups)))
    ]
    if len(subject.groups) > most:
        told.append(f"And {len(subject.groups) - most:,} more.")
    return " ".join(told)
