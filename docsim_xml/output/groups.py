"""Groups as a table, as a record for JSON, and as the terminal shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import Any

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType
from rich.console import group as group_renderables
from rich.text import Text

from docsim_xml.errors import counted, shortened
from docsim_xml.explain.labels import LabelContrast
from docsim_xml.explain.slips.findings import Finding
from docsim_xml.explain.slips.odd_documents import Oddity
from docsim_xml.groups.grouping import Group, Grouping
from docsim_xml.model import Document
from docsim_xml.output.figures.corpus_words import doubts
from docsim_xml.output.figures.subject import FEW_GROUPS, Subject
from docsim_xml.output.labels import shown_contrast, verdict
from docsim_xml.output.oddities import shown_findings
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import LONGEST_CELL, Screenful, safe

_WIDEST = 100
_LOOSEST = 5
_MOST_FINDINGS = 8
_FULL_ROOM = 20
"""The most groups that are shown, and the lines of names that they share among them."""
_ROOM_FOR_MORE = len(", and 1,000 more")


def groups_table(documents: Sequence[Document], grouping: Grouping) -> Table:
    """Each document's group; then its name and label, if they were taken from the files."""
    columns: dict[str, Sequence[object]] = {
        "document": [document.name for document in documents],
        "group": grouping.numbers,
    }
    further = {
        "name": [document.title or None for document in documents],
        "label": [document.label or None for document in documents],
    }
    columns |= {heading: cells for heading, cells in further.items() if any(cells)}
    return Table(tuple(columns), zip(*columns.values(), strict=True))


def groups_record(subject: Subject, grouping: Grouping) -> dict[str, Any]:
    groups = [
        {
            "group": place + 1,
            "size": len(group.members),
            "typical": subject.names[group.typical],
            "mean_similarity": group.cohesion,
            "stability": group.stability,
            "beats_chance": group.beats_chance,
            "marks": list(subject.marks[place]),
        }
        for place, group in enumerate(grouping.numbered_groups)
    ]
    return {
        "found": grouping.found,
        "method": subject.method,
        "groups": groups,
        "outliers": [subject.names[each] for each in grouping.ungrouped],
        "gap": grouping.gap._asdict() if grouping.gap else None,
    }


def group_facts(group: Group, is_found: bool) -> str:
    facts = [counted(len(group.members), "document")]
    if group.cohesion is not None:
        facts.append(f"mean similarity {group.cohesion:.2f}")
    if group.stability is not None:
        facts.append(f"stability {group.stability:.2f}")
    if is_found and not group.beats_chance:
        facts.append("no better than chance")
    return ", ".join(facts)


