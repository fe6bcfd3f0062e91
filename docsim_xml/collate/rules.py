"""What is no difference: what the editor declares, and what follows from the files themselves."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from docsim_xml.errors import UsageError
from docsim_xml.features.equivalences import Equivalences, listed
from docsim_xml.model import TEXT, Corpus, Document
from docsim_xml.recipe.vocabulary import Vocabulary

APPARATUS = frozenset(
    {"app", "lem", "rdg", "rdgGrp", "lacunaStart", "lacunaEnd", "witStart", "witEnd"}
)
"""The edition's markup, and no part of any one witness."""
_ALL, _ATTRIBUTES = "all", "attributes"
_MADE_FOR_A_PASSAGE = {"text", "p", "lb", TEXT}


@dataclass(frozen=True)
class Conventions:
    """By default nothing is special, and no two characters are of one type."""

    special: tuple[str, ...] = ()
    ignore_markup: tuple[str, ...] = ()
    case: str = field(default="keep", metadata={"choices": ("keep", "fold")})
    punctuation: str = field(default="keep", metadata={"choices": ("keep", "drop")})
    equate: tuple[str, ...] = ()
    spellings: str = ""


class Rules:
    """Conventions, checked and ready for use on two sources of one document each."""

    def __init__(self, conventions: Conventions, exemplar: Corpus, transcript: Corpus) -> None:
        self.types = Equivalences(
            conventions.equate,
            conventions.spellings,
            folds_case=conventions.case == "fold",
            drops_punctuation=conventions.punctuation == "drop",
        )
        self.special = _names(conventions.special)
        self.ignored = ignored = _names(conventions.ignore_markup)
        """Elements, and attributes as `@name`."""
        declared = (self.special | ignored) - {_ALL, _ATTRIBUTES}
        self.declared_elements = {name for name in declared if not name.startswith("@")}

        a, b = exemplar.documents[0], transcript.documents[0]
        if a.origin.witness or b.origin.witness:
            self.ignored |= APPARATUS
        is_plain = _is_plain_text(exemplar), _is_plain_text(transcript)
        self.vocabulary = None if any(is_plain) else _lent_vocabulary(a, b)
        """If there is one, both are to be read by it."""
        if any(is_plain):
            are_akin = all(is_plain)
        else:
            are_akin = bool(self.vocabulary) or a.origin.vocabulary.name == b.origin.vocabulary.name
        self.formats_differ = not are_akin and _ALL not in ignored
        """Whether that, and no declaration, keeps the markup from being compared."""
        self.compares_markup = are_akin and _ALL not in ignored
        self.compares_attributes = _ATTRIBUTES not in ignored


def _names(values: Iterable[str]) -> frozenset[str]:
    """Local names, however they were typed: `tei:pb`, `<pb/>`, `@xml:lang`."""
    names = set()
    for item in listed(values):
        if not (match := re.fullmatch(r"<?(@?)(?:[\w.-]+:)?([\w.-]+)/?>?", item)):
            raise UsageError(f"'{item}' is not an element's name. For an XPath, use --remove.")
        names.add(match[1] + match[2])
    return frozenset(names)


def _is_plain_text(source: Corpus) -> bool:
    if source.files_read:
        return "text" in source.files_read
    return set(source.documents[0].names) <= _MADE_FOR_A_PASSAGE


def _lent_vocabulary(a: Document, b: Document) -> Vocabulary | None:
    """A fragment too plain to show its vocabulary is read as its counterpart is."""
    known = [each.origin.vocabulary for each in (a, b) if each.origin.vocabulary != Vocabulary()]
    are_akin = a.names[0] == b.names[0] or a.namespaces[0] == b.namespaces[0]
    return known[0] if len(known) == 1 and are_akin else None
