"""Colours that colour-blind readers can tell apart, and the shapes that double them."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

INK = "#1a1a1a"
QUIET_INK = "#555555"
GREY = "#8c8c8c"
RULE = "#dddddd"
WHITE = "#ffffff"

# Okabe and Ito's set, with Tol's wine for its yellow, which is lost on white paper.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#882255", "#56b4e9", "#d55e00")
_WHITE_IN_SHADE, _WHITE_IN_RIM = 0.88, 0.5
_INK_IN_TEXT = 0.4  # so that the palest hue can still be read at 8 pt
_GREYS = (INK, GREY)
_SHAPES = ("circle", "square", "triangle", "diamond", "plus", "nabla", "star", "cross")
# Filled, then hollow; the hollow circle is kept for nodes with no group or label.
_FORMS = [(shape, False) for shape in _SHAPES] + [(shape, True) for shape in _SHAPES[1:]]


class Mark(NamedTuple):
    shape: str
    colour: str
    hollow: bool = False


class GroupColours(NamedTuple):
    node: str
    shade: str
    rim: str
    text: str


OTHER_LABEL = Mark("circle", "#b3b3b3")
NO_LABEL = Mark("circle", "#b3b3b3", hollow=True)
NO_GROUP = Mark("circle", "#737373", hollow=True)
NEW_ROW = Mark("diamond", INK)
MIXED_LABELS = Mark("ring", INK)
NEUTRAL = GroupColours("#4d4d4d", "#f2f2f2", "#bfbfbf", INK)


def blend(colour: str, other: str, share: float) -> str:
    """`colour` with a share of `other` mixed in: EPS knows no transparency."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


@cache
def group_colours(group: int, greyscale: bool = False) -> GroupColours:
    """The colours repeat; a group is known by its number. -1 stands for no group."""
    if greyscale or group < 0:
        return NEUTRAL
    hue = _COLOURS[group % len(_COLOURS)]
    shade, rim = (blend(hue, WHITE, share) for share in (_WHITE_IN_SHADE, _WHITE_IN_RIM))
    return GroupColours(hue, shade, rim, blend(hue, INK, _INK_IN_TEXT))


def group_mark(group: int, greyscale: bool) -> Mark:
    """A shape tells apart the groups that colour does not. -1 stands for no group."""
    if group < 0:
        return NO_GROUP
    shape, hollow = _FORMS[(group if greyscale else group // len(_COLOURS)) % len(_FORMS)]
    return Mark(shape, group_colours(group, greyscale).node, hollow)


def label_marks(labels: Iterable[str | None], greyscale: bool = False) -> dict[str, Mark]:
    """A mark for each of the commonest labels; any two differ without their colours."""
    counts = Counter(label for label in labels if label)
    commonest = sorted(counts, key=lambda label: (-counts[label], label))
    colours = _GREYS if greyscale else _COLOURS
    return {
        label: Mark(shape, colours[rank % len(colours)], hollow)
        for rank, (label, (shape, hollow)) in enumerate(zip(commonest, _FORMS, strict=False))
    }
