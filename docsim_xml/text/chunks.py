"""Cuts UTF-8 text into chunks and numbers them, without making a Python object of each.

A chunk ends only where a word surely ends, so Unicode's word breaker, which is slow, need see
each distinct chunk just once.
"""

import string
from collections import defaultdict
from itertools import count

import numpy as np
from numpy.typing import NDArray

from docsim_xml.arrays import Flags, Ints
from docsim_xml.text.words import EDITORIAL_SIGNS

_SPACE = b" \t\n\r\x0b\x0c\x1c\x1d\x1e\x1f"
# These may stand inside a word (don't, 1,000, Hebrew's gershayim and slash between morphemes).
_MEDIAL = b"\"',.:;/"
_NEVER_IN_A_WORD = bytes(
    set(string.punctuation.encode()) - set(_MEDIAL + b"_@" + EDITORIAL_SIGNS.encode())
)
_ENDS_A_TYPOGRAPHIC_MARK = np.isin(np.arange(256), [mark.encode()[2] for mark in "–—“”„…"])
_KEY_BYTES = 16
# Row n keeps the first n bytes of a key.
_MASKS = (np.tri(_KEY_BYTES + 1, _KEY_BYTES, -1, np.uint8) * 255).view(np.uint64)
_ODD_MULTIPLIERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)
_MOST_SLOT_BITS = 18


class Chunker:
    """Numbers chunks through a dictionary, with a NumPy hash table as a cache in front of it."""

    def __init__(self, *, cut_at_punctuation: bool) -> None:
        outside = _SPACE + _NEVER_IN_A_WORD * cut_at_punctuation
        medial = _MEDIAL * cut_at_punctuation
        self._classes = bytes(0 if b in outside else 1 if b in medial else 2 for b in range(256))
        self.numbers: dict[bytes, int] = defaultdict(count().__next__)
        self._bits, self._cuts_at_punctuation = 0, cut_at_punctuation

    def cut(self, text: bytes) -> tuple[Ints, Ints]:
        """Where each chunk starts, and its number."""
        text = b" " + text + b" " * _KEY_BYTES
        classes = np.frombuffer(text.translate(self._classes), np.uint8)
        inside = classes == 2
        if self._cuts_at_punctuation and not text.isascii():
            _cut_at_dashes_and_quotes(np.frombuffer(text, np.uint8), inside)
        inside[1:-1] |= (classes[1:-1] == 1) & inside[:-2] & inside[2:]
        edges = np.flatnonzero(inside[1:] != inside[:-1])
        return edges[::2], self._numbered(text, edges[::2] + 1, edges[1::2] + 1)

    def _numbered(self, text: bytes, starts: Ints, ends: Ints) -> Ints:
        def looked_up(chunks: Ints) -> list[int]:
            spans = zip(starts[chunks].tolist(), ends[chunks].tolist(), strict=True)
            return [self.numbers[text[start:end]] for start, end in spans]

        def uncached(chunks: Ints | slice) -> Flags:
            # A chunk that fills the key may run on past it, so the cache cannot vouch for it.
            differs = self._keys.take(slots[chunks], 0) ^ keys[chunks]
            return np.asarray(
                ((differs[:, 0] | differs[:, 1]) != 0) | (sizes[chunks] == _KEY_BYTES)
            )

        self._make_room(len(starts))
        windows = np.ndarray((len(text) - _KEY_BYTES + 1,), f"V{_KEY_BYTES}", text, strides=(1,))
        sizes = np.minimum(ends - starts, _KEY_BYTES)
        keys = windows[starts].view(np.uint64).reshape(-1, 2) & _MASKS.take(sizes, 0)
        mixed = keys[:, 0] * _ODD_MULTIPLIERS[0] + keys[:, 1] * _ODD_MULTIPLIERS[1]
        slots = (mixed >> (64 - self._bits)).view(np.int64)
        numbers: Ints = self._cached.take(slots)
        missed = np.flatnonzero(uncached(slice(None)))
        self._cached[slots[missed]] = missed  # Of the chunks that want one slot, one is left.
        admitted = missed[self._cached[slots[missed]] == missed]
        self._keys[slots[admitted]] = keys[admitted]
        self._cached[slots[admitted]] = looked_up(admitted)
        numbers[missed] = self._cached[slots[missed]]
        rest = missed[uncached(missed)]
        numbers[rest] = looked_up(rest)
        return numbers

    def _make_room(self, chunks: int) -> None:
        bits = min(_MOST_SLOT_BITS, chunks.bit_length() + 6)
        if bits > self._bits:
            self._bits = bits
            self._keys = np.zeros((1 << bits, 2), np.uint64)
            self._cached = np.zeros(1 << bits, np.int32)


def _cut_at_dashes_and_quotes(text: NDArray[np.uint8], inside: Flags) -> None:
    firsts = np.flatnonzero(text == 0xE2)
    firsts = firsts[(text[firsts + 1] == 0x80) & _ENDS_A_TYPOGRAPHIC_MARK[text[firsts + 2]]]
    inside[firsts[:, None] + np.arange(3)] = False
