"""What the scores rest on, in a form from which the page can explain any pair.

Words and characters are marked in the text itself, which costs a fraction of a list of spans.
Other features are sent as the recipe found them, each with its line.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from docsim_xml.arrays import Ints, offsets, ranges
from docsim_xml.explain.lines import answering_lines
from docsim_xml.features.edges import with_edges
from docsim_xml.features.extract import extract, walk_named
from docsim_xml.features.ngrams import ngrams
from docsim_xml.features.spelling import folded
from docsim_xml.features.tokens import Tokens
from docsim_xml.features.word_lists import is_share
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.model import Document
from docsim_xml.output.report.spelling import spellings
from docsim_xml.output.report.texts import ROOM_FOR_ONE, Excerpt
from docsim_xml.output.report.weights import weighs_by_corpus, weight_table
from docsim_xml.recipe.files import built_in, load_table
from docsim_xml.recipe.options import Family
from docsim_xml.scoring.study import Study

_SCORED, _UNSCORED = "\t", "\r"
"""One of these stands before each piece of a marked text."""
_NAMED_SPELLINGS = 2
_SCORED_PIECE = re.compile(f"{_SCORED}([^{_SCORED}{_UNSCORED}]*)")


def family_data(study: Study, shown: Mapping[int, Excerpt], a: Ints, b: Ints) -> dict[str, Any]:
    """The families, the texts as each marks them, and the lines to set level in each a and b."""
    families, excerpts = study.recipe.families, list(shown.values())
    cut = [number for number, excerpt in shown.items() if excerpt.share < 1]
    markings: dict[tuple[str, ...], int] = {}
    described, answering = [], None
    for family, tokens in zip(families, study.tokens, strict=True):
        names = None
        if measure_named(family.measure).folds_spelling and family.lengths == range(1, 2):
            # The page marks what is counted in pairs, each word under the name of its skeleton.
            names, family = _skeleton_names(tokens, family), replace(family, ngrams="2", edges=True)
            tokens = ngrams(with_edges(_renamed(tokens, names)), family.lengths, " ")
        about = _about(family) | {"sizes": tokens.lengths[list(shown)].tolist()}
        if family.most_frequent:
            about["kept"] = list(spellings(tokens, range(len(tokens.vocabulary)), family))
        every = replace(family, most_frequent=0)
        if walk_named(family.walk).reads_text:
            openings = [each.document for each in excerpts]
            symbols = _located(study, replace(every, ngrams=""), list(shown), openings)
            ends = np.repeat(list(map(len, excerpts)), symbols.lengths)
            symbols = symbols.where(np.asarray(symbols.spans)[:, 1] <= ends)
            symbols = _renamed(symbols, names) if names else symbols
            texts, about["symbols"] = _marked(symbols, excerpts)
            about["marking"] = markings.setdefault(texts, len(markings))
            if about["isWording"] and answering is None:
                answering = _answering(symbols, family, shown, a, b)
        else:
            # Held until the next are found, so that the families of form share one survey.
            located = _located(study, every, list(shown))
            about |= _placed(located, family, excerpts)
        if listed := list(shown) if weighs_by_corpus(family) else cut:
            about["table"] = weight_table(tokens, family, listed, len(families))
        described.append(about)
    unmarked = (each.marked(a[:0], a[:0]) for each in excerpts)
    return {
        "families": described,
        "markings": list(markings) or [list(unmarked)],
        "answering": answering or {},
    }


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


def _about(family: Family) -> dict[str, Any]:
    measure, walk = measure_named(family.measure), walk_named(family.walk)
    is_built_in = family.transform in built_in("transform")
    table = load_table("transform", family.transform)[1] if is_built_in else {}
    return {
        "name": family.transform,
        "description": table.get("description") or walk.description,
        "measure": measure.title,
        "counting": {
            "shared": measure.counts_shared,
            "once": measure.counts_once,
            "vectors": measure.compares_vectors,
            "order": measure.needs_order,
            "nesting": measure.needs_tree,
            "meaning": measure.needs_model,
        },
        "isWording": walk.reads_text and (measure.counts_shared or measure.needs_order),
        "weight": family.weight,
        "optional": family.optional,
        "lengths": list(family.lengths),
        "edges": family.edges and family.lengths[-1] > 1,
        "separator": walk.separator,
    }


def _located(
    study: Study, family: Family, numbers: list[int], openings: Sequence[Document] = ()
) -> Tokens:
    """The features of some of the study's documents, or at least of their openings."""
    is_all = not openings and len(numbers) == len(study.documents)
    # Common words can be told only from the whole corpus, and its form is surveyed already.
    if is_share(family.stop_words) or is_all:
        tokens = extract(study.corpus.documents, family, located=True)
        rows = np.flatnonzero(study.has_score)[numbers]
        lengths = tokens.lengths[rows]
        return tokens.taken(ranges(tokens.starts[rows], lengths), offsets(lengths))
    return extract(openings or [study.documents[each] for each in numbers], family, located=True)