class GroupsView:
    """The answer and any doubts of it, and then as much of each group as there is room for."""

    def __init__(
        self,
        subject: Subject,
        grouping: Grouping,
        oddities: Sequence[Oddity],
        findings: Sequence[Finding],
        contrast: LabelContrast | None,
    ) -> None:
        self.subject, self.grouping, self.oddities = subject, grouping, oddities
        self.findings, self.contrast = findings, contrast

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> Iterator[RenderableType]:
        self._width = min(options.max_width, _WIDEST)
        yield Screenful(self._view, _FULL_ROOM)

    @group_renderables()
    def _view(self, room: int) -> Iterator[RenderableType]:
        self._room, self._shown = room, self.subject.groups[:room]
        self._is_cut = len(self._shown) < len(self.subject.groups)
        yield from self._answer()
        if self.contrast:
            yield _heading(verdict(self.contrast))
            yield from shown_contrast(self.contrast, room / _FULL_ROOM)
        if self.oddities:
            yield _heading("Least like the rest (mean similarity), the oddest first")
            yield from (safe(f"  {rank}. {each}") for rank, each in enumerate(self.oddities, 1))
        if self.findings:
            yield _heading("Likely slips")
            most = ceil(_MOST_FINDINGS * room / _FULL_ROOM)
            yield shown_findings(self.findings, most, "run: docsim-xml oddities")
        yield from self._loosest()
        for place, group in enumerate(self._shown):
            yield from self._group(place, group)
        if rest := self.subject.groups[room:]:
            documents = counted(sum(len(group.members) for group in rest), "document")
            yield _heading(f"And {counted(len(rest), 'more group')}, with {documents}")
        if outliers := self.subject.outliers:
            yield _heading(f"In no group: {counted(len(outliers), 'document')}")
            yield from self._listed("", [self._name(each) for each in outliers], 3)
        if self._is_cut:
            yield safe("\nFor every document's group, add: -o groups.csv")

    def _answer(self) -> Iterator[Text]:
        subject = self.subject
        corpus = f"{counted(len(subject.names), 'document')} under {subject.recipe}"
        if not self.grouping.found:
            yield safe(f"No groups stand out among the {corpus}.", "bold")
            return
        rest = f"; {len(subject.outliers):,} in no group" if subject.outliers else ""
        yield safe(f"{counted(len(subject.groups), 'group')} among {corpus}{rest}", "bold")
        # That the recipe is blind is among the notes, with advice.
        yield from map(safe, doubts(replace(subject, share_alike=None)))
        if self.grouping.gap:
            yield safe(self.grouping.gap)

    def _loosest(self) -> Iterator[Text]:
        """Among many groups, the least alike within: under `versions`, the most revised."""
        groups = self.subject.groups
        if len(groups) > 2 * _LOOSEST and not self.subject.node_is_group:
            ranked = sorted(
                (g.cohesion, n, g.typical) for n, g in enumerate(groups, 1) if g.cohesion
            )
            yield _heading("The groups whose members differ most (mean similarity)")
            for cohesion, number, typical in ranked[:_LOOSEST]:
                yield safe(f"  {cohesion:.2f}  Group {number}, around {self._name(typical)}")

    def _group(self, place: int, group: Group) -> Iterator[Text]:
        found, is_brief = self.grouping.found, len(self.subject.groups) > FEW_GROUPS
        name = f" ({own})" if (own := self.subject.group_names.get(place)) else ""
        heading = f"{f'Group {place + 1}' if found else 'All'}{name}: {group_facts(group, found)}"
        yield safe(heading, "bold") if is_brief and place else _heading(heading)
        if marks := self.subject.marks[place]:
            verb = "marked by" if self.subject.has_groups else "most have"
            yield from self._listed(verb, marks, 1 if is_brief else 2, counts_rest=False)
        if len(group.members) > 2 and group.cohesion is not None and not is_brief:
            yield from self._listed("typical", [self._name(group.typical)], 1)
        names = [self._name(each) for each in group.members]
        yield from self._listed("members", names, self._room // len(self._shown))

    def _name(self, document: int) -> str:
        name, title = self.subject.names[document], self.subject.titles[document]
        if f"/{name}".endswith(f"/{title}"):
            return name
        return f"{shortened(title.removesuffix(f' ({name})'), LONGEST_CELL)} ({name})"

    def _listed(
        self, heading: str, items: Sequence[str], most_lines: int, *, counts_rest: bool = True
    ) -> Iterator[Text]:
        """Items after a heading, wrapped between items only, so that each name stays whole."""
        margin = f"  {heading:<11}" if heading else "  "
        lines = [margin + items[0]]
        for shown, item in enumerate(items[1:], 1):
            is_last_line = len(lines) == most_lines
            may_count = counts_rest and is_last_line and shown < len(items) - 1
            room = self._width - _ROOM_FOR_MORE * may_count
            if cell_len(f"{lines[-1]}, {item},") <= room:
                lines[-1] += f", {item}"
            elif is_last_line:
                if counts_rest:
                    lines[-1] += f", and {len(items) - shown:,} more"
                    self._is_cut = True
                break
            else:
                lines[-1] += ","
                lines.append(" " * len(margin) + item)
        yield from map(safe, lines)


def _heading(text: str) -> Text:
    return Text("\n") + safe(text, "bold")
