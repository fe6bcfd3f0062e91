"""A collation as lines for a terminal. The brackets say all that the colours do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from docsim_xml.analysis.diff.collation import Collation
from docsim_xml.analysis.diff.conventions import BLOCK, BREAK
from docsim_xml.analysis.diff.difference import Difference
from docsim_xml.output.diff.rows import Part, merged, parts, rows
from docsim_xml.output.diff.summary import COLUMNS, Summary
from docsim_xml.output.terminal import safe

_RED, _GREEN, _BLUE, _BOLD, _DIM, _END = (f"\x1b[{code}m" for code in (31, 32, 36, 1, 2, 0))
_CONTEXT = 36
_SHORT_MOVE = 20
_MOST_QUOTED = 5


def report(collation: Collation, summary: Summary, *, brief: bool = False) -> str:
    """With ANSI colours. Written by hand, since rich takes seconds over a book's differences."""
    a, b = collation.witnesses
    lines = [
        f"{_RED}[-E-] {_shown(a.document.file)}{_END}",
        f"{_GREEN}{{+T+}} {_shown(b.document.file)}{_END}",
    ]
    if not brief:
        listing = _Listing(collation)
        for title, section in (
            ("Text", listing.text()), ("Outside the reading text", listing.asides()),
            ("Markup", listing.markup()),
        ):  # fmt: skip
            if found := list(section):
                lines += ["", f"{_BOLD}{title}{_END}", *found]
    return "\n".join([*lines, "", *_totals(summary)])


def _totals(summary: Summary) -> Iterator[str]:
    if any(map(any, summary.counts.values())):
        yield " " * 10 + "".join(f"{rule:>15}" for rule, _ in COLUMNS)
        yield _DIM + " " * 10 + "".join(f"{f'({kind})':>15}" for _, kind in COLUMNS) + _END
        for level, counts in summary.counts.items():
            yield f"{level:10}" + "".join(f"{count:15,}" for count in counts)
        yield ""
    yield _shown(summary.conventions)
    yield f"{_BOLD}{summary.verdict}{_END}"


class _Listing:
    def __init__(self, collation: Collation) -> None:
        self.collation = collation
        self.signs = ["¶" if each.is_word_processed else ":" for each in collation.witnesses]

    def at(self, here: int, there: int) -> str:
        return f"E{self.signs[0]}{here} T{self.signs[1]}{there}"

    def line(self, here: int, there: int, text: str) -> str:
        return f"{_DIM}{self.at(here, there):15}{_END} {text}"

    def text(self) -> Iterator[str]:
        for row in rows(self.collation):
            if len(row) == 1 and row[0].differs and min(len(row[0].a), len(row[0].b)) > _CONTEXT:
                yield from self._rewritten(row[0])
            elif any(part.differs for part in row):
                yield from self._row(row)

    def _rewritten(self, part: Part) -> Iterator[str]:
        """Two blocks with nothing in common are easier to read one above the other."""
        yield self.line(*self._lines(part), _change(part.a, ""))
        yield self.line(*self._lines(part), _change("", part.b))

    def _lines(self, part: Part) -> tuple[int, int]:
        a, b = self.collation.witnesses
        return a.line_of(part.a_start, part.a), b.line_of(part.b_start, part.b)

    def _row(self, row: Sequence[Part]) -> Iterator[str]:
        """A line for each cluster of changes that are near each other and on one source line."""
        shown, context, lines = "", "", (0, 0)
        for part in merged(row):
            if not part.differs:
                context += part.a
                continue
            here = self._lines(part)
            is_passage = self._is_passage(part.move)
            if shown and (is_passage or here != lines or len(context) > 2 * _CONTEXT):
                yield self.line(*lines, shown + _after(context))
                shown = ""
            if is_passage:
                yield from self._passage(part)
            else:
                shown += (_shown(context) if shown else _before(context)) + _marked(part)
                lines = here
            context = ""
        if shown:
            yield self.line(*lines, shown + _after(context))

    def _is_passage(self, move: int) -> bool:
        """Whether a move is more than a word or two, which are best shown in their context."""
        passage, text = self.collation.passages[move], self.collation.witnesses[0].text
        is_short = (
            passage.a[1] - passage.a[0] <= _SHORT_MOVE and BLOCK not in text[slice(*passage.a)]
        )
        return move > 0 and not (is_short and not any(each.is_violation for each in passage.edits))

    def _passage(self, part: Part) -> Iterator[str]:
        """Once, where it stood in the exemplar, with any changes made to it."""
        a, b = self.collation.witnesses
        passage = self.collation.passages[part.move]
        if part.a and part.a_start == passage.a[0]:
            text = "".join(
                _marked(each) if each.differs else _shown(each.a)
                for each in merged(parts(self.collation, passage))
            )
            lines = a.place(*passage.a).line, b.place(*passage.b).line
            yield self.line(*lines, f"{_BLUE}moved:{_END} {text.removesuffix(' / ').rstrip()}")

    def asides(self) -> Iterator[str]:
        for each in self.collation.differences:
            if each.within and not each.detail:
                here, there = each.exemplar, each.transcript
                moved = f"{_BLUE}moved:{_END} {_shown(here.text)}"
                change = moved if each.kind == "moved" else _change(here.text, there.text)
                yield self.line(here.line, there.line, f"in <{_shown(each.within)}>: {change}")

    def markup(self) -> Iterator[str]:
        """Those of one kind together; where many are added or omitted, their places alone."""
        kinds: defaultdict[str, list[Difference]] = defaultdict(list)
        for each in self.collation.differences:
            if each.detail:
                kinds[each.detail + (f" in <{each.within}>" if each.within else "")].append(each)
        for detail, found in sorted(kinds.items(), key=lambda kind: len(kind[1])):
            if len(found) <= _MOST_QUOTED or not detail.endswith(("added", "omitted")):
                for each in found:
                    quoted = dict.fromkeys(filter(None, (each.exemplar.text, each.transcript.text)))
                    text = f"{detail}: {' → '.join(quoted)}" if quoted else detail
                    yield self.line(each.exemplar.line, each.transcript.line, _shown(text))
            else:
                places = dict.fromkeys(self.at(e.exemplar.line, e.transcript.line) for e in found)
                yield f"{_shown(detail)}, {len(found):,} times: {_DIM}{', '.join(places)}{_END}"


def _shown(text: str) -> str:
    text = text.replace(BREAK, " ").replace(BLOCK, " / ")
    return text if text.isprintable() else safe(text).plain


def _marked(part: Part) -> str:
    if not part.move:
        return _change(part.a, part.b)
    text = part.a or part.b
    label = f"[moved {'from' if part.a else 'to'} here: {_shown(text.rstrip())}]"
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
