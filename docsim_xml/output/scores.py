"""Millions of scores as text, formatted an array at a time."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from docsim_xml.arrays import Floats
from docsim_xml.errors import DocsimError
from docsim_xml.measures.scorer import Links
from docsim_xml.output.tables import csv_cell, csv_line, utf8
from docsim_xml.scoring.matrix import matrix_rows
from docsim_xml.scoring.study import Study

SCORE_BYTES = len(",0.000000")


@cache
def _digits(separator: bytes) -> tuple[NDArray[np.bytes_], NDArray[np.bytes_]]:
    heads = np.array([b"%b%.3f" % (separator, number / 1000) for number in range(1001)])
    return heads, np.array([b"%03d" % number for number in range(1000)])


def score_cells(scores: Floats, separator: bytes = b",") -> NDArray[np.bytes_]:
    """Each score to six decimals, after a separator of one byte."""
    heads, tails = _digits(separator)
    head, tail = np.divmod(np.rint(scores * 1e6).astype(np.int32), 1000)
    cells = np.empty(scores.shape, [("head", heads.dtype), ("tail", tails.dtype)])
    cells["head"], cells["tail"] = heads.take(head), tails.take(tail)
    return cells.view(f"S{SCORE_BYTES}")


def write_matrix(study: Study, stream: BinaryIO) -> None:
    stream.write(csv_line(["document", *study.names]))
    for name, scores in zip(study.names, matrix_rows(study), strict=True):
        stream.writelines((csv_cell(name).encode(), score_cells(scores).tobytes(), b"\n"))


def write_pairs(
    header: Sequence[str],
    batches: Iterable[Links],
    names: Sequence[str],
    details: Callable[[int], Sequence[object]] | None,
    stream: BinaryIO,
) -> None:
    """Two names and a score a row; then, unless it is None, `details(document)` of a and of b."""
    cells = [csv_cell(name).encode() for name in names]
    firsts = np.array([b"\n" + cell for cell in cells], object)
    seconds = np.array([b"," + cell for cell in cells], object)

    @cache
    def further(document: int) -> bytes:
        values = details(document) if details else ()
        return utf8("".join(f",{csv_cell(value)}" for value in values))

    stream.write(",".join(header).encode())
    for a, b, similarity in batches:
        columns = [firsts[a], seconds[b], score_cells(similarity).astype(object)]
        if details:
            columns += [np.array(list(map(further, side.tolist())), object) for side in (a, b)]
        pieces = np.column_stack(columns).ravel().tolist()
        # Details may be whole novels, so they are not joined in memory.
        stream.writelines(pieces if details else [b"".join(pieces)])
    stream.write(b"\n")


def refuse_if_no_room(path: Path, job: str, size: float, cheaper: str) -> None:
    """Refuse a file of at least `size` bytes that the disk cannot hold."""
    if size > (free := shutil.disk_usage(path.parent).free):
        raise DocsimError(
            f"{job} would take at least {size / 1e9:,.1f} GB, and the disk of {path} has "
            f"{free / 1e9:,.1f} GB free. {cheaper}"
        )
