"""A collation as lines for a terminal. The brackets say all that the colours do."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil

from rich.cells import cell_len

from docsim_xml.collate.diff import Collation
from docsim_xml.collate.difference import Difference, Kind
from docsim_xml.collate.rows import Segment, merged, rows, segments
from docsim_xml.errors import counted
from docsim_xml.output.diff.summary import Summary
from docsim_xml.output.terminal import MOST_LINES, safe
from docsim_xml.text.reading import BLOCK, BREAK

_RED, _GREEN, _BLUE, _BOLD, _DIM, _END = (f"\x1b[{code}m" for code in (31, 32, 36, 1, 2, 0))
_CONTINUED = f"{_DIM}(continued){_END} "
"""So that the lines of one difference are not taken for several."""
_CONTEXT = 36
"""Characters on each side of a change, so that both fit a line of 100 with it."""
_SHORT_MOVE = 20
"""In characters: a word or two."""
_LINES_OF_TOTALS, _LINES_OF_HEADING = 12, 3
_LEVEL_WIDTH, _COUNT_WIDTH, _PLACE_WIDTH = 10, 15, 15
_MOST_QUOTED = 5
"""More elements of one name that one side alone has are a habit, and need no quoting."""


def report(collation: Collation, summary: Summary, *, brief: bool = False, columns: int = 0) -> str:
    """With ANSI colours. Written by hand, since rich takes seconds over a book's differences.

    Given a terminal's `columns`, it lists only what fits on two screens.
    """
    a, b = collation.witnesses
    lines = [
        f"{_RED}[-E-] {_shown(a.document.file)}{_END}",
        f"{_GREEN}{{+T+}} {_shown(b.document.file)}{_END}",
    ]
    if not brief:
        listing = _Listing(collation)
        sections = {
            "Text": listing.text(), "Outside the reading text": listing.asides(),
            "Markup": listing.markup(), "Lost": listing.losses(),
        }  # fmt: skip
        found = {title: own for title, section in sections.items() if (own := list(section))}
        for title, own in (_fitted(found, columns) if columns else found).items():
            lines += ["", f"{_BOLD}{title}{_END}", *own]
        if found:
            lines.insert(0, f"{_BOLD}{summary.verdict}{_END}")
    return "\n".join([*lines, "", *_totals(summary)])


def _fitted(sections: dict[str, list[str]], columns: int) -> dict[str, list[str]]:
    """The first lines of each section. The short ones leave their room to the long."""
    room, fitted = MOST_LINES - _LINES_OF_TOTALS, dict(sections)
    for done, title in enumerate(sorted(sections, key=lambda each: len(sections[each]))):
        share, used = room // (len(sections) - done), _LINES_OF_HEADING
        shown: list[str] = []
        for line in sections[title]:
            free = (share - used) * columns
            length = cell_len(without_colour(line))
            if length > free and shown:
                break
            shown.append(line if length <= free else _opening(line, free - 1))
            used += ceil(min(length, free) / columns)
        if shown != sections[title]:
            rest = counted(len(sections[title]) - len(shown), "more line")
            shown.append(f"Cut short, with {rest} to come. -o FILE.html or .txt has all.")
        fitted[title], room = shown, room - used
    return fitted


def _opening(line: str, characters: int) -> str:
    signs = re.findall("\x1b.*?m|.", line)
    return f"{''.join(signs[:characters])}{_END}…"


def without_colour(text: str) -> str:
    return re.sub("\x1b.*?m", "", text)


def _totals(summary: Summary) -> Iterator[str]:
    if any(map(any, summary.counts.values())):
        yield " " * _LEVEL_WIDTH + "".join(f"{kind.rule:>{_COUNT_WIDTH}}" for kind in Kind)
        yield (
            _DIM
            + " " * _LEVEL_WIDTH
            + "".join(f"{f'({kind})':>{_COUNT_WIDTH}}" for kind in Kind)
            + _END
        )
        for level, counts in summary.counts.items():
            yield f"{level:{_LEVEL_WIDTH}}" + "".join(
                f"{count:{_COUNT_WIDTH},}" for count in counts
            )
        yield ""
    yield from summary.lost
    yield _shown(summary.conventions)
    yield f"{_BOLD}{summary.verdict}{_END}"


class _Listing:
    def __init__(self, collation: Collation) -> None:
        self.collation = collation
        self.signs = ["¶" if each.is_word_processed else ":" for each in collation.witnesses]

    def at(self, here: int, there: int) -> str:
        return f"E{self.signs[0]}{here} T{self.signs[1]}{there}"

    def line(self, here: int, there: int, text: str) -> str:
        return f"{_DIM}{self.at(here, there):{_PLACE_WIDTH}}{_END} {text}"

    def text(self) -> Iterator[str]:
        for row in rows(self.collation):
            first = row[0]
            if len(row) == 1 and first.differs and min(len(first.a), len(first.b)) > _CONTEXT:
                yield from self._rewritten(first)
            elif any(segment.differs for segment in row):
                yield from self._row(row)

    def _rewritten(self, segment: Segment) -> Iterator[str]:
        """Two blocks with nothing in common are easier to read one above the other."""
        lines = self._lines(segment)
        yield self.line(*lines, _CONTINUED * segment.continues + _change(segment.a, ""))
        yield self.line(*lines, _CONTINUED + _change("", segment.b))

    def _lines(self, segment: Segment) -> tuple[int, int]:
        a, b = self.collation.witnesses
        return a.line_of(segment.a_start, segment.a), b.line_of(segment.b_start, segment.b)

    def _row(self, row: Sequence[Segment]) -> Iterator[str]:
        """A line for each cluster of changes that are near each other and on one source line."""
        shown, context, lines = "", "", (0, 0)
        for segment in merged(row):
            if not segment.differs:
                context += segment.a if segment.lost_in is None else _lacuna(segment)
                continue
            here = self._lines(segment)
            is_passage = self._is_passage(segment.move)
            if shown and (is_passage or here != lines or len(context) > 2 * _CONTEXT):
                yield self.line(*lines, shown + _after(context))
                shown = ""
            if is_passage:
                yield from self._passage(segment)
            else:
                opening = _CONTINUED * segment.continues + _before(context)
                shown += (_shown(context) if shown else opening) + _marked(segment)
                lines = here
            context = ""
        if shown:
            yield self.line(*lines, shown + _after(context))

    def _is_passage(self, move: int) -> bool:
        """Whether a move is more than a word or two, which are best shown in their context."""
        if not move:
            return False
        parallel = self.collation.parallels[move]
        text = self.collation.witnesses[0].text[slice(*parallel.a)]
        is_revised = any(each.is_violation for each in parallel.variants)
        return is_revised or len(text) > _SHORT_MOVE or BLOCK in text

    def _passage(self, segment: Segment) -> Iterator[str]:
        """Once, where it stood in the exemplar, with any changes made to it."""
        a, b = self.collation.witnesses
        parallel = self.collation.parallels[segment.move]
        if segment.a and segment.a_start == parallel.a[0]:
            text = "".join(
                _marked(each) if each.differs else _shown(each.a)
                for each in merged(segments(self.collation, parallel))
            )
            lines = a.place(*parallel.a).line, b.place(*parallel.b).line
            yield self.line(*lines, f"{_BLUE}moved:{_END} {text.removesuffix(' / ').rstrip()}")

    def asides(self) -> Iterator[str]:
        for each in self.collation.differences:
            if each.within and not each.is_markup:
                here, there = each.exemplar, each.transcript
                moved = f"{_BLUE}moved:{_END} {_shown(here.text)}"
                change = moved if each.kind.is_move else _change(here.text, there.text)
                yield self.line(here.line, there.line, f"in <{_shown(each.within)}>: {change}")

    def markup(self) -> Iterator[str]:
        """Those of one kind together; where many are added or omitted, their places alone."""
        kinds: defaultdict[str, list[Difference]] = defaultdict(list)
        for each in self.collation.differences:
            if each.is_markup:
                kinds[each.detail + (f" in <{each.within}>" if each.within else "")].append(each)
        for detail, found in sorted(kinds.items(), key=lambda kind: len(kind[1])):
            is_lone = found[0].kind.is_one_sided and not found[0].is_split_or_join
            if len(found) <= _MOST_QUOTED or not is_lone:
                for each in found:
                    quoted = dict.fromkeys(filter(None, (each.exemplar.text, each.transcript.text)))
                    text = f"{detail}: {' → '.join(quoted)}" if quoted else detail
                    yield self.line(each.exemplar.line, each.transcript.line, _shown(text))
            else:
                places = dict.fromkeys(self.at(e.exemplar.line, e.transcript.line) for e in found)
                yield f"{_shown(detail)}, {len(found):,} times: {_DIM}{', '.join(places)}{_END}"

    def losses(self) -> Iterator[str]:
        for each in self.collation.losses:
            here, there = each.exemplar.text.strip(), each.transcript.text.strip()
            text = f"{here} → {there}" if each.is_partial else here + there
            if len(text) > 2 * _CONTEXT:
                text = f"{_after(text)} {_before(text).removeprefix('…')}"
            where = f"in the {each.lost_in}" + (f", in <{each.within}>" if each.within else "")
            yield self.line(each.exemplar.line, each.transcript.line, _shown(f"{where}: {text}"))


def _lacuna(segment: Segment) -> str:
    """As context: what is left of a word, or a sign for text that one side alone preserves."""
    if segment.a and segment.b:
        return segment.b if segment.lost_in else segment.a
    text = segment.a + segment.b
    return text.replace(text.strip(), "[lost]") if text.strip() else text


def _shown(text: str) -> str:
    text = text.replace(BREAK, " ").replace(BLOCK, " / ")
    return text if text.isprintable() else safe(text).plain


def _marked(segment: Segment) -> str:
    if not segment.move:
        return _change(segment.a, segment.b)
    text = segment.a or segment.b
    label = f"[moved {'from' if segment.a else 'to'} here: {_shown(text.rstrip())}]"
    return f"{_BLUE}{label}{_END}" + " " * text[-1].isspace()


def _change(old: str, new: str) -> str:
    old, new = (text.removesuffix(BLOCK) for text in (old, new))
    return (f"{_RED}[-{_shown(old)}-]{_END}" if old else "") + (
        f"{_GREEN}{{+{_shown(new)}+}}{_END}" if new else ""
    )


def _before(context: str) -> str:
    context = context.rpartition(BLOCK)[2]
    if len(context) > _CONTEXT:
        context = "…" + context[-_CONTEXT:].split(" ", 1)[-1]
    return _shown(context)


def _after(context: str) -> str:
    context = context.partition(BLOCK)[0]
    if len(context) > _CONTEXT:
        context = context[:_CONTEXT].rsplit(" ", 1)[0] + "…"
    return _shown(context.rstrip())
