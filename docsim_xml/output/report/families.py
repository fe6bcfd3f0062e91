"""What the scores rest on, in a form from which the page can explain any pair.

Words and characters are found in the text, which is sent cut into pieces with the symbols of
each. Other features are sent as the recipe found them, each with its line.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any

import numpy as np

from docsim_xml.analysis.study import Study
from docsim_xml.features import form
from docsim_xml.features.extract import extract, walk_named
from docsim_xml.features.form.traits import TOPICS, exact_traits
from docsim_xml.features.tokens import Tokens
from docsim_xml.features.word_lists import stop_flags
from docsim_xml.features.words import TEXT_WALKS, refined, split_words
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.model import Document
from docsim_xml.output.report.spelling import spellings
from docsim_xml.output.report.texts import ROOM_FOR_ONE, Excerpt
from docsim_xml.output.report.weights import weighs_by_corpus, weight_table
from docsim_xml.recipe.files import built_in, load_table
from docsim_xml.recipe.options import Family
from docsim_xml.text.old_reading import pieces
from docsim_xml.text.words import is_word, normalised, segments

_LINE_STEP = 1024


class _Relined(Document):
    """Every node states its line, so none need be worked out again for each family."""

    def node_lines(self) -> list[int]:
        return list(self.lines)


def family_data(
    study: Study, shown: Mapping[int, Excerpt]
) -> tuple[list[dict[str, Any]], list[str]]:
    """Each family's features, and the texts, with a tab between their pieces."""
    families = study.recipe.families
    of_text = [family for family in families if family.walk in TEXT_WALKS]
    texts = [_cut("\n".join(excerpt.lines), of_text) for excerpt in shown.values()]
    distinct = list(dict.fromkeys(chain.from_iterable(texts))) if of_text else []
    relined = []
    if len(of_text) < len(families):
        relined = [_relined(study, number, excerpt) for number, excerpt in shown.items()]
    cut = [number for number, excerpt in shown.items() if excerpt.share < 1]
    found = []
    for family, tokens in zip(families, study.tokens, strict=True):
        about = _about(family) | {"sizes": tokens.lengths[list(shown)].tolist()}
        if family.most_frequent:
            about["kept"] = list(spellings(tokens, range(len(tokens.vocabulary)), family))
        if family.walk in TEXT_WALKS:
            symbols = zip(distinct, _symbols(distinct, family, study), strict=True)
            about["symbols"] = [(piece, its) for piece, its in symbols if its != [piece]]
        else:
            located = extract(relined, replace(family, most_frequent=0), located=True)
            about |= _placed(located, family, list(shown.values()))
        if listed := list(shown) if weighs_by_corpus(family) else cut:
            about["table"] = weight_table(tokens, family, listed, len(families))
        found.append(about)
    return found, ["\t".join(text) for text in texts]


def form_in_words(study: Study, documents: Sequence[int]) -> list[str]:
    """Under a recipe of form, each document as an editor would describe it."""
    if not any(family.walk in form.WALKS for family in study.recipe.families):
        return []
    shapes = form.survey(study.documents).shapes
    told = (exact_traits(shapes[document]) for document in documents)
    return ["; ".join(each[topic] for topic in TOPICS if topic in each) for each in told]


def _about(family: Family) -> dict[str, Any]:
    measure = measure_named(family.measure)
    is_built_in = family.transform in built_in("transform")
    table = load_table("transform", family.transform)[1] if is_built_in else {}
    counting = {"s": "set", "b": "bag"}[measure.name[1]] if measure.kind == "overlap" else None
    return {
        "name": family.transform,
        "description": table.get("description") or walk_named(family.walk).description,
        "measure": measure.title,
        "counting": counting or measure.kind,
        "weight": family.weight,
        "optional": family.optional,
        "lengths": list(family.lengths),
        "edges": family.edges,
        "separator": walk_named(family.walk).separator,
    }


def _cut(text: str, families: Sequence[Family]) -> list[str]:
    if not families:
        return [text]
    if any(family.split == "space" for family in families):
        return re.findall(r"\s|\S+", text)
    return list(segments(text))


def _symbols(distinct: list[str], family: Family, study: Study) -> list[list[str]]:
    """The words or characters that the family makes of each piece of text."""
    if family.walk == "chars":
        if family.punctuation == "drop":
            distinct = [f"{piece} " if is_word(piece) else "" for piece in distinct]
        folded = map(normalised, distinct) if family.case == "fold" else distinct
        return [list(piece.replace("\n", " ")) for piece in folded]
    words = split_words((piece.encode() for piece in distinct), family)
    if family.stop_words:  # A share of the documents can be told only from the documents.
        whole = split_words((b"".join(pieces(each)) for each in study.documents), family)
        flags = zip(whole.vocabulary, stop_flags(whole, family.stop_words), strict=True)
        stopped = {word for word, flag in flags if flag}
        words = words.where(np.array([w not in stopped for w in words.vocabulary], bool)[words.ids])
    words = refined(words, replace(family, stop_words=""))
    spelt, starts = [words.vocabulary[each] for each in words.ids.tolist()], words.starts.tolist()
    return [spelt[start:end] for start, end in pairwise(starts)]


def _relined(study: Study, number: int, excerpt: Excerpt) -> Document:
    """The document with the excerpt's lines for source lines, so that features say where they are.

    The lines are spaced out, since a walk may add the line feeds within a text node.
    """
    document, last = study.documents[number], len(excerpt.lines) - 1
    lines = np.full(len(document.names), last + 1)
    lines[: len(excerpt.line_of_node)] = np.minimum(excerpt.line_of_node, last)
    return _Relined(*document._replace(lines=((lines + 1) * _LINE_STEP).tolist()))


def _placed(tokens: Tokens, family: Family, shown: Sequence[Excerpt]) -> dict[str, Any]:
    """The features within the excerpts, and for each the step from the line of the one before."""
    lines = np.zeros_like(tokens.ids) if tokens.lines is None else tokens.lines
    lines = np.maximum(lines // _LINE_STEP - 1, 0)
    ends = np.repeat([len(excerpt.lines) for excerpt in shown], tokens.lengths)
    ranks = np.arange(len(lines)) - np.repeat(tokens.starts[:-1], tokens.lengths)
    most = np.repeat(np.ceil(tokens.lengths * [each.share for each in shown]), tokens.lengths)
    kept = (lines < ends) & (ranks < np.minimum(2 * most, ROOM_FOR_ONE))
    used, ids = np.unique(tokens.ids[kept], return_inverse=True)
    return {
        "features": list(spellings(tokens, used.tolist(), family)),
        "ids": ids.tolist(),
        "starts": tokens.where(kept).starts.tolist(),
        "lineSteps": np.diff(lines[kept], prepend=0).tolist(),
    }
