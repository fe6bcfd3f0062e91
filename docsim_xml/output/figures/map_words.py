"""What the map says about itself: in its legend, and in its caption."""

import math

import numpy as np

from docsim_xml.errors import counted
from docsim_xml.output.figures.legend import corpus_notes, groups_are
from docsim_xml.output.figures.links import link_styles, strongest_count
from docsim_xml.output.figures.similarity_map import SimilarityMap

_IN_WORDS = {2: "two", 3: "three", 4: "four", 5: "five"}


def map_notes(chart: SimilarityMap, printed: bool = True) -> list[str]:
    """The legend's sentences. Unless `printed`, those on links speak of `chart.links`."""
    notes = corpus_notes(chart.subject, merged=len(chart.members) < len(chart.subject.names))
    if len(chart.members) == 1:
        return notes
    return [*notes, *place_notes(chart), *_link_notes(chart, printed)]


def place_notes(chart: SimilarityMap) -> list[str]:
    """How far the places can be trusted, and why a sound group has no shade."""
    notes = []
    if fidelity := chart.layout.fidelity:
        share = f"{math.floor(100 * fidelity.kept + 1e-6)}%"  # Never rounded up to "all".
        if count := _IN_WORDS.get(fidelity.nearest):
            notes.append(
                f"Of each node's {count} nearest neighbours, "
                f"{share} are also among its {count} nearest on the map."
            )
        else:
            notes.append(f"For {share} of the nodes, the nearest neighbour is nearest on the map.")
    groups = chart.subject.groups
    if scattered := [number for number in chart.unshaded if groups[number].is_stable]:
        these_are = groups_are(scattered, chart.subject)
        notes.append(f"{these_are} not shaded: the members do not lie together.")
    in_shades = sum(map(len, chart.shaded.values()))
    if strays := int(np.isin(chart.group, list(chart.shaded)).sum()) - in_shades:
        notes.append(f"The shades leave out {counted(strays, 'node')} lying among other groups.")
    return notes


def _link_notes(chart: SimilarityMap, printed: bool) -> list[str]:
    if not chart.possible_links:
        return [f"No pair scores above {chart.style.thresholds[-1]:g}."]
    if printed and not chart.printed_links:
        return ["The nodes lie too close for links to be drawn."]
    if len(chart.links) == chart.possible_links:
        return []
    strongest = "two strongest" if strongest_count(len(chart.members)) == 2 else "strongest"
    return [
        f"{len(chart.links):,} of {chart.possible_links:,} links are drawn: "
        f"each node's {strongest}, and the strongest that join the rest."
    ]


def map_method(chart: SimilarityMap) -> list[str]:
    """The caption's sentences."""
    styles = link_styles(chart.style.thresholds)
    looks = [style.name for style in styles]
    if chart.style.greyscale:
        looks[0] = "double"
    meanings = ", ".join(f"{look} {s.meaning}" for look, s in zip(looks, styles, strict=True))
    method = [chart.layout.method]
    if fidelity := chart.layout.fidelity:
        method.append(
            "The rank correlation of distance on the map with 1 − similarity "
            f"is {fidelity.correlation:.2f}."
        )
    if chart.shaded:
        method.append("A group is shaded if it is stable and its members lie together.")
    if chart.printed_links:
        method.append(
            f"Lines show similarity, after Huitfeldt and Sperberg-McQueen (2020): {meanings}."
        )
    return [*method, *map_notes(chart)]
