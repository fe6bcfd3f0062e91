"""The options, each declared once for the command line, Python and recipe files."""

import re
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from numbers import Integral, Real
from os import PathLike, fspath
from typing import Any, TypeVar

from docsim_xml.errors import UsageError, flag, unknown

T = TypeVar("T")
LONGEST_NGRAM = 50
FIGURE_WIDTH = 170
"""In millimetres: a journal's page."""
ALL_WITNESSES = "all"


def option(default: T, summary: str, metavar: str = "", *choices: str, file: bool = False) -> T:
    """A dataclass field that is also an option. `file` says that the value may be a path."""
    about = {"summary": summary, "metavar": metavar, "choices": choices, "file": file}
    return field(default=default, metadata=about)


@dataclass(frozen=True)
class Intake:
    """Choices about reading that change no score, and so are no part of a recipe."""

    names: str = option("", "Show documents by title, author, date or an XPath.", "FIELD")
    label_by: str = option("", "Label documents by title, author, date or an XPath.", "FIELD")
    bin_years: int = option(0, "Gather labels that are dates into periods of N years.", "N")
    all_formats: bool = option(False, "Read a folder's HTML, docx, text... beside its XML.")
    strict: bool = option(False, "Fail if a file is skipped or an option matches nothing.")
    scheduler: str = option("", "Work on this Dask cluster.", "ADDRESS")
    with_header: bool = False
    """Whether each document brings its title, author and date."""
    as_written: bool = False
    """Whether each XML file is one document, with nothing removed, included or cut."""


@dataclass(frozen=True)
class Reading:
    """How files become documents."""

    unit: str = option(
        "", "Cut by an element, XPath, poem, sentence, @who, pb or 500-words.", "WHAT"
    )
    remove: tuple[str, ...] = option((), "Remove these elements (names or an XPath).", "WHAT")
    keep: tuple[str, ...] = option((), "Keep what is left out by default, e.g. note.", "NAMES")
    only: tuple[str, ...] = option((), "Read only these elements (names or an XPath).", "WHAT")
    reading: str = option("edited", "The reading text: edited or original.", "WHICH",
                          "edited", "original")  # fmt: skip
    witness: str = option("", "Read one witness; 'all' makes a document of each.", "SIGLUM")
    paratext: str = option("keep", "Headings, speakers, stage directions: keep or omit.", "HOW",
                           "keep", "omit")  # fmt: skip
    join_overlap: bool = option(False, "Join elements split by part, next/prev or sID/eID.")
    vocabulary: str = option("", "Rules for inline and block: a name or file.", "NAME", file=True)
    xslt: str = option("", "Apply this stylesheet first.", "FILE", file=True)
    language: str = option("", "Hear verse in this language: a name or file.", "LANG", file=True)
    forms: str = option("", "Name verse forms by this file first.", "FILE", file=True)
    words_from: str = option("", "Read words from an attribute: lemma, pos, norm...", "ATTR")


@dataclass(frozen=True)
class Family:
    """One kind of feature and the measure that scores it."""

    transform: str = option("e", "What to compare: e, p, m, words, chars... or a file.", "NAME")
    measure: str = option("Jb", "How to score: Js, Jb, Os, cosine, levenshtein...", "NAME")
    ngrams: str = option("", "Runs of N features, or of several lengths: 2, 1-5.", "N")
    equivalence: str = option("local", "Elements match by: local, expanded (name) or kind.",
                              "RULE", "local", "expanded", "kind")  # fmt: skip
    text_nodes: str = option("whole", "Text among markup: whole, words, level or omit.",
                             "HOW", "whole", "words", "level", "omit")  # fmt: skip
    attributes: bool = option(False, "With 'tags', count attributes too.")
    case: str = option("fold", "Letter case: fold or keep.", "HOW", "fold", "keep")
    punctuation: str = option("drop", "Punctuation: drop or keep.", "HOW", "drop", "keep")
    split: str = option("unicode", "Words end at: unicode (boundaries) or space.", "AT",
                        "unicode", "space")  # fmt: skip
    equate: tuple[str, ...] = option(
        (), "Count as one: long-s, u-v, i-j, ligatures, quotes, dashes, accents, spacing, or "
        "letters of your own, as in vv=w.", "WHAT",
    )  # fmt: skip
    spellings: str = option("", "A table with a word's spellings in each row.", "FILE", file=True)
    stop_words: str = option("", "Drop words: a language, a file, or a share (0.8).", "LIST",
                             file=True)  # fmt: skip
    stem: str = option("", "Reduce words to their stems in this language.", "LANG")
    min_word_length: int = option(1, "Drop words of fewer letters.", "N")
    most_frequent: int = option(0, "Keep the corpus's N most frequent features.", "N")
    weighting: str = option("counts", "Vectors of counts, relative, tfidf, scaled...", "HOW",
                            "counts", "relative", "sqrt", "log", "tfidf", "log-tfidf",
                            "scaled")  # fmt: skip
    costs: str = option("", "Cost of insertion, deletion, substitution: 1,1,2.", "I,D,S")
    substitutions: str = option("", "A table of cheaper substitutions.", "FILE", file=True)
    model: str = option(
        "", "multilingual (default), english, or your own vectors.", "NAME", file=True
    )
    edges: bool = False
    """The start and the end count as tokens of the n-grams, so that even 'Yes.' has bigrams."""
    attribute_values: bool = True
    optional: bool = False
    """The family counts for a pair only where both documents have features in it."""
    walk: str = "nodes"
    """The traversal behind the transform; transform files set it."""
    weight: float = 1.0
    """The family's share in its recipe's score."""

    def __post_init__(self) -> None:
        if self.ngrams and not self.lengths:
            raise UsageError(
                f"--ngrams takes a length from 1 to {LONGEST_NGRAM} or a rising range, such as 2 "
                f"or 1-5, not '{self.ngrams}'."
            )
        if not 0 < self.weight < 1e9:
            raise UsageError(f"A family's weight must be above 0, not {self.weight}.")

    @property
    def lengths(self) -> range:
        """The n-gram lengths asked for."""
        match = re.fullmatch(r"([1-9][0-9]?)(?:\s*[-–]\s*([1-9][0-9]?))?", self.ngrams or "1")
        if not match or int(match[2] or match[1]) > LONGEST_NGRAM:
            return range(0)
        return range(int(match[1]), int(match[2] or match[1]) + 1)

    def __str__(self) -> str:
        rest = {
            key: value
            for key, value in changed(self).items()
            if key in ("weighting", "most_frequent")
        }
        grams = f", {self.ngrams}-grams" if self.ngrams not in ("", "1") else ""
        return f"{self.measure} on {self.transform}{grams}" + "".join(
            f", {spelled(key, value)}" for key, value in rest.items()
        )


