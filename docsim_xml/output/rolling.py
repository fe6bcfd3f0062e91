"""A rolling attribution, as a table and for the terminal."""

from functools import partial

from rich.console import Group, RenderableType

from docsim_xml.attribution.rolling import Rolling
from docsim_xml.errors import counted
from docsim_xml.output.attribution import held_out, label_of, percentage, tally
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import Screenful, safe, shown_table


def rolling_table(verdicts: Table, found: Rolling) -> Table:
    """The table of verdicts, with each sample's place."""
    places = (
        (text.name, each.words.start + 1, each.words.stop, each.line)
        for text in found.texts
        for each in text.samples
    )
    rows = ((*row, *place) for row, place in zip(verdicts.rows, places, strict=True))
    return Table((*verdicts.header, "text", "first_word", "last_word", "line"), rows)


def shown_rolling(found: Rolling) -> RenderableType:
    return Screenful(partial(_first_samples, found), sum(len(t.samples) for t in found.texts))


def _first_samples(found: Rolling, count: int) -> RenderableType:
    shown: list[RenderableType] = []
    room = count
    for text in found.texts:
        rows = [
            (
                f"{words.start + 1:,}–{words.stop:,}",
                line,
                label_of(verdict),
                percentage(verdict.confidence),
                verdict.runner_up,
            )
            for words, line, verdict in text.samples[: max(room, 0)]
        ]
        room -= len(text.samples)
        given = sum(bool(each.verdict.label) for each in text.samples)
        title = f"{text.title}: labels for {given:,} of {counted(len(text.samples), 'sample')}"
        title += tally(each.verdict for each in text.samples)
        header = ("words", "line", "label", "confidence", "next label")
        shown += [shown_table(Table(header, rows), title), ""] if rows else []
    if room < 0:
        shown.append(f"The first {count} samples are shown; -o FILE.csv has all.")
    shown.append(
        safe(f"Recipe: {found.study.recipe}. -o FILE.svg draws the labels along the text.")
    )
    if found.check:
        shown.append(safe(held_out(found.check, "samples, each judged by other texts alone")))
    return Group(*shown)
