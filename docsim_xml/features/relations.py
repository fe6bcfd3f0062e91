"""Transforms that see how elements stand to each other, and never read the text."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from docsim_xml.arrays import Ints, number_keys
from docsim_xml.features.forest import Forest
from docsim_xml.features.ngrams import chains
from docsim_xml.features.tokens import Tokens, Walk, numbering
from docsim_xml.model import XML_NAMESPACE, Attributes, Document
from docsim_xml.recipe.options import Family

_IDENTIFIERS = {f"{XML_NAMESPACE}id", "id", "n"}


def _pairs(forest: Forest, forms: Sequence[str], *relations: tuple[Ints, Ints]) -> Tokens:
    """A feature for each related pair of nodes, written in its relation's form."""
    kinds = np.repeat(np.arange(len(relations)) % len(forms), [len(a) for a, _ in relations])
    firsts, seconds = (np.concatenate(side) for side in zip(*relations, strict=True))
    order = np.argsort(seconds, kind="stable")
    kinds, firsts, seconds = kinds[order], firsts[order], seconds[order]
    names, labels = forest.vocabulary, forest.labels
    ids, examples = number_keys(
        (kinds * len(names) + labels[firsts]) * len(names) + labels[seconds]
    )
    vocabulary = [
        forms[kinds[each]].format(names[labels[firsts[each]]], names[labels[seconds[each]]])
        for each in examples
    ]
    return forest.tokens(seconds, ids, vocabulary)


def _parents(documents: Sequence[Document], family: Family, located: bool) -> Tokens:
    forest = Forest(documents, family.equivalence, located)
    return _pairs(forest, ["{}/{}"], (forest.parents[forest.children], forest.children))


def _descendants(documents: Sequence[Document], family: Family, located: bool) -> Tokens:
    forest = Forest(documents, family.equivalence, located)
    generations = [(forest.parents[forest.children], forest.children)]
    while len(generations[-1][0]):
        above, below = forest.parents[generations[-1][0]], generations[-1][1]
        generations.append((above[above >= 0], below[above >= 0]))
    return _pairs(forest, ["{}//{}"], *generations)


def _axes(documents: Sequence[Document], family: Family, located: bool) -> Tokens:
    forest = Forest(documents, family.equivalence, located)
    elder = np.flatnonzero(forest.next_siblings >= 0)
    younger = forest.next_siblings[elder]
    eldest = np.setdiff1d(forest.children, younger, assume_unique=True)
    forms = ["first-child({} {})", "next-sibling({} {})"]
    return _pairs(forest, forms, (forest.parents[eldest], eldest), (elder, younger))


def _among(forest: Forest, nodes: Ints, following: Ints) -> tuple[Tokens, Ints]:
    """Some nodes as tokens, and `following` renumbered to match."""
    places = np.full(len(following) + 1, -1)
    places[nodes] = np.arange(len(nodes))
    return forest.tokens(nodes, forest.labels[nodes], forest.vocabulary), places[following[nodes]]


def _siblings(documents: Sequence[Document], family: Family, located: bool) -> Tokens:
    forest = Forest(documents, family.equivalence, located)
    tokens, following = _among(forest, forest.children, forest.next_siblings)
    return chains(tokens, following, family.lengths, _in_brackets)


def _in_brackets(run: list[str]) -> str:
    return f"({' '.join(run)})"


def _ancestors(documents: Sequence[Document], family: Family, located: bool) -> Tokens:
    forest = Forest(documents, family.equivalence, located)
    tokens, following = _among(forest, np.flatnonzero(forest.is_element), forest.parents)
    return chains(tokens, following, family.lengths, _from_the_top)


def _from_the_top(path: list[str]) -> str:
    return "/".join(reversed(path))


def _attribute_features(element: str, attributes: Attributes, family: Family) -> list[str]:
    """`element@name=value` for each attribute that is no identifier, in a fixed order."""
    found = []
    for name, value in attributes:
        if name not in _IDENTIFIERS:
            name = name.replace(XML_NAMESPACE, "xml:")
            name = name if family.equivalence == "expanded" else name.rpartition("}")[2]
            value = unicodedata.normalize("NFC", " ".join(value.split()))
            found.append(
                f"{element}@{name}={value}" if family.attribute_values else f"{element}@{name}"
            )
    return sorted(found)


def attribute_tokens(forest: Forest, family: Family) -> tuple[Ints, Ints, list[str]]:
    """The node and the id of each attribute's feature, and the vocabulary."""
    numbers, nodes, ids = numbering(), [], []
    for node, attributes in enumerate(forest.column("attributes")):
        if attributes:
            for feature in _attribute_features(
                forest.vocabulary[forest.labels[node]], attributes, family
            ):
                nodes.append(node)
                ids.append(numbers[feature])
    return np.array(nodes, np.int64), np.array(ids, np.int64), list(numbers)


def _attributes(documents: Sequence[Document], family: Family, located: bool) -> Tokens:
    forest = Forest(documents, family.equivalence, located)
    return forest.tokens(*attribute_tokens(forest, family))


_USES = frozenset({"equivalence"})
WALKS = {
    "parents": Walk(_parents, uses=_USES),
    "descendants": Walk(_descendants, uses=_USES),
    "axes": Walk(_axes, uses=_USES),
    "siblings": Walk(_siblings, uses=_USES | {"ngrams"}),
    "ancestors": Walk(_ancestors, uses=_USES | {"ngrams"}),
    "attributes": Walk(_attributes, uses=_USES | {"attribute_values"}),
}
