"""An editor's labels against the groups, for the terminal, the report and JSON."""

from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

from rich.console import RenderableType

from docsim_xml.errors import counted, shortened
from docsim_xml.explain.labels import LabelContrast, LabelProfile
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import safe, shown_table

_MOST_LABELS = 12
_MOST_GROUPS = 10
_MOST_MARKS = 2


class LabelSummary(NamedTuple):
    """Of the largest labels."""

    groups: Table | None
    marks: list[tuple[str, list[str]]]
    """Each label that stands out, and what marks it."""
    left_out: int


def contrast_record(contrast: LabelContrast) -> dict[str, Any]:
    profiles = [
        each._asdict() | {"groups": {str(group or ""): n for group, n in each.groups.items()}}
        for each in contrast.profiles
    ]
    return contrast._asdict() | {"profiles": profiles}


def verdict(contrast: LabelContrast) -> str:
    labels = f"The {len(contrast.profiles):,} labels"
    if contrast.differ is None:
        return f"{labels} have too few {contrast.shuffled} to be told from shuffled ones."
    answer = "differ more" if contrast.differ else "differ no more"
    figures = (
        f"they account for {contrast.explained:.1%} of the variation, against "
        f"{contrast.by_chance:.1%} by chance; p = {contrast.p_value:.3f}"
    )
    if contrast.tested < sum(each.size for each in contrast.profiles):
        figures += f", on a sample of {contrast.tested:,}"
    if contrast.shuffled != "documents":
        figures += f", shuffling whole {contrast.shuffled}"
    caveat = " Each is a single file, so this speaks only of those files."
    return f"{labels} {answer} than shuffled ones would: {figures}." + caveat * (
        contrast.is_one_file_each and contrast.differ
    )


def label_summary(contrast: LabelContrast, most: int = _MOST_LABELS) -> LabelSummary:
    largest = sorted(contrast.profiles, key=lambda each: -each.size)[:most]
    shown = [each for each in contrast.profiles if each in largest]
    count = max(group or 0 for each in contrast.profiles for group in each.groups)
    return LabelSummary(
        _groups_by_label(shown, count) if count else None,
        [(each.label, each.marks or ["no single feature"]) for each in shown if each.stands_out],
        len(contrast.profiles) - len(shown),
    )


def shown_contrast(contrast: LabelContrast, share: float) -> Iterator[RenderableType]:
    """The table of groups by label, and what marks each label out, in a share of the full room."""
    summary = label_summary(contrast, ceil(_MOST_LABELS * share))
    if summary.groups:
        yield ""
        yield shown_table(summary.groups, "Groups by label")
    if summary.marks:
        yield safe("\nWhat marks each label out", "bold")
        for label, marks in summary.marks:
            yield safe(f"  {shortened(label)}: {', '.join(marks[:_MOST_MARKS])}")
    if summary.left_out:
        yield safe(f"For {counted(summary.left_out, 'smaller label')}, add: -o groups.json")


def _groups_by_label(profiles: list[LabelProfile], count: int) -> Table:
    columns: dict[str, list[int | None]] = {
        str(group): [group] for group in range(1, min(count, _MOST_GROUPS) + 1)
    }
    if count > _MOST_GROUPS:
        columns["others"] = list(range(_MOST_GROUPS + 1, count + 1))
    if any(None in each.groups for each in profiles):
        columns["none"] = [None]
    rows = [
        [
            shortened(each.label),
            *(sum(each.groups.get(g, 0) for g in groups) or None for groups in columns.values()),
            each.size,
        ]
        for each in profiles
    ]
    return Table(("label", *columns, "all"), rows)
