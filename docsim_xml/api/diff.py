"""`diff`: is a transcript t-similar to its exemplar, and if not, where?"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO

from rich.console import RenderableType
from rich.text import Text

from docsim_xml.analysis.diff.collation import Collation, Rules
from docsim_xml.analysis.diff.conventions import Conventions
from docsim_xml.analysis.diff.difference import LEVELS, Counts, Difference, total
from docsim_xml.analysis.diff.markup import ALL, ATTRIBUTES
from docsim_xml.api.corpus import Sources
from docsim_xml.api.result import Result
from docsim_xml.api.single import one_document
from docsim_xml.errors import counted, some
from docsim_xml.model import TEXT, Corpus, Document
from docsim_xml.output.diff.summary import COLUMNS, Summary
from docsim_xml.output.diff.terminal import report
from docsim_xml.output.tables import Table
from docsim_xml.read.discover import OWN_OUTPUT, resolved
from docsim_xml.recipe.files import only_for
from docsim_xml.recipe.options import Reading, checked, spelled
from docsim_xml.recipe.vocabulary import Vocabulary

_PLAIN = "plain text"
_APPARATUS = frozenset({"app", "lem", "rdg", "rdgGrp"})


class Diff(Result):
    """The differences between a transcript and its exemplar."""

    SUFFIXES = (".html", ".htm", ".json", ".xml", ".tei", ".txt")

    def __init__(self, exemplar: Corpus, transcript: Corpus, settings: Mapping[str, Any]) -> None:
        self._corpora, self._settings = (exemplar, transcript), settings
        self._rules = rules = Rules(Conventions(**only_for(Conventions, settings)))
        self._declared = rules.special | rules.ignored
        a, b = _named(exemplar, "exemplar"), _named(transcript, "transcript")
        formats = {_format(exemplar), _format(transcript)}
        if _PLAIN not in formats and (shared := _one_vocabulary(a, b)):
            a, b = (
                each._replace(origin=each.origin._replace(vocabulary=shared)) for each in (a, b)
            )
        elif len(formats) > 1:
            rules.ignored |= {ALL}
        if (
            a.origin.witness or b.origin.witness
        ):  # The apparatus is the edition's markup, not the witness's.
            rules.ignored |= _APPARATUS
        self._collation = Collation(a, b, rules)

    @property
    def differences(self) -> list[Difference]:
        """In the order of the exemplar."""
        return self._collation.differences

    @property
    def t_similar(self) -> bool:
        return not self.differences

    @cached_property
    def counts(self) -> dict[str, Counts]:
        """The violations among elements (unless they were not compared), words and characters."""
        levels = LEVELS[1:] if ALL in self._rules.ignored else LEVELS
        return {level: total(getattr(each, level) for each in self.differences) for level in levels}

    @property
    def reciprocity(self) -> bool:
        """Whether the tokens pair off one to one at every level."""
        return not any(each.added or each.omitted for each in self.counts.values())

    @property
    def texts(self) -> tuple[str, str]:
        """The two reading texts without their special tokens, which the places' offsets are in."""
        a, b = (" ".join(each.text.split()) for each in self._collation.witnesses)
        return a, b

    def _summary(self) -> Summary:
        verdict = "The transcript is t-similar to its exemplar."
        if self.differences:
            verdict = f"Not t-similar: {counted(len(self.differences), 'difference')}. Reciprocity "
            verdict += "holds." if self.reciprocity else "does not hold."
        defaults = {each.name: each.default for each in (*fields(Conventions), *fields(Reading))}
        declared = [spelled(k, v) for k, v in self._settings.items() if v != defaults[k]]
        conventions = f"Declared: {'; '.join(declared)}."
        if not declared:
            conventions = "No special tokens or equivalences are declared."
        if ALL in self._rules.ignored - self._declared:
            conventions += " Markup is not compared, since the files are in different formats."
        elif self._collation.witnesses[0].is_word_processed:
            conventions += " Paragraphs and tables are compared, but not their formatting."
        return Summary(verdict, self.counts, conventions)

    def report(self, *, brief: bool = False) -> str:
        """What the terminal shows, with ANSI colours; if `brief`, the counts and verdict alone."""
        return report(self._collation, self._summary(), brief=brief)

    def __rich__(self) -> RenderableType:
        return Text.from_ansi(self.report())

    def table(self) -> Table:
        header = "level kind exemplar_line exemplar transcript_line transcript detail within"
        rows = (
            (each.level, each.kind, each.exemplar.line, each.exemplar.text, each.transcript.line,
             each.transcript.text, each.detail, each.within)
            for each in self.differences
        )  # fmt: skip
        return Table(header.split(), rows)

    def about(self) -> dict[str, Any]:
        a, b = (each.document.file for each in self._collation.witnesses)
        return super().about() | {
            "t_similar": self.t_similar,
            "reciprocity": self.reciprocity,
            "violations": {level: _by_rule(counts) for level, counts in self.counts.items()},
            "declared": self._settings,
            "differences": [_record(each, a, b) for each in self.differences],
            "exemplar": {"file": a, "text": self.texts[0]},
            "transcript": {"file": b, "text": self.texts[1]},
        }

    def write(self, suffix: str, stream: BinaryIO) -> None:
        if suffix not in self.SUFFIXES:
            super().write(suffix, stream)
        else:
            stream.write(self._document(suffix).encode(errors="replace"))

    def _document(self, suffix: str) -> str:
        if suffix == ".json":
            return json.dumps(self.about(), ensure_ascii=False) + "\n"
        if suffix == ".txt":
            return re.sub("\x1b.*?m", "", f"{OWN_OUTPUT}\n\n{self.report()}\n")
        if suffix in (".xml", ".tei"):
            from docsim_xml.output.diff.apparatus import apparatus

            return apparatus(self._collation, self._summary().conventions)
        from docsim_xml.output.diff.page import page

        return page(self._collation, self._summary())

    def inputs(self) -> Iterable[str | Path]:
        named = filter(None, map(self._settings.get, ("spellings", "xslt", "vocabulary")))
        a, b = self._corpora
        return [*a.inputs, *b.inputs, *map(resolved, named)]

    def notes(self) -> list[str]:
        documents = [each.document for each in self._collation.witnesses]
        present = {name for each in documents for name in set(each.names)}
        absent = sorted(
            f"<{name}>" for name in self._declared - present - {ALL, ATTRIBUTES} if name[0] != "@"
        )
        notes = [f"Neither file has any {some(absent)}."] if absent else []
        notes += map(str, Corpus.joined(*self._corpora).notices)
        return notes + [
            f"{document.file} has no reading text."
            for document, text in zip(documents, self.texts, strict=True)
            if not text
        ]


