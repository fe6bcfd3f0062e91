"""A stemma. With a root it hangs from the top; with none it spreads both ways from its middle."""

from collections.abc import Iterator, Sequence

from docsim_xml.collate.stemma.consensus import LEAST_SUPPORT
from docsim_xml.collate.stemma.stemma import Branch, Stemma
from docsim_xml.errors import some
from docsim_xml.output.collation.summary import cautions, rooting
from docsim_xml.output.figures import scene
from docsim_xml.output.figures.figure import Figure
from docsim_xml.output.figures.legend import ABOVE_LEGEND, Legend, Sample, mark_sample
from docsim_xml.output.figures.lettering import CENTRE, LINE, shorten, width_of
from docsim_xml.output.figures.palette import INK, QUIET_INK, WHITE, Mark
from docsim_xml.output.figures.scene import MARGIN, Item, Scene, Shape, Text, polyline
from docsim_xml.output.figures.style import Style

# Lengths in points.
_LONGEST_STEM, _GENERATION = 48.0, 34.0
_WIDEST_ROW, _NARROWEST_ROW, _WIDEST_COLUMN = 20.0, 12.0, 44.0
_PADDING, _RADIUS, _BRANCH_LINE = 2.5, 2.2, 0.8
_DASH = (2.5, 2.0)
_SAMPLE_WIDTH = 14
_NAME_SHARE = 0.22  # of the width, for the longest name
_STEMS_SHARE = 0.25  # of the width, which names leave to the branches at least
_TREE_SHARE = 0.6  # of the page's height, before rows close up
_LOST_COPY = Mark(colour=INK, shape="circle", hollow=True)
_METHOD = (
    "Bootstrap consensus of weighted parsimony; witnesses are compared where both survive. "
    f"Branches that are very short, or have at most {LEAST_SUPPORT:.0%} support, are contracted."
)


def draw_stemma(stemma: Stemma, style: Style) -> Figure:
    layout = _Layout(stemma, style)
    nodes = list(stemma.top.walk())
    items: list[Item] = [*layout.contaminations()]
    items += [
        item for node in nodes for child in node.children for item in layout.branch(node, child)
    ]
    items += [item for node in nodes for item in layout.node(node)]

    legend = Legend(style, max(at.imag for at in layout.at.values()) + LINE / 2 + ABOVE_LEGEND)
    samples = [mark_sample("a lost copy", _LOST_COPY)]
    if stemma.contaminations:
        dashed = Sample(
            "possible contamination", _SAMPLE_WIDTH, lambda at: [_dashed(at, at + _SAMPLE_WIDTH)]
        )
        samples.append(dashed)
    legend.samples("Key", samples)
    notes = [rooting(stemma), "Numbers: a branch's support, in per cent. Lengths mean nothing."]
    legend.notes([*notes, *cautions(stemma)])
    families = "; ".join(some(child.witnesses) for child in stemma.top.children)
    alt = f"Stemma of {len(stemma.top.witnesses)} witnesses. Its main branches: {families}."
    caption = " ".join(["Stemma.", _METHOD, *notes, f"Made with {scene.software()}."])
    page = style.page_width, legend.bottom
    return Figure(Scene(*page, [*items, *legend.items], "Stemma", alt, caption, ""))


def _dashed(start: complex, end: complex) -> Shape:
    return Shape(polyline([start, end]), None, QUIET_INK, dash=_DASH, kind="contamination")


def _tips(nodes: Sequence[Branch]) -> list[Branch]:
    return [each for node in nodes for each in node.walk() if not each.children]


