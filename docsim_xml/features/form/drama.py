"""How a play is built: its acts, its cast, its monologues, and the signs of singing."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

from docsim_xml.features.form.layout import passage_sizes
from docsim_xml.features.form.ranges import Placed
from docsim_xml.model import Document
from docsim_xml.verse.shape import Shape

_MONOLOGUE = 600
"""Characters: about fifteen pentameters."""
_ACTS = {"act", "acte", "acto", "akt", "atto", "jornada"}


class Gauge(NamedTuple):
    """One number of a play. The cosine of two plays is the share of steps not between them."""

    read: Callable[[Shape], float | None]
    """None if the encoding does not tell."""
    description: str
    unit: str
    steps: tuple[float, ...]
    """Rising, over the span in which most plays lie."""
    phrases: tuple[str, str, str]
    """For plays in the lowest, middle and highest third of the steps, where there is one."""

    def features(self, shape: Shape) -> Placed:
        if shape.is_play and (value := self.read(shape)) is not None:
            sides = (("over" if value > step else "at most", step) for step in self.steps)
            yield 0, [f"{side} {step:g}{self.unit}" for side, step in sides]

    def phrase(self, shape: Shape) -> str:
        if (value := self.read(shape)) is None:
            return ""
        return self.phrases[3 * bisect_left(self.steps, value) // (len(self.steps) + 1)]


def _acts(shape: Shape) -> int | None:
    """A play that is undivided, or has only scenes, is of one act."""
    document = shape.document
    divisions = (node for node, name in enumerate(document.names) if name.startswith("div"))
    types = [(document.attribute(node, "type") or "").lower() for node in divisions]
    acts = sum(each in _ACTS for each in types)
    return acts or (1 if "scene" in types or shape.divisions < 2 else None)


def _speeches(shape: Shape) -> set[int]:
    return {passage.speech for passage in shape.passages if passage.speech is not None}


def _voices(document: Document, speech: int) -> list[str]:
    return (document.attribute(speech, "who") or "").split()


def _speaker_labels(document: Document, speech: int) -> Iterator[str]:
    for node in document.children(speech):
        if document.names[node] == "speaker":
            label = b"".join(document.texts[node : document.ends[node]]).decode()
            yield "".join(filter(str.isalnum, label)).casefold()


def _cast(shape: Shape) -> int | None:
    speeches, document = _speeches(shape), shape.document
    cast = {voice for speech in speeches for voice in _voices(document, speech)}
    cast = cast or {label for speech in speeches for label in _speaker_labels(document, speech)}
    return len(cast) or None


def _ensembles(shape: Shape) -> float | None:
    voices = [len(_voices(shape.document, speech)) for speech in _speeches(shape)]
    return 1000 * sum(each > 1 for each in voices) / len(voices) if any(voices) else None


def _monologues(shape: Shape) -> float | None:
    sizes = [size for _, size in passage_sizes(shape)]
    return 100 * sum(size for size in sizes if size > _MONOLOGUE) / sum(sizes) if sizes else None


def _reprises(shape: Shape) -> float:
    lines = [passage.text for passage in shape.passages if passage.kind == "verse"]
    spoken = shape.sizes["verse"] + shape.sizes["prose"]
    return 100_000 * (len(lines) - len(set(lines))) / max(spoken, 1)


GAUGES = {
    "acts": Gauge(
        _acts, "A play's number of acts", " act(s)", (1, 2, 3, 4),
        ("one or two acts", "three or four acts", "five acts or more"),
    ),
    "cast": Gauge(
        _cast, "A play's number of speakers",
        " speaking parts", (5, 6, 8, 10, 12, 15, 20, 25),
        ("a small cast", "a middling cast", "a large cast"),
    ),
    "monologues": Gauge(
        _monologues, "The share of a play's dialogue that is in long speeches",
        " per cent of the dialogue in long speeches", (8, 14, 20, 26, 32, 38, 44, 50),
        ("few monologues", "some monologues", "many monologues"),
    ),
    "ensembles": Gauge(
        _ensembles, "The share of a play's speeches whose @who names several",
        " ensembles in 1,000 speeches", (10, 15, 20, 25, 30, 40, 50, 70),
        ("", "some ensembles", "many ensembles"),
    ),
    "reprises": Gauge(
        _reprises, "How often a play repeats a verse line, as songs do",
        " repeated lines in 100,000 characters", (10, 15, 20, 30, 40, 50, 70, 90),
        ("", "some repeated lines", "many repeated lines, as in songs"),
    ),
}  # fmt: skip
