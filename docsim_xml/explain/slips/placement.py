"""Children in an unusual parent or order, stray text, and an element typed twice."""

from collections.abc import Iterator
from itertools import chain
from math import log2

import numpy as np

from docsim_xml.arrays import Ints, offsets
from docsim_xml.explain.slips.departure import (
    NEVER_SEEN,
    RARE_SHARE,
    Departure,
    Slip,
    support,
    times,
)
from docsim_xml.explain.slips.survey import FEWEST_PEERS, TEXT_CODE, Survey, grouped, quoted

_FEW = 5
"""A pair of parent and child that is no commoner shows that they are given to exceptions."""
_MILESTONE_BITS, _IN_TEXT_BITS, _TEXT_ORDER_BITS = -2.0, -1.5, -4.0
"""A page may break anywhere, and what stands in one text may stand anywhere in another."""
_NESTED_BITS = 2.0
"""An element within its like is mostly a tag that was typed twice or closed late."""
_REPEATED_LETTERS, _REPEATED_BITS = (15, 60), (-5, -3, -1)
"""A cry or a row of stars often comes twice, a refrain at times, and a paragraph never."""
_MISPLACED_TYPE_BITS = 1
"""A usual type in the wrong place is a slip more often than a rare value is."""
_CUT_SHORT_BITS = -2
"""A heading or a speaker may stand alone for a lacuna."""
_FEWER = 1.5
"""Times fewer, for a child to have a place of its own among others."""
_QUOTED_WORDS = 5


def unusual_places(survey: Survey) -> Iterator[Departure]:
    children = survey.child_elements
    pairs = {
        (outer, inner): some
        for outer, theirs in grouped(survey.kind[survey.parent[children]], children)
        for inner, some in grouped(survey.kind[theirs], theirs)
        if survey.element(inner) != "include"
    }
    homes: dict[int, dict[int, int]] = {}
    contents: dict[int, dict[int, int]] = {}
    for (outer, inner), some in pairs.items():
        homes.setdefault(inner, {})[outer] = contents.setdefault(outer, {})[inner] = len(some)
    is_milestone, has_text = survey.is_milestone, survey.has_text
    in_text = {kind: has_text[nodes].mean() > 0.5 for kind, nodes in survey.kinds.items()}
    for (outer, inner), places in pairs.items():
        parents, peers = survey.kinds[outer], survey.kinds[inner]
        holders = len(np.unique(survey.parent[places]))
        is_common = holders > max(1, len(parents) / 2) or (
            holders > RARE_SHARE * len(parents) and len(places) > RARE_SHARE * len(peers)
        )
        if len(parents) == len(contents[outer]) == 1:  # All that the one body holds, say.
            continue
        if is_common and not survey.are_of_one_file(places, among=parents):
            continue
        name, parent = survey.element(inner), survey.element(outer)
        home = max(homes[inner], key=homes[inner].__getitem__)
        # Each side has its say: a rare child is sound in many a parent, and a rare parent may hold
        # many a child. The less surprised of the two counts most.
        by_child = support(len(peers)) - log2(_novelty(homes[inner], outer))
        novelty = _novelty(contents[outer], inner)
        by_parent = support(len(parents)) - log2(novelty)
        if survey.known_names and name not in survey.known_names and len(peers) <= _FEW:
            by_child = by_parent
        bits = (2 * min(by_child, by_parent) + max(by_child, by_parent)) / 3
        if in_text[outer] and (is_milestone[places[0]] or in_text[home]):
            bits += _MILESTONE_BITS * is_milestone[places[0]] + _IN_TEXT_BITS
        elif is_milestone[places[0]]:
            bits += _MILESTONE_BITS
        if inner == outer and len(places) == 1:
            bits += _NESTED_BITS
        if home != outer:
            usual = f"in <{survey.element(home)}> {times(homes[inner][home])}"
            among, subjects, bits = peers, places, bits - support(len(peers)) + log2(novelty)
        else:
            usual = f"<{parent}> without it {times(len(parents) - holders)}"
            among, subjects, bits = parents, survey.parent[places], bits - by_parent
        yield Departure(
            Slip.PLACE, places, among, f"<{name}> in <{parent}>", usual, "Move or rename it",
            novelty=novelty, bits=bits, subjects=subjects,
        )  # fmt: skip


