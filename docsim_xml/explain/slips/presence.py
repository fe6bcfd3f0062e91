"""What nearly all of an element's peers have, and it lacks or has twice: children, attributes."""

from collections.abc import Iterator
from math import log2

import numpy as np

from docsim_xml.arrays import Flags, Ints
from docsim_xml.explain.slips.departure import NEVER_SEEN, RARE_SHARE, Departure, Slip, times
from docsim_xml.explain.slips.survey import FEWEST_PEERS, Peers, Survey, grouped

_OWN_PRACTICE = 2 * FEWEST_PEERS
"""With this many peers, a file may have a practice that the others lack."""
_LOCAL_BITS = -4
"""Content that only some files always have is more often chance than rule."""
_MILESTONE_BITS = -3
"""Where lines and pages break in a text is chance too."""
_RARE_NOVELTY, _ODD_NOVELTY = 0.25, 0.5
"""An element with other rare attributes may well have one more; the more so, the rarer they are."""
_MOST_FIXED = 20
"""No larger number of children is taken for a rule."""


def _lacking(survey: Survey, nodes: Ints, has: Flags) -> tuple[Ints, Ints, str] | None:
    """Those that lack what nearly all have; all that were counted; and where."""
    if has.all() or has.sum() < FEWEST_PEERS - 1:
        return None
    files = survey.file[nodes]
    sizes, having = np.bincount(files), np.bincount(files, has)
    keeps_to_it = having >= (1 - RARE_SHARE) * sizes
    is_one_files_way = has.mean() > 0.5 and survey.are_of_one_file(nodes[~has], among=nodes)
    if has.mean() >= 1 - RARE_SHARE or is_one_files_way:
        return nodes[~has], nodes, ""
    counted = (keeps_to_it & (sizes >= _OWN_PRACTICE))[files]
    if has[counted].all():
        return None
    return nodes[counted & ~has], nodes[counted], " in the files that keep to it"


def missing_attributes(survey: Survey) -> Iterator[Departure]:
    has = np.zeros(len(survey.name), bool)
    around = survey.sort[survey.parent]
    for kind, by_key in survey.attribute_rows():
        groups = survey.peers(kind)
        for key, rows in by_key.items():
            name, owners = survey.keys[key], survey.owner[rows]
            has[owners] = True
            is_typing = survey.typing[owners[0]] == rows[0]
            for peers in groups:
                if found := _lacking(survey, peers.nodes, has[peers.nodes]):
                    places, among, where = found
                    yield Departure(
                        Slip.MISSING_ATTRIBUTE, places, among, f"{peers.label} without @{name}",
                        f"with it {times(len(among) - len(places))}{where}", f"Add {name}",
                        settings=around if is_typing else survey.setting, wanted=f"@{name}",
                    )  # fmt: skip
            has[owners] = False


def rare_attributes(survey: Survey) -> Iterator[Departure]:
    for kind, by_key in survey.attribute_rows():
        nodes, element = survey.kinds[kind], survey.element(kind)
        rare = {key: rows for key, rows in by_key.items() if len(rows) < RARE_SHARE * len(nodes)}
        odd = sum(len(rows) < FEWEST_PEERS for rows in rare.values())
        novelty = max(_RARE_NOVELTY * len(rare) + _ODD_NOVELTY * odd - 1, NEVER_SEEN)
        for key, rows in rare.items():
            name = survey.keys[key]
            if not name.startswith("xml:"):  # These may stand on any element.
                yield Departure(
                    Slip.RARE_ATTRIBUTE, survey.owner[rows], nodes, f"<{element}> with @{name}",
                    f"without it {times(len(nodes) - len(rows))}", "Remove or rename it",
                    novelty=novelty, attribute=name,
                )  # fmt: skip


def empty_elements(survey: Survey) -> Iterator[Departure]:
    for kind in survey.kinds:
        for peers in survey.peers(kind):
            if found := _lacking(survey, peers.nodes, ~survey.is_empty[peers.nodes]):
                places, among, where = found
                yield Departure(
                    Slip.EMPTY, places, among, f"{peers.label} is empty",
                    f"has content {times(len(among) - len(places))}{where}", "Fill or remove it",
                    settings=survey.setting,
                )  # fmt: skip


def child_counts(survey: Survey) -> Iterator[Departure]:
    children = survey.child_elements
    counts = np.zeros(len(survey.name), np.int64)
    includes = survey.parent[survey.named("include")]  # Their children are in another file.
    is_judged = ~survey.is_empty
    is_judged[includes] = False
    for kind, theirs in grouped(survey.kind[survey.parent[children]], children):
        groups = [
            each._replace(nodes=each.nodes[is_judged[each.nodes]]) for each in survey.peers(kind)
        ]
        for _, some in grouped(survey.name[theirs], theirs):
            if len(some) < FEWEST_PEERS - 1:
                continue
            np.add.at(counts, survey.parent[some], 1)
            for peers in groups:
                yield from _counted(survey, peers, some, counts[peers.nodes])
            counts[survey.parent[some]] = 0


def _counted(survey: Survey, peers: Peers, children: Ints, counts: Ints) -> Iterator[Departure]:
    """`counts` says how many of these children, all of one name, each of the peers has."""
    child, has = f"<{survey.name_of(children[0])}>", counts > 0
    doubt = _MILESTONE_BITS * bool(
        survey.is_milestone[children[0]] and survey.has_text[peers.nodes].any()
    )
    if found := _lacking(survey, peers.nodes, has):
        places, among, where = found
        yield Departure(
            Slip.MISSING_CHILD, places, among, f"{peers.label} without {child}",
            f"with it {times(len(among) - len(places))}{where}", f"Add {child}",
            settings=survey.setting, bits=doubt + _LOCAL_BITS * bool(where), wanted=child,
        )  # fmt: skip
    holders, counts = peers.nodes[has], counts[has]
    if len(holders) < FEWEST_PEERS:
        return
    usual = int(np.bincount(counts).argmax())
    if usual > _MOST_FIXED or not (found := _lacking(survey, holders, counts == usual)):
        return
    odd, among, where = found
    firsts = np.searchsorted(survey.parent[children], odd)
    numbers = counts[np.searchsorted(holders, odd)]
    practice = f"{times(len(among) - len(odd))}{where}"
    if usual == 1:
        seconds = children[firsts + 1]
        # One of another type, as a subtitle after a title, is no double.
        are_alike = survey.type[seconds] == survey.type[children[firsts]]
        seconds, odd = seconds[are_alike], odd[are_alike]
        # A child that most go without, such as a page break, comes twice by chance.
        share = len(holders) / len(peers.nodes)
        yield Departure(
            Slip.DOUBLED_CHILD, seconds, among, f"{peers.label} with a second {child}",
            f"with one {practice}", "Remove one, or join them", subjects=odd,
            settings=survey.setting, bits=log2(share) + doubt + _LOCAL_BITS * bool(where),
        )  # fmt: skip
    else:
        wording = {
            node: (f"{peers.label} with {number} {child}", "")
            for node, number in zip(odd.tolist(), numbers.tolist(), strict=True)
        }
        yield Departure(
            Slip.COUNT, odd, among, f"{peers.label} with other than {usual} {child}",
            f"with {usual} {practice}", f"Look for a lost or extra {child}",
            settings=survey.setting, wording=wording, is_counted=False,
            bits=_MILESTONE_BITS * bool(survey.is_milestone[children[0]]),
        )  # fmt: skip
