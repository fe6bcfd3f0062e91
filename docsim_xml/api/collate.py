"""`collate`: the witnesses of one text in one table, and their stemma."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any, BinaryIO, Unpack

from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, corpus_for, settings_for
from docsim_xml.api.keywords import File, Names, ReadingOptions
from docsim_xml.api.result import CorpusResult
from docsim_xml.collate.rules import Conventions
from docsim_xml.collate.stemma.stemma import Branch, Contamination
from docsim_xml.collate.tradition import Tradition, Variant, refuse_if_too_many_cited
from docsim_xml.features.equivalences import Equivalences
from docsim_xml.model import Corpus
from docsim_xml.output import figures
from docsim_xml.output.collation import records, summary
from docsim_xml.output.collation.documents import DOCUMENTS
from docsim_xml.output.collation.figure import draw_stemma
from docsim_xml.output.collation.terminal import shown_collation
from docsim_xml.output.tables import Table, utf8
from docsim_xml.read.discover import resolved
from docsim_xml.recipe.files import only_for
from docsim_xml.recipe.options import ALL_WITNESSES, FIGURE_WIDTH, Intake, Reading, checked, number


class Collation(CorpusResult):
    """Witnesses aligned, with their variants and stemma."""

    SUFFIXES = (*DOCUMENTS, *figures.SUFFIXES)

    def __init__(
        self, corpus: Corpus, declared: Conventions, root: Iterable[str], style: figures.Style
    ) -> None:
        named = filter(None, (declared.spellings, corpus.reading.xslt, corpus.reading.vocabulary))
        super().__init__(corpus, map(resolved, named))
        self._style = style
        types = Equivalences(declared.equate, declared.spellings)
        self._tradition = Tradition(corpus, types, list(root))

    @property
    def witnesses(self) -> list[str]:
        return sorted(self._tradition.table.names)

    @cached_property
    def variants(self) -> list[Variant]:
        """Each with `row`, `change`, `readings` and `weight`."""
        return list(map(self._tradition.variant, range(len(self._tradition.variations))))

    @property
    def stemma(self) -> Branch:
        """Its top node, with `name`, `children`, `support` and the numbers of its `variants`."""
        return self._tradition.stemma.top

    @property
    def contaminated(self) -> list[Contamination]:
        """The witnesses that also fit a second branch."""
        return self._tradition.stemma.contaminations

    @cached_property
    def figure(self) -> figures.Figure:
        return draw_stemma(self._tradition.stemma, self._style)

    def table(self) -> Table:
        return records.table(self._tradition.table)

    def about(self) -> dict[str, Any]:
        return super().about() | records.record(self._tradition)

    def write(self, suffix: str, stream: BinaryIO) -> None:
        if suffix in DOCUMENTS:
            stream.write(utf8(DOCUMENTS[suffix](self._tradition)))
        elif suffix in figures.SUFFIXES:
            stream.write(self.figure.render(suffix))
        else:
            super().write(suffix, stream)

    def __rich__(self) -> RenderableType:
        return shown_collation(self._tradition)

    def notes_with_flags(self) -> list[str]:
        return [*super().notes_with_flags(), *summary.left_out(self._tradition)]


def collate_witnesses(
    sources: Sources,
    *,
    root: Names = (),
    equate: Names = (),
    spellings: File = "",
    width: float = FIGURE_WIDTH,
    **options: Unpack[ReadingOptions],
) -> Collation:
    """Align the witnesses of one text, and find their stemma.

    Each witness in turn is aligned with all before it, in an order that follows from their texts.
    The stemma is the tree that needs the fewest changes of reading, where the witnesses survive.

    Parameters
    ----------
    sources, equate, spellings, **options
        See `docsim_xml`. One file with an apparatus gives all its witnesses.
    root
        The witness at the top, or several that meet there.
    width
        Of the figure, in millimetres.

    Returns
    -------
    Collation
        Without any documents that are empty or unrelated, which its `notes` name.

    Raises
    ------
    DocsimError
        For fewer than two related witnesses, or more than 200.

    Examples
    --------
    >>> texts = {"A": "<l>It falls vnto the earth</l>", "B": "<l>It fell unto the earth</l>"}
    >>> [(each.row, str(each.change)) for each in collate_witnesses(texts).variants]
    [(2, 'wording'), (3, 'spelling')]

    References
    ----------
    N. Saitou and M. Nei (1987) for neighbour joining, and W. M. Fitch (1971) for parsimony.
    """
    declared = Conventions(**checked({"equate": equate, "spellings": spellings}, Conventions))
    style = figures.Style(number("width", width, "a number of millimetres"))
    settings = settings_for(sources, checked(options, Reading, Intake))
    reading = Reading(**only_for(Reading, settings))
    corpus = corpus_for(sources, reading, settings)
    if len(corpus) == 1 and not reading.witness and "app" in corpus.documents[0].names:
        refuse_if_too_many_cited(corpus.documents[0])
        corpus = corpus_for(corpus, replace(reading, witness=ALL_WITNESSES), settings)
    return Collation(corpus, declared, [root] if isinstance(root, str) else root, style)
