"""Measures and wraps text without opening a font, so a figure is the same on any machine.

Arial, Helvetica and Liberation Sans share their widths, and every system has one of them.
Other scripts come from whichever font the reader has, so they get a generous allowance.
"""

import re
import unicodedata
from functools import cache

FONTS = ("Arial", "Helvetica", "Liberation Sans", "Arimo")
SIZE = 8
LINE = 10.0
ASCENT = 7.6  # from the top of a line to its baseline
CENTRE = 2.8  # from the middle of a capital to its baseline
ROUNDING = 0.01  # to spare, so that a text fits the width that was measured from it

_BY_WIDTH = {  # in eighteenths of an em, rounded up
    4: "'ijlłſιіј‘’",
    5: " \xa0\u202f!,./:;I[\\]ft|¦·ıŧΙІ",
    6: "()-`r{}¡¨²³´¸¹ŀ“”„",
    7: '"*ªºг',
    8: "°ĳζτк",
    9: "J^cksvxyzĸγεκλνξςЈзстухѕ",
    10: "#$0123456789?L_abdeghnopqu¢£¤¥§«¯±¶»ð÷þđħĿŁŋΓδηθουχГавенопрчьэяђєћџ–€≤≥",
    11: "+<=>FTZ~¬µ¿×ßøŉŦΖΤαβμρЗКТбдилц−",
    12: "&ABEKPSVXYÞΑΒΕΚΞΡΣΥΧσφЅАБВЕЛРУХЧЬъ",
    13: "CDHNRUwÐĐĦŊΔΗΛΝΠπψЄЏДИНПСЭЯжмы",
    14: "GOQ©®ØĲΘΟΩОФЦю",
    15: "Mm¼½¾ΜΦωМЪфшщњ",
    16: "%æΨЂЋЫ",
    17: "WœЖШЩљ",
    18: "ÆŒ—…‰→",
    19: "@ЊЮ",
    20: "Љ",
}
_WIDTHS = {letter: width / 18 for width, letters in _BY_WIDTH.items() for letter in letters}
_BY_SCRIPT = {  # in ems, by the first word of a character's Unicode name
    **dict.fromkeys(("ARABIC", "HEBREW", "THAI", "DEVANAGARI", "BENGALI"), 0.75),
    **dict.fromkeys(("BALINESE", "JAVANESE", "MALAYALAM", "MYANMAR", "SINHALA", "TAMIL"), 1.4),
    "CUNEIFORM": 2.4,
    "EGYPTIAN": 1.5,
}
_OTHER_SCRIPTS, _OTHER_PLANES = 1.05, 1.3  # ems, in Unicode's first plane and beyond it
_COMBINING, _ACCENT_BESIDE = 0.05, 0.2
_BOLD_EXTRA = 1 / 18
_HEAD_SHARE = 0.6  # of a shortened name comes from its beginning
_MOST_LINES = 6  # of a label, a note or an entry in a key
_SLACKS = 1.1, 1.25, 1.4  # Lines of even length are tried, so much longer than the mean.
# Controls and non-characters are illegal in XML; direction overrides would reorder our own words.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# Unlike Unicode's isolates, these marks survive the breaking of lines.
_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"
_NUMBER_IN_LATIN = re.compile(r"(?<![\d,\u200e])\d[\d,]* (?=[A-Za-z])")
_SPACES = re.compile(r"[^\S\xa0\u202f]+")  # but not those that forbid a break
# No line ends after a number or within a short bracket, such as (7 of 9), or before a CJK stop.
_UNBROKEN = re.compile(r"\([^()]{1,16}\)|(?<!\S)\d[\d,]* \S|\S+ \+\d|.[、。，：；）」』]")
_BREAKS = re.compile(r"(?<=[ _/#-])")


def clean(text: str) -> str:
    """One line of printable text."""
    return _UNPRINTABLE.sub("\ufffd", _SPACES.sub(" ", text).strip(" "))


def isolated(text: str) -> str:
    """The text, such that Hebrew or Arabic in it does not run on into what stands beside it."""
    return directed(text, right_to_left=False) if has_right_to_left(text) else text


