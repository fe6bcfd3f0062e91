"""Paths, strings and trees to a Corpus."""

import gc
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import chain, compress, starmap
from typing import Any

from lxml import etree

from docsim_xml.errors import DocsimError, counted
from docsim_xml.model import Corpus, Document, Origin
from docsim_xml.progress import track
from docsim_xml.read.cut import Cutter
from docsim_xml.read.discover import discover
from docsim_xml.read.fields import told_apart, vocabulary_of
from docsim_xml.read.files import INCLUDED, FileReader, FileResult
from docsim_xml.read.flatten import flatten
from docsim_xml.read.formats import paragraphs
from docsim_xml.read.inspection import SAMPLE, Effort, Inspection
from docsim_xml.read.notices import Matches, nothing_to_read, notices
from docsim_xml.read.xslt import Stylesheet
from docsim_xml.recipe.options import Intake, Reading
from docsim_xml.recipe.vocabulary import load_vocabulary
from docsim_xml.threads import in_threads

Mapper = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]
Consumer = Callable[[Iterator[Document]], object]
_BATCHES = 200
_WEIGHED_FILES = 20
_LARGE_FILE_BYTES = 20_000
"""Enough for a smooth progress bar and an even load; each costs a hand-over between threads."""


def read_corpus(
    sources: Any,
    reading: Reading,
    intake: Intake,
    mapper: Mapper | None = None,
    consume: Consumer | None = None,
    *,
    only_anthology: bool = False,
    effort: Effort = SAMPLE,
) -> Corpus:
    """Read a source, a list of them, or a mapping from names to sources in memory.

    If `consume` is given, it gets the documents as they are read, and only their roots are kept.
    """
    sources = _as_values(sources)
    paths, in_memory = _sorted_out(sources)
    listing = discover(paths, all_formats=intake.all_formats)
    vocabulary = load_vocabulary(reading.vocabulary) if reading.vocabulary else None
    stylesheet = Stylesheet(reading.xslt, listing.folders) if reading.xslt else None
    cutter = Cutter(reading, intake, vocabulary, stylesheet, only_anthology, effort.counts_removed)
    reader = FileReader(cutter, listing.folders)
    files = list(listing.files.items())
    size = len(files) // _BATCHES + 1
    batches = [files[start : start + size] for start in range(0, len(files), size)]
    if mapper is None and _are_large([found.place for _, found in files]):
        # Parsing frees the interpreter, so one thread parses while another builds or consumes.
        mapper = partial(in_threads, threads=1 if consume else 2)
    batch_results = (mapper or map)(reader, batches)
    inspection = Inspection(effort, len(files) + len(in_memory))
    arriving: Iterator[FileResult] = chain(
        chain.from_iterable(track(batch_results, "Reading", len(batches))),
        starmap(reader.in_memory, in_memory.items()),
    )
    arriving = _inspected(arriving, inspection)
    results: list[FileResult] = []
    with _no_garbage_collection():
        if consume:
            consume(_passing(arriving, results))
        results += arriving
    places = [found.place for _, found in files]
    included = set().union(*(result.included for result in results))
    for number, place in enumerate(places if included else ()):
        if os.path.realpath(place) in included:
            results[number] = FileResult(passed_over=[INCLUDED])
    matches = Matches.of_all(result.matches for result in results)
    documents = [document for result in results for document in result.documents]
    if matches.titles:
        documents = told_apart(documents, matches.titles)
    corpus = Corpus(
        documents=tuple(documents),
        skipped=tuple(chain.from_iterable(result.skipped for result in results)),
        files_read=Counter(kind for result in results for kind in result.read),
        passed_over=Counter(chain(listing.passed_over, *(each.passed_over for each in results))),
        inputs=frozenset(included.union(compress(places, (not r.is_ours for r in results)))),
        reading=reading,
        sources=sources,
        notices=(*notices(matches, documents, reading, intake), *inspection.notices()),
        removed=+matches.removed,
    )
    _refuse_if_lacking(corpus, matches, strict=intake.strict)
    return corpus


def _are_large(places: list[str]) -> bool:
    """Judged by a few. Over small files, threads lose more in taking turns than they gain."""
    sizes = [os.path.getsize(each) for each in places[:_WEIGHED_FILES] if os.path.isfile(each)]
    return sum(sizes) > _LARGE_FILE_BYTES * len(sizes)


def _inspected(arriving: Iterator[FileResult], inspection: Inspection) -> Iterator[FileResult]:
    for number, result in enumerate(arriving):
        inspection.look_at(number, result.documents)
        yield result


def _passing(arriving: Iterator[FileResult], results: list[FileResult]) -> Iterator[Document]:
    for result in arriving:
        yield from result.documents
        result.documents = [document.first_nodes(1) for document in result.documents]
        results.append(result)


def is_xml(source: object) -> bool:
    """Whether a source is a string of XML, and so no path."""
    return isinstance(source, str) and source.lstrip("\ufeff \t\r\n").startswith("<")


def _as_values(sources: Any) -> list[Any] | dict[str, Any]:
    """The sources as they can be pickled, and read again whatever becomes of the caller's."""

    def value(source: Any) -> Any:
        is_tree = etree.iselement(source) or isinstance(source, etree._ElementTree)
        return etree.tostring(source, with_tail=False) if is_tree else source

    if isinstance(sources, Mapping):
        return {str(name): value(source) for name, source in sources.items()}
    is_one = isinstance(sources, str | bytes | Document) or etree.iselement(sources)
    return list(map(value, [sources] if is_one or not isinstance(sources, Iterable) else sources))


def _sorted_out(sources: list[Any] | dict[str, Any]) -> tuple[list[str], dict[str, Any]]:
    """The paths among the sources, and the rest by name."""
    if isinstance(sources, dict):
        return [], sources
    paths, in_memory = [], {}
    for position, source in enumerate(sources, 1):
        if isinstance(source, os.PathLike):
            paths.append(os.fspath(source))
        elif isinstance(source, str) and not is_xml(source):
            paths.append(source)
        else:
            name = source.name if isinstance(source, Document) else str(position)
            in_memory[name if name not in in_memory else f"{name} ({position})"] = source
    return paths, in_memory


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Documents hold no cycles, and searching millions of new tuples for some doubles the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # Frozen and thawed, they count as old, and are spared the next search as well.
        if not gc.get_freeze_count():  # Thawing would undo what the host program froze.
            gc.freeze()
            gc.unfreeze()
        if was_on:
            gc.enable()


def _refuse_if_lacking(corpus: Corpus, matches: Matches, *, strict: bool) -> None:
    if corpus.skipped and (strict or not (corpus.documents or matches.empty)):
        causes = "".join(f"\n  {skipped}" for skipped in corpus.skipped)
        raise DocsimError(f"{counted(len(corpus.skipped), 'file')} cannot be read:{causes}")
    if not corpus.documents and matches.empty:
        raise nothing_to_read(matches, corpus.reading)
    if not corpus.documents:
        raise DocsimError("There are no documents to read.")


def typed_passage(text: str, name: str) -> Document:
    """Plain text as a document."""
    root = paragraphs(text)
    return flatten(root, name, Origin(name, vocabulary_of(root)), "", "")
