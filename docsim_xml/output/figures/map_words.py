"""What the map says about itself: in its legend, and in its caption."""

import math
from dataclasses import replace

import numpy as np

from docsim_xml.output.figures.corpus_words import about_groups, corpus_notes
from docsim_xml.output.figures.links import link_styles, strongest_count
from docsim_xml.output.figures.similarity_map import SimilarityMap


def map_notes(chart: SimilarityMap, printed: bool = True) -> list[str]:
    """The legend's sentences. Unless `printed`, those on links speak of `chart.links`."""
    notes = corpus_notes(chart.subject, merged=len(chart.members) < len(chart.subject.names))
    if len(chart.members) == 1:
        return notes
    return [*notes, *place_notes(chart), *_link_notes(chart, printed)]


def place_notes(chart: SimilarityMap) -> list[str]:
    """How far the places can be trusted, and why a sound group has no shade."""
    say, notes = chart.subject.wording, []
    if fidelity := chart.layout.fidelity:
        share = say.percent(math.floor(100 * fidelity.kept + 1e-6) / 100)  # never rounded up to all
        notes.append(say.counted("neighbours-kept", fidelity.nearest, share=share))
    groups = chart.subject.groups
    if scattered := [number for number in chart.unshaded if groups[number].is_stable]:
        notes.append(about_groups("unshaded", scattered, chart.subject))
    if strays := int(np.isin(chart.group, list(chart.shaded)).sum()) - chart.nodes_in_shades:
        notes.append(say.counted("strays", strays))
    return notes


def _link_notes(chart: SimilarityMap, printed: bool) -> list[str]:
    say = chart.subject.wording
    if not chart.possible_links:
        return [say("no-links", score=say.number(chart.style.thresholds[-1]))]
    if printed and not chart.printed_links:
        return [say("links-hidden")]
    if len(chart.links) == chart.possible_links:
        return []
    key = "two-strongest-links" if strongest_count(len(chart.members)) == 2 else "strongest-links"
    return [say(key, drawn=len(chart.links), all=chart.possible_links)]


def map_method(chart: SimilarityMap) -> list[str]:
    """The caption's sentences."""
    styles = link_styles(chart.style.thresholds)
    looks = ["double" if s.needs_colour and chart.style.greyscale else s.name for s in styles]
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
    if chart.subject.wording.own:
        chart = replace(chart, subject=chart.subject.in_english)
    return [*method, *map_notes(chart)]
