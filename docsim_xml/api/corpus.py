"""Reading documents, and putting them under a recipe."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from docsim_xml.analysis.recipes import RecipeSource, choose_recipe
from docsim_xml.analysis.study import Study, study
from docsim_xml.analysis.workers import map_on_workers
from docsim_xml.model import Corpus, Document
from docsim_xml.read.corpus import Consumer, read_corpus, typed_passage
from docsim_xml.recipe.files import only_for
from docsim_xml.recipe.options import Family, Intake, Reading, Recipe, checked

Sources = Any
"""A path, `testbed:NAME`, XML text, an lxml tree or a Document; a list of those; a mapping from
names to those in memory; or a Corpus."""


def load(sources: Sources, **options: Any) -> Corpus:
    """Read documents once, to give them to several functions.

    >>> len(load("testbed:poems"))
    30
    """
    settings = checked(options, Reading, Intake)
    return corpus_for(sources, Reading(**only_for(Reading, settings)), settings)


def passage(text: str, name: str = "passage") -> Document:
    """Plain text as a document. A bare string is taken for a path, or for XML.

    >>> passage("It falls.").name
    'passage'
    """
    return typed_passage(text, name)


def settings_for(sources: Sources, options: Mapping[str, Any]) -> dict[str, Any]:
    """The checked options, over those that a loaded corpus was read with."""
    inherited = sources.options if isinstance(sources, Corpus) else {}
    return {**inherited, **checked(options, Family, Reading, Intake)}


def corpus_for(
    sources: Sources, reading: Reading, settings: Mapping[str, Any], consume: Consumer | None = None
) -> Corpus:
    """The sources, read in this way. A Corpus is read again only if it was read otherwise."""
    intake = Intake(**only_for(Intake, settings))
    if isinstance(sources, Corpus):
        if (sources.reading, Intake(**only_for(Intake, sources.options))) == (reading, intake):
            return sources
        sources = sources.documents if sources.sources is None else sources.sources
    elif isinstance(sources, Iterator):
        sources = list(sources)
    mapper = partial(map_on_workers, intake.scheduler) if intake.scheduler else None
    corpus = read_corpus(sources, reading, intake, mapper, consume)
    options = only_for(Reading, settings) | only_for(Intake, settings)
    return replace(corpus, sources=sources, options=options)


def prepare(
    sources: Sources, recipe: RecipeSource, options: Mapping[str, Any], default: str
) -> tuple[Corpus, Recipe]:
    """The recipe that the options ask for, and the sources as it reads them."""
    settings = settings_for(sources, options)
    chosen = choose_recipe(recipe, settings, default)
    return corpus_for(sources, chosen.reading, settings), chosen


def study_of(
    sources: Sources, recipe: RecipeSource, options: Mapping[str, Any], default: str
) -> Study:
    return study(*prepare(sources, recipe, options, default))