def directed(text: str, *, right_to_left: bool) -> str:
    """The text between two unseen letters of this direction."""
    mark = _RIGHT_TO_LEFT_MARK if right_to_left else _LEFT_TO_RIGHT_MARK
    if right_to_left:  # The number in '2 of 3' would otherwise go with the words before it.
        text = _NUMBER_IN_LATIN.sub(_LEFT_TO_RIGHT_MARK + r"\g<0>", text)
    return f"{mark}{text}{mark}"


def has_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def runs_right_to_left(line: str) -> bool:
    """A line has the direction of its first letter."""
    strong = (each for each in map(unicodedata.bidirectional, line) if each in ("L", "R", "AL"))
    return next(strong, "L") != "L"


@cache
def _ems(character: str) -> float:
    base = unicodedata.normalize("NFD", character)[0]
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return _COMBINING
    if base in _WIDTHS:
        # An accent makes room for itself beside a narrow letter or a Greek capital.
        beside = base != character and (base == "i" or "Α" <= base <= "Ω")
        return _WIDTHS[base] + _ACCENT_BESIDE * beside
    script = unicodedata.name(character, "").partition(" ")[0]
    return _BY_SCRIPT.get(script, _OTHER_PLANES if character > "\uffff" else _OTHER_SCRIPTS)


def width_of(text: str, bold: bool = False) -> float:
    """In points; never less than the text takes in our fonts."""
    return SIZE * (sum(map(_ems, text)) + bold * _BOLD_EXTRA * len(text))


def _is_accent(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _fitting(text: str, width: float, bold: bool) -> int:
    """How many characters fit; accents stay with their letters."""
    taken, fitting = 0.0, 0
    for count, character in enumerate(text):
        if not _is_accent(character):
            fitting = count
        taken += width_of(character, bold)
        if taken > width and fitting:
            return fitting
    return len(text)


def shorten(text: str, width: float, bold: bool = False) -> str:
    """The text on one line, if need be without its middle: names tend to differ at their ends."""
    text = clean(text)
    if not text or width_of(text, bold) <= width:
        return text
    room = width - width_of("…", bold)
    head = text[: _fitting(text, _HEAD_SHARE * room, bold)]
    tail = text[len(head) :]
    tail = tail[-_fitting(tail[::-1], room - width_of(head, bold), bold) :]
    while tail and (_is_accent(tail[0]) or width_of(head + tail, bold) > room):
        tail = tail[1:]
    if " " in head and " " in tail:  # A title loses whole words.
        return f"{head.rpartition(' ')[0]}… {tail.partition(' ')[2]}"
    return f"{head}…{tail}"


def wrap(text: str, width: float, bold: bool = False, most: float = _MOST_LINES) -> list[str]:
    """A few lines, broken after spaces or the separators of file names."""
    rest, lines = clean(text), list[str]()
    while len(lines) < most - 1 and (count := _fitting(rest, width, bold)) < len(rest):
        # Chinese and Japanese may break between any two letters.
        if rest[count] != " " and unicodedata.east_asian_width(rest[count]) not in ("W", "F"):
            breaks = [found.start() for found in _BREAKS.finditer(rest, 0, count)]
            spaces = [place for place in breaks if rest[place - 1] == " " and place > count / 2]
            count = (spaces or breaks or [count])[-1]
        joined = (found.span() for found in _UNBROKEN.finditer(rest))
        count = next((start for start, end in joined if count / 2 < start < count < end), count)
        lines.append(rest[:count].rstrip())
        rest = rest[count:].lstrip()
    return [*lines, shorten(rest, width, bold)]


def wrap_evenly(text: str, width: float, bold: bool = False) -> list[str]:
    """As `wrap`, but with no stub of a last line where narrower lines avoid it."""
    lines = wrap(text, width, bold)
    if 1 < len(lines) < _MOST_LINES:
        even = width_of(text, bold) / len(lines)
        longest_word = max(width_of(word, bold) for word in _BREAKS.split(text))
        for slack in _SLACKS:
            narrower = wrap(text, min(width, max(even * slack, longest_word)), bold)
            if len(narrower) == len(lines):
                return narrower
    return lines
