"""The verdicts on samples, in their order along each text."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from docsim_xml.attribution.classifier import Check, Classifier, Verdict
from docsim_xml.attribution.kin import text_of
from docsim_xml.scoring.study import Study


class Sample(NamedTuple):
    words: range
    """Counted from 0 in its text."""
    line: int
    verdict: Verdict


class Stretch(NamedTuple):
    """Neighbouring samples with one label, or none. Where two overlap, each has the nearer half."""

    start: int
    end: int
    label: str | None


class SampledText(NamedTuple):
    name: str
    title: str
    samples: list[Sample]

    @property
    def stretches(self) -> list[Stretch]:
        bounds = [[each.words.start, each.words.stop] for each in self.samples]
        for place, (before, after) in enumerate(pairwise(each.words for each in self.samples)):
            if after.start < before.stop:
                bounds[place][1] = bounds[place + 1][0] = (after.start + before.stop) // 2
        found: list[Stretch] = []
        for (start, end), (_, _, verdict) in zip(bounds, self.samples, strict=True):
            if found and found[-1][1:] == (start, verdict.label):
                start = found.pop().start
            found.append(Stretch(start, end, verdict.label))
        return found


class Rolling(NamedTuple):
    study: Study
    labels: list[str]
    """In the order of each verdict's standings."""
    texts: list[SampledText]
    check: Check | None


def rolling(study: Study, classifier: Classifier, verdicts: Sequence[Verdict]) -> Rolling | None:
    """None unless the documents are samples."""
    documents = study.documents
    if not all(each.origin.sample for each in documents):
        return None
    texts = []
    for name, group in groupby(verdicts, lambda each: text_of(documents[each.document])):
        own = [(documents[verdict.document], verdict) for verdict in group]
        samples = [Sample(each.origin.sample, each.line, verdict) for each, verdict in own]
        texts.append(SampledText(name, own[0][0].title.rpartition("#")[0] or name, samples))
    return Rolling(study, classifier.names, texts, classifier.check)
