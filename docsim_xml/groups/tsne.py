"""Places many nodes so that neighbours stay together and far things stay far.

Four forces act. The first two are the gradient of t-SNE (van der Maaten and Hinton 2008): each
node is drawn to its nearest neighbours, and all repel each other. That alone leaves the distances
between clusters to chance, so a third, stress, holds each pair near a length that grows with the
rank of its distance. The fourth keeps nodes from overlapping, since parting them afterwards would
undo the neighbourhoods. Lengths are in units of t-SNE's kernel.

No step calls BLAS, whose rounding depends on the number of threads.
"""

from functools import cache

import numpy as np

from docsim_xml.arrays import Floats, Ints, Points
from docsim_xml.groups.distances import rows_to_others
from docsim_xml.groups.fidelity import correlation, nearest_count, ranks
from docsim_xml.groups.overlaps import pairs_within, push_apart, sum_forces

NODE_RADIUS = 0.65
"""The room that a node of one document asks for."""

_STEPS = 300
_RATE, _MOMENTUM, _TOP_SPEED = 4.0, 0.85, 2.0
_SLOWING = 0.3  # Over this last share of the steps, the rate falls to nothing.
_FIRST_SIZE = 0.2  # of the final one; in a small map, nodes can still pass each other
_EXAGGERATION = 4  # Neighbours pull so much harder at first, and as usual from half way.
_LEASH = 0.03  # A pull that does not fade with distance, lest stress carry a node off alone.
_FIRMNESS = 0.08  # of the push between overlapping nodes, from half way; more makes crowds shake
_PAIRS_KEPT_FOR = 4  # steps, before nodes that may overlap are sought again
_PAIR_REACH = 3  # radii, which leaves room for the moves of those steps

_SPAN = 4.0  # The longest length, over the root of the number of nodes.
_LANDMARKS, _LANDMARKS_A_STEP = 400, 32  # Stress is taken against a changing sample of nodes.
_CORRELATION = 0.70
"""Stress weighs as much as it takes to reach this rank correlation, and so costs few neighbours."""
_LEAST_STRESS, _MOST_STRESS = 0.2, 3.5
"""Under the least, clusters drift; past the most, neighbours are lost for little gain."""
_STRESS_RESPONSE = 0.5  # The weight grows by this share a step, for each unit of shortfall.

_ALL_PAIRS_UP_TO = 500  # nodes; more repel each other through a mesh
_MESH_CELLS = 256  # to the longest length; finer costs time, coarser loses neighbours
_MESH_MARGIN = 32  # empty cells, across which the field wraps round too weakly to matter
_MESH_STEP = 32  # Its side grows by so many cells, which suits the Fourier transform.
_POWER_STEPS = 20


def tsne_places(distance: Floats, sizes: Floats) -> Points:
    """Places for three nodes or more, each of which wants a radius of NODE_RADIUS * its size."""
    size, random = len(distance), np.random.default_rng(0)
    neighbours, affinities = _affinities(distance)
    landmarks = random.permutation(size)[:_LANDMARKS]
    lengths = _lengths(distance, landmarks)
    repulsion = _repulsion if size <= _ALL_PAIRS_UP_TO else _Mesh(size).repulsion
    radii = NODE_RADIUS * sizes

    places = _FIRST_SIZE * _classical_scaling(lengths)
    speed, stress_weight = np.zeros(size, complex), _MOST_STRESS
    close = np.empty((2, 0), int)
    for step in range(_STEPS):
        left = 1 - step / _STEPS
        exaggeration = 1 + (_EXAGGERATION - 1) * max(0, 2 * left - 1)
        force = exaggeration * _attraction(places, neighbours, affinities) + repulsion(places)

        some = random.permutation(len(landmarks))[:_LANDMARKS_A_STEP]
        stress, reached = _stress(places, landmarks[some], lengths[some])
        stress_weight *= 1 + _STRESS_RESPONSE * (_CORRELATION - reached)
        stress_weight = min(max(stress_weight, _LEAST_STRESS), _MOST_STRESS)
        force += stress_weight * stress

        if left < 1 / 2 and step % _PAIRS_KEPT_FOR == 0:
            close = pairs_within(places, _PAIR_REACH * radii.max())
        force *= _RATE * min(1, left / _SLOWING)

        speed = _MOMENTUM * speed + force + _FIRMNESS * push_apart(places, radii, close)
        speed /= np.maximum(1, np.abs(speed) / _TOP_SPEED)
        places = places + speed
    return places


def _affinities(distance: Floats) -> tuple[Ints, Floats]:
    """Each node paired with its nearest, and how hard each pair pulls.

    A neighbour pulls by how much nearer it is than the node's average other, so that the two
    versions of a poem are not held as loosely as the strangers that happen to come next.
    """
    size = len(distance)
    count = nearest_count(size)
    neighbours = np.empty((size, count), int)
    for block, rows in rows_to_others(distance):
        neighbours[block] = rows.argpartition(count - 1, axis=1)[:, :count]
    average = distance.sum(axis=1, keepdims=True) / (size - 1)
    nearness = np.maximum(average - np.take_along_axis(distance, neighbours, axis=1), 1e-6)
    # Each pair pulls both of its nodes, hence the half.
    affinities = nearness / nearness.sum(axis=1, keepdims=True) / 2
    return np.array([np.arange(size).repeat(count), neighbours.ravel()]), affinities.ravel()


