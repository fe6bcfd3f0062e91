"""The user's own word vectors: the text formats of word2vec, GloVe and fastText, or word2vec's
binary one. Such files run to gigabytes, so only the words that are wanted are kept."""

import codecs
import gzip
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BufferedIOBase
from itertools import chain
from pathlib import Path

import numpy as np

from docsim_xml.arrays import Floats
from docsim_xml.errors import UsageError
from docsim_xml.recipe.options import Family
from docsim_xml.text.words import normalised

_LONGEST_LINE = 1_000_000
_LONGEST_WORD = 10_000


def read_vectors(family: Family, words: Sequence[str]) -> Floats:
    """A row for each word, of zeros if the family's file has no vector for it."""
    path = Path(family.model).resolve()
    try:
        return _read(path, path.stat().st_mtime_ns, tuple(words), family.case == "fold")
    except (OSError, EOFError, zlib.error, ValueError) as error:
        raise UsageError(
            f"Cannot read the word vectors {family.model}: {error}. Each line is a word and then "
            "its numbers, parted by spaces, in UTF-8; word2vec's binary files end in .bin."
        ) from None


@lru_cache(maxsize=1)
def _read(path: Path, version: int, words: tuple[str, ...], fold: bool) -> Floats:
    wanted, found = set(words), dict[str, Floats]()
    is_binary = ".bin" in map(str.lower, path.suffixes[-2:])
    with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as stream:
        for place, width, spelling, numbers in (_binary if is_binary else _text)(stream):
            written = spelling.decode(errors="replace")
            word = normalised(written, fold=fold)
            # "Rain" stands in for "rain" only if that has no vector of its own.
            if word in wanted and (word == written or word not in found):
                if is_binary:
                    vector = np.frombuffer(numbers, "<f4").astype(np.float64)
                elif len(parts := numbers.split()) <= width:
                    vector = np.array(parts, np.float64)
                else:
                    continue  # An entry with a space in it, such as "new york".
                if len(vector) != width or not np.isfinite(vector).all():
                    raise ValueError(f"{place} does not have {width} numbers")
                found[word] = vector
    if not found:
        raise ValueError("it has none of the documents' words")
    absent = np.zeros(width)
    return np.array([found.get(word, absent) for word in words])


def _text(stream: BufferedIOBase) -> Iterator[tuple[str, int, bytes, bytes]]:
    """Each entry's place, the number of dimensions, the word, and its numbers."""
    lines = iter(lambda: stream.readline(_LONGEST_LINE), b"")
    first = next(lines, b"").removeprefix(codecs.BOM_UTF8)
    width = 0
    for number, line in enumerate(chain([first], lines), 1):
        parts = line.split(None, 1)
        if len(parts) == 2:
            if not width and parts[0].isdigit() and parts[1].strip().isdigit():
                width = int(parts[1])  # A heading: so many words, of so many dimensions.
                continue
            width = width or len(parts[1].split())
            yield f"line {number}", width, parts[0], parts[1]


def _binary(stream: BufferedIOBase) -> Iterator[tuple[str, int, bytes, bytes]]:
    heading = stream.readline(100).split()
    if len(heading) != 2 or not b"".join(heading).isdigit() or int(heading[1]) > _LONGEST_LINE:
        raise ValueError("it is not in word2vec's binary format (for fastText, use the .vec file)")
    count, width = map(int, heading)
    for number in range(1, count + 1):
        word = b""
        while (byte := stream.read(1)).strip(b" ") and len(word) < _LONGEST_WORD:
            word += byte
        if len(numbers := stream.read(4 * width)) < 4 * width:
            raise ValueError(f"it breaks off at word {number}")
        yield f"word {number}", width, word.strip(), numbers
