"""`catalogue`: a table of documents and their forms, or of their lines."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Unpack

from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, settings_for, several_documents
from docsim_xml.api.keywords import ReadingOptions
from docsim_xml.api.result import CorpusResult
from docsim_xml.errors import UsageError
from docsim_xml.model import Corpus
from docsim_xml.output.catalogue import shown_disagreements, shown_entries, shown_lines
from docsim_xml.output.tables import Table
from docsim_xml.recipe.files import files_named_in
from docsim_xml.recipe.options import Intake, Reading, Recipe, checked
from docsim_xml.scoring.recipes import RecipeSource, choose_recipe
from docsim_xml.verse.catalogue import Disagreement, Entry, LineEntry, Register


class Catalogue(CorpusResult):
    """Documents and their verse. Its table is `entries`, unless another was asked for."""

    def __init__(self, corpus: Corpus, recipe: Recipe, lines: bool, disagreements: bool) -> None:
        super().__init__(corpus, files_named_in(recipe))
        self._register = Register(corpus)
        self._of_lines, self._of_disagreements = lines, disagreements

    @cached_property
    def entries(self) -> list[Entry]:
        """A row for each document."""
        return self._register.entries()

    @property
    def forms(self) -> Counter[str]:
        """How many documents have each form."""
        return self._register.forms()

    def lines(self) -> Iterator[LineEntry]:
        """A row for each line of verse."""
        return self._register.lines()

    @cached_property
    def disagreements(self) -> list[Disagreement]:
        """The lines whose @met, @real or @rhyme is not what is heard."""
        return self._register.disagreements()

    def table(self) -> Table:
        if self._of_disagreements:
            return Table(Disagreement._fields, self.disagreements)
        if self._of_lines:
            return Table(LineEntry._fields, self.lines())
        return Table(Entry._fields, self.entries)

    def __rich__(self) -> RenderableType:
        if self._of_disagreements:
            return shown_disagreements(self.disagreements, self._register.stating())
        if self._of_lines:
            return shown_lines(self.lines(), self._register.line_count())
        return shown_entries(self.entries, self.forms)

    def notes_with_flags(self) -> list[str]:
        return [*super().notes_with_flags(), *self._register.notes()]


def catalogue(
    sources: Sources,
    recipe: RecipeSource = None,
    *,
    lines: bool = False,
    disagreements: bool = False,
    **options: Unpack[ReadingOptions],
) -> Catalogue:
    """Each document's length, rhyme, metre and form.

    What an edition states in @met, @real and @rhyme comes first; the rest is heard, by the rules
    of the poem's language. One file of many poems gives a row for each.

    Parameters
    ----------
    sources, recipe, **options
        See `docsim_xml`. Of a recipe, only its way of reading counts.
    lines : bool
        Make the table one of lines.
    disagreements : bool
        Make it one of the lines where the edition and the ear differ.

    Returns
    -------
    Catalogue

    Raises
    ------
    UsageError
        For a language that is not known, or a mistake in a file of forms.

    Examples
    --------
    >>> poem = catalogue("testbed:poems/limerick-goat.xml").entries[0]
    >>> poem.rhyme, poem.form
    ('aabba', 'limerick')
    """
    if lines and disagreements:
        raise UsageError("--lines and --disagreements make different tables. Give one of them.")
    settings = settings_for(sources, checked(options, Reading, Intake)) | {"with_header": True}
    chosen = choose_recipe(recipe, settings, "form")
    corpus = several_documents(sources, chosen.reading, settings)
    return Catalogue(corpus, chosen, lines, disagreements)
