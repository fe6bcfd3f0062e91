"""Groups as the terminal shows them."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style

from docsim_xml.errors import counted
from docsim_xml.explain.oddities import Oddity
from docsim_xml.groups.grouping import Grouping
from docsim_xml.output.figures.subject import Subject
from docsim_xml.output.terminal import safe

_WIDEST = 100
_LOOSEST = 5
_ARCHIVE_GROUPS, _ARCHIVE_MEMBERS = 30, 10
_BOLD = Style(bold=True)


class GroupsView:
    """Wraps its own lines: rich takes longer over thousands of names than grouping them does."""

    def __init__(self, subject: Subject, grouping: Grouping, oddities: Sequence[Oddity]) -> None:
        self.subject, self.grouping, self.oddities = subject, grouping, oddities

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        for line, style in self._lines(min(options.max_width, _WIDEST)):
            yield Segment(safe(line).plain + "\n", style)

    def _lines(self, width: int) -> Iterator[tuple[str, Style | None]]:
        subject = self.subject
        documents = counted(len(subject.names), "document")
        if not self.grouping.found:
            yield f"No groups stand out among the {documents} under {subject.recipe}.", _BOLD
        else:
            yield (
                f"{counted(len(subject.groups), 'group')} among {documents} under {subject.recipe}",
                _BOLD,
            )
        if self.grouping.gap:
            yield str(self.grouping.gap), None
        yield from self._loosest()
        if self.oddities:
            yield "", None
            yield "Least like the rest (mean similarity), the oddest first", _BOLD
            yield from ((f"  {rank}. {each}", None) for rank, each in enumerate(self.oddities, 1))
        shown = subject.groups[:_ARCHIVE_GROUPS] if subject.node_is_group else subject.groups
        for number, group in enumerate(shown, 1):
            name = f"Group {number}" if self.grouping.found else "All"
            stability = "" if group.stability is None else f", stability {group.stability:.2f}"
            alike = "" if group.cohesion is None else f", mean similarity {group.cohesion:.2f}"
            yield "", None
            yield f"{name}: {counted(len(group.members), 'document')}{alike}{stability}", _BOLD
            if marks := subject.marks[number - 1]:
                yield from _listed("marked by", marks, width)
            if len(group.members) > 2:
                yield from _listed("typical", [self._name(group.typical)], width)
            yield from _listed("members", self._names(group.members), width)
        if subject.outliers:
            yield "", None
            yield f"In no group: {counted(len(subject.outliers), 'document')}", _BOLD
            yield from _listed("", self._names(subject.outliers), width)
        if subject.node_is_group:
            yield "", None
            yield "This is a selection. For every group and member, add: -o groups.csv", None

    def _loosest(self) -> Iterator[tuple[str, Style | None]]:
        """Among many groups, the least alike within: under `versions`, the most revised."""
        groups = self.grouping.groups
        if len(groups) > 2 * _LOOSEST and not self.subject.node_is_group:
            ranked = sorted(
                (g.cohesion, n, g.typical) for n, g in enumerate(groups, 1) if g.cohesion
            )
            yield "", None
            yield "The groups whose members differ most (mean similarity)", _BOLD
            for cohesion, number, typical in ranked[:_LOOSEST]:
                yield f"  {cohesion:.2f}  Group {number}, around {self._name(typical)}", None

    def _names(self, documents: Sequence[int]) -> Iterator[str]:
        shown = documents[:_ARCHIVE_MEMBERS] if self.subject.node_is_group else documents
        yield from map(self._name, shown)
        if len(shown) < len(documents):
            yield f"and {len(documents) - len(shown):,} more"

    def _name(self, document: int) -> str:
        name, title = self.subject.names[document], self.subject.titles[document]
        return name if f"/{name}".endswith(f"/{title}") else f"{title} ({name})"


def _listed(heading: str, items: Iterable[str], width: int) -> Iterator[tuple[str, None]]:
    """Items after a heading, wrapped between items only, so that each name stays whole."""
    margin = f"  {heading:<11}" if heading else "  "
    line = ""
    for item in items:
        if line and len(margin) + len(line) + len(item) + 3 > width:
            yield f"{margin}{line},", None
            margin, line = " " * len(margin), ""
        line = f"{line}, {item}" if line else item
    yield margin + line, None
