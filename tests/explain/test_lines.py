"""Answering lines, against the same rule applied to one pair at a time."""

import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from docsim_xml.explain import lines
from docsim_xml.features.tokens import Tokens


def matches(ours, theirs):
    counts = [Counter(word for line in text for word in line) for text in (ours, theirs)]
    for number, line in enumerate(ours):
        telling = {word for word in line if counts[0][word] == 1 and counts[1][word] < 2}
        votes = [len(telling & set(other)) for other in theirs]
        if max(votes) >= max(2, len(telling) / 3):
            yield number, votes.index(max(votes))


def longest_rising(values):
    lengths = []
    for value in values:
        earlier = (length for length, other in zip(lengths, values, strict=False) if other < value)
        lengths.append(1 + max(earlier, default=0))
    return max(lengths, default=0)


@pytest.mark.parametrize("seed", range(10))
def test_as_many_lines_answer_as_can_in_order(seed, monkeypatch):
    monkeypatch.setattr(lines, "_FEATURES_AT_ONCE", 100)
    chance = random.Random(seed)
    stock = [[f"w{chance.randrange(150)}" for _ in range(7)] for _ in range(10)]
    texts = [
        [chance.sample(line, chance.randint(1, 7)) for line in chance.sample(stock, size)]
        for size in (1, 4, 8, 9, 10)
    ]
    tokens = Tokens.of([word for line in text for word in line] for text in texts)
    places = np.array([n for text in texts for n, line in enumerate(text) for _ in line])
    a, b = np.array(list(permutations(range(len(texts)), 2))).T
    found = {pair: sides for pair, *sides in lines.answering_lines(tokens, places, a, b)}
    assert found
    for pair in range(len(a)):
        expected = dict(matches(texts[a[pair]], texts[b[pair]]))
        ours, theirs = found.get(pair, ([], []))
        assert [expected[line] for line in ours] == list(theirs) == sorted(set(theirs))
        assert len(ours) == longest_rising(list(expected.values()))