@dataclass(frozen=True)
class Recipe:
    """Every choice that affects a score."""

    families: tuple[Family, ...]
    reading: Reading = field(default_factory=Reading)
    name: str = ""
    description: str = ""
    title: str = ""
    """How results name it: 'form', 'Os on p', 'versions (unit p)'."""
    grouping: str = "ward"
    """How `cluster` and `evaluate` make groups of the scores: a name in groups/methods.py."""
    files: tuple[str, ...] = field(default=(), compare=False)
    """The recipes and transforms that it was made from, as they were named."""

    def __post_init__(self) -> None:
        is_listed = isinstance(self.families, tuple | list) and self.families
        if not is_listed or not all(isinstance(each, Family) for each in self.families):
            raise UsageError(
                f"A Recipe is not made from {self.families!r}. Give a function a recipe's name or "
                'file, as in recipe="form"; its result has the Recipe.'
            )

    def __str__(self) -> str:
        return self.title or self.name or " + ".join(map(str, self.families))


def options_of(*groups: type) -> dict[str, Field[Any]]:
    """The fields of some of the classes above that users may give as options."""
    return {each.name: each for group in groups for each in fields(group) if each.metadata}


def changed(settings: Family | Reading) -> dict[str, Any]:
    """The settings that differ from their defaults."""
    values = ((each, getattr(settings, each.name)) for each in fields(settings))
    return {each.name: value for each, value in values if value != each.default}


def spelled(key: str, value: object) -> str:
    """A setting in a few words, for a legend."""
    shown = " ".join(value) if isinstance(value, tuple) else value
    return key.replace("_", "-") + ("" if value is True else f" {shown}")


def checked(given: Mapping[str, Any], *groups: type) -> dict[str, Any]:
    """`given` with each value of its field's type, or a refusal that names the wrong one."""
    known = {each.name: each for group in groups for each in fields(group)}
    values = {}
    for spelling, value in given.items():
        key = spelling.strip().lower().replace("-", "_")
        if key not in known:
            raise unknown("option", spelling, known)
        if value is not None:
            values[key] = _converted(known[key], value)
    return values


def _converted(declared: Field[Any], value: Any) -> object:
    kind: type = type(declared.default)
    if isinstance(value, PathLike):
        value = fspath(value)
    if "\0" in str(value):
        raise UsageError(f"{flag(declared.name)} holds a NUL character.")
    if (
        kind in (int, float)
        and isinstance(value, str)
        and re.fullmatch(r"[0-9]{1,9}", value.strip())
    ):
        value = int(value)
    if isinstance(value, Integral) and not isinstance(value, bool):
        value = int(value)  # NumPy's, for one.
    if kind is tuple:
        items = [value] if isinstance(value, str) else value
        if isinstance(items, list | tuple) and all(isinstance(item, str) for item in items):
            return tuple(part for item in items for part in _listed(item))
    elif kind is str and type(value) in (str, int, float):
        text, choices = str(value).strip(), declared.metadata.get("choices")
        if choices and text.lower() not in choices:
            raise unknown(declared.name.replace("_", "-"), text, choices)
        return text.lower() if choices or declared.name == "walk" else text
    elif kind is bool and isinstance(value, bool):
        return value
    elif kind in (int, float) and type(value) in (kind, int) and 0 <= value < 2**31:
        return kind(value)
    wanted = {tuple: "names", str: "text", bool: "true or false", int: "a whole number from 0"}
    raise UsageError(f"{flag(declared.name)} takes {wanted.get(kind, 'a number')}, not {value!r}.")


def whole_number(keyword: str, value: object, least: int) -> int:
    """The value of a function's own keyword, or a refusal."""
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise UsageError(f"{flag(keyword)} takes a whole number from {least}, not {value!r}.")
    return int(value)


def number(keyword: str, value: object, wanted: str, most: float = float("inf")) -> float:
    """Likewise, from 0 to `most`; `wanted` says so in words."""
    if not isinstance(value, Real) or isinstance(value, bool) or not 0 <= float(value) <= most:
        raise UsageError(f"{flag(keyword)} takes {wanted}, not {value!r}.")
    return float(value)


def _listed(item: str) -> list[str]:
    """'note, fw' is two names; anything else is one XPath, commas and all."""
    return re.findall(r"[^\s,]+", item) if re.fullmatch(r"[\w:.\s,-]*", item) else [item.strip()]
