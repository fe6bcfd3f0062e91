"""A source that stands for one document."""

import os
from collections.abc import Mapping
from typing import Any

from docsim_xml.api.corpus import Sources, corpus_for, part_of
from docsim_xml.errors import UsageError, counted
from docsim_xml.model import Corpus
from docsim_xml.recipe.options import Reading


def one_document(source: Sources, reading: Reading, settings: Mapping[str, Any]) -> Corpus:
    """A corpus of just the document meant, or a refusal that says how to choose one."""
    corpus = corpus_for(source, reading, settings, is_partial=True)
    if len(corpus) == 1:
        return corpus
    first = corpus.documents[0]
    part = part_of(first)
    place = source if isinstance(source, str | os.PathLike) and corpus.inputs else "The source"
    raise UsageError(
        f"{place} holds {counted(len(corpus), 'document')}, where one is needed. Name one, such as "
        f"{first.file}{part and '#'}{part}, or score them all with pairs or matrix."
    )