def diff(exemplar: Sources, transcript: Sources, **options: Any) -> Diff:
    """Compare a transcript with its exemplar: elements, words and characters.

    The options `special`, `ignore_markup`, `case`, `punctuation`, `equate` and `spellings` declare
    what is no difference. Those for reading, such as `only` and `witness`, apply to both files.

    >>> result = diff("<l>It falls ſoftly</l>", "<l>It fell softly</l>", equate="long-s")
    >>> [(each.exemplar.text, each.transcript.text) for each in result.differences]
    [('falls', 'fell')]
    """
    settings = checked(options, Conventions, Reading)
    corpora = []
    for source in (exemplar, transcript):
        inherited = source.options if isinstance(source, Corpus) else {}
        reading = Reading(**only_for(Reading, {**inherited, **settings}))
        corpora.append(one_document(source, reading, {"strict": True}))
    return Diff(corpora[0], corpora[1], settings)


def _named(corpus: Corpus, role: str) -> Document:
    """One that came from no file goes by its role."""
    document = corpus.documents[0]
    return (
        document if corpus.inputs else document._replace(origin=document.origin._replace(file=role))
    )


def _one_vocabulary(a: Document, b: Document) -> Vocabulary | None:
    """A fragment too plain to show its vocabulary is read as its counterpart is."""
    known = [each.origin.vocabulary for each in (a, b) if each.origin.vocabulary.name != "unknown"]
    are_akin = a.names[0] == b.names[0] or a.namespaces[0] == b.namespaces[0]
    return known[0] if len(known) == 1 and are_akin else None


def _format(corpus: Corpus) -> str:
    document = corpus.documents[0]
    is_passage = not corpus.files_read and set(document.names) <= {"text", "p", "lb", TEXT}
    return _PLAIN if is_passage or "text" in corpus.files_read else document.origin.vocabulary.name


def _by_rule(counts: Counts) -> dict[str, int]:
    return {rule.replace(" ", "_"): count for (rule, _), count in zip(COLUMNS, counts, strict=True)}


def _record(difference: Difference, exemplar: str, transcript: str) -> dict[str, Any]:
    levels = {level: getattr(difference, level) for level in LEVELS}
    return {
        "level": difference.level,
        "kind": difference.kind,
        "exemplar": {"file": exemplar, **difference.exemplar._asdict()},
        "transcript": {"file": transcript, **difference.transcript._asdict()},
        "violations": {level: _by_rule(counts) for level, counts in levels.items() if any(counts)},
        "detail": difference.detail,
        "within": difference.within,
    }
