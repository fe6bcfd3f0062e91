"""Artificial traditions whose copying is known, and Roos and Heikkilä's score for a stemma."""

import random
from typing import NamedTuple

import networkx as nx
import numpy as np

ENDINGS = ["", "n", "a", "sa", "lle", "sta", "t", "in"]
HABITS = [("w", "v"), ("c", "k"), ("d", "t"), ("aa", "a"), ("gh", "g"), ("ä", "e"), ("x", "ks")]


class Tradition(NamedTuple):
    texts: dict
    """By surviving witness, its (place in the archetype or None, word) pairs."""
    copying: nx.DiGraph

    @property
    def files(self):
        return {
            name: f"<p>{' '.join(word for _, word in text)}</p>"
            for name, text in self.texts.items()
        }

    @property
    def contaminated(self):
        return {name for name in self.texts if self.copying.in_degree(name) > 1}


def invented_word(rng):
    onsets = ["w", "c", "d", "gh", "x", *"hjlmnprst"]
    vowels = ["aa", "ä", *"aeiou"]
    return "".join(rng.choice(onsets) + rng.choice(vowels) for _ in range(rng.choice([1, 2, 2, 3])))


def simulate(seed, copies=60, words=1200, lost=0.45, torn=0.3, contaminated=0.08, errors=0.03, habits=0.3):  # fmt: skip
    """Scribes slip, mend, respell, skip and add; some use two exemplars; then time does its work."""
    rng = random.Random(seed)
    stems = [invented_word(rng) for _ in range(words)]
    chosen = rng.choices(stems, [1 / (rank + 3) for rank in range(words)], k=words)
    archetype = [(place, stem + rng.choice(ENDINGS)) for place, stem in enumerate(chosen)]
    # Some places tempt every scribe, and to the same mistake.
    pitfalls = [rng.expovariate(1) ** 2 / 2 for _ in archetype]
    tempting = [stem + rng.choice(ENDINGS) if rng.random() < 0.6 else rng.choice(stems) for stem in chosen]  # fmt: skip

    def copied(exemplar):
        rate = errors * rng.lognormvariate(-0.2, 0.65)
        own = [(*habit[:: rng.choice([1, 1, -1])], rng.random() ** 2) for habit in HABITS if rng.random() < habits]  # fmt: skip
        copy, skipped = [], 0
        for place, word in exemplar:
            if skipped:
                skipped -= 1
                continue
            if place is not None and rng.random() < 0.06:
                word = archetype[place][1]
            for old, new, share in own:
                word = word.replace(old, new, 1) if rng.random() < share else word
            if rng.random() >= rate * (1 if place is None else pitfalls[place]):
                copy.append((place, word))
                continue
            slip, at = rng.random(), rng.randrange(len(word))
            if slip < 0.3 and place is not None:
                copy.append((place, tempting[place]))
            elif slip < 0.8:
                copy.append((place, word[:at] + rng.choice("aeilmnrstu") + word[at + 1 :]))
            elif slip < 0.9:
                skipped = rng.choice([0, 0, 0, 0, 1, 2, 8])
            elif slip < 0.95:
                copy += [(place, word), (None, rng.choice(stems[:20]))]
            else:
                copy.insert(max(0, len(copy) - 1), (place, word))
        return copy

    names = [f"W{number}" for number in rng.sample(range(100, 1000), copies)]
    texts, copying = {names[0]: archetype}, nx.DiGraph()
    for number, name in enumerate(names[1:], 1):
        fertile = [each for each in names[:number] if number < 2 or copying.out_degree(each) < 3]
        exemplars = [rng.choice(fertile)]
        text = texts[exemplars[0]]
        if len(fertile) > 5 and rng.random() < contaminated:
            exemplars = rng.sample(fertile, 2)
            text = _mixed(*(texts[each] for each in exemplars), rng)
        texts[name] = copied(text)
        copying.add_edges_from((exemplar, name) for exemplar in exemplars)
    surviving = {}
    for name in sorted(rng.sample(names, round(copies * (1 - lost)))):
        text = texts[name]
        if rng.random() < torn:
            size = int(len(text) * rng.uniform(0.1, 0.7))
            start = rng.choice([0, len(text) - size, rng.randrange(len(text) - size)])
            text = text[:start] + text[start + size :]
        surviving[name] = text
    return Tradition(surviving, copying)


def _mixed(first, second, rng):
    """The scribe changes exemplars midway, or takes readings from the second throughout."""
    if rng.random() < 0.5:
        cut = int(len(first) * rng.uniform(0.35, 0.65))
        reached = max(place or 0 for place, _ in first[:cut])
        return first[:cut] + [(place, word) for place, word in second if (place or 0) > reached]
    other = {place: word for place, word in second if place is not None}
    return [
        (place, other.get(place, word) if rng.random() < 0.4 else word) for place, word in first
    ]


def sign_similarity(found, true, names):
    """For each witness and two others: is the same one nearer, in edges? From 0 to 100."""
    firsts, seconds = np.triu_indices(len(names) - 1, 1)
    signs = []
    for graph in (found, true):
        lengths = dict(nx.all_pairs_shortest_path_length(nx.Graph(graph)))
        apart = np.array([[lengths[a][b] for b in names if b != a] for a in names])
        signs.append(np.sign(apart[:, firsts] - apart[:, seconds]))
    return 100 * (1 - np.abs(np.subtract(*signs)).mean() / 2)


def graph_of(top):
    """A stemma of ours, with its witnesses under their names."""
    ends = ((node, child) for node in top.walk() for child in node.children)
    return nx.Graph([(node.name or node, child.name or child) for node, child in ends])