def misplaced_types(survey: Survey) -> Iterator[Departure]:
    """A sound type in the wrong place, as an act within an act."""
    for kind, nodes in survey.kinds.items():
        for peers in (each for each in survey.peers(kind) if each.is_typed):
            parents = survey.parent[peers.nodes]
            homes = dict(grouped(survey.sort[parents]))
            *others, usual = sorted(homes.values(), key=len)
            if len(usual) < (1 - RARE_SHARE) * len(parents):
                continue
            for rows in others:
                # Only where other types of this element are at home; else the element is misplaced.
                parent = parents[rows[0]]
                is_there = survey.sort[survey.parent[nodes]] == survey.sort[parent]
                if is_there.sum() >= FEWEST_PEERS + len(rows):
                    yield Departure(
                        Slip.RARE_VALUE, peers.nodes[rows], peers.nodes,
                        f"{peers.label} in {survey.label(parent)}",
                        f"in {survey.label(parents[usual[0]])} {times(len(usual))}",
                        "Move it, or change its type", novelty=len(others) - NEVER_SEEN,
                        bits=_MISPLACED_TYPE_BITS,
                    )  # fmt: skip


def _novelty(counts: dict[int, int], apart_from: int) -> float:
    rare = sum(number <= _FEW for key, number in counts.items() if key != apart_from)
    return NEVER_SEEN + rare / 2


def stray_texts(survey: Survey) -> Iterator[Departure]:
    texts = survey.children[survey.name[survey.children] == TEXT_CODE]
    has_text = survey.has_text
    for kind in survey.kinds:
        for peers in survey.peers(kind):
            holders = peers.nodes[has_text[peers.nodes]]
            if not 0 < len(holders) <= RARE_SHARE * len(peers.nodes):
                continue
            places = texts[np.searchsorted(survey.parent[texts], holders)]
            wording = {
                node: (f"text {quoted(_words(survey, node))} directly in {peers.label}", "")
                for node in places.tolist()
            }
            yield Departure(
                Slip.STRAY_TEXT, places, peers.nodes, f"text directly in {peers.label}",
                f"none {times(len(peers.nodes) - len(holders))}", "Tag or remove it",
                subjects=holders, settings=survey.setting, wording=wording,
            )  # fmt: skip


def _words(survey: Survey, node: int) -> str:
    return " ".join(survey.text(node).decode().split()[:_QUOTED_WORDS])


def _neighbours(survey: Survey, children: Ints) -> tuple[Ints, Ints]:
    together = survey.parent[children[1:]] == survey.parent[children[:-1]]
    return children[:-1][together], children[1:][together]


def out_of_order(survey: Survey) -> Iterator[Departure]:
    children = survey.children[~survey.is_milestone[survey.children]]
    for kind, theirs in grouped(survey.kind[survey.parent[children]], children):
        parent, size = survey.element(kind), len(survey.names)
        before, after = _neighbours(survey, theirs)
        pairs = dict(grouped(survey.name[before] * size + survey.name[after]))
        for pair, odd in pairs.items():
            early, late = divmod(pair, size)
            usual = pairs.get(late * size + early, odd[:0])
            if len(usual) < FEWEST_PEERS or len(odd) > RARE_SHARE * len(usual):
                continue
            first, second = (
                f"<{survey.names[each]}>".replace("<#text>", "text") for each in (late, early)
            )
            # Of the two, the one that a parent has fewer of is the one with a place of its own.
            is_early = late == TEXT_CODE or (
                early != TEXT_CODE
                and _per_parent(survey, theirs, early) * _FEWER < _per_parent(survey, theirs, late)
            )
            places, others = (before[odd], after[odd]) if is_early else (after[odd], before[odd])
            yield Departure(
                Slip.ORDER, places, survey.parent[after[np.append(usual, odd)]],
                f"{first} after {second} in <{parent}>", f"before it {times(len(usual))}",
                "Change their order", subjects=survey.parent[places], settings=survey.setting,
                bits=_TEXT_ORDER_BITS * (TEXT_CODE in (early, late)),
                involved={a: [b] for a, b in zip(places.tolist(), others.tolist(), strict=True)},
            )  # fmt: skip
        yield from _cut_short(survey, theirs, after_which=before)


