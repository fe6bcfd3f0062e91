"""Ink: a measure of text that white space, soft hyphens and Unicode's forms do not affect.

It ties the reading text to the nodes and source lines that it came from.
"""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from docsim_xml.analysis.diff.conventions import UNSPACED
from docsim_xml.arrays import Ints, offsets
from docsim_xml.text.old_reading import BLOCK_MARK, SOFT_HYPHEN, WORD_MARK

_WRAPPED_UNSPACED = re.compile(rf"\n\s*(?=[{UNSPACED}])")


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), np.int32)


def ink_before(codes: Ints) -> Ints:
    """At each offset, the number of decomposed characters before it that are not blank."""
    amounts = np.zeros(int(codes.max(initial=0)) + 1, np.int8)
    amounts[codes] = 1
    for code in np.flatnonzero(amounts).tolist():
        character = chr(code)
        is_blank = character.isspace() or character == SOFT_HYPHEN
        amounts[code] = 0 if is_blank else len(unicodedata.normalize("NFD", character))
    return offsets(amounts[codes])


class Marked:
    """A document's pieces end to end. Every place that it gives is in ink."""

    def __init__(self, parts: Sequence[bytes]) -> None:
        self.joined = b"".join(parts)
        self._text = self.joined.decode()
        self._codes = code_points(self._text)
        self._ink = ink_before(self._codes)
        starts_a_character = np.frombuffer(self.joined, np.uint8) & 0xC0 != 0x80
        self._node_starts = offsets(starts_a_character)[offsets([len(part) for part in parts])]
        self.node_inks: list[int] = self._ink[self._node_starts].tolist()

    def block_ends(self) -> list[int]:
        return self._places(np.flatnonzero(self._codes == ord(BLOCK_MARK)))

    def breaks(self) -> list[int]:
        """Where markup alone parts two words, or a source line ends within unspaced text."""
        wraps = [each.end() for each in _WRAPPED_UNSPACED.finditer(self._text)]
        return self._places(np.flatnonzero(self._codes == ord(WORD_MARK))) + self._places(wraps)

    def lines(self, node_lines: Sequence[int]) -> tuple[list[int], list[int]]:
        """Where each node and each source line within one starts, and the number of that line."""
        starts, first_lines = self._node_starts, np.array(node_lines)
        feeds = np.flatnonzero(self._codes == ord("\n"))
        owners = starts.searchsorted(feeds, "right") - 1
        within = np.arange(len(feeds)) - feeds.searchsorted(starts[owners]) + 1
        places = np.concatenate((starts[:-1], feeds))
        lines = np.concatenate((first_lines, first_lines[owners] + within))
        order = np.argsort(places, kind="stable")
        return self._places(places[order]), lines[order].tolist()

    def _places(self, positions: Ints | list[int]) -> list[int]:
        found: list[int] = self._ink[positions].tolist()
        return found
