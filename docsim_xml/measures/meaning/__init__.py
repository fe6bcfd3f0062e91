"""Measures of meaning, on a pretrained model or on the user's own word vectors."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.meaning.models import DEFAULT, extra, is_vector_file, load_encoder
from docsim_xml.measures.meaning.word_vectors import read_vectors
from docsim_xml.measures.scorer import DECIMALS, Scorer, equal_runs
from docsim_xml.measures.weighting import unit_rows
from docsim_xml.model import Document
from docsim_xml.progress import notice
from docsim_xml.recipe.options import Family
from docsim_xml.text.reading import reading_text

_ENOUGH_KNOWN = 0.9
"""Vectors that know less of the text than this are likely for another language or spelling."""


class EmbeddingScorer(Scorer):
    """The cosine of the documents' vectors, at least 0."""

    def __init__(self, vectors: Floats) -> None:
        self.vectors, self.size = unit_rows(vectors), len(vectors)

    def block(self, rows: Ints, columns: Ints) -> Floats:
        # Rounded, so that equal vectors give exactly 1.
        return (self.vectors[rows] @ self.vectors[columns].T).round(DECIMALS).clip(0, 1)

    def identities(self) -> Ints:
        return equal_runs(np.arange(self.size + 1) * self.vectors.shape[1], self.vectors.ravel())


def known_words(tokens: Tokens, family: Family) -> Tokens:
    """Without the words that the user's own vectors lack. A model has a vector for any word."""
    if not is_vector_file(family.model):
        return tokens
    is_known = np.asarray(read_vectors(family, tokens.vocabulary).any(axis=1))[tokens.ids]
    if is_known.sum() < _ENOUGH_KNOWN * len(is_known):
        notice(
            f"{family.model} has no vector for {1 - is_known.mean():.0%} of the words, which are "
            "left out. Is it for this language and spelling?"
        )
    return tokens.where(is_known)


def word_movers(documents: Sequence[Document], tokens: Tokens, family: Family) -> Scorer:
    with extra():
        from docsim_xml.measures.meaning.transport import TransportScorer
    return TransportScorer(tokens, _word_vectors(tokens, family))


def embedding(documents: Sequence[Document], tokens: Tokens, family: Family) -> Scorer:
    return EmbeddingScorer(document_vectors(documents, tokens, family))


def document_vectors(documents: Sequence[Document], tokens: Tokens, family: Family) -> Floats:
    if is_vector_file(family.model):
        shares = tokens.counts.astype(np.float64)
        return np.asarray(shares @ _word_vectors(tokens, family))
    texts = [reading_text(document) for document in documents]
    if family.stop_words or family.stem or family.most_frequent or family.min_word_length > 1:
        texts = [" ".join(tokens.vocabulary[word] for word in each.tolist()) for each in tokens]
    return load_encoder(family.model).embed(texts, _advice(family))


def _word_vectors(tokens: Tokens, family: Family) -> Floats:
    """A vector of length 1 for each word of the vocabulary that is in use."""
    if is_vector_file(family.model):
        return unit_rows(read_vectors(family, tokens.vocabulary))
    is_used = np.bincount(tokens.ids, minlength=len(tokens.vocabulary)) > 0
    words = list(compress(tokens.vocabulary, is_used))
    used = load_encoder(family.model).embed(words, _advice(family))
    vectors = np.zeros((len(is_used), used.shape[1]))
    vectors[is_used] = unit_rows(used)
    return vectors


def _advice(family: Family) -> str:
    is_default = family.model.partition("@")[0] in ("", DEFAULT)
    english = "For English text, --model english takes half as long. " if is_default else ""
    return english + "--recipe topic needs no model, and takes far less time."
