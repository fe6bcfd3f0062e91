"""Made-up corpora for figures, and measurements taken from a figure's SVG alone."""

import json
import re
from functools import cache
from itertools import combinations

import numpy as np
import typst
from lxml import etree
from scipy.spatial.distance import pdist, squareform
from scipy.stats import spearmanr

from docsim_xml.groups.find import find_groups
from docsim_xml.output.figures import Subject

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD_NAMES = [
    "<p>",
    "tei:p",
    "a\\Nb",
    'a&b" &amp;',
    "#panic() $x$ ]",
    "bell\x07 and \udce9",
    "A title of eighty characters, which an editor may well have given to some poem.",
    "W" * 40,
    "θάλασσα Ἀθῆναι",
    "Жизнь и судьба",
]


def subject_of(similarity, count=None, index=None, titles=None, **more):
    similarity = np.asarray(similarity)
    index = np.arange(len(similarity)) if index is None else np.asarray(index)
    found = find_groups(similarity, index, count, resample=len(similarity) < 100)
    marks = ("lines of even length", "rhymes alternate")
    names = titles or [f"poem-{number:04}" for number in range(len(index))]
    return Subject(
        names=names,
        titles=names,
        similarity=similarity,
        index=index,
        groups=found.groups,
        marks=[marks] * len(found.groups),
        recipe="Jb on e",
        recipe_toml='[[family]]\ntransform = "e"\nmeasure = "Jb"\n',
        outliers=found.outliers,
        linkage=found.linkage,
        branch_stability=found.branch_stability,
        **more,
    )


def clouds(size, groups, spread=0.5, seed=0):
    """Similarities of points scattered round some centres in twelve dimensions."""
    random = np.random.default_rng(seed)
    points = random.normal(size=(groups, 12))[np.arange(size) % groups]
    points += spread * random.normal(size=points.shape)
    squares = (points**2).sum(axis=1)
    similarity = np.exp(-np.maximum(squares[:, None] + squares - 2 * points @ points.T, 0) / 20)
    np.fill_diagonal(similarity, 1)
    return (similarity + similarity.T) / 2


@cache
def corpus_of(size, groups):
    return subject_of(clouds(size, groups), groups)


def parse(figure):
    return etree.fromstring(figure.render(".svg"))


def of_class(svg, name):
    return [element for element in svg.iter() if name in element.get("class", "").split()]


def words(svg):
    return " ".join(text.text for text in svg.iter(f"{SVG}text"))


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


@cache
def _compiler():
    return typst.Compiler()


def real_widths(lines):
    """The widths of (text, bold) lines as a typesetter finds them, with this machine's fonts."""
    source = b"""
    #set text(font: ("Arial", "Helvetica", "Liberation Sans", "Arimo"), size: 8pt)
    #context for (line, bold) in json(bytes(sys.inputs.lines)) {
      let width = measure(text(weight: if bold { 700 } else { 400 }, line)).width
      place(link("width:" + str(width.pt()), box(width: 1pt, height: 1pt)))
    }"""
    page = _compiler().compile(source, format="svg", sys_inputs={"lines": json.dumps(lines)})
    widths = [float(width) for width in re.findall(rb' href="width:([\d.]+)"', page)]
    assert len(widths) == len(lines)
    return widths


def text_boxes(svg):
    texts = list(svg.iter(f"{SVG}text"))
    widths = real_widths([(text.text, text.get("font-weight") == "bold") for text in texts])
    boxes = {}
    for text, width in zip(texts, widths, strict=True):
        shift = {"start": 0, "middle": 0.5, "end": 1}[text.get("text-anchor", "start")]
        left, baseline = float(text.get("x")) - shift * width, float(text.get("y"))
        boxes[text] = (left, baseline - 7.3, left + width, baseline + 1.8)
    return boxes


def faults(svg, millimetres):
    """All that would keep the figure out of print."""
    left, top, width, height = numbers(svg.get("viewBox"))
    paper = [numbers(svg.get(side))[0] * 72 / 25.4 for side in ("width", "height")]
    scale = min(paper[0] / width, paper[1] / height)
    found = [] if svg.get("width") == f"{millimetres}mm" else [svg.get("width")]
    if paper[1] > max(225, 1.2 * millimetres) * 72 / 25.4:
        found.append(f"taller than a page: {svg.get('height')}")
    boxes = text_boxes(svg)
    for text, box in boxes.items():
        if float(text.get("font-size")) * scale < 8:
            found.append(f"small: {text.text}")
        if box[0] < left or box[1] < top or box[2] > left + width or box[3] > top + height:
            found.append(f"clipped: {text.text}")
    for (one, a), (other, b) in combinations(boxes.items(), 2):
        if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]:
            found.append(f"overlap: {one.text}, {other.text}")
    lines = [numbers(path.get("d")) for kind in ("edge", "leader") for path in of_class(svg, kind)]
    ends = np.array([number for line in lines for number in line]).reshape(-1, 2, 2)
    along = np.linspace(0, 1, 100)[:, None, None]
    ink = (ends[:, 0] * along + ends[:, 1] * (1 - along)).reshape(-1, 2)
    centres = np.array([numbers(node.get("d"))[:2] for node in of_class(svg, "node")])
    x, y = np.vstack([ink, centres.reshape(-1, 2)]).T
    if len(x) and not (left < x.min() and x.max() < left + width and top < y.min()):
        found.append("a node or link is off the page")
    for text, box in boxes.items():
        if ((x > box[0]) & (x < box[2]) & (y > box[1]) & (y < box[3])).any():
            found.append(f"drawn over: {text.text}")
    return found


def node_places(svg):
    """The centre of each node, measured from the page's top left corner."""
    corner = numbers(svg.get("viewBox"))[:2]
    return np.array([numbers(node.get("d"))[:2] for node in of_class(svg, "node")]) - corner


def share_kept(similarity, places, count=5):
    """Of each node's nearest by score, the share that are among its nearest in these places."""
    true, drawn = 1 - similarity, squareform(pdist(places))
    for distances in (true, drawn):
        np.fill_diagonal(distances, np.inf)
    rows = zip(true.argsort()[:, :count], drawn.argsort()[:, :count], strict=True)
    return np.mean([len(set(a) & set(b)) / count for a, b in rows])


def rank_correlation(similarity, places):
    return spearmanr(squareform(1 - similarity, checks=False), pdist(places)).statistic
