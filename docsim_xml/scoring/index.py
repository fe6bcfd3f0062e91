"""A corpus's features, found once for any number of searches."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from docsim_xml.arrays import Floats
from docsim_xml.features.extract import depends_on_corpus, extract, most_frequent
from docsim_xml.features.spelling import folded
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.measures.scorer import Scorer
from docsim_xml.model import Corpus, Document
from docsim_xml.recipe.files import files_named_in
from docsim_xml.recipe.options import Family, Recipe
from docsim_xml.scoring.study import Study, study, usable

_REMADE = ("study", "folded_words")


class SearchIndex:
    """What each document gives by itself is kept. What rests on all of them, such as the weights
    and the most frequent words, is worked out again with each query from outside."""

    def __init__(self, corpus: Corpus, recipe: Recipe) -> None:
        self._corpus, self.recipe = corpus, recipe
        self._tokens: dict[Family, Tokens] = {}
        self._vectors: dict[Family, Floats] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _REMADE}

    @cached_property
    def study(self) -> Study:
        """Of the corpus alone."""
        return self._study(self._corpus, [self._found(each) for each in self.recipe.families])

    @cached_property
    def folded_words(self) -> list[Tokens]:
        """The words of `study` by their plain forms, and by their skeletons."""
        return folded_words(self.study.tokens[0], self.recipe.families[0])

    def with_query(self, query: Document) -> Study:
        """Of the corpus and then one more document."""
        corpus = replace(self._corpus, documents=(*self._corpus.documents, query))
        tokens = [
            extract(corpus.documents, _uncut(family))
            if depends_on_corpus(family)
            else self._found(family).followed_by(extract([query], _uncut(family)))
            for family in self.recipe.families
        ]
        return self._study(corpus, tokens)

    def _found(self, family: Family) -> Tokens:
        if family not in self._tokens:
            self._tokens[family] = extract(self._corpus.documents, _uncut(family))
        return self._tokens[family]

    def _study(self, corpus: Corpus, uncut: list[Tokens]) -> Study:
        tokens = [
            usable(most_frequent(each, family.most_frequent), family)
            for each, family in zip(uncut, self.recipe.families, strict=True)
        ]
        studied = study(corpus, self.recipe, at_least=0, tokens=tokens)
        ready = {
            family: self._embedded(studied, each, family)
            for each, family in zip(tokens, self.recipe.families, strict=True)
            if measure_named(family.measure).embeds and is_each_alone(family)
        }
        return replace(studied, ready=ready)

    def _embedded(self, studied: Study, tokens: Tokens, family: Family) -> Scorer:
        from docsim_xml.measures.meaning import EmbeddingScorer, document_vectors

        size, documents = len(self._corpus), studied.corpus.documents
        is_own = np.arange(len(documents)) < size
        if family not in self._vectors:
            own = tokens.for_documents(is_own)
            self._vectors[family] = document_vectors(documents[:size], own, family)
        asked = document_vectors(documents[size:], tokens.for_documents(~is_own), family)
        return EmbeddingScorer(np.vstack((self._vectors[family], asked))[studied.has_score])


def folded_words(words: Tokens, family: Family) -> list[Tokens]:
    """The same ids under each vocabulary of keys, in which several ids may read alike."""
    both = folded(words.vocabulary, family.case == "keep")
    return [Tokens(words.ids, words.starts, keys) for keys in both]


def is_each_alone(family: Family) -> bool:
    """Whether a document has the same features in any corpus."""
    return not (family.most_frequent or depends_on_corpus(family))


def _uncut(family: Family) -> Family:
    return replace(family, most_frequent=0)


def index_of(corpus: Corpus, recipe: Recipe) -> SearchIndex:
    """The one that the corpus has, unless a stop list or the like has been edited since."""
    return corpus.remembered(recipe, files_named_in(recipe), lambda: SearchIndex(corpus, recipe))
