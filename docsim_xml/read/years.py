"""Labels that are dates, gathered into periods."""

import re
from collections.abc import Sequence

from docsim_xml.errors import UsageError, counted, some

_YEAR = re.compile(r"^-\d{3,4}(?!\d)|(?<!\d)\d{3,4}(?!\d)")
_MANY_DATES = 12
"""More than a figure has colours for."""

Values = tuple[str | None, ...]


def in_periods(labels: Sequence[str | None], years: int) -> tuple[Values, list[str]]:
    """Each label as the period that holds its first year, and a note on those with none."""
    found = {label: _YEAR.search(label) for label in filter(None, labels)}
    undated = sorted(label for label, year in found.items() if not year)
    if not years:
        are_dates = len(found) > _MANY_DATES and all(
            year and not year.start() for year in found.values()
        )
        advice = f"The labels are {len(found):,} dates; --bin-years 25 makes periods of them."
        return tuple(labels), [advice] if are_dates else []
    if undated and len(undated) == len(found):
        raise UsageError(f"--bin-years needs labels that are dates, not {some(undated, 3)}.")
    periods = {label: _period(int(year[0]), years) for label, year in found.items() if year}
    note = f"{counted(len(undated), 'label')} with no year went unused: {some(undated)}."
    return tuple(periods.get(label or "") for label in labels), [note] if undated else []


def _period(year: int, years: int) -> str:
    first = year - year % years
    dash = " to " if first < 0 else "–"
    return str(year) if years == 1 else f"{first}{dash}{first + years - 1}"
