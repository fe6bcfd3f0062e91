"""The shared options as editors and type checkers see them.

recipe/options.py declares them, and a test holds these classes to that declaration.
"""

from collections.abc import Sequence
from os import PathLike
from typing import Literal, TypedDict

from docsim_xml.recipe.options import Family, Intake, Reading, options_of

File = str | PathLike[str]
Names = str | Sequence[str]


class _Reading(TypedDict, total=False):
    unit: str
    remove: Names
    keep: Names
    only: Names
    reading: Literal["edited", "original"]
    witness: str
    paratext: Literal["keep", "omit"]
    join_overlap: bool
    vocabulary: File
    xslt: File
    language: File
    forms: File
    words_from: str


class _Equating(TypedDict, total=False):
    case: Literal["fold", "keep"]
    punctuation: Literal["drop", "keep"]
    equate: Names
    spellings: File


class ReadingOptions(_Reading, total=False):
    """How files become documents."""

    names: str
    label_by: str
    bin_years: int
    all_formats: bool
    strict: bool
    scheduler: str


class TuningOptions(ReadingOptions, _Equating, total=False):
    """The `Options` but for `transform` and `measure`."""

    ngrams: int | str
    equivalence: Literal["local", "expanded", "kind"]
    text_nodes: Literal["whole", "words", "level", "omit"]
    attributes: bool
    split: Literal["unicode", "space"]
    stop_words: File | float
    stem: str
    min_word_length: int
    most_frequent: int
    weighting: Literal["counts", "relative", "sqrt", "log", "tfidf", "log-tfidf", "scaled"]
    costs: str
    substitutions: File
    model: File


class Options(TuningOptions, total=False):
    """How documents are read and scored. Those given override the recipe's."""

    transform: File
    measure: str


class DiffOptions(_Reading, _Equating, total=False):
    """How two files are read, and what is no difference between them."""

    special: Names
    ignore_markup: Names


# So that help(Options) says what `docsim-xml options` does.
Options.__doc__ = f"{Options.__doc__}\n" + "".join(
    f"\n{name}\n    {each.metadata['summary']}"
    for name, each in options_of(Family, Reading, Intake).items()
)
