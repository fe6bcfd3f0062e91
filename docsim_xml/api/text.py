"""`text`: the reading text, as the measures see it."""

from functools import cached_property
from typing import BinaryIO, Unpack

from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, corpus_for, settings_for
from docsim_xml.api.keywords import ReadingOptions
from docsim_xml.api.result import CorpusResult
from docsim_xml.errors import counted, some
from docsim_xml.model import Corpus
from docsim_xml.output.account import block_table, shown_account, titled_texts
from docsim_xml.output.tables import Table, utf8
from docsim_xml.output.terminal import safe
from docsim_xml.read.discover import OWN_OUTPUT
from docsim_xml.read.inspection import THOROUGH
from docsim_xml.recipe.files import files_named_in
from docsim_xml.recipe.options import Intake, Reading, checked
from docsim_xml.scoring.recipes import RecipeSource, choose_recipe
from docsim_xml.text.account import Entry, account
from docsim_xml.text.located import LocatedText
from docsim_xml.text.reading import BLOCK, on_one_line


class Texts(CorpusResult):
    """The reading text of each document."""

    SUFFIXES = (".txt",)

    @cached_property
    def texts(self) -> dict[str, str]:
        """By document, with each verse line, paragraph or other block on a line of its own."""
        return {
            each.name: "\n".join(map(on_one_line, LocatedText(each).text.split(BLOCK)))
            for each in self.corpus
        }

    def account(self) -> "Account":
        """How much text each element gave, and what was left out and why."""
        return Account(self.corpus, self._named)

    def table(self) -> Table:
        return block_table(self.corpus)

    def __str__(self) -> str:
        return titled_texts(self.corpus, self.texts.values())

    def __rich__(self) -> RenderableType:
        return safe(self)

    def write(self, suffix: str, stream: BinaryIO) -> None:
        if suffix in self.SUFFIXES:
            stream.write(utf8(f"{OWN_OUTPUT}\n\n{self}\n"))
        else:
            super().write(suffix, stream)

    def notes_with_flags(self) -> list[str]:
        empty = [name for name, text in self.texts.items() if not text]
        lacking = f"No text in {counted(len(empty), 'document')}: {some(empty)}."
        return [*super().notes_with_flags(), *([lacking] if empty else [])]


class Account(CorpusResult):
    """Where the text of the files went."""

    @cached_property
    def entries(self) -> list[Entry]:
        """What was read, and then what was not, the largest first."""
        return account(self.corpus)

    def table(self) -> Table:
        return Table(Entry._fields, self.entries)

    def __rich__(self) -> RenderableType:
        return shown_account(self.entries)


def read_text(
    sources: Sources, recipe: RecipeSource = None, **options: Unpack[ReadingOptions]
) -> Texts:
    """The text that the measures see.

    Parameters
    ----------
    sources, recipe, **options
        See `docsim_xml`. Of a recipe, only its way of reading counts.

    Returns
    -------
    Texts

    Raises
    ------
    DocsimError
        If no document can be read.

    Examples
    --------
    >>> print(read_text("<lg><l>it <del>rains</del> falls</l><l>soft<note>sic</note></l></lg>"))
    it falls
    soft
    """
    settings = settings_for(sources, checked(options, Reading, Intake))
    chosen = choose_recipe(recipe, settings, "")
    if isinstance(sources, Corpus) and sources.sources is not None:
        sources = sources.sources  # `load` does not count what it removes.
    corpus = corpus_for(sources, chosen.reading, settings, effort=THOROUGH)
    return Texts(corpus, files_named_in(chosen))