def _per_parent(survey: Survey, children: Ints, name: int) -> float:
    parents = survey.parent[children[survey.name[children] == name]]
    return len(parents) / len(np.unique(parents))


def _cut_short(survey: Survey, children: Ints, after_which: Ints) -> Iterator[Departure]:
    """Parents that hold only what always leads to more, as a speech with only its speaker."""
    parents = survey.parent[children]
    is_first = np.append(True, parents[1:] != parents[:-1])
    firsts = children[is_first]
    is_alone = np.append(is_first[1:], True)[is_first]
    for code, rows in grouped(survey.name[firsts]):
        odd = firsts[rows[is_alone[rows]]]
        if code != TEXT_CODE and 0 < len(odd) <= RARE_SHARE * len(rows):
            yield Departure(
                Slip.MISSING_CHILD, survey.parent[odd], np.sort(survey.parent[firsts[rows]]),
                f"<{survey.name_of(parents[0])}> with nothing after its <{survey.names[code]}>",
                f"with more {times(len(rows) - len(odd))}", "Add what is lost",
                settings=survey.setting, bits=_CUT_SHORT_BITS,
            )  # fmt: skip


def repeated_elements(survey: Survey) -> Iterator[Departure]:
    """Elements that are the same as the one before, to the letter."""
    before, after = _neighbours(survey, survey.children)
    alike = (survey.name[before] == survey.name[after]) & (survey.name[after] != TEXT_CODE)
    before, after = before[alike], after[alike]
    sizes = np.fromiter(map(len, chain.from_iterable(each.texts for each in survey.documents)), int)
    totals = offsets(sizes * (survey.name == TEXT_CODE))
    lengths = totals[survey.end] - totals[:-1]
    may_be = (lengths[before] == lengths[after]) & (
        survey.end[before] - before == survey.end[after] - after
    )
    is_copy = np.zeros(len(after), bool)
    for row in np.flatnonzero(may_be).tolist():
        is_copy[row] = _is_copy(survey, int(before[row]), int(after[row]))
    for kind, rows in grouped(survey.kind[after]):
        copies, name = after[rows[is_copy[rows]]], survey.element(kind)
        if len(copies) > RARE_SHARE * len(rows):
            continue
        letters = [_letters(survey, each) for each in copies.tolist()]
        for size, places in grouped(np.searchsorted(_REPEATED_LETTERS, letters), copies):
            yield Departure(
                Slip.DOUBLED_CHILD, places, after[rows], f"<{name}> repeats the one before it",
                f"differs {times(len(rows) - len(copies))}",
                "Remove one, unless the source has both", bits=_REPEATED_BITS[size],
                is_counted=False,
            )  # fmt: skip


def _letters(survey: Survey, node: int) -> int:
    text = b"".join(map(survey.text, range(node + 1, survey.end[node])))
    return sum(map(str.isalpha, text.decode(errors="ignore")))


def _is_copy(survey: Survey, first: int, second: int) -> bool:
    document, start = survey.located(first)
    size, other = document.ends[start] - start, start + second - first
    return all(
        column[start : start + size] == column[other : other + size]
        for column in (document.texts, document.attributes, document.names)
    )
