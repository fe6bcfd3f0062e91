"""All the scores of a study. Identical documents are scored once."""

from collections.abc import Iterator

import numpy as np

from docsim_xml.arrays import Floats
from docsim_xml.measures.scorer import BLOCK_CELLS, track_blocks
from docsim_xml.scoring.study import Study

_WHOLE_UP_TO = 5000
"""Distinct documents, whose scores take 200 MB."""


def whole_matrix(study: Study) -> Floats:
    firsts, index = study.distinct.firsts, study.distinct.index
    if len(firsts) > len(index) / 2:  # Copying scores would cost more than it saves.
        return study.scorer.matrix(np.arange(len(index)))
    return np.asarray(study.distinct_matrix.take(index, 1)[index])


def corner(study: Study, rows: int, columns: int) -> Floats:
    return study.scorer.block(np.arange(rows), np.arange(columns))


def matrix_rows(study: Study) -> Iterator[Floats]:
    """Each document's similarities to all, of which only a block is held at a time."""
    firsts, index = study.distinct.firsts, study.distinct.index
    if len(firsts) <= _WHOLE_UP_TO:  # At once, a slow measure need score each pair but once.
        yield from (study.distinct_matrix[row, index] for row in index)
        return
    for part in track_blocks(len(index), BLOCK_CELLS // len(firsts)):
        yield from (row[index] for row in study.scorer.block(firsts[index[part]], firsts))
