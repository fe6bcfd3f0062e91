"""A source that stands for one document."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from docsim_xml.api.corpus import Sources, corpus_for
from docsim_xml.errors import UsageError, counted, some
from docsim_xml.model import Corpus, Document
from docsim_xml.read.corpus import is_xml
from docsim_xml.read.discover import resolved
from docsim_xml.recipe.options import Reading


def file_and_part(source: Sources) -> tuple[Sources, str]:
    """`poems.xml#p3` is the unit p3 of poems.xml, unless a file has that very name."""
    if isinstance(source, str | os.PathLike) and not (is_xml(source) or os.path.exists(source)):
        path = os.fspath(source)
        for mark in re.finditer("#(?=.)", path):
            if os.path.isfile(resolved(path[: mark.start()])):
                return path[: mark.start()], path[mark.end() :]
    return source, ""


def part_of(document: Document) -> str:
    """What its name adds to that of its file."""
    own_marks = PurePath(document.file).name.count("#")
    return "#".join(document.name.split("#")[1 + own_marks :])


def one_document(source: Sources, reading: Reading, settings: Mapping[str, Any]) -> Corpus:
    """A corpus of just the document meant, or a refusal that says how to choose one."""
    source, part = file_and_part(source)
    corpus = corpus_for(source, reading, settings, is_partial=True)
    chosen = [each for each in corpus if not part or part_of(each) == part]
    if len(chosen) == 1:
        return replace(corpus, documents=tuple(chosen))
    first = corpus.documents[0]
    parts = [part_of(each) for each in corpus if each.file == first.file]
    if part:
        remedy = f"It has: {some(parts)}." if parts[0] else "Say what its parts are with --unit."
        raise UsageError(f"{first.file} has no part '{part}'. {remedy}")
    place = source if isinstance(source, str | os.PathLike) and corpus.inputs else "The source"
    raise UsageError(
        f"{place} holds {counted(len(corpus), 'document')}, where one is needed. Name one, such as "
        f"{first.file}{parts[0] and '#'}{parts[0]}, or score them all with pairs or matrix."
    )
