"""A matrix as the terminal shows it: as much of its first corner as fits."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, group

from docsim_xml.arrays import Floats
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import Screenful, safe, shown_table
from docsim_xml.scoring.study import Study

MOST_ROWS = 50
_COLUMN_WIDTH = len("0.000   ")


class MatrixView:
    """Columns go by the numbers of the rows, since names would leave room for few."""

    def __init__(self, study: Study, scores: Callable[[int, int], Floats]) -> None:
        """`scores` gives those of so many first rows and columns."""
        self.study, self._scores = study, scores

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> Iterator[RenderableType]:
        rows = min(len(self.study.names), MOST_ROWS)
        yield Screenful(partial(self._corner, options.max_width), rows, is_data=True)

    @group()
    def _corner(self, width: int, count: int) -> Iterator[RenderableType]:
        study, size = self.study, len(self.study.names)
        names = [document.shown_name for document in study.documents[:count]]
        room = width - min(max(map(cell_len, names)), width // 2) - 6
        columns = np.arange(np.clip(room // _COLUMN_WIDTH, 1, len(names)))
        scores = self._scores(len(names), len(columns)).tolist()
        rows = [
            (number, name, *row)
            for number, (name, row) in enumerate(zip(names, scores, strict=True), 1)
        ]
        header = ["", "document", *map(str, columns + 1)]
        yield shown_table(Table(header, rows), f"Similarity under {study.recipe}")
        if len(columns) < size:
            yield safe(
                f"These are {len(names)} of {size:,} rows and {len(columns)} of {size:,} columns. "
                "-o FILE.csv writes all; pairs --top 1 lists each document's nearest."
            )
