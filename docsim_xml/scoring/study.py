"""A corpus under a recipe; where every result starts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Floats, Ints, first_of_each, in_order_of_arrival
from docsim_xml.errors import DocsimError, UsageError, counted, some
from docsim_xml.features.extract import extract, walk_named
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.measures.combined import CombinedScorer
from docsim_xml.measures.scorer import Scorer
from docsim_xml.model import Corpus, Document
from docsim_xml.recipe.options import Family, Recipe


class Part(NamedTuple):
    """One family of the recipe, with its features and their scorer."""

    family: Family
    tokens: Tokens
    scorer: Scorer


@dataclass(frozen=True)
class Distinct:
    """The documents that the measure can tell apart."""

    firsts: Ints
    """The first document of each kind."""
    index: Ints
    """Each document's place in `firsts`."""

    def among(self, documents: Ints) -> Ints:
        """The first of each kind that some documents have."""
        return documents[first_of_each(self.index[documents])]


@dataclass(frozen=True, repr=False)
class Study:
    recipe: Recipe
    corpus: Corpus
    documents: Sequence[Document]
    """Those that have features. Everything else numbers documents by their place here."""
    unscored: Sequence[Document]
    has_score: Flags
    """For each document of the corpus."""
    tokens: Sequence[Tokens]
    """For each family of the recipe."""
    ready: Mapping[Family, Scorer] = field(default_factory=dict)
    """Scorers that need not be made again."""

    @cached_property
    def names(self) -> list[str]:
        return [document.name for document in self.documents]

    @cached_property
    def parts(self) -> list[Part]:
        parts = []
        for family, tokens in zip(self.recipe.families, self.tokens, strict=True):
            measure = measure_named(family.measure)
            if measure.needs_corpus and len(self.documents) < 3:
                raise UsageError(
                    f"{measure.name} weighs each word against a corpus, so it has no meaning for "
                    "two documents alone. Give more documents, or use --measure cosine."
                )
            scorer = self.ready.get(family) or measure.scorer(self.documents, tokens, family)
            parts.append(Part(family, tokens, scorer))
        return parts

    @cached_property
    def scorer(self) -> Scorer:
        return self.parts[0].scorer if len(self.parts) == 1 else CombinedScorer(self.parts)

    @cached_property
    def distinct(self) -> Distinct:
        index = in_order_of_arrival(self.scorer.identities())
        return Distinct(first_of_each(index), index)

    @cached_property
    def distinct_matrix(self) -> Floats:
        """The similarities among `distinct.firsts`."""
        return self.scorer.matrix(self.distinct.firsts)


def study(
    corpus: Corpus, recipe: Recipe, *, at_least: int = 2, tokens: list[Tokens] | None = None
) -> Study:
    """Find the corpus's features, and set aside the documents that have none."""
    tokens = tokens or [usable(extract(corpus.documents, each), each) for each in recipe.families]
    scored = np.any([each.lengths > 0 for each in tokens], axis=0)
    documents = list(compress(corpus.documents, scored.tolist()))
    unscored = list(compress(corpus.documents, (~scored).tolist()))
    if len(documents) < at_least:
        raise DocsimError(_too_few(corpus, recipe, unscored, at_least))
    if unscored:
        tokens = [each.for_documents(scored) for each in tokens]
    return Study(recipe, corpus, documents, unscored, scored, tokens)


def usable(tokens: Tokens, family: Family) -> Tokens:
    """Without the features that the family's measure can make nothing of."""
    if measure_named(family.measure).needs_model:
        from docsim_xml.measures.meaning import known_words

        return known_words(tokens, family)
    return tokens


def without_features(documents: Sequence[Document], recipe: Recipe) -> str:
    """Why some documents have no score."""
    family = recipe.families[0]
    walk = walk_named(family.walk)
    if walk.needs:
        cause = f"no {walk.needs}"
    elif len(recipe.families) > 1:
        cause = "no text, headings apart"
    else:
        cause = "no words" if walk.reads_text else "none of the markup compared"
    cause += ", or too little for the n-grams" if family.lengths[0] > 1 and not family.edges else ""
    return (
        f"No score under {recipe} for {counted(len(documents), 'document')} with {cause}: "
        f"{some((document.name for document in documents), 12)}."
    )


def _too_few(corpus: Corpus, recipe: Recipe, unscored: list[Document], at_least: int) -> str:
    causes = "".join(f"\n  {skipped}" for skipped in corpus.skipped)
    if unscored:
        return without_features(unscored, recipe) + causes
    return (
        f"Found {counted(len(corpus), 'document')}, but this needs at least {at_least}. Give more "
        "files, or cut one into parts with --unit (such as --unit lg or --unit p)."
        + (f" Skipped:{causes}" if causes else "")
    )
