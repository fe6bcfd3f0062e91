"""Places nodes so that their distances follow those of all pairs.

neato minimises stress, but takes minutes for a large corpus. So the same stress is first
minimised here, and neato finishes from those places while that is quick. No step calls BLAS,
whose rounding depends on the number of threads.
"""

import numpy as np

from docsim_xml.arrays import Flags
from docsim_xml.output.figures.geometry import reach_of, within
from docsim_xml.output.figures.subject import Floats, Integers, Points

NEATO_UP_TO = 100  # nodes
_LANDMARKS = 300
_GAPS: tuple[float, ...] = (3.0, 1.3, 0.6, 0.25, 0.0)
_NEIGHBOURS = 4
_STRAYS_ALLOWED = 0.04


def lay_out(similarity: Floats, group: Integers, part_groups: bool) -> tuple[Points, bool]:
    """Places on an arbitrary scale, and whether groups had to be moved apart to be seen."""
    size = len(similarity)
    if size < 3:
        return np.arange(size).astype(complex), False
    landmarks = _landmarks(group)
    lengths = _lengths(1 - similarity[:, landmarks].astype(np.float32), landmarks)
    apart = group[:, None] != group[landmarks]
    places, gap = _settle(lengths[landmarks], apart[landmarks], group[landmarks], part_groups)
    lengths = _parted(lengths, apart, gap)
    if size <= NEATO_UP_TO:
        places = _neato(lengths, places)
    elif size > len(landmarks):
        places = _place_among(places, lengths)
    return _level(places.astype(complex)), gap > 0


