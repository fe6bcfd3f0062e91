"""One family's features, with their places in the openings that the report carries."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Ints, offsets, ranges
from docsim_xml.explain.feature_names import feature_names
from docsim_xml.explain.openings import ROOM_FOR_ONE, Opening
from docsim_xml.explain.weights import WeightTable, weighs_by_corpus, weight_table
from docsim_xml.features.edges import with_edges
from docsim_xml.features.extract import extract, walk_named
from docsim_xml.features.ngrams import ngrams
from docsim_xml.features.spelling import folded
from docsim_xml.features.tokens import Tokens
from docsim_xml.features.word_lists import is_share
from docsim_xml.measures.catalogue import Measure, measure_named
from docsim_xml.model import Document
from docsim_xml.recipe.files import built_in, load_table
from docsim_xml.recipe.options import Family
from docsim_xml.scoring.study import Study

_NAMED_SPELLINGS = 2


class FeatureLines(NamedTuple):
    """Each opening's features, as places in `names`, and the line of each."""

    names: list[str]
    ids: Ints
    starts: Ints
    lines: Ints


class PlacedFamily(NamedTuple):
    family: Family
    measure: Measure
    description: str
    separator: str
    sizes: Ints
    """The features of each whole document."""
    most_frequent: list[str] | None
    """The only features that count, if the family keeps only some."""
    places: Tokens | FeatureLines
    """Words or characters with their spans; or any other features, with their lines."""
    table: WeightTable | None

    @property
    def is_wording(self) -> bool:
        reads_text = isinstance(self.places, Tokens)
        return reads_text and (self.measure.counts_shared or self.measure.needs_order)


def placed_families(study: Study, shown: Mapping[int, Opening]) -> Iterator[PlacedFamily]:
    """`shown` has the opening of each document that is carried, by its number."""
    families, numbers = study.recipe.families, list(shown)
    cut = [number for number, opening in shown.items() if opening.share < 1]
    for family, tokens in zip(families, study.tokens, strict=True):
        measure, walk, names = measure_named(family.measure), walk_named(family.walk), None
        if measure.folds_spelling and family.lengths == range(1, 2):
            # What is counted is pairs of words, each under the name of its skeleton.
            names, family = _skeleton_names(tokens, family), replace(family, ngrams="2", edges=True)
            tokens = ngrams(with_edges(_renamed(tokens, names)), family.lengths, " ")
        places: Tokens | FeatureLines
        if walk.reads_text:
            symbols = _symbols(study, family, shown)
            places = _renamed(symbols, names) if names else symbols
        else:
            # Held until the next are found, so that the families of form share one survey.
            located = _located(study, family, numbers)
            places = _feature_lines(located, family, list(shown.values()))
        vocabulary = feature_names(tokens, range(len(tokens.vocabulary)), family)
        tabled = numbers if weighs_by_corpus(family) else cut
        yield PlacedFamily(
            family=family,
            measure=measure,
            description=_description(family.transform) or walk.description,
            separator=walk.separator,
            sizes=tokens.lengths[numbers],
            most_frequent=list(vocabulary) if family.most_frequent else None,
            places=places,
            table=weight_table(tokens, family, tabled, len(families)) if tabled else None,
        )


def _description(transform: str) -> str:
    is_built_in = transform in built_in("transform")
    return load_table("transform", transform)[1].get("description", "") if is_built_in else ""


def _skeleton_names(words: Tokens, family: Family) -> dict[str, str]:
    """For each word, the commonest spellings of its skeleton: 'man/men'."""
    keys = folded(words.vocabulary, family.case == "keep")[1]
    counts = np.bincount(words.ids, minlength=len(keys)).tolist()
    alike = defaultdict(list)
    for _, word, key in sorted(zip([-n for n in counts], words.vocabulary, keys, strict=True)):
        alike[key].append(word)
    return {word: "/".join(each[:_NAMED_SPELLINGS]) for each in alike.values() for word in each}


def _renamed(words: Tokens, names: Mapping[str, str]) -> Tokens:
    renamed = Tokens.of([[names.get(word, word) for word in words.vocabulary]])
    return replace(words, ids=renamed.ids[words.ids], vocabulary=renamed.vocabulary)


def _symbols(study: Study, family: Family, shown: Mapping[int, Opening]) -> Tokens:
    """The single words or characters within the openings."""
    documents = [each.document for each in shown.values()]
    symbols = _located(study, replace(family, ngrams=""), list(shown), documents)
    ends = np.repeat(list(map(len, shown.values())), symbols.lengths)
    return symbols.where(np.asarray(symbols.spans)[:, 1] <= ends)


def _located(
    study: Study, family: Family, numbers: list[int], openings: Sequence[Document] = ()
) -> Tokens:
    """The features of some of the study's documents, or at least of their openings."""
    family = replace(family, most_frequent=0)
    is_all = not openings and len(numbers) == len(study.documents)
    # Common words can be told only from the whole corpus, and its form is surveyed already.
    if is_share(family.stop_words) or is_all:
        tokens = extract(study.corpus.documents, family, located=True)
        rows = np.flatnonzero(study.has_score)[numbers]
        lengths = tokens.lengths[rows]
        return tokens.taken(ranges(tokens.starts[rows], lengths), offsets(lengths))
    return extract(openings or [study.documents[each] for each in numbers], family, located=True)


def _feature_lines(tokens: Tokens, family: Family, openings: Sequence[Opening]) -> FeatureLines:
    """The features within the openings."""
    node_counts = np.repeat([len(each.document.names) for each in openings], tokens.lengths)
    ranks = np.arange(len(tokens.ids)) - np.repeat(tokens.starts[:-1], tokens.lengths)
    most = np.repeat(np.ceil(tokens.lengths * [each.share for each in openings]), tokens.lengths)
    is_shown = np.asarray(tokens.nodes) < node_counts
    tokens = tokens.where(is_shown & (ranks < np.minimum(2 * most, ROOM_FOR_ONE)))
    nodes = np.split(np.asarray(tokens.nodes), tokens.starts[1:-1])
    lines = np.concatenate(list(map(Opening.lines_of, openings, nodes)))
    used, ids = np.unique(tokens.ids, return_inverse=True)
    return FeatureLines(
        list(feature_names(tokens, used.tolist(), family)), ids, tokens.starts, lines
    )
