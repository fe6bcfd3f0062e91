"""Control characters that carry the markup's meaning through a text. XML cannot hold them."""

BLOCK_EDGE = "\x1e"
WORD_EDGE = "\x1f"
LINE_END = "\x1d"
JOIN = "\x1c"
"""The word runs on, and a hyphen before this is the printer's."""
GLUE = "\x1b"
"""No space stands here, whatever the indentation."""
HYPHENATED_LINE_END = "\x1a"
MISSING_LETTERS = "\x19"
MISSING_TEXT = "\x18"
"""Ends a word, even one that was to run on over the line's end."""

NEW_NODE = "\0"
NEW_LINE = "\1"
ANCHORS = NEW_NODE + NEW_LINE
"""They ride through every change to the text, and so tell where each character came from."""

SPACING = f" \t\r\n{WORD_EDGE}{LINE_END}{JOIN}{GLUE}{HYPHENATED_LINE_END}"
"""What may stand between the two halves of a word."""

SOFT_HYPHEN = "\u00ad"
HYPHENS = f"-‐‑={SOFT_HYPHEN}¬⸗⹀֊"


def anchors_in(text: str) -> str:
    """All that must stay of a stretch that is taken out."""
    return "".join(each for each in text if each in ANCHORS)
