"""A rolling attribution: how each label stands along a text, over a band of the labels given."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from docsim_xml.attribution.rolling import Rolling, SampledText, Stretch
from docsim_xml.errors import counted
from docsim_xml.output.figures.axes import AXIS_HEIGHT, LABEL_GAP, Scale, axis_across, axis_up
from docsim_xml.output.figures.figure import Figure
from docsim_xml.output.figures.legend import Legend, Sample, mark_sample
from docsim_xml.output.figures.lettering import ASCENT, CENTRE, LINE, clean, shorten, width_of
from docsim_xml.output.figures.palette import (
    INK,
    OTHER_LABEL,
    QUIET_INK,
    WHITE,
    Mark,
    label_marks,
)
from docsim_xml.output.figures.scene import (
    MARGIN,
    Item,
    Shape,
    Text,
    marker,
    polyline,
    rectangle,
)
from docsim_xml.output.figures.style import Style
from docsim_xml.recipe.files import recipe_toml

_TITLE = "Rolling attribution"
_MOST_TEXTS = 4  # Any page holds so many.
_MOST_COLOURED = 7
_DARK = 110  # of 255; on a darker band, a label is written in white
_MARK_IN_BAND = 0.75  # of its usual size
# Lengths in points.
_CHART, _BAND, _LEFT, _RIGHT = 70, 11, 24, 16
_CURVE, _OTHER_CURVE, _MARK, _MARKS_APART = 0.9, 0.4, 1.9, 7
_HATCH, _HATCH_APART = 0.35, 3
_ACROSS_APART, _UP_APART = 42, 12


def draw_rolling(found: Rolling, style: Style) -> Figure:
    texts = found.texts[:_MOST_TEXTS]
    marks = _marks(found, texts, style)
    standings = [each.verdict.standings for text in texts for each in text.samples]
    low, high = np.floor(2 * np.min(standings)) / 2, np.ceil(2 * np.max(standings)) / 2
    longest = max(text.samples[-1].words.stop for text in texts)
    across = Scale(0, longest, MARGIN + _LEFT, style.page_width - MARGIN - _RIGHT)
    ticks = across.whole_ticks(_ACROSS_APART)
    items: list[Item] = []
    top = MARGIN
    for text in texts:
        heading = shorten(text.title, style.page_width - 2 * MARGIN, bold=True)
        items.append(Text(complex(MARGIN, top + ASCENT), heading, bold=True))
        top += LINE + 2 * LABEL_GAP
        up = Scale(min(low, -0.5), max(high, 0.5), top + _CHART, top)
        band = up.start + LABEL_GAP
        title = "Words" if text is texts[-1] else ""
        items += axis_across(ticks, (across.start + across.end) / 2, top, band + _BAND, title)
        values = {f"{value:g}".replace("-", "−"): up(value) for value in up.ticks(_UP_APART)}
        items += axis_up(values, across.start, across.end)
        items += _curves(text, found.labels, marks, across, up)
        for stretch in text.stretches:
            items += _stretch(stretch, marks, across, band)
        top = band + _BAND + AXIS_HEIGHT - (0 if title else LINE)
    legend, notes = Legend(style, top), _notes(found)
    key = [mark_sample(label, mark) for label, mark in marks.items()]
    key += [mark_sample("other labels", OTHER_LABEL)] * (len(marks) < len(found.labels))
    key.append(Sample("no label given", LINE, lambda at: _hatched(at - 3j, at + LINE + 3j)))
    legend.samples("Label", key)
    legend.notes(notes)
    alt = " ".join(map(_in_words, texts))
    caption, recipe = [f"{_TITLE}.", *notes], recipe_toml(found.study.recipe)
    return legend.figure(items, _TITLE, alt, caption, recipe)


def _marks(found: Rolling, texts: list[SampledText], style: Style) -> dict[str, Mark]:
    """For the labels that are most often nearest; for all, if they are few."""
    verdicts = [each.verdict for text in texts for each in text.samples]
    labels = [each.label or each.nearest_label for each in verdicts]
    labels += found.labels if len(found.labels) <= _MOST_COLOURED else []
    return dict(list(label_marks(labels, style.greyscale).items())[:_MOST_COLOURED])


def _curves(
    text: SampledText, labels: list[str], marks: Mapping[str, Mark], across: Scale, up: Scale
) -> Iterator[Item]:
    middles = [across((each.words.start + each.words.stop) / 2) for each in text.samples]
    least_gap = min((b - a for a, b in pairwise(middles)), default=_MARKS_APART)
    stride = int(np.ceil(_MARKS_APART / least_gap))
    for column, label in sorted(enumerate(labels), key=lambda each: each[1] in marks):
        heights = (up(each.verdict.standings[column]) for each in text.samples)
        points = list(map(complex, middles, heights))
        mark, line = (marks[label], _CURVE) if label in marks else (OTHER_LABEL, _OTHER_CURVE)
        yield Shape(polyline(points), None, mark.colour, line, kind="standing", tip=label)
        if label in marks or len(points) == 1:
            yield from (marker(mark, at, _MARK) for at in points[::stride])


def _stretch(
    stretch: Stretch, marks: Mapping[str, Mark], across: Scale, top: float
) -> Iterator[Item]:
    left, right, label = across(stretch.start), across(stretch.end), stretch.label
    if not label:
        yield from _hatched(complex(left, top), complex(right, top + _BAND))
        return
    mark = marks.get(label, OTHER_LABEL)
    yield Shape(rectangle(left, top, right, top + _BAND), mark.colour, kind="labelled", tip=label)
    middle = complex((left + right) / 2, top + _BAND / 2)
    ink = WHITE if np.mean(list(bytes.fromhex(mark.colour[1:]))) < _DARK else INK
    if width_of(label) + LABEL_GAP < right - left:
        yield Text(middle + CENTRE * 1j, clean(label), "middle", ink)
    elif right - left > 2 * _MARK:
        yield marker(mark._replace(colour=ink), middle, _MARK_IN_BAND * _MARK)


def _hatched(corner: complex, opposite: complex) -> list[Item]:
    left, top, right, bottom = corner.real, corner.imag, opposite.real, opposite.imag
    strokes = ""
    for foot in np.arange(left - (bottom - top), right, _HATCH_APART):
        ends = max(foot, left), min(foot + bottom - top, right)
        strokes += polyline(complex(x, bottom - (x - foot)) for x in ends)
    box = Shape(rectangle(left, top, right, bottom), WHITE, QUIET_INK, _HATCH, kind="unlabelled")
    return [box, Shape(strokes, None, QUIET_INK, _HATCH)]


def _notes(found: Rolling) -> list[str]:
    notes = [
        "Curves: each sample's likeness to each label, in standard deviations from what is "
        "usual in the corpus.",
        "Band: the label given.",
        f"Recipe: {found.study.recipe}.",
    ]
    if check := found.check:
        notes.append(
            f"Of {check.tried:,} labelled samples, each judged by other texts alone, "
            f"{check.right:,} get their own label and {check.wrong:,} a wrong one."
        )
    else:
        notes.append("The method could not be checked on the labelled texts.")
    if len(found.texts) > _MOST_TEXTS:
        notes.append(f"The first {_MOST_TEXTS} of {len(found.texts):,} texts are shown.")
    if skipped := found.study.corpus.skipped:
        notes.append(f"{counted(len(skipped), 'file')} skipped.")
    return notes


def _in_words(text: SampledText) -> str:
    labels = [each.verdict.label or "no label" for each in text.samples]
    counts = ", ".join(f"{label} {labels.count(label):,}" for label in dict.fromkeys(labels))
    return f"{text.title}, in {counted(len(labels), 'sample')}: {counts}."
