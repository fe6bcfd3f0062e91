"""Sets keys and notes under a picture."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from docsim_xml.errors import counted
from docsim_xml.groups.grouping import ALIKE, STABLE
from docsim_xml.output.figures.figure import Figure
from docsim_xml.output.figures.lettering import ASCENT, LINE, isolated, shorten, width_of, wrap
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
from docsim_xml.output.figures.subject import FEW_GROUPS, Style, Subject

# Lengths in points.
ABOVE_LEGEND, _BELOW_RULE = 9, 5
_GUTTER, _PARAGRAPH = 9.0, 3.5
_AFTER_HEADING, _AFTER_TAG, _AFTER_SAMPLE = 6, 4, 3
_MARK_WIDTH, _MARK_RADIUS = 7, 2.8
_NARROWEST_COLUMN = 115
_LONGEST_TITLE = 120  # in a key; about thirty letters
_SHORT_SENTENCE = 75

_ON_ONE_LINE = 7 / 8  # A key's columns are wide enough for this share of its entries.
_FEW_ENTRIES = 6  # So few are given in full, even if they must wrap.
_LINES_SPARE = 2.5  # for a note that the key is cut short, and the space round it
_KEY_SHARE = 0.42  # of the page, at most, for the key to the groups
_GROUPS_LISTED = 200  # More fit on no page.
_GROUPS_IN_A_SENTENCE = _GROUPS_IN_ALT_TEXT = 8
_SMALL_GROUP = 6  # documents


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


def most_columns(page_width: float) -> int:
    """How many columns a key takes before it leaves entries out."""
    return max(1, int(page_width / _NARROWEST_COLUMN))


def mark_sample(meaning: str, mark: Mark) -> Sample:
    return Sample(
        meaning, _MARK_WIDTH, lambda at: [marker(mark, at + _MARK_WIDTH / 2, _MARK_RADIUS)]
    )


class Legend:
    """Grows down from a rule at `start`, to reach `bottom`."""

    def __init__(self, style: Style, start: float) -> None:
        self.style = style
        self.right = style.page_width - MARGIN
        rule = polyline([complex(MARGIN, start), complex(self.right, start)])
        self.items: list[Item] = [Shape(rule, stroke=RULE)]
        self.bottom = start + _BELOW_RULE

    def _write(self, x: float, y: float, text: str, colour: str = INK, bold: bool = False) -> None:
        self.items.append(Text(complex(x, y + ASCENT), text, "start", colour, bold, "legend"))

    def samples(self, heading: str, samples: Iterable[Sample]) -> None:
        """Symbols in a row that wraps."""
        self._write(MARGIN, self.bottom, heading, bold=True)
        x = indent = MARGIN + width_of(heading, bold=True) + _AFTER_HEADING
        room, samples = self.right - indent + _GUTTER, list(samples)
        meanings = [shorten(s.meaning, room - _GUTTER - s.width - _AFTER_SAMPLE) for s in samples]
        widths = [
            s.width + _AFTER_SAMPLE + width_of(m) + _GUTTER
            for s, m in zip(samples, meanings, strict=True)
        ]
        if sum(widths) > room and (columns := int(room / max(widths))) > 1:
            rows = -(-len(widths) // columns)
            widths = [room / -(-len(widths) // rows)] * len(widths)  # even columns
        for sample, meaning, width in zip(samples, meanings, widths, strict=True):
            if x + width > indent + room + 0.01:
                x, self.bottom = indent, self.bottom + LINE
            self.items += sample.draw(complex(x, self.bottom + LINE / 2))
            self._write(x + sample.width + _AFTER_SAMPLE, self.bottom, meaning)
            x += width
        self.bottom += LINE + _PARAGRAPH

    def key(self, entries: Sequence[Entry], height: float, whole: bool) -> int:
        """Set entries in columns, and return how many fit.

        A whole key, of names, rather shortens them. No other may: it would cut into numbers.
        """
        if not entries or height < LINE:
            return 0
        indent = max(width_of(entry.tag, entry.bold) for entry in entries) + _AFTER_TAG
        full = self.right - MARGIN + _GUTTER
        for level, columns, one_line in self._settings(entries, indent, whole):
            room = full / columns - indent - _GUTTER + 0.01
            meanings = (entry.meanings[level] for entry in entries)
            wrapped = [[shorten(m, room)] if one_line else wrap(m, room) for m in meanings]
            rows = -(-sum(map(len, wrapped)) // columns)
            if rows * LINE <= height:
                break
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

    def _settings(
        self, entries: Sequence[Entry], indent: float, whole: bool
    ) -> Iterator[tuple[int, int, bool]]:
        """Which meanings to show, in how many columns, and whether cut to a line; best first."""
        full, columns = self.right - MARGIN + _GUTTER, 1
        levels = range(len(entries[0].meanings))
        for level in levels:
            widths = sorted(width_of(entry.meanings[level]) for entry in entries)
            columns = int(full / (indent + widths[int(len(widths) * _ON_ONE_LINE)] + _GUTTER))
            if columns or level == levels[-1] or len(entries) <= _FEW_ENTRIES:
                yield level, max(1, columns), False
        for count in range(max(1, columns), max(columns, most_columns(self.style.page_width)) + 1):
            yield levels[-1], count, whole

    def _lines(self, sentences: Iterable[str]) -> list[str]:
        """Running text in which a short sentence is not broken."""
        lines, width = [""], self.right - MARGIN
        for sentence in sentences:
            if width_of(sentence) < _SHORT_SENTENCE and width_of(f"{lines[-1]} {sentence}") > width:
                lines.append("")
            lines[-1:] = wrap(f"{lines[-1]} {sentence}", width)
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

    def groups_and_notes(
        self, subject: Subject, notes: Sequence[str], colour: bool = False
    ) -> None:
        """As much of the key to the groups as the page has room for, and then the notes."""
        count = len(subject.similarity if subject.node_is_group else subject.groups)
        room = min(self.room_above(notes), _KEY_SHARE * self.style.page_height)
        entries = [
            Entry(str(n + 1), _describe_group(subject, n), group_colours(n, not colour).text, True)
            for n in range(min(count, _GROUPS_LISTED))
        ]
        if subject.has_groups and (listed := self.key(entries, room, whole=False)) < count:
            notes = [*notes, f"The key lists the first {listed}."] if listed else notes
        self.notes(notes)


def figure_of(
    title: str, subject: Subject, items: Sequence[Item], legend: Legend, method: Sequence[str]
) -> Figure:
    """A picture of a corpus above its legend, with alternative text and a caption."""
    alt = f"{title} of {_size(subject)}. {_groups_in_words(subject)}"
    caption = " ".join(
        filter(None, [f"{title}.", *method, subject.method, f"Made with {software()}."])
    )
    page = legend.style.page_width, legend.bottom
    return Figure(Scene(*page, [*items, *legend.items], title, alt, caption, subject.recipe_toml))


def _size(subject: Subject) -> str:
    size, groups = counted(len(subject.names), "document"), counted(len(subject.groups), "group")
    if alone := len(subject.outliers):
        return f"{size}: {len(subject.names) - alone:,} in {groups}, {alone:,} in no group"
    return f"{size} in {groups}" if subject.has_groups else size


def corpus_notes(subject: Subject, merged: bool = True) -> list[str]:
    """What every figure of a corpus says about it."""
    notes = [f"{_size(subject)}.", f"Recipe: {subject.recipe}."]
    if subject.node_is_group and len(subject.similarity) < len(subject.groups):
        notes.append(f"The first {len(subject.similarity):,} groups are drawn, each as one.")
    elif subject.node_is_group:
        notes.append("Each group is drawn as one.")
    elif len(subject.similarity) < len(subject.names) and merged:
        notes.append("Documents that it cannot tell apart are drawn as one.")
    if subject.skipped:
        notes.append(f"{counted(subject.skipped, 'file')} skipped.")
    return [*notes, *doubts(subject)]


def doubts(subject: Subject) -> Iterator[str]:
    """What the scores do not support."""
    if subject.share_alike is not None:
        yield (
            "The recipe can hardly tell these documents apart: "
            f"{subject.share_alike:.0%} of pairs score above {ALIKE}."
        )
    if not subject.found and len(subject.similarity) > 1:
        yield "No groups stand out."
    if not subject.has_groups:
        return
    groups = list(enumerate(subject.groups))
    if by_chance := [number for number, group in groups if not group.beats_chance]:
        yield f"{groups_are(by_chance, subject)} no better than chance."
    measured = {n: group.stability for n, group in groups if group.stability is not None}
    if unstable := [number for number, stability in measured.items() if stability < STABLE]:
        yield (
            f"{groups_are(unstable, subject)} unstable: "
            "the members change when some documents are left out."
        )


def groups_are(places: Sequence[int], subject: Subject) -> str:
    """The start of a sentence about some of the subject's groups."""
    *others, last = (str(place + 1) for place in places)
    if not others:
        return f"Group {last} is"
    if len(places) == len(subject.groups):
        return "The groups are"
    if len(places) > _GROUPS_IN_A_SENTENCE:
        return f"{len(places):,} of the groups are"
    return f"Groups {', '.join(others)} and {last} are"


