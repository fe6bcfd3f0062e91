"""`classify`: labels for the documents that have none."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from rich.console import Group, RenderableType

from docsim_xml.analysis.classify import Classifier, labels_in
from docsim_xml.analysis.recipes import RecipeSource
from docsim_xml.analysis.study import Study, without_features
from docsim_xml.api.corpus import Sources, study_of
from docsim_xml.api.labelled import LabelledResult
from docsim_xml.errors import DocsimError, UsageError, counted, some
from docsim_xml.explain.explanation import Explainer
from docsim_xml.output.comparison import in_common
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import safe, shown_table
from docsim_xml.read.labels import LabelSource, in_column

_MOST_SHOWN = 200


class Classification(LabelledResult):
    """For each document without a label, that of its nearest labelled neighbour."""

    def __init__(self, studied: Study, source: LabelSource | None) -> None:
        super().__init__(studied, source)
        if all(self.given.values):
            raise UsageError(
                "Every document has a label already. Leave out of the labels those to classify, "
                "or use evaluate to test the labels."
            )
        labels = labels_in(studied, self.given.values)
        if all(labels) or not any(labels):
            raise DocsimError(without_features(studied.unscored, studied.recipe))
        self._classifier = Classifier(studied, labels)
        unlabelled = np.flatnonzero([label is None for label in labels])
        self._verdicts = list(self._classifier.verdicts(unlabelled))

    @property
    def labels(self) -> dict[str, str | None]:
        """By document; None for one with nothing in common with any labelled document."""
        return {self.study.names[each.document]: each.label for each in self._verdicts}

    def table(self) -> Table:
        rows = ((self.study.names[v.document], v.label, v.similarity) for v in self._verdicts)
        return Table(("document", "label", "similarity"), rows)

    def evidence(self) -> Iterator[dict[str, Any]]:
        """For each document: its nearest example, what they share, and the next best label."""
        names, explainer = self.study.names, Explainer(self.study)
        for each in self._verdicts:
            yield {
                "document": names[each.document],
                "nearest": each.label and names[each.nearest],
                "in_common": each.label
                and in_common(explainer.in_brief(each.document, each.nearest)),
                "runner_up": each.runner_up,
                "runner_up_similarity": each.runner_up_similarity,
            }

    def about(self) -> dict[str, Any]:
        return super().about() | {"evidence": list(self.evidence())}

    def notes(self) -> list[str]:
        names, verdicts = self.study.names, self._verdicts
        doubts = {
            "Equally near to two labels": [
                v for v in verdicts if v.runner_up_similarity == v.similarity
            ],
            "Left without a label, as nothing labelled is at all alike": [
                v for v in verdicts if not v.label
            ],
        }
        return super().notes() + [
            f"{doubt}: {some(names[each.document] for each in found)}."
            for doubt, found in doubts.items()
            if found
        ]

    def __rich__(self) -> RenderableType:
        rows = [
            (
                self.study.documents[verdict.document].shown_name, verdict.label,
                verdict.similarity, why["nearest"], why["in_common"],
                verdict.runner_up and f"{verdict.runner_up} {verdict.runner_up_similarity:.3f}",
            )
            for verdict, why in zip(self._verdicts[:_MOST_SHOWN], self.evidence(), strict=False)
        ]  # fmt: skip
        title = f"Labels for {counted(len(self._verdicts), 'document')} under {self.recipe}"
        if len(self._verdicts) > _MOST_SHOWN:
            title += f" (the first {_MOST_SHOWN}; -o FILE.csv has all)"
        header = (*self.table().header, "nearest", "in common", "next label")
        right, tried = self._classifier.check()
        check = (
            f"\nOf {tried:,} labelled documents tried, {right:,} get their label from the others."
        )
        return Group(shown_table(Table(header, rows), title), *[safe(check)] * bool(tried))


def classify(
    sources: Sources,
    labels: LabelSource | None = None,
    recipe: RecipeSource = None,
    *,
    label_column: str | int | None = None,
    **options: Any,
) -> Classification:
    """Label the documents that `labels` leaves out, under `form` unless told otherwise.

    >>> known = {"limerick-goat": "limerick", "song-thaw": "song"}
    >>> classify("testbed:poems", known).labels["song-ferry"]
    'song'
    """
    labels = in_column(labels, label_column)
    return Classification(study_of(sources, recipe, options, "form"), labels)
