"""What the results that rest on labels share."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from docsim_xml.api.result import StudyResult
from docsim_xml.errors import UsageError
from docsim_xml.model import Corpus
from docsim_xml.read.labels import Labels, LabelSource, files_of, read_labels
from docsim_xml.scoring.study import Study


def needed_labels(source: LabelSource | None, corpus: Corpus) -> Labels:
    labels = read_labels(source, corpus.documents, corpus.options.get("bin_years", 0))
    if not any(labels.values):
        raise UsageError(
            "No document has a label. Give --labels with a CSV file of names and labels, or "
            "--label-by with a header field that the documents have."
        )
    return labels


class LabelledResult(StudyResult):
    def __init__(
        self, studied: Study, source: LabelSource | None, read: Corpus | None = None
    ) -> None:
        super().__init__(studied, read)
        self._source, self.given = source, needed_labels(source, self.corpus)

    def inputs(self) -> Iterable[str | Path]:
        return chain(super().inputs(), files_of(self._source))

    def _remarks(self) -> list[str]:
        return [*self.given.notes, *super()._remarks()]
