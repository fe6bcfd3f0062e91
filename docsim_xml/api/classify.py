"""`classify`: labels for the documents that have none."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, BinaryIO, Unpack

import numpy as np
from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, corpus_for, study_of
from docsim_xml.api.keywords import Options
from docsim_xml.api.labelled import LabelledResult
from docsim_xml.attribution.classifier import Check, Verdict
from docsim_xml.attribution.recipes import better_recipe, classifier
from docsim_xml.attribution.rolling import Rolling, rolling
from docsim_xml.errors import DocsimError, UsageError
from docsim_xml.explain.explanation import Explainer
from docsim_xml.output.attribution import doubts, shown_verdicts, verdict_table
from docsim_xml.output.comparison import in_common
from docsim_xml.output.figures import SUFFIXES, Style
from docsim_xml.output.figures.rolling import draw_rolling
from docsim_xml.output.rolling import rolling_table, shown_rolling
from docsim_xml.output.tables import Table
from docsim_xml.read.labels import LabelSource, in_column
from docsim_xml.recipe.options import FIGURE_WIDTH, number
from docsim_xml.scoring.recipes import RecipeSource
from docsim_xml.scoring.study import Study, without_features


class Classification(LabelledResult):
    """For each document without a label, the one that the evidence supports, if any."""

    SUFFIXES = SUFFIXES

    def __init__(
        self,
        studied: Study,
        source: LabelSource | None,
        width: float = FIGURE_WIDTH,
        greyscale: bool = False,
    ) -> None:
        super().__init__(studied, source)
        self._look = width, greyscale
        if all(self.given.values):
            raise UsageError(
                "Every document has a label already. Leave out of the labels those to classify, "
                "or use evaluate to test the labels."
            )
        given = zip(studied.corpus, self.given.values, strict=True)
        self._known = {document.name: label for document, label in given if label}
        unlabelled = np.flatnonzero([name not in self._known for name in studied.names])
        if len(unlabelled) in (0, len(studied.names)):
            raise DocsimError(without_features(studied.unscored, studied.recipe))
        self._classifier = classifier(studied, self._known)
        self._verdicts = list(self._classifier.verdicts(unlabelled))

    @property
    def labels(self) -> dict[str, str | None]:
        """By document; None where the evidence is weak, or it is like none of the candidates."""
        return {self.study.names[each.document]: each.label for each in self._verdicts}

    @property
    def check(self) -> Check | None:
        """How the labelled documents fare when held out; None if they cannot show it."""
        return self._classifier.check

    @cached_property
    def better_recipe(self) -> str | None:
        """A named recipe that tells these labels apart clearly better, if there is one."""
        corpus = self.study.corpus
        read = partial(corpus_for, corpus, settings=corpus.options, is_partial=True)
        return better_recipe(self._classifier, self._known, self.recipe.reading, read)

    @cached_property
    def _rolling(self) -> Rolling | None:
        return rolling(self.study, self._classifier, self._verdicts)

    def table(self) -> Table:
        table = verdict_table(self.study, self._verdicts)
        return rolling_table(table, self._rolling) if self._rolling else table

    def write(self, suffix: str, stream: BinaryIO) -> None:
        if suffix not in self.SUFFIXES:
            super().write(suffix, stream)
        elif self._rolling:
            stream.write(draw_rolling(self._rolling, Style(*self._look)).render(suffix))
        else:
            raise UsageError(
                "The figure shows labels along a text, so it needs samples: give --unit 5000-words."
            )

    def evidence(self) -> Iterator[dict[str, Any]]:
        """For each document: its nearest example, what they share, and the next best label."""
        return map(self._evidence_for, self._verdicts)

    @cached_property
    def _explainer(self) -> Explainer:
        return Explainer(self.study)

    def _evidence_for(self, verdict: Verdict) -> dict[str, Any]:
        names = self.study.names
        return {
            "document": names[verdict.document],
            "nearest": verdict.nearest_label and names[verdict.nearest],
            "in_common": verdict.nearest_label
            and in_common(self._explainer.in_brief(verdict.document, verdict.nearest)),
            "runner_up": verdict.runner_up,
            "runner_up_similarity": verdict.runner_up_similarity,
        }

    def about(self) -> dict[str, Any]:
        check = self.check._asdict() if self.check else None
        return super().about() | {"check": check, "evidence": list(self.evidence())}

    def notes_with_flags(self) -> list[str]:
        found = doubts(self.study, self._classifier, self._verdicts, self.better_recipe)
        return [*super().notes_with_flags(), *found]

    def __rich__(self) -> RenderableType:
        if self._rolling:
            return shown_rolling(self._rolling)
        return shown_verdicts(self.study, self._verdicts, self._evidence_for, self.check)


def classify(
    sources: Sources,
    labels: LabelSource | None = None,
    recipe: RecipeSource = None,
    *,
    label_column: str | int | None = None,
    width: float = FIGURE_WIDTH,
    greyscale: bool = False,
    **options: Unpack[Options],
) -> Classification:
    """Label the documents that `labels` leaves out.

    A document gets no label where the evidence is weak, or it is like none of the candidates.
    With `unit="5000-words"`, the attribution rolls along each text, and can be saved as a figure.

    Parameters
    ----------
    sources, labels, label_column, recipe, **options
        See `docsim_xml`. The default recipe is `form`; for authors, use `style`.
    width, greyscale
        Of the figure; the width is in millimetres.

    Returns
    -------
    Classification
        Its `notes` say what is in doubt, and name a recipe that would do better.

    Raises
    ------
    UsageError
        If no document has a label, or every one has.

    Examples
    --------
    >>> known = {"limerick-goat": "limerick", "song-thaw": "song"}
    >>> classify("testbed:poems", known).labels["song-ferry"]
    'song'
    """
    labels = in_column(labels, label_column)
    width = number("width", width, "a number of millimetres")
    return Classification(study_of(sources, recipe, options, "form"), labels, width, greyscale)
