"""Cuts UTF-8 text into chunks and numbers them, without making a Python object of each.

A chunk ends only where a word surely ends, so Unicode's word breaker, which is slow, need see
each distinct chunk just once.
"""

import string

import numpy as np
from numpy.typing import NDArray

from docsim_xml.arrays import Flags, Ints
from docsim_xml.features.tokens import numbering

_SPACE = b" \t\n\r\x0b\x0c\x1c\x1d\x1e\x1f"
# Unicode lets these stand inside a word (don't, 1,000, a Hebrew gershayim).
_MEDIAL = b"\"',.:;"
_NEVER_IN_A_WORD = bytes(set(string.punctuation.encode()) - set(_MEDIAL + b"_@"))
_TYPOGRAPHIC = [mark.encode()[2] for mark in "–—“”„…"]
_KEY_BYTES = 16
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)] + [2**64 - 1] * 8, np.uint64)
_HIGH_MASKS = np.concatenate((np.zeros(8, np.uint64), _MASKS[:9]))
_ODD_MULTIPLIERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)


class Chunker:
    """Numbers chunks through a dictionary, with a NumPy hash table as a cache in front of it."""

    def __init__(self, *, cut_at_punctuation: bool) -> None:
        outside = _SPACE + _NEVER_IN_A_WORD * cut_at_punctuation
        medial = _MEDIAL * cut_at_punctuation
        self._classes = bytes(0 if b in outside else 1 if b in medial else 2 for b in range(256))
        self.numbers: dict[bytes, int] = numbering()
        self._bits, self._cuts_at_punctuation = 0, cut_at_punctuation

    def cut(self, text: bytes) -> tuple[Ints, Ints]:
        """Where each chunk starts, and its number."""
        text = b" " + text + b" " * _KEY_BYTES
        classes = np.frombuffer(text.translate(self._classes), np.uint8)
        inside = classes == 2
        if self._cuts_at_punctuation and not text.isascii():
            self._cut_at_dashes_and_quotes(np.frombuffer(text, np.uint8), inside)
        inside[1:-1] |= (classes[1:-1] == 1) & inside[:-2] & inside[2:]
        edges = np.flatnonzero(inside[1:] != inside[:-1])
        edges += 1
        starts, ends = edges[::2], edges[1::2]
        return starts - 1, self._numbered(text, starts, ends)

    @staticmethod
    def _cut_at_dashes_and_quotes(text: NDArray[np.uint8], inside: Flags) -> None:
        firsts = np.flatnonzero(text == 0xE2)
        firsts = firsts[(text[firsts + 1] == 0x80) & np.isin(text[firsts + 2], _TYPOGRAPHIC)]
        inside[firsts[:, None] + np.arange(3)] = False

    def _numbered(self, text: bytes, starts: Ints, ends: Ints) -> Ints:
        def looked_up(chunks: Ints) -> list[int]:
            spans = zip(starts[chunks].tolist(), ends[chunks].tolist(), strict=True)
            return [self.numbers[text[start:end]] for start, end in spans]

        self._make_room(len(starts))
        eight_bytes = np.ndarray((len(text) - 7,), "<u8", text, strides=(1,))
        sizes = np.minimum(ends - starts, _KEY_BYTES)
        low = eight_bytes[starts] & _MASKS[sizes]
        high = eight_bytes[8:][starts] & _HIGH_MASKS[sizes]
        mixed = low * _ODD_MULTIPLIERS[0] + high * _ODD_MULTIPLIERS[1]
        slots = (mixed >> (64 - self._bits)).view(np.int64)
        numbers: Ints = self._number[slots]
        # A chunk that fills the key may run on past it, so the cache cannot vouch for it.
        missed = np.flatnonzero(
            (self._low[slots] != low) | (self._high[slots] != high) | (sizes == _KEY_BYTES)
        )
        slots, low, high = slots[missed], low[missed], high[missed]
        self._number[slots] = missed
        admitted = np.flatnonzero(self._number[slots] == missed)
        self._low[slots[admitted]], self._high[slots[admitted]] = low[admitted], high[admitted]
        self._number[slots[admitted]] = looked_up(missed[admitted])
        numbers[missed] = self._number[slots]
        rest = (
            (self._low[slots] != low) | (self._high[slots] != high) | (sizes[missed] == _KEY_BYTES)
        )
        numbers[missed[rest]] = looked_up(missed[rest])
        return numbers

    def _make_room(self, chunks: int) -> None:
        bits = min(18, chunks.bit_length() + 3)
        if bits > self._bits:
            self._bits = bits
            self._low, self._high = np.zeros((2, 1 << bits), np.uint64)
            self._number = np.zeros(1 << bits, np.int32)
