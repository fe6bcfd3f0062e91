"""`oddities`: where an edition departs from its own practice."""

from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, corpus_for
from docsim_xml.api.result import CorpusResult
from docsim_xml.errors import DocsimError, counted
from docsim_xml.explain.slips.findings import LEAST_SCORE, Finding, find_slips
from docsim_xml.model import Corpus, Notice
from docsim_xml.output.oddities import findings_table, shown_findings
from docsim_xml.output.tables import TABLE_WRITERS, Table
from docsim_xml.read.discover import kind_of
from docsim_xml.read.inspection import NONE
from docsim_xml.recipe.options import Reading, number, whole_number


class Oddities(CorpusResult):
    """Likely slips in the markup."""

    def __init__(self, corpus: Corpus, findings: list[Finding], top: int) -> None:
        super().__init__(corpus)
        self._findings, self._top = findings, top

    @property
    def findings(self) -> list[Finding]:
        """The likeliest first, each with `file`, `line`, `kind`, `text`, `score` and `places`."""
        return self._findings

    def __len__(self) -> int:
        return len(self._findings)

    def __iter__(self) -> Iterator[Finding]:
        return iter(self._findings)

    def table(self) -> Table:
        return findings_table(self._findings)

    def write(self, suffix: str, stream: BinaryIO) -> None:
        table = findings_table(self._findings, None) if suffix == ".json" else self.table()
        TABLE_WRITERS[suffix](table, self.about, stream)

    def __rich__(self) -> RenderableType:
        return shown_findings(self._findings, self._top)


def as_written(sources: Sources, *, strict: bool = False) -> Corpus:
    """The files of markup, whatever a loaded corpus has removed from them or cut them into."""
    all_formats = isinstance(sources, Corpus) and sources.options.get("all_formats", False)
    settings = {"as_written": True, "all_formats": all_formats, "strict": strict}
    corpus = corpus_for(sources, Reading(), settings, effort=NONE)
    typed = tuple(each for each in corpus if kind_of(each.file) in ("XML", "HTML", ""))
    if len(typed) == len(corpus):
        return corpus
    said = Notice(
        f"{counted(len(corpus) - len(typed), 'file')} not checked: only XML and HTML are."
    )
    return replace(corpus, documents=typed, notices=(*corpus.notices, said))


def oddities(
    sources: Sources, *, min: float = LEAST_SCORE, top: int = 20, strict: bool = False
) -> Oddities:
    """The places where an edition departs from its own practice.

    If k others among n peers do the same, a departure scores about log2(n / k) bits, and more or
    less by how often its kind is a mistake. No schema is read.

    Parameters
    ----------
    sources, strict
        See `docsim_xml`.
    min
        The least score.
    top
        How many are shown.

    Returns
    -------
    Oddities

    Raises
    ------
    DocsimError
        If no XML or HTML can be read.

    Examples
    --------
    >>> play = "<body>" + '<div type="scene"/>' * 40 + '<div type="scnee"/></body>'
    >>> oddities(play).findings[0].text
    '<div> type="scnee" once; "scene" 40 times. Write "scene".'

    References
    ----------
    I. J. Good, "The population frequencies of species and the estimation of population
    parameters", Biometrika 40 (1953).
    """
    least, top = number("min", min, "a score from 0"), whole_number("top", top, 1)
    corpus = as_written(sources, strict=strict)
    if not corpus.documents:
        raise DocsimError("There is no markup to check: oddities reads XML and HTML.")
    return Oddities(corpus, find_slips(corpus.documents, least), top)
