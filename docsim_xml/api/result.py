"""What all results can do: show themselves, become a DataFrame, and be saved."""

from __future__ import annotations

import io
from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, ClassVar

from docsim_xml import __version__
from docsim_xml.errors import DocsimError, with_keywords
from docsim_xml.model import Corpus
from docsim_xml.output.files import check_output, check_replaceable, replacing
from docsim_xml.output.notes import reading_notes
from docsim_xml.output.tables import TABLE_WRITERS, Table, utf8
from docsim_xml.recipe.files import files_named_in, recipe_toml
from docsim_xml.recipe.options import Recipe
from docsim_xml.scoring.study import Study, without_features

if TYPE_CHECKING:
    from rich.console import RenderableType


class Result(ABC):
    """The outcome of a command."""

    SUFFIXES: ClassVar[tuple[str, ...]] = ()
    """The formats that `write` adds to those of its table."""

    @classmethod
    def formats(cls) -> list[str]:
        """The endings that `save` takes."""
        return list(dict.fromkeys((*cls.SUFFIXES, *TABLE_WRITERS)))

    @abstractmethod
    def table(self) -> Table:
        """The rows of the CSV."""

    @abstractmethod
    def __rich__(self) -> RenderableType:
        """What the terminal shows."""

    @abstractmethod
    def inputs(self) -> Iterable[str | Path]:
        """The files that it was made from, which `save` will not replace."""

    def notes(self) -> list[str]:
        """What was read and what was left out."""
        return list(map(with_keywords, self.notes_with_flags()))

    def notes_with_flags(self) -> list[str]:
        """The notes as the command line prints them. Results override this."""
        return []

    def about(self) -> dict[str, Any]:
        """What the JSON holds beside the rows."""
        return {"generator": f"docsim-xml {__version__}"}

    def write(self, suffix: str, stream: BinaryIO) -> None:
        """Write one of `formats()`."""
        TABLE_WRITERS[suffix](self.table(), self.about, stream)

    def check_room(self, path: Path) -> None:
        """Refuse a file that the disk could not hold. Most results are too small to ask."""
        return

    def save(self, path: str | Path, *, force: bool = False) -> Path:
        """Write the result in the format that the name's ending asks for.

        Only a file that docsim-xml wrote, or an empty one, is replaced, unless `force` is given.
        An input never is.
        """
        path = Path(path)
        check_output(path, self.formats())
        check_replaceable(path, self.inputs(), force=force)
        self.check_room(path)
        with replacing(path) as stream:
            self.write(path.suffix.lower(), stream)
        return path

    def to_pandas(self) -> Any:
        """The table as a DataFrame."""
        try:
            import pandas
        except ImportError:
            raise DocsimError("This needs pandas. Install it with: pip install pandas") from None
        header, rows = self.table()
        return pandas.DataFrame(rows, columns=list(header))

    def _rendered(self, *, html: bool) -> str:
        from rich.console import Console

        console = Console(file=io.StringIO(), record=True, width=100, force_jupyter=False)
        console.print(self, crop=False)
        if html:
            return console.export_html(inline_styles=True, code_format="<pre>{code}</pre>")
        return console.export_text().rstrip()

    def __repr__(self) -> str:
        return self._rendered(html=False)

    def _repr_html_(self) -> str:
        return self._rendered(html=True)


class CorpusResult(Result):
    """A result that comes of some documents, and of the files that their options `named`."""

    def __init__(self, corpus: Corpus, named: Iterable[str | Path] = ()) -> None:
        self.corpus, self._named = corpus, tuple(named)

    def inputs(self) -> Iterable[str | Path]:
        return chain(self.corpus.inputs, self._named)

    def about(self) -> dict[str, Any]:
        return super().about() | {"skipped": [vars(each) for each in self.corpus.skipped]}

    def notes_with_flags(self) -> list[str]:
        read, *skipped = reading_notes(self.corpus)
        return [read, *self._remarks(), *skipped]

    def _remarks(self) -> list[str]:
        """Its own notes that must come before those on single files, which may be many."""
        return []


class StudyResult(CorpusResult):
    """A result that comes of one recipe."""

    def __init__(self, study: Study, read: Corpus | None = None) -> None:
        """`read` is all that was read, where the study is of a sample."""
        super().__init__(read or study.corpus, files_named_in(study.recipe))
        self.study = study

    @property
    def recipe(self) -> Recipe:
        return self.study.recipe

    def about(self) -> dict[str, Any]:
        recipe = {"recipe": str(self.recipe), "recipe_toml": recipe_toml(self.recipe)}
        return super().about() | recipe

    def _remarks(self) -> list[str]:
        unscored = self.study.unscored
        return [without_features(unscored, self.recipe)] if unscored else []

    def save_recipe(self, path: str | Path, *, force: bool = False) -> Path:
        """Write every choice that affects the scores, to be given as `recipe` later."""
        path = Path(path)
        check_output(path, (".toml",))
        check_replaceable(path, self.inputs(), force=force)
        with replacing(path) as stream:
            stream.write(utf8(recipe_toml(self.recipe, path.parent)))
        return path
