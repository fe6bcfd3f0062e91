"""The tree of merges, with each group's stability."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from docsim_xml.arrays import Floats
from docsim_xml.output.figures.axes import AXIS_HEIGHT, LABEL_GAP, NAMES_SHARE, Scale, grid_across
from docsim_xml.output.figures.corpus_legend import CorpusLegend
from docsim_xml.output.figures.corpus_words import corpus_notes
from docsim_xml.output.figures.figure import Figure
from docsim_xml.output.figures.legend import mark_sample
from docsim_xml.output.figures.lettering import CENTRE, LINE, shorten, width_of
from docsim_xml.output.figures.palette import INK, NEW_ROW, QUIET_INK, group_colours
from docsim_xml.output.figures.scene import (
    MARGIN,
    Item,
    Shape,
    Text,
    marker,
    polygon,
    polyline,
    rectangle,
)
from docsim_xml.output.figures.style import Style
from docsim_xml.output.figures.subject import FEW_GROUPS, Subject
from docsim_xml.output.figures.tree import Tree
from docsim_xml.output.figures.wording import Wording

_PAGE_SHARE, _PAGE_SHARE_WITH_KEY = 0.8, 0.7  # of its height

# Lengths in points.
_TOP = MARGIN + LINE + 2  # below the columns' heading
_WIDEST_PITCH = 14.0
_ROOT_INSET = 9  # room for half of the value below the root
_BRANCH_LINE, _WEDGE_LINE, _HALF_WEDGE = 0.8, 0.5, 3.6
_PADDING = 2  # between a number and a line or an edge
_NEW_COLUMN, _NEW_RADIUS = 7, 2
_BAND_INSET, _BAND_GAP = 1.5, 0.7


def draw_dendrogram(subject: Subject, style: Style) -> Figure:
    """A line for each distinct document; past a page, the closest are folded into wedges."""
    tree, say = Tree(subject), subject.wording
    # More groups need the room for themselves, unless their names must be given.
    keyed = len(subject.groups) <= FEW_GROUPS or bool(subject.group_names or subject.descriptions)
    height = (_PAGE_SHARE_WITH_KEY if keyed else _PAGE_SHARE) * style.page_height
    room = int(height / LINE)
    tips = tree.tips(tree.root, _folded(subject, tree, room))
    pitch = min(_WIDEST_PITCH, height / len(tips))
    members = [_documents(subject, tree, tip) for tip in tips]
    names, indent = list(map(subject.name_of, members)), LABEL_GAP + _NEW_COLUMN * bool(subject.new)

    right = style.page_width - MARGIN
    known = any(group.stability is not None for group in subject.groups)
    column = width_of(f"{len(subject.groups)}", True) + 2 * LABEL_GAP
    column += known * (width_of(say.percent(1)) + LABEL_GAP)
    name_width = min(max(map(width_of, names)), NAMES_SHARE * style.page_width)
    top, bottom = _TOP, _TOP + pitch * len(tips)
    scale = Scale(
        0, max(tree.height) or 1, right - column - name_width - indent, MARGIN + _ROOT_INSET
    )
    ys = {tip: top + pitch * (line + 0.5) for line, tip in enumerate(tips)}

    items = grid_across(scale, top, bottom, say("distance"), say)
    items += _bands(subject, style, [tree.group[tip] for tip in tips], scale.start, pitch, column)
    heading = say("stability-column" if known else "group-column")
    items.append(Text(complex(right, top - LABEL_GAP), heading, "end"))
    for tip, name, documents in zip(tips, names, members, strict=True):
        if not subject.new.isdisjoint(documents):
            at = complex(scale.start + LABEL_GAP + _NEW_RADIUS, ys[tip])
            items.append(marker(NEW_ROW, at, _NEW_RADIUS, "new"))
        at = complex(scale.start + indent, ys[tip] + CENTRE)
        items.append(Text(at, shorten(name, name_width), kind="name"))
    for fork, children in enumerate(tree.children):
        if children and children[0] in ys:
            ys[fork] = sum(ys[child] for child in children) / 2
    items += _branches(subject, tree, ys, scale, style)
    if known and subject.branch_stability:
        items += _stabilities(tree, ys, scale, subject.branch_stability(), say)

    legend = CorpusLegend(subject, style, bottom + AXIS_HEIGHT)
    legend.new_documents(members, partial(mark_sample, mark=NEW_ROW))
    explained = ["wedges"] * any(tree.children[tip] for tip in tips) + ["percentages"] * known
    notes, english = (corpus_notes(each, explained) for each in (subject, subject.in_english))
    if keyed:
        legend.groups_and_notes(notes, colour=not style.greyscale)
    else:
        legend.notes(notes)
    method = "Documents and then groups are merged, the closest first."
    return legend.finish("dendrogram", items, [method, *english])


def _folded(subject: Subject, tree: Tree, lines: int) -> set[int]:
    """The forks to fold, the lowest first; but last, those that part a chosen document from
    another or from a new one, whose mark would seem to be its own."""
    chosen = [int(not subject.chosen.isdisjoint(row)) for row in subject.rows]
    has_new = [not subject.new.isdisjoint(row) for row in subject.rows]
    forks = range(len(chosen), tree.root + 1)
    for fork in forks:
        chosen.append(sum(chosen[child] for child in tree.children[fork]))
        has_new.append(any(has_new[child] for child in tree.children[fork]))
    need = {fork: (chosen[fork] > 1, chosen[fork] > 0 and has_new[fork], fork) for fork in forks}
    return set(sorted(forks, key=need.__getitem__, reverse=True)[lines - 1 :])


def _documents(subject: Subject, tree: Tree, tip: int) -> list[int]:
    """All that a tip stands for, led by a group's typical member if there is one."""
    documents = [document for row in tree.tips(tip) for document in subject.rows[row]]
    return sorted(documents, key=lambda document: document not in subject.typical)


