"""Makes whole the words that the page has broken."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from itertools import filterfalse

from docsim_xml.text.marks import (
    ANCHORS,
    BLOCK_EDGE,
    GLUE,
    HYPHENATED_LINE_END,
    HYPHENS,
    JOIN,
    LINE_END,
    MISSING_LETTERS,
    MISSING_TEXT,
    NEW_LINE,
    NEW_NODE,
    SOFT_HYPHEN,
    SPACING,
    WORD_EDGE,
)
from docsim_xml.text.words import MISSING_LETTER, UNSPACED

_SEAM = SPACING + ANCHORS
_SEAM_AFTER_A_HYPHEN = re.compile(f"([{HYPHENS}][{HYPHENS}{ANCHORS}]*+)([{_SEAM}{BLOCK_EDGE}]*+)")
_JOINING_SEAM = re.compile(f"(?<![{_SEAM}])[{_SEAM}]*?[{JOIN}{GLUE}][{_SEAM}]*")
_SEAM_IN_UNSPACED = f"(?<=[{UNSPACED}])[{_SEAM}]++(?=[{UNSPACED}])"
"""Slow both to compile and to apply, and seldom needed."""
_MISSING_RUN = re.compile(f"[{ANCHORS}]*+{MISSING_LETTERS}[{MISSING_LETTERS}{ANCHORS}]*")
_WORD_CHARACTERS = re.compile(rf"[\w\u0300-\u036f{ANCHORS}]*")
_COMPOUND = re.compile(r"\b(\w++)[-‐‑](\w+)")
_WORD = re.compile(r"\w+")
_ONLY_THE_PRINTERS = {SOFT_HYPHEN, "¬"}
"""These are never the hyphen of a compound."""
_AFTER_A_HANGING_HYPHEN = {"und", "vnd", "oder", "bzw", "sowie", "och", "og", "eller"}
"""As in 'Ein- und Ausgang'."""
_LONGEST_PREFIX = 3
"""That a text has re-enter says nothing of re|turn; half-light does speak for half|spread."""
_COMPOUNDS_PER_BREAK = 4
"""About one compound in eight falls at a line's end, so at this rate they are half the breaks."""
_LONGEST_WORD = 60
_WITHOUT_ANCHORS = str.maketrans("", "", ANCHORS)

_TO_CLOSE = (JOIN + GLUE + HYPHENATED_LINE_END + MISSING_LETTERS + MISSING_TEXT).encode()
# The first bytes, in UTF-8, of the unspaced scripts.
_UNSPACED_LEADS = b"\xe0\xe1\xe3\xe4\xe5\xe6\xe7\xe8\xe9\xef\xf0"
_OTHER_BYTES = bytes(set(range(256)) - set(_TO_CLOSE + _UNSPACED_LEADS))


def may_be_broken(marked: bytes) -> bool:
    """A quick test, which spares most texts the work of `closed_up`."""
    return bool(marked.translate(None, _OTHER_BYTES)) or "¬".encode() in marked


def closed_up(marked: str) -> str:
    """The text with its broken words joined. Of the marks, only the edges and line ends stay."""
    if MISSING_LETTERS in marked:
        marked = _MISSING_RUN.sub(_missing_letters, marked)
    marked = _without_printers_hyphens(marked)
    if JOIN in marked or GLUE in marked:
        marked = _JOINING_SEAM.sub(lambda seam: _anchors(seam[0]), marked)
    marked = marked.replace(MISSING_TEXT, WORD_EDGE)
    if re.search(f"[{UNSPACED}]", marked):
        marked = re.sub(_SEAM_IN_UNSPACED, _in_unspaced, marked)
    return marked.replace(HYPHENATED_LINE_END, "")


