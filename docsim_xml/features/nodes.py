"""Transforms that list a document's nodes or tags in order, as the markup stands."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from docsim_xml.arrays import Ints, offsets
from docsim_xml.features.forest import TEXT_ID, Forest
from docsim_xml.features.relations import attribute_tokens
from docsim_xml.features.tokens import Tokens, Walk, numbering
from docsim_xml.features.vocabulary import Kinds
from docsim_xml.features.words import WORD_OPTIONS, refined, split_words
from docsim_xml.model import TEXT, Document
from docsim_xml.recipe.options import Family

Part = tuple[Ints, Ints, Sequence[str]]
"""Features of one kind: their nodes, their ids and their vocabulary."""


def _text(forest: Forest, family: Family) -> Part:
    is_text = forest.labels == TEXT_ID
    nodes = np.flatnonzero(is_text)
    if family.text_nodes == "omit":
        return nodes[:0], nodes[:0], []
    if family.text_nodes == "level" or (family.text_nodes, family.equivalence) == ("whole", "kind"):
        return nodes, np.zeros_like(nodes), [TEXT]
    texts = compress(forest.column("texts"), is_text.tolist())
    if family.text_nodes == "whole":
        numbers = numbering()
        whole = (unicodedata.normalize("NFC", " ".join(text.decode().split())) for text in texts)
        return nodes, np.array([numbers[f'"{text}"'] for text in whole], np.int64), list(numbers)
    words = split_words(texts, family)
    by_document = words.starts[np.searchsorted(nodes, forest.starts)]
    owners = np.repeat(nodes, words.lengths)
    words = refined(replace(words, starts=by_document, nodes=owners), family)
    return np.asarray(words.nodes), words.ids, words.vocabulary


def _merged(parts: Sequence[Part]) -> tuple[Ints, Ints, list[str]]:
    bases = offsets([len(vocabulary) for _, _, vocabulary in parts])
    return (
        np.concatenate([nodes for nodes, _, _ in parts]),
        np.concatenate([ids + base for (_, ids, _), base in zip(parts, bases, strict=False)]),
        Kinds(*(vocabulary for _, _, vocabulary in parts)),
    )


def _nodes(documents: Sequence[Document], family: Family, located: bool) -> Tokens:
    forest = Forest(documents, family.equivalence, located)
    elements = np.flatnonzero(forest.is_element)
    named = (elements, forest.labels[elements], forest.vocabulary)
    nodes, ids, vocabulary = _merged([named, _text(forest, family)])
    order = np.argsort(nodes, kind="stable")
    tokens = forest.tokens(nodes[order], ids[order], vocabulary)
    return replace(tokens, depths=forest.depths[nodes[order]])


def _tags(documents: Sequence[Document], family: Family, located: bool) -> Tokens:
    forest = Forest(documents, family.equivalence, located)
    elements = np.flatnonzero(forest.is_element)
    inner_first = elements[::-1]
    parts: list[Part] = [
        (inner_first, forest.labels[inner_first], [f"</{name}>" for name in forest.vocabulary]),
        (elements, forest.labels[elements], [f"<{name}>" for name in forest.vocabulary]),
        _text(forest, family),
    ]
    if family.attributes:
        parts.append(attribute_tokens(forest, family))
    nodes, ids, vocabulary = _merged(parts)
    # An end tag stands just before the node that follows its element.
    places = np.concatenate((forest.ends[inner_first], nodes[len(elements) :]))
    order = np.argsort(places, kind="stable")
    return forest.tokens(nodes[order], ids[order], vocabulary)


_USES = WORD_OPTIONS | {"equivalence", "text_nodes"}
WALKS = {
    "nodes": Walk(_nodes, "sequence", _USES, keeps_tree=True),
    "tags": Walk(_tags, "sequence", _USES | {"attributes", "attribute_values"}),
}
