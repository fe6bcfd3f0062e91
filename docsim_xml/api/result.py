"""What all results can do: show themselves, become a DataFrame, and be saved."""

from __future__ import annotations

import io
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, ClassVar

from docsim_xml import __version__
from docsim_xml.errors import DocsimError, counted, with_keywords
from docsim_xml.model import Corpus
from docsim_xml.output.files import check_output, check_replaceable, replacing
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
    """A result that reads documents as a recipe does, and scores nothing."""

    def __init__(self, corpus: Corpus, recipe: Recipe) -> None:
        self.corpus, self._recipe = corpus, recipe

    def inputs(self) -> Iterable[str | Path]:
        return chain(self.corpus.inputs, files_named_in(self._recipe))

    def notes_with_flags(self) -> list[str]:
        return corpus_notes(self.corpus)


class StudyResult(Result):
    """A result that comes of one recipe."""

    def __init__(self, study: Study, read: Corpus | None = None) -> None:
        """`read` is all that was read, where the study is of a sample."""
        self.study, self._read = study, read or study.corpus

    @property
    def recipe(self) -> Recipe:
        return self.study.recipe

    def inputs(self) -> Iterable[str | Path]:
        return chain(self._read.inputs, files_named_in(self.recipe))

    def about(self) -> dict[str, Any]:
        skipped = [vars(each) for each in self._read.skipped]
        recipe = {"recipe": str(self.recipe), "recipe_toml": recipe_toml(self.recipe)}
        return super().about() | recipe | {"skipped": skipped}

    def notes_with_flags(self) -> list[str]:
        read, *skipped = corpus_notes(self._read)
        unscored = self.study.unscored
        return [read, *([without_features(unscored, self.recipe)] if unscored else []), *skipped]

    def save_recipe(self, path: str | Path, *, force: bool = False) -> Path:
        """Write every choice that affects the scores, to be given as `recipe` later."""
        path = Path(path)
        check_output(path, (".toml",))
        check_replaceable(path, self.inputs(), force=force)
        with replacing(path) as stream:
            stream.write(utf8(recipe_toml(self.recipe, path.parent)))
        return path


def corpus_notes(corpus: Corpus) -> list[str]:
    """A line on what was read and passed over, then one for each notice and each file skipped."""

    def tally(kinds: Mapping[str, int]) -> str:
        parts = ", ".join(f"{number:,} {kind}" for kind, number in sorted(kinds.items()))
        return f"{counted(sum(kinds.values()), 'file')} ({parts})"

    line = f"Read {counted(len(corpus), 'document')}"
    line += f" (unit {corpus.reading.unit})" if corpus.reading.unit else ""
    line += f" from {tally(corpus.files_read)}" if corpus.files_read else ""
    line += f"; passed over {tally(corpus.passed_over)}." if corpus.passed_over else "."
    return [line, *map(str, corpus.notices), *(f"Skipped {skipped}" for skipped in corpus.skipped)]
