"""`diff`: is a transcript t-similar to its exemplar, and if not, where?"""

import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, Unpack

from rich.console import RenderableType
from rich.text import Text

from docsim_xml.api.corpus import Sources
from docsim_xml.api.keywords import DiffOptions
from docsim_xml.api.result import Result
from docsim_xml.api.single import one_document
from docsim_xml.collate.diff import collation_of
from docsim_xml.collate.difference import Counts, Difference, Loss
from docsim_xml.collate.rules import Conventions
from docsim_xml.errors import some
from docsim_xml.model import Corpus
from docsim_xml.output.diff import records
from docsim_xml.output.diff.documents import DOCUMENTS
from docsim_xml.output.diff.summary import Summary, summary
from docsim_xml.output.diff.terminal import report
from docsim_xml.output.tables import Table, utf8
from docsim_xml.read.discover import resolved
from docsim_xml.recipe.files import only_for
from docsim_xml.recipe.options import Reading, checked


class Diff(Result):
    """The differences between a transcript and its exemplar."""

    SUFFIXES = tuple(DOCUMENTS)

    def __init__(self, exemplar: Corpus, transcript: Corpus, settings: Mapping[str, Any]) -> None:
        self._sources, self._settings = exemplar.joined(transcript), dict(settings)
        conventions = Conventions(**only_for(Conventions, settings))
        self._collation = collation_of(exemplar, transcript, conventions)

    @property
    def differences(self) -> list[Difference]:
        """In the order of the exemplar."""
        return self._collation.differences

    @property
    def lost(self) -> list[Loss]:
        """The text that one side has where the other does not survive. It is no difference."""
        return self._collation.losses

    @property
    def t_similar(self) -> bool:
        """Whether no rule is violated, wherever both survive."""
        return not self.differences

    @property
    def counts(self) -> dict[str, Counts]:
        """The violations among elements (unless they were not compared), words and characters."""
        return self._collation.counts

    @property
    def reciprocity(self) -> bool:
        """Whether the tokens pair off one to one at every level."""
        return self._collation.reciprocity

    @property
    def texts(self) -> tuple[str, str]:
        """The two reading texts without their special tokens, which the places' offsets are in."""
        a, b = self._collation.witnesses
        return a.reading_text, b.reading_text

    def report(self, *, brief: bool = False, columns: int = 0) -> str:
        """With ANSI colours; if `brief`, only the verdict; with `columns`, two screens at most."""
        return report(self._collation, self._summary, brief=brief, columns=columns)

    def __rich__(self) -> RenderableType:
        return Text.from_ansi(self.report())

    def table(self) -> Table:
        return records.table(self._collation)

    def about(self) -> dict[str, Any]:
        return super().about() | records.record(self._collation, self._settings)

    def write(self, suffix: str, stream: BinaryIO) -> None:
        if suffix in DOCUMENTS:
            stream.write(utf8(DOCUMENTS[suffix](self._collation, self._summary)))
        elif suffix == ".json":  # The differences are in `about`, so it needs no rows.
            stream.write(utf8(json.dumps(self.about(), ensure_ascii=False) + "\n"))
        else:
            super().write(suffix, stream)

    @cached_property
    def _summary(self) -> Summary:
        return summary(self._collation, self._settings)

    def inputs(self) -> Iterable[str | Path]:
        named = filter(None, map(self._settings.get, ("spellings", "xslt", "vocabulary")))
        return [*self._sources.inputs, *map(resolved, named)]

    def notes_with_flags(self) -> list[str]:
        absent = [f"<{name}>" for name in self._collation.declared_in_vain]
        notes = [f"Neither file has any {some(absent)}."] if absent else []
        notes += map(str, self._sources.notices)
        empty = (each for each in self._collation.witnesses if not each.reading_text)
        return notes + [f"{each.document.file} has no reading text." for each in empty]


def diff(exemplar: Sources, transcript: Sources, **options: Unpack[DiffOptions]) -> Diff:
    """Where a transcript departs from its exemplar.

    It is t-similar if, among elements, words and characters alike, the tokens pair off one to one
    (reciprocity), it adds none (purity), omits none (completeness), and paired tokens are of one
    type (type identity).

    Parameters
    ----------
    exemplar, transcript
        One document each.
    special
        Elements that are exempt, with their text.
    ignore_markup
        Elements and `@attributes` whose tags are exempt; or "attributes", or "all".
    **options
        `case`, `punctuation`, `equate` and `spellings` declare what is one type; by default nothing
        is. Those for reading, such as `only` and `witness`, apply to both sides.

    Returns
    -------
    Diff

    Raises
    ------
    DocsimError
        If a side cannot be read, or an option for reading matches nothing in it.

    Examples
    --------
    >>> result = diff("<l>It falls ſoftly</l>", "<l>It fell softly</l>", equate="long-s")
    >>> [(each.exemplar.text, each.transcript.text) for each in result.differences]
    [('falls', 'fell')]

    References
    ----------
    The rules are the paper's; see `docsim_xml`.
    """
    settings = checked(options, Conventions, Reading)
    corpora = []
    for source in (exemplar, transcript):
        inherited = source.options if isinstance(source, Corpus) else {}
        reading = Reading(**only_for(Reading, {**inherited, **settings}))
        corpora.append(one_document(source, reading, {"strict": True}))
    return Diff(corpora[0], corpora[1], settings)
