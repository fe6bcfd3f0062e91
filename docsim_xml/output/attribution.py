"""What `classify` found, in words."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from rich.console import RenderableType, group

from docsim_xml.attribution.classifier import Check, Classifier, Doubt, Verdict
from docsim_xml.errors import counted, some
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import Fitted, Screenful, safe
from docsim_xml.scoring.study import Study

_LESSER_COLUMNS = ("next label", "nearest", "similarity")
_REASONS = {
    Doubt.UNLIKE: "like none of the labels",
    Doubt.WEAK: "weak evidence",
    Doubt.UNJUDGED: "too few labelled documents to judge",
    Doubt.BLIND: "the recipe cannot tell the labels apart",
}


def verdict_table(study: Study, verdicts: Sequence[Verdict]) -> Table:
    header = ("document", "label", "similarity", "confidence", "nearest_label", "doubt")
    rows = (
        (
            study.names[each.document],
            each.label,
            each.similarity,
            each.confidence,
            each.nearest_label,
            each.doubt and _REASONS[each.doubt],
        )
        for each in verdicts
    )
    return Table(header, rows)


def shown_verdicts(
    study: Study,
    verdicts: Sequence[Verdict],
    evidence: Callable[[Verdict], Mapping[str, Any]],
    check: Check | None,
) -> RenderableType:
    labelled_first = sorted(verdicts, key=lambda each: not each.label)
    header = ("document", "label", "similarity", "confidence", "nearest", "in common", "next label")

    @cache
    def row(number: int) -> tuple[object, ...]:
        verdict = labelled_first[number]
        why = evidence(verdict)
        return (
            study.documents[verdict.document].shown_name,
            label_of(verdict),
            verdict.similarity,
            percentage(verdict.confidence),
            why["nearest"],
            verdict.label and why["in_common"],
            verdict.runner_up and f"{verdict.runner_up} {verdict.runner_up_similarity:.3f}",
        )

    @group()
    def view(count: int) -> Iterator[RenderableType]:
        given = sum(bool(each.label) for each in verdicts)
        documents = counted(len(verdicts), "document")
        yield safe(
            f"Labels for {given:,} of {documents} under {study.recipe}{tally(verdicts)}", "bold"
        )
        yield Fitted(Table(header, map(row, range(count))), _LESSER_COLUMNS)
        if count < len(verdicts):
            yield f"These are the first {count}; -o FILE.csv has all."
        if check:
            yield safe(f"\n{held_out(check)}")

    return Screenful(view, len(verdicts))


def label_of(verdict: Verdict) -> str:
    return verdict.label or f"none (nearest: {verdict.nearest_label or 'none'})"


def tally(verdicts: Iterable[Verdict]) -> str:
    """The end of a heading: how often each label is given."""
    given = Counter(each.label for each in verdicts if each.label).most_common()
    return f": {some(f'{label} ({count:,})' for label, count in given)}" if given else ""


def percentage(confidence: float | None) -> str:
    """Never 100%, which no few dozen documents can show."""
    return "" if confidence is None else f"{min(confidence, 0.99):.0%}"


def held_out(check: Check, what: str = "documents held out in turn") -> str:
    return (
        f"Of {check.tried:,} labelled {what}, {check.right:,} get their own "
        f"label, {check.wrong:,} a wrong one and {check.tried - check.right - check.wrong:,} none. "
        f"With their own label taken away, {check.misled:,} get another."
    )


def doubts(
    study: Study, classifier: Classifier, verdicts: Sequence[Verdict], better: str | None
) -> Iterator[str]:
    """Why documents were left without a label, and what would help."""
    if classifier.is_blind:
        remedy = f"Use --recipe {better}." if better else "No other named recipe does much better."
        yield f"No label is given, since {study.recipe} cannot tell these labels apart. {remedy}"
        return
    if not classifier.is_checked:
        whole = "texts, not samples," if study.documents[0].origin.sample else "documents"
        yield (
            "There are too few labelled documents to judge by, so there is no confidence, and only "
            f"clear cases get a label. It takes {classifier.fewest_trials} more {whole} than "
            "labels."
        )
    for doubt, reason in _REASONS.items():
        if names := [study.names[each.document] for each in verdicts if each.doubt is doubt]:
            yield f"No label for {counted(len(names), 'document')} ({reason}): {some(names)}."
    if better:
        yield f"These labels are told apart better with --recipe {better}."