def _marked(
    symbols: Tokens, excerpts: Sequence[Excerpt]
) -> tuple[tuple[str, ...], list[tuple[str, list[str]]]]:
    """The texts cut at the symbols' spans, and the symbols of each piece that is not its own."""
    spans = np.asarray(symbols.spans)
    # The symbols of one piece, such as the letters of a word, have one span.
    opens_piece = np.diff(spans[:, 0], prepend=-1) != 0
    opens_piece[symbols.starts[:-1][symbols.lengths > 0]] = True
    firsts = np.flatnonzero(opens_piece)
    texts, examples = [], dict[str, int]()
    bounds = firsts.searchsorted(symbols.starts).tolist()
    for excerpt, (first, last) in zip(excerpts, pairwise(bounds), strict=True):
        starts, ends = spans[firsts[first:last]].T
        gaps = np.append(0, ends)[np.append(0, ends) < np.append(starts, len(excerpt))]
        marks = np.repeat([ord(_SCORED), ord(_UNSCORED)], [len(starts), len(gaps)])
        texts.append(excerpt.marked(np.append(starts, gaps), marks))
        examples.update(zip(_SCORED_PIECE.findall(texts[-1]), range(first, last), strict=True))
    edges, ids = np.append(firsts, len(spans)), symbols.ids
    spelt = (
        (piece, [symbols.vocabulary[each] for each in ids[edges[at] : edges[at + 1]].tolist()])
        for piece, at in examples.items()
    )
    return tuple(texts), [(piece, its) for piece, its in spelt if its != [piece]]


def _answering(
    symbols: Tokens, family: Family, shown: Mapping[int, Excerpt], a: Ints, b: Ints
) -> dict[str, list[list[int]]]:
    """For the pairs that have any, the steps from one answering line to the next on each side."""
    runs = ngrams(symbols, family.lengths, " ")
    starts = np.split(np.asarray(runs.spans)[:, 0], runs.starts[1:-1])
    lines = np.concatenate(list(map(Excerpt.lines_at, shown.values(), starts)))
    carried = np.array(list(shown))
    a, b = np.sort([a, b], axis=0)[:, np.isin(a, carried) & np.isin(b, carried)]
    places = np.zeros(carried.max() + 1, int)
    places[carried] = np.arange(len(carried))
    return {
        f"{a[pair]} {b[pair]}": np.diff(sides, prepend=0).tolist()
        for pair, *sides in answering_lines(runs, lines, places[a], places[b])
    }


def _placed(tokens: Tokens, family: Family, excerpts: Sequence[Excerpt]) -> dict[str, Any]:
    """The features within the excerpts, and for each the step from the line of the one before."""
    node_counts = np.repeat([len(each.document.names) for each in excerpts], tokens.lengths)
    ranks = np.arange(len(tokens.ids)) - np.repeat(tokens.starts[:-1], tokens.lengths)
    most = np.repeat(np.ceil(tokens.lengths * [each.share for each in excerpts]), tokens.lengths)
    is_shown = np.asarray(tokens.nodes) < node_counts
    tokens = tokens.where(is_shown & (ranks < np.minimum(2 * most, ROOM_FOR_ONE)))
    nodes = np.split(np.asarray(tokens.nodes), tokens.starts[1:-1])
    lines = np.concatenate(list(map(Excerpt.lines_of, excerpts, nodes)))
    used, ids = np.unique(tokens.ids, return_inverse=True)
    return {
        "features": list(spellings(tokens, used.tolist(), family)),
        "ids": ids.tolist(),
        "starts": tokens.starts.tolist(),
        "lineSteps": np.diff(lines, prepend=0).tolist(),
    }