def _branches(
    subject: Subject, tree: Tree, ys: dict[int, float], scale: Scale, style: Style
) -> Iterator[Shape]:
    def colour(branch: int) -> str:
        group = subject.look_of(tree.group[branch])
        return INK if group < 0 or style.greyscale else group_colours(group).node

    for branch, y in ys.items():
        children, x = tree.children[branch], scale(tree.height[branch])
        if children and children[0] in ys:
            a, b = (complex(scale(tree.height[child]), ys[child]) for child in children)
            path = polyline([a, complex(x, a.imag), complex(x, b.imag), b])
            yield Shape(path, None, colour(branch), _BRANCH_LINE, kind="branch")
        elif children:
            base = complex(scale.start, y)
            corners = [complex(x, y), base - _HALF_WEDGE * 1j, base + _HALF_WEDGE * 1j]
            shade = group_colours(subject.look_of(tree.group[branch]), style.greyscale).rim
            yield Shape(polygon(corners), shade, colour(branch), _WEDGE_LINE, kind="wedge")


def _stabilities(
    tree: Tree, ys: dict[int, float], scale: Scale, shares: Floats, say: Wording
) -> Iterator[Text]:
    """Above each fork's stem, if it is long enough; a whole group has its own figure."""
    for parent in ys:
        for fork in tree.children[parent]:
            drawn = tree.children[fork] and tree.children[fork][0] in ys
            if drawn and tree.group[fork] == tree.group[parent]:
                share, x = shares[fork - len(shares) - 1], scale(tree.height[fork])
                room = x - scale(tree.height[parent])
                if not math.isnan(share) and room > width_of(say.percent(share)) + 2 * _PADDING:
                    at = complex(x - _PADDING, ys[fork] - _PADDING)
                    yield Text(at, say.percent(share), "end", QUIET_INK, kind="stability")


def _bands(
    subject: Subject, style: Style, groups: Sequence[int], left: float, pitch: float, column: float
) -> Iterator[Item]:
    """A shade behind each group's names, with its number and stability at the right."""
    top, right = _TOP, style.page_width - MARGIN
    for group, lines in groupby(groups):
        bottom = top + pitch * len(list(lines))
        if group >= 0:
            colours = group_colours(subject.look_of(group), style.greyscale)
            y = (top + bottom) / 2 + CENTRE
            band = rectangle(left + _BAND_INSET, top + _BAND_GAP, right, bottom - _BAND_GAP)
            yield Shape(band, colours.shade)
            at = complex(right - column + LABEL_GAP, y)
            yield Text(at, subject.number_of(group), colour=colours.text, bold=True)
            if (stability := subject.groups[group].stability) is not None:
                share = subject.wording.percent(stability)
                yield Text(complex(right - _PADDING, y), share, "end", kind="stability")
        top = bottom
