"""Makes whole the words that the page has broken."""

import re
from collections import Counter, defaultdict
from functools import cached_property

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
    anchors_in,
)
from docsim_xml.text.words import MISSING_LETTER, UNSPACED

_SEAM = SPACING + ANCHORS
_SEAM_AFTER_A_HYPHEN = re.compile(f"([{HYPHENS}][{HYPHENS}{ANCHORS}]*+)([{_SEAM}{BLOCK_EDGE}]*+)")
_JOINING_SEAM = re.compile(f"(?<![{_SEAM}])[{_SEAM}]*?[{JOIN}{GLUE}][{_SEAM}]*")
_SEAM_IN_UNSPACED = f"(?<=[{UNSPACED}])[{_SEAM}]++(?=[{UNSPACED}])"
"""Slow both to compile and to apply, and seldom needed."""
_MISSING_RUN = re.compile(f"[{ANCHORS}]*+{MISSING_LETTERS}[{MISSING_LETTERS}{ANCHORS}]*")
_WORD_CHARACTER = r"[\w\u0300-\u036f]"
_WORD = re.compile(f"(?:{_WORD_CHARACTER}|[{ANCHORS}])*")
_TAIL_OF_A_COMPOUND = re.compile(rf"-(?<={_WORD_CHARACTER}-)({_WORD_CHARACTER}+)")
_ONLY_THE_PRINTERS = {SOFT_HYPHEN, "¬"}
"""These are never the hyphen of a compound."""
_AFTER_A_HANGING_HYPHEN = {"und", "vnd", "oder", "bzw", "sowie", "och", "og", "eller"}
"""As in 'Ein- und Ausgang'."""
_LONGEST_PREFIX = 3
"""That a text has re-enter says nothing of re|turn; half-light does speak for half|spread."""
_COMPOUNDS_PER_BREAK = 4
"""About one compound in eight falls at a line's end, so at this rate they are half the breaks."""
_LONGEST_WORD = 60
_MOST_SEARCHES = 50
"""To count all the words of a text takes as long as to search it for so many."""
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
    if any(mark in marked for mark in (HYPHENATED_LINE_END, JOIN, "¬")):
        marked = _without_printers_hyphens(marked)
    if JOIN in marked or GLUE in marked:
        marked = _JOINING_SEAM.sub(lambda seam: anchors_in(seam[0]), marked)
    marked = marked.replace(MISSING_TEXT, WORD_EDGE)
    if re.search(f"[{UNSPACED}]", marked):
        marked = re.sub(_SEAM_IN_UNSPACED, _in_unspaced, marked)
    return marked.replace(HYPHENATED_LINE_END, "")


class _Usage:
    """How a text spells its words within the line."""

    def __init__(self, marked: str) -> None:
        self._marked, self._searches = marked, 0

    def is_compound(self, head: str, tail: str) -> bool:
        """Whether the hyphen between these belongs there, as in North-America and well-known."""
        if tail[0].isupper() and not (head[-1].isupper() and tail.isupper()):
            return True
        head, tail = head.casefold(), tail.casefold()
        tails = self._compounds.get(head, Counter())
        if tail in tails:
            return tails[tail] > self._count(head + tail)
        if tails and len(head) > _LONGEST_PREFIX:
            return not self._count(head + tail)
        if self._breaks_few_words and not self._count(head + tail):
            return any(len(half) > _LONGEST_PREFIX and self._count(half) for half in (head, tail))
        return False

    def _count(self, word: str) -> int:
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            return self._words[word]
        alone = f"{word}(?!{_WORD_CHARACTER})(?<!{_WORD_CHARACTER}{word})"
        return len(re.findall(alone, self._text))

    @cached_property
    def _breaks_few_words(self) -> bool:
        """As in verse, where the printer turns a line at a hyphen that is already there."""
        compounds = sum(tails.total() for tails in self._compounds.values())
        return compounds >= _COMPOUNDS_PER_BREAK * self._marked.count(HYPHENATED_LINE_END)

    @cached_property
    def _text(self) -> str:
        text = self._marked.replace(NEW_NODE, "").replace(NEW_LINE, "")
        return text.replace("‐", "-").replace("‑", "-").casefold()

    @cached_property
    def _compounds(self) -> dict[str, Counter[str]]:
        """What follows each first part."""
        found = defaultdict[str, Counter[str]](Counter)
        for tail in _TAIL_OF_A_COMPOUND.finditer(self._text):
            found[_word_before(self._text, tail.start())][tail[1]] += 1
        return found

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(re.findall(f"{_WORD_CHARACTER}+", self._text))


def _without_printers_hyphens(marked: str) -> str:
    usage = _Usage(marked)

    def settled(found: re.Match[str]) -> str:
        hyphens, seam = set(found[1]) - set(ANCHORS), found[2]
        is_printers = hyphens <= _ONLY_THE_PRINTERS
        if JOIN in seam and BLOCK_EDGE not in seam:
            return anchors_in(found[0]) + JOIN
        at_line_end = HYPHENATED_LINE_END in seam and (is_printers or BLOCK_EDGE not in seam)
        is_dash = found[1].count("-") > 1
        if is_dash or not (at_line_end or ("¬" in hyphens and seam.strip(ANCHORS))):
            return found[0]
        head = _word_before(marked, found.start())
        tail = _first_word(marked[found.end() : found.end() + _LONGEST_WORD])
        if not head or not tail or tail in _AFTER_A_HANGING_HYPHEN:
            return found[0]
        has_number = head[-1].isdigit() or tail[0].isdigit()
        if has_number or (SOFT_HYPHEN not in hyphens and usage.is_compound(head, tail)):
            return found[0] if BLOCK_EDGE in seam else found[1] + anchors_in(seam)
        return anchors_in(found[0])

    return _SEAM_AFTER_A_HYPHEN.sub(settled, marked)


def _first_word(text: str) -> str:
    found = _WORD.match(text)
    return found[0].translate(_WITHOUT_ANCHORS) if found else ""


def _word_before(text: str, end: int) -> str:
    return _first_word(text[max(0, end - _LONGEST_WORD) : end][::-1])[::-1]


def _missing_letters(found: re.Match[str]) -> str:
    """A word with a hole in it must not pass for another word."""
    start, end = found.span()
    neighbours = found.string[max(0, start - 1) : start] + found.string[end : end + 1]
    is_in_a_word = any(map(str.isalpha, neighbours))
    return found[0].replace(MISSING_LETTERS, MISSING_LETTER if is_in_a_word else "")


def _in_unspaced(found: re.Match[str]) -> str:
    seam = found[0]
    is_line_end = WORD_EDGE not in seam and ("\n" in seam or LINE_END in seam)
    return anchors_in(seam) if is_line_end else seam