class _Layout:
    """Where the middle of each node lies."""

    def __init__(self, stemma: Stemma, style: Style) -> None:
        self._stemma, self._style = stemma, style
        self._width = style.page_width - 2 * MARGIN
        self._name_all(_NAME_SHARE * self._width)
        tips = _tips([stemma.top])
        column = 2 * max(map(self._half, self._names)) + _PADDING
        self._hangs = bool(stemma.root) and column * len(tips) <= self._width
        self.at: dict[Branch, complex] = {}
        if self._hangs:
            pitch = max(column, min(_WIDEST_COLUMN, self._width / len(tips)))
            left = (style.page_width - pitch * (len(tips) - 1)) / 2
            self._hang(
                stemma.top, MARGIN + LINE / 2, iter(left + pitch * n for n in range(len(tips)))
            )
        else:
            self._spread()

    def _name_all(self, widest: float) -> None:
        self._names = {node: shorten(node.name, widest, True) for node in self._stemma.top.walk()}

    def _half(self, node: Branch) -> float:
        return width_of(self._names[node], True) / 2 + _PADDING if node.name else _RADIUS

    def _hang(self, node: Branch, y: float, columns: Iterator[float]) -> float:
        below = [self._hang(child, y + _GENERATION, columns) for child in node.children]
        self.at[node] = complex((below[0] + below[-1]) / 2 if below else next(columns), y)
        return self.at[node].real

    def _spread(self) -> None:
        top = self._stemma.top
        left: list[Branch] = []
        right: list[Branch] = []
        for child in sorted(top.children, key=lambda each: -len(_tips([each]))):
            is_lighter = not self._stemma.root and len(_tips(left)) < len(_tips(right))
            (left if is_lighter else right).append(child)

        def needed(stem: float) -> float:
            return 2 * self._half(top) + self._reach(left, stem) + self._reach(right, stem)

        widest = _NAME_SHARE * self._width
        while needed(0) > (1 - _STEMS_SHARE) * self._width and widest > LINE:
            self._name_all(widest := widest - LINE)
        stem = _LONGEST_STEM
        while needed(stem) > self._width and stem > 0:
            stem -= 0.5
        rows = max(len(_tips(left)), len(_tips(right)))
        pitch = min(_WIDEST_ROW, max(_NARROWEST_ROW, _TREE_SHARE * self._style.page_height / rows))
        x = (self._style.page_width - needed(stem)) / 2 + self._reach(left, stem) + self._half(top)
        for children, direction in ((left, -1), (right, 1)):
            count = len(_tips(children))
            first = MARGIN + LINE + pitch * (rows - count) / 2
            ys = iter([first + pitch * row for row in range(count)])
            for child in children:
                self._place(child, x + direction * self._half(top), direction, stem, ys)
        self.at[top] = complex(x, MARGIN + LINE + pitch * (rows - 1) / 2)

    def _reach(self, nodes: Sequence[Branch], stem: float) -> float:
        reaches = (stem + 2 * self._half(node) + self._reach(node.children, stem) for node in nodes)
        return max(reaches, default=0)

    def _place(
        self, node: Branch, start: float, direction: int, stem: float, ys: Iterator[float]
    ) -> float:
        x = start + direction * (stem + self._half(node))
        end = x + direction * self._half(node)
        beyond = [self._place(child, end, direction, stem, ys) for child in node.children]
        self.at[node] = complex(x, (beyond[0] + beyond[-1]) / 2 if beyond else next(ys))
        return self.at[node].imag

    def branch(self, parent: Branch, child: Branch) -> Iterator[Item]:
        start, end = self.at[parent], self.at[child]
        support = "" if child.support is None else f"{100 * child.support:.0f}"
        if self._hangs:
            level = start.imag + _GENERATION / 3
            corners = [complex(start.real, level), complex(end.real, level)]
            at, anchor = complex(end.real + _PADDING, level + LINE + _PADDING), "start"
        else:
            direction = 1 if end.real > start.real else -1
            edge = end.real - direction * self._half(child)
            fork = start.real + direction * self._half(parent)
            fork += (edge - fork) / 5
            corners = [complex(fork, start.imag), complex(fork, end.imag)]
            at, anchor = complex((fork + edge) / 2, end.imag - _PADDING), "middle"
            support = support if width_of(support) < abs(edge - fork) else ""
        yield Shape(polyline([start, *corners, end]), None, INK, _BRANCH_LINE, kind="branch")
        if support:
            yield Text(at, support, anchor, QUIET_INK, kind="support")

    def node(self, node: Branch) -> Iterator[Item]:
        at, half = self.at[node], self._half(node)
        if not node.name:
            yield scene.marker(_LOST_COPY, at, _RADIUS)
            return
        ground = scene.rectangle(
            at.real - half, at.imag - LINE / 2, at.real + half, at.imag + LINE / 2
        )
        yield Shape(ground, WHITE, tip=node.name)
        yield Text(at + CENTRE * 1j, self._names[node], "middle", bold=True, kind="name")

    def contaminations(self) -> Iterator[Shape]:
        by_name = {node.name: node for node in self.at}
        for witness, branch, _ in self._stemma.contaminations:
            yield _dashed(self.at[branch], self.at[by_name[witness]])
