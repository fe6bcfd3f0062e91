"""Reading documents, and putting them under a recipe."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import PurePath
from typing import Any, Protocol, Unpack

from docsim_xml.api.keywords import ReadingOptions
from docsim_xml.errors import DocsimError, UsageError, some
from docsim_xml.features.extract import walk_named
from docsim_xml.model import Corpus, Document, Notice
from docsim_xml.read.corpus import Consumer, is_xml, read_corpus, typed_passage
from docsim_xml.read.discover import resolved
from docsim_xml.read.inspection import NONE, SAMPLE, Effort
from docsim_xml.read.parts import gathering, sampling
from docsim_xml.read.sides import set_against
from docsim_xml.read.units import POEM
from docsim_xml.recipe.files import only_for
from docsim_xml.recipe.options import ALL_WITNESSES, Family, Intake, Reading, Recipe, checked
from docsim_xml.scoring.recipes import RecipeSource, choose_recipe
from docsim_xml.scoring.study import Study, study
from docsim_xml.scoring.workers import map_on_workers


class XmlTree(Protocol):
    """An lxml tree or element, for those who have no type stubs for lxml."""

    def xpath(self, *args: Any, **kwargs: Any) -> Any: ...


Source = str | PathLike[str] | bytes | XmlTree | Document
"""A path, `testbed:NAME`, or a document in memory."""
Sources = Source | Iterable[Source] | Mapping[str, Source] | Corpus


def load(sources: Sources, **options: Unpack[ReadingOptions]) -> Corpus:
    """Read documents once, to give them to several functions.

    The corpus keeps what a search finds, so later searches are quick. It can be pickled.

    Parameters
    ----------
    sources, **options
        See `docsim_xml`. The options hold for each function that is given the corpus.

    Returns
    -------
    Corpus

    Raises
    ------
    DocsimError
        If no document can be read or, under `strict`, any file.

    Examples
    --------
    >>> len(load("testbed:poems"))
    30
    """
    settings = checked(options, Reading, Intake)
    return corpus_for(sources, Reading(**only_for(Reading, settings)), settings)


def passage(text: str, name: str = "passage") -> Document:
    """Plain text as a document. A bare string is taken for a path, or for XML.

    Parameters
    ----------
    text, name
        An empty line ends a paragraph. Results show the name.

    Returns
    -------
    Document

    Examples
    --------
    >>> passage("It falls.").name
    'passage'
    """
    return typed_passage(text, name)


def settings_for(sources: Sources, options: Mapping[str, Any]) -> dict[str, Any]:
    """The checked options, over those that a loaded corpus was read with."""
    inherited = sources.options if isinstance(sources, Corpus) else {}
    return {**inherited, **checked(options, Family, Reading, Intake)}


def corpus_for(
    sources: Sources,
    reading: Reading,
    settings: Mapping[str, Any],
    consume: Consumer | None = None,
    *,
    is_partial: bool = False,
    effort: Effort = SAMPLE,
) -> Corpus:
    """The sources, read in this way. A Corpus is read again only if it was read otherwise.

    If they are only a part of the input, an option that matches nothing in them is no failure:
    the caller gives all the parts, joined, to `heeding_strict`.
    """
    intake = Intake(**only_for(Intake, settings))
    options = only_for(Reading, settings) | only_for(Intake, settings)
    mapper = partial(map_on_workers, intake.scheduler) if intake.scheduler else None

    def read(given: Sources) -> Corpus:
        alone = given[0] if isinstance(given, list) and len(given) == 1 else given
        file, part = file_and_part(alone)
        if part:
            whole = corpus_for(file, reading, settings, is_partial=True, effort=effort)
            return replace(_with_only(whole, part), sources=[alone])
        corpus = read_corpus(given, reading, intake, mapper, consume, effort=effort)
        return replace(corpus, options=options)

    if not isinstance(sources, Corpus):
        corpus = read(sources)
    elif (sources.reading, Intake(**only_for(Intake, sources.options))) == (reading, intake):
        return sources
    else:
        again = partial(read, sources.documents if sources.sources is None else sources.sources)
        files = (reading.xslt, reading.vocabulary)
        corpus = again() if consume else sources.remembered((reading, intake, effort), files, again)
    return corpus if is_partial else heeding_strict(corpus, settings)


def file_and_part(source: Sources) -> tuple[Sources, str]:
    """`poems.xml#p3` is the unit p3 of poems.xml, unless a file has that very name."""
    if isinstance(source, str | PathLike) and not (is_xml(source) or os.path.exists(source)):
        path = os.fspath(source)
        for mark in re.finditer("#(?=.)", path):
            if os.path.isfile(resolved(path[: mark.start()])):
                return path[: mark.start()], path[mark.end() :]
    return source, ""


def part_of(document: Document) -> str:
    """What its name adds to that of its file."""
    own_marks = PurePath(document.file).name.count("#")
    return "#".join(document.name.split("#")[1 + own_marks :])


def _with_only(corpus: Corpus, part: str) -> Corpus:
    """Just one part of the file that was read. An anthology has its poems for parts."""
    if not part_of(corpus.documents[0]) and (poems := _as_anthology(corpus)):
        corpus = replace(poems, notices=poems.notices[1:])
    if chosen := tuple(each for each in corpus if part_of(each) == part):
        return replace(corpus, documents=chosen)
    parts = list(map(part_of, corpus))
    remedy = f"It has: {some(parts)}." if parts[0] else "Say what its parts are with --unit."
    raise UsageError(f"{corpus.documents[0].file} has no part '{part}'. {remedy}")


def heeding_strict(corpus: Corpus, settings: Mapping[str, Any]) -> Corpus:
    """The corpus, unless `strict` is set and the reading did not go as asked."""
    failures = [notice.text for notice in corpus.notices if notice.is_failure]
    if failures and settings.get("strict"):
        raise DocsimError("\n  ".join(failures))
    return corpus


def with_second_side(
    corpus: Corpus, against: Sources | None, reading: Reading, settings: Mapping[str, Any]
) -> tuple[Corpus, int | None]:
    """The corpus, followed by any documents that it is set against; and where those start."""
    if against is None:
        return heeding_strict(corpus, settings), None
    others = corpus_for(against, reading, settings, is_partial=True)
    return heeding_strict(set_against(corpus, others), settings), len(corpus)


def several_documents(
    sources: Sources, reading: Reading, settings: Mapping[str, Any], effort: Effort = SAMPLE
) -> Corpus:
    """As `corpus_for`; but one file alone is no corpus, so an anthology is cut into its poems."""
    corpus = corpus_for(sources, reading, settings, is_partial=True, effort=effort)
    poems = corpus.remembered(POEM, (), partial(_as_anthology, corpus))
    return heeding_strict(poems or corpus, settings)


def _as_anthology(corpus: Corpus) -> Corpus | None:
    """Its poems, if it is one uncut file that consists of poems."""
    if len(corpus) > 1 or corpus.reading.unit or not corpus.files_read:
        return None
    reading = replace(corpus.reading, unit=POEM)
    intake = Intake(**only_for(Intake, corpus.options))
    try:
        poems = read_corpus(corpus.sources, reading, intake, only_anthology=True)
    except DocsimError:  # It has none, or is itself a part of a file.
        return None
    elements = some(f"<{name}>" for name in sorted({poem.names[0] for poem in poems}))
    said = Notice(
        f"One file was given, so it was cut into its {len(poems):,} poems ({elements}). "
        "To cut it otherwise, give --unit an element's name or an XPath."
    )
    return replace(poems, options=corpus.options, notices=(said, *poems.notices))


def prepare(
    sources: Sources,
    recipe: RecipeSource,
    options: Mapping[str, Any],
    default: str,
    *,
    is_partial: bool = False,
) -> tuple[Corpus, Recipe]:
    """The recipe that the options ask for, and the sources as it reads them."""
    settings, said = settings_for(sources, options), ""
    if default == "form" and _asks_about_words(settings) and not names_a_recipe(recipe, settings):
        default = "style"
        said = "These options are about words, so the recipe is style; --recipe picks another."
    chosen = choose_recipe(recipe, settings, default)
    is_of_markup = all(walk_named(each.walk).reads == "markup" for each in chosen.families)
    effort = NONE if is_of_markup else SAMPLE
    if is_of_markup and chosen.reading.words_from:
        said = f"--words-from changes no score here: {chosen} sees the markup as it stands."
    if is_partial:
        corpus = corpus_for(sources, chosen.reading, settings, is_partial=True, effort=effort)
    else:
        corpus = several_documents(sources, chosen.reading, settings, effort)
    if corpus.reading != chosen.reading:
        chosen = choose_recipe(recipe, settings | {"unit": corpus.reading.unit}, default)
    return replace(corpus, notices=(Notice(said), *corpus.notices)) if said else corpus, chosen


def _asks_about_words(settings: Mapping[str, Any]) -> bool:
    """Lemmas, samples and a speaker's lines have no verse form of their own."""
    unit = settings.get("unit", "")
    return bool(settings.get("words_from") or sampling(unit) or gathering(unit))


def prepare_overview(
    sources: Sources, recipe: RecipeSource, options: Mapping[str, Any]
) -> tuple[Corpus, Recipe]:
    """As `prepare`, by default under `form`; but the witnesses of a text all have its form."""
    settings = settings_for(sources, options)
    if settings.get("witness") != ALL_WITNESSES or names_a_recipe(recipe, settings):
        return prepare(sources, recipe, options, "form")
    corpus, chosen = prepare(sources, recipe, options, "versions")
    said = Notice("Witnesses differ in wording, so the recipe is versions; --recipe picks another.")
    return replace(corpus, notices=(said, *corpus.notices)), chosen


def names_a_recipe(recipe: RecipeSource, settings: Mapping[str, Any]) -> bool:
    """Whether the command's default is set aside."""
    return recipe is not None or "transform" in settings or "measure" in settings


def study_of(
    sources: Sources, recipe: RecipeSource, options: Mapping[str, Any], default: str
) -> Study:
    return study(*prepare(sources, recipe, options, default))