def _describe_group(subject: Subject, number: int) -> list[str]:
    """Its typical member, its size and what marks it out; then the same ever more briefly."""
    group = subject.groups[number]
    marks = [isolated(mark) for mark in subject.marks[number] if group.beats_chance]
    size, others = counted(len(group.members), "document"), len(group.members) - 1
    members = brief = f"“{isolated(shorten(subject.titles[group.typical], _LONGEST_TITLE))}”"
    if others:
        members, brief = f"{members} and {counted(others, 'other')}", f"{brief} +{others:,}"
    if not marks:
        return [members] * 3 + [brief]
    two, one = "; ".join(marks[:2]), marks[0]
    # Many small groups, such as the versions of poems, are best known by their members.
    if len(subject.groups) > max(FEW_GROUPS, len(subject.names) / _SMALL_GROUP):
        return [f"{members}: {two}", members, members, brief]
    return [f"{members}: {two}", f"{size}: {two}", f"{members}: {one}", f"{size}: {one}"]


def _groups_in_words(subject: Subject) -> str:
    count = len(subject.groups) if subject.has_groups else 0
    told = [
        f"Group {number + 1}, {_describe_group(subject, number)[0]}."
        for number in range(min(count, _GROUPS_IN_ALT_TEXT))
    ]
    if count > len(told):
        told.append(f"And {count - len(told):,} more.")
    return " ".join([*told, *doubts(subject)])