class _Usage:
    """How a text spells its words within the line."""

    def __init__(self, marked: str) -> None:
        self._marked = marked

    def is_compound(self, head: str, tail: str) -> bool:
        """Whether the hyphen between these belongs there, as in North-America and well-known."""
        if tail[0].isupper() and not (head[-1].isupper() and tail.isupper()):
            return True
        head, tail = head.casefold(), tail.casefold()
        tails = self._compounds.get(head, Counter())
        if tail in tails:
            return tails[tail] > self._words[head + tail]
        if tails and len(head) > _LONGEST_PREFIX:
            return not self._words[head + tail]
        if self._breaks_few_words and not self._words[head + tail]:
            return any(len(half) > _LONGEST_PREFIX and self._words[half] for half in (head, tail))
        return False

    @cached_property
    def _breaks_few_words(self) -> bool:
        """As in verse, where the printer turns a line at a hyphen that is already there."""
        compounds = sum(tails.total() for tails in self._compounds.values())
        return compounds >= _COMPOUNDS_PER_BREAK * self._marked.count(HYPHENATED_LINE_END)

    @cached_property
    def _chunks(self) -> Counter[str]:
        """What stands between spaces. Few are distinct, so only those need be searched."""
        return Counter(self._marked.replace(NEW_NODE, "").replace(NEW_LINE, "").casefold().split())

    @cached_property
    def _compounds(self) -> dict[str, Counter[str]]:
        """What follows each first part."""
        found = defaultdict[str, Counter[str]](Counter)
        for chunk in filterfalse(str.isalnum, self._chunks):
            for head, tail in _COMPOUND.findall(chunk):
                found[head][tail] += self._chunks[chunk]
        return found

    @cached_property
    def _words(self) -> Counter[str]:
        found = self._chunks.copy()
        for chunk in filterfalse(str.isalnum, self._chunks):
            count = self._chunks[chunk]
            found[chunk] -= count
            for word in _WORD.findall(chunk):
                found[word] += count
        return found


def _without_printers_hyphens(marked: str) -> str:
    usage = _Usage(marked)

    def settled(found: re.Match[str]) -> str:
        hyphens, seam = set(found[1]) - set(ANCHORS), found[2]
        is_printers = hyphens <= _ONLY_THE_PRINTERS
        if JOIN in seam and BLOCK_EDGE not in seam:
            return _anchors(found[0]) + JOIN
        at_line_end = HYPHENATED_LINE_END in seam and (is_printers or BLOCK_EDGE not in seam)
        is_dash = found[1].count("-") > 1
        if is_dash or not (at_line_end or ("¬" in hyphens and seam.strip(ANCHORS))):
            return found[0]
        before = marked[max(0, found.start() - _LONGEST_WORD) : found.start()]
        head = _first_word(before[::-1])[::-1]
        tail = _first_word(marked[found.end() : found.end() + _LONGEST_WORD])
        if not head or not tail or tail in _AFTER_A_HANGING_HYPHEN:
            return found[0]
        has_number = head[-1].isdigit() or tail[0].isdigit()
        if has_number or (SOFT_HYPHEN not in hyphens and usage.is_compound(head, tail)):
            return found[0] if BLOCK_EDGE in seam else found[1] + _anchors(seam)
        return _anchors(found[0])

    return _SEAM_AFTER_A_HYPHEN.sub(settled, marked)


def _first_word(text: str) -> str:
    found = _WORD_CHARACTERS.match(text)
    return found[0].translate(_WITHOUT_ANCHORS) if found else ""


def _missing_letters(found: re.Match[str]) -> str:
    """A word with a hole in it must not pass for another word."""
    start, end = found.span()
    neighbours = found.string[max(0, start - 1) : start] + found.string[end : end + 1]
    is_in_a_word = any(map(str.isalpha, neighbours))
    return found[0].replace(MISSING_LETTERS, MISSING_LETTER if is_in_a_word else "")


def _in_unspaced(found: re.Match[str]) -> str:
    seam = found[0]
    is_line_end = WORD_EDGE not in seam and ("\n" in seam or LINE_END in seam)
    return _anchors(seam) if is_line_end else seam


def _anchors(text: str) -> str:
    return "".join(each for each in text if each in ANCHORS)