def _lengths(distance: Floats, landmarks: Ints) -> Floats:
    """From each landmark to each node: about the length of equal rank among points in a disc."""
    rows = distance[landmarks]
    rank = ranks(rows, np.quantile(rows[:, landmarks], np.linspace(0, 1, 256), method="nearest"))
    rank[np.arange(len(landmarks)), landmarks] = 0
    return np.asarray(_SPAN * np.sqrt(len(distance)) * (np.sqrt(rank) + rank**2) / 2, np.float32)


def _classical_scaling(lengths: Floats) -> Points:
    """Brandes and Pich's (2007) pivot scaling, by power iteration."""
    products = lengths**2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    x, y = np.random.default_rng(0).normal(size=(2, lengths.shape[1])).astype(np.float32)
    for _ in range(_POWER_STEPS):
        x, y = (np.einsum("ij,i", products, np.einsum("ij,j", products, axis)) for axis in (x, y))
        x /= np.abs(x).max()
        y -= x * (x * y).sum() / (x * x).sum()
        y /= np.abs(y).max() or 1
    places = x + 1j * y
    # The nudge parts nodes that start on one spot.
    nudge = 0.05 * np.exp(1j * np.arange(len(places)))
    return np.asarray(places * lengths.mean() / np.abs(places).mean() + nudge)


def _kernel(offsets: Points) -> Floats:
    """Student's t, of one degree of freedom."""
    return np.asarray(1 / (1 + offsets.real**2 + offsets.imag**2))


def _attraction(places: Points, neighbours: Ints, affinities: Floats) -> Points:
    offsets = places[neighbours[1]] - places[neighbours[0]]
    pull = _kernel(offsets) + _LEASH / (1 + np.abs(offsets))
    return sum_forces(neighbours, affinities * pull * offsets, len(places))


def _repulsion(places: Points) -> Points:
    """Normalised for each node, as in Hinton and Roweis's SNE, which keeps more neighbours."""
    # Real arrays of single precision, changed in place, are twice as quick as complex ones.
    x, y = places.real.astype(np.float32), places.imag.astype(np.float32)
    across, down = x[:, None] - x, y[:, None] - y
    push = 1 / (1 + across * across + down * down)
    np.fill_diagonal(push, 0)
    share = 1 / (2 * push.sum(axis=1))
    push *= push
    push *= share[:, None] + share
    return np.asarray(np.einsum("ij,ij->i", push, across) + 1j * np.einsum("ij,ij->i", push, down))


class _Mesh:
    """Repulsion among many nodes, as a convolution on a mesh (Linderman et al. 2019)."""

    def __init__(self, size: int) -> None:
        self.cell = _SPAN * np.sqrt(size) / _MESH_CELLS
        self.spectra = cache(self._spectra)

    def repulsion(self, places: Points) -> Points:
        from scipy.fft import fft2, ifft2

        x, column = np.modf((places.real - places.real.min()) / self.cell)
        y, row = np.modf((places.imag - places.imag.min()) / self.cell)
        used = int(max(column.max(), row.max())) + 2 + _MESH_MARGIN
        side = -(-used // _MESH_STEP) * _MESH_STEP
        corners = (column * side + row).astype(int) + np.array([[0], [1], [side], [side + 1]])
        shares = np.array([(1 - x) * (1 - y), (1 - x) * y, x * (1 - y), x * y])
        density = np.bincount(corners.ravel(), shares.ravel(), side * side).astype(np.float32)
        spectrum = fft2(density.reshape(side, side))

        of_force, of_kernel = self.spectra(side)
        field = ifft2(spectrum * of_force).ravel()
        # The kernel's sum over all pairs, by Parseval's theorem, less each node's with itself.
        size = len(places)
        total = (np.abs(spectrum) ** 2 * of_kernel).mean() - size * min(1, 1 / self.cell)
        return np.asarray((field[corners] * shares).sum(axis=0) * size / max(total, size))

    def _spectra(self, side: int) -> tuple[Points, Floats]:
        from scipy.fft import fft2, fftfreq

        along = (fftfreq(side) * side * self.cell).astype(np.float32)
        offsets = along[:, None] + 1j * along
        kernel = _kernel(offsets)
        return fft2(offsets * kernel**2), fft2(kernel).real


def _stress(places: Points, landmarks: Ints, lengths: Floats) -> tuple[Points, float]:
    """The pull towards these lengths, and how well the present ones correlate with them."""
    single = places.astype(np.complex64)
    offsets = single - single[landmarks, None]
    drawn = np.abs(offsets) + 1e-3
    pull = ((lengths / drawn - 1) * offsets).mean(axis=0) / len(places)
    return pull, correlation(drawn, lengths)