def stress(similarity: Floats, places: Points) -> float:
    """Kruskal's stress-1 of the distances against 1 - similarity, at the best scale."""
    rows = slice(None, None, -(-len(places) // 500))  # a sample of a large map
    drawn = np.abs(places[rows, None] - places)
    wanted = 1.0 - similarity[rows]
    if not wanted.any() or not drawn.any():
        return float(drawn.any())
    fit = (drawn * wanted).sum() ** 2 / ((drawn**2).sum() * (wanted**2).sum())
    return float(np.sqrt(max(0, 1 - fit)))


def _landmarks(group: Integers) -> Integers:
    """Every node of a small map; of a large one an even sample, with one of each large group."""
    if len(group) <= 1.5 * _LANDMARKS:
        return np.arange(len(group))
    by_group = np.argsort(group, kind="stable")
    sample = by_group[np.linspace(0, len(group) - 1, _LANDMARKS).astype(int)]
    return np.union1d(sample, np.unique(group, return_index=True)[1][: _LANDMARKS // 2])


def _lengths(distances: Floats, landmarks: Integers) -> Floats:
    """Link lengths that grow with distance from a minimum; a long one is about 1.

    Where even neighbours are far apart, as under any measure of words, a plane would show an
    even disc; where they are nearly equal, a clot. A power of the distance mends both.
    The longest grow slowly, lest one stray document take half the page.
    """
    among = np.maximum(distances[landmarks], 0)
    size = len(among)
    far = np.quantile(among[among > 0], 0.9) if among.any() else 1
    nearest = np.median(np.partition(among, 1, axis=1)[:, 1]) / far
    wanted = np.clip(nearest, 0.3 / np.sqrt(size), 2.5 / np.sqrt(size))
    power = np.clip(np.log(min(wanted, 0.99)) / np.log(np.clip(nearest, 1e-4, 0.99)), 0.6, 5)
    scaled = np.maximum(distances, 0) / np.float32(far)
    bent = np.minimum(scaled, 1) ** np.float32(power) + np.log(np.maximum(scaled, 1)) / 2
    return np.asarray(bent + np.float32(0.7 / np.sqrt(size + 10)))


def _parted(lengths: Floats, apart: Flags, gap: float) -> Floats:
    """Lengths between groups are stretched, so that related groups stay the nearer ones."""
    return np.asarray(lengths + np.float32(gap) * apart * (lengths + np.float32(0.25)))


def _settle(
    lengths: Floats, apart: Flags, group: Integers, part_groups: bool
) -> tuple[Points, float]:
    """Start with the groups far apart, and bring them together until they would mingle."""
    gaps = _GAPS if apart.any() else _GAPS[-1:]
    places = _principal_places(_parted(lengths, apart, gaps[1 % len(gaps)]))
    if not part_groups:
        gaps = (*gaps[1:2], 0.0)
    best, allowed = (places, gaps[0]), None
    for gap in gaps:
        places = _relax(places, _parted(lengths, apart, gap), 25 if apart.any() else 60)
        strays = _share_of_strays(places, group) if part_groups else 0
        allowed = allowed or max(_STRAYS_ALLOWED, strays)
        if strays <= allowed:
            best = places, gap
        elif strays > allowed + 0.05:
            break
    return best


def _share_of_strays(places: Points, group: Integers) -> float:
    """The share of nodes whose nearest node, or whose ground, is another group's."""
    distances = np.abs((places[:, None] - places).astype(np.complex64))
    np.fill_diagonal(distances, np.inf)
    has_company = (group[:, None] == group).sum(axis=1) > 1
    stray = (group[distances.argmin(axis=1)] != group) & has_company
    numbers = np.unique(group[has_company])
    if len(numbers):
        grounds = np.array([reach_of(places[group == number]) for number in numbers])
        stray |= (within(places, grounds) & (group[:, None] != numbers)).any(axis=1)
    return float(stray.mean())


def _principal_places(lengths: Floats) -> Points:
    """Classical scaling, by power iteration."""
    products = -(lengths.astype(float) ** 2) * ~np.eye(len(lengths), dtype=bool)
    products -= products.mean(axis=0)
    products -= products.mean(axis=1)[:, None]
    x, y = np.sin(np.arange(2 * len(lengths)) ** 2.0).reshape(2, -1)
    for _ in range(20):
        x, y = (np.einsum("ij,j", products, axis) + 1e-3 * axis for axis in (x, y))
        x /= np.sqrt((x * x).sum())
        y -= x * (x * y).sum()
        y /= np.sqrt((y * y).sum())
    return np.asarray((x + 1j * y) * np.sqrt(len(lengths)) * lengths.mean() / 2)


def _pull(places: Points, others: Points, lengths: Floats, weights: Floats) -> Points:
    """One step of stress majorisation: each node moves to where the others would have it."""
    x, y = (part.astype(np.float32) for part in (places.real, places.imag))
    across = x[:, None] - others.real.astype(np.float32)
    down = y[:, None] - others.imag.astype(np.float32)
    stretch = weights * (lengths / np.sqrt(across * across + down * down + 1e-12) - 1)
    move = np.einsum("ij,ij->i", stretch, across) + 1j * np.einsum("ij,ij->i", stretch, down)
    return np.asarray(move / weights.sum(axis=1))


def _relax(places: Points, lengths: Floats, steps: int) -> Points:
    weights = 1 / lengths**2  # as neato weighs them
    np.fill_diagonal(weights, 0)
    if len(places) > NEATO_UP_TO:
        # Hundreds of distant nodes would drown the few near ones, which a reader looks for.
        near = weights >= np.partition(weights, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS, None]
        weights *= 1 + np.float32(len(places) / 30) * (near | near.T)
    # The nudge parts nodes that start on one spot.
    places = places + 1e-3 * np.exp(1j * np.arange(len(places)))
    speed = np.zeros_like(places)
    for _ in range(steps * (4 if len(places) <= NEATO_UP_TO else 1)):
        speed = 0.8 * speed + 0.9 * _pull(places, places, lengths, weights)
        places = places + speed
    return np.asarray(places)


def _place_among(landmarks: Points, lengths: Floats) -> Points:
    weights = 1 / lengths**2
    places = landmarks[lengths.argmin(axis=1)] + 0.01 * np.exp(1j * np.arange(len(lengths)))
    for _ in range(8):
        places += 1.5 * _pull(places, landmarks, lengths, weights)
    return np.asarray(places)


def _neato(lengths: Floats, places: Points) -> Points:
    """neato's layout of the complete graph, starting from `places`."""
    try:
        from pygraphviz import AGraph
    except ImportError:  # Its Linux wheel needs X11 and GLib, which a slim system lacks.
        return places
    nodes = (f'{n} [pos="{p.real:.4f},{p.imag:.4f}"]' for n, p in enumerate(places.tolist()))
    edges = (
        f"{a} -- {b} [len={length:.4f}]"
        for a, row in enumerate(lengths.tolist())
        for b, length in enumerate(row[:a])
    )
    source = "\n".join(['graph { node [shape=point, label=""]', *nodes, *edges, "}"])
    drawn = AGraph(string=source).draw(format="plain", prog="neato").decode()
    rows = (line.split() for line in drawn.splitlines() if line.startswith("node"))
    return np.array([complex(float(row[2]), float(row[3])) for row in rows])


def _level(places: Points) -> Points:
    """Centred, with the longest axis level and the first node towards the top left."""
    places = places - places.mean()
    places = places * np.exp(-0.5j * np.angle((places**2).sum()))
    x, y = (axis * (-1 if axis[0] > 0 else 1) for axis in (places.real, places.imag))
    return np.asarray(x + 1j * y)
