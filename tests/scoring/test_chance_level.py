"""With no minimum, `pairs` lists what stands out from the corpus's chance level."""

import random

import pytest
from noise import word_source

from docsim_xml import matrix, pairs


def random_texts(seed, count, shortest, longest):
    chance = random.Random(seed)
    words = word_source(chance)
    lengths = (round(shortest * (longest / shortest) ** chance.random()) for _ in range(count))
    return {f"t{number:04}": words(length) for number, length in enumerate(lengths)}


def paragraphs(texts):
    return {name: f"<p>{text}</p>" for name, text in texts.items()}


@pytest.mark.parametrize("options", [{}, {"transform": "words", "measure": "Js"}])
@pytest.mark.parametrize(("count", "shortest", "longest"), [(40, 30, 60), (300, 5, 300)])
def test_noise_has_next_to_no_pairs(options, count, shortest, longest):
    for seed in range(4):
        texts = paragraphs(random_texts(seed, count, shortest, longest))
        assert len(list(pairs(texts, **options))) <= 1 + count / 30


def test_distant_versions_stand_out_far_below_a_half():
    texts, chance = random_texts(5, 200, 150, 300), random.Random(0)
    for name, other in zip(list(texts)[:100], list(texts)[100:], strict=True):
        words = texts.pop(other).split()
        start = chance.randrange(100)
        words[40:40] = texts[name].split()[start : start + 50]
        texts[f"{name}b"] = " ".join(words)
    found = list(pairs(paragraphs(texts)))
    right = [pair.similarity for pair in found if pair.b.name == f"{pair.a.name}b"]
    assert len(right) >= 0.9 * max(100, len(found))
    assert max(right) < 0.5


def test_the_pairs_are_just_those_at_the_levels_that_are_told():
    texts = random_texts(1, 300, 2, 100)
    texts |= {f"{name}b": text[: len(text) * 2 // 3] for name, text in list(texts.items())[::2]}
    found, whole = pairs(paragraphs(texts)), matrix(paragraphs(texts), "versions")
    levels = found.chance_levels
    floors = [levels[max(n for n in levels if n <= len(texts[e].split()))] for e in whole.names]
    expected = [
        (whole.names[a], whole.names[b])
        for a, row in enumerate(whole.similarity.tolist())
        for b in range(a + 1, len(row))
        if row[b] >= max(floors[a], floors[b])
    ]
    assert len(set(floors)) > 1
    assert [(a.name, b.name) for a, b, _ in found] == expected != []
    assert repr(found).startswith(f"{len(expected):,} pairs above chance ({min(floors):g} to")
    assert any(f"at {min(floors):g} to {max(floors):g}" in note for note in found.notes())


@pytest.mark.parametrize("count", [2, 10, 40])
def test_witnesses_of_one_work_are_no_chance_to_each_other(count):
    chance, words = random.Random(0), [f"word{n}" for n in range(300)]
    texts = {
        f"w{n}": " ".join(f"slip{n}x{w}" if chance.random() < 0.03 else w for w in words)
        for n in range(count)
    }
    assert len(list(pairs(paragraphs(texts)))) == count * (count - 1) // 2


def test_many_distant_kin_in_a_small_corpus_do_not_hide_each_other():
    texts = random_texts(2, 24, 200, 200)
    for number, name in enumerate(texts):
        shared = random_texts(100 + number % 3, 1, 90, 90)["t0000"]
        texts[name] = f"{shared} {texts[name]}"
    found = [(int(a.name[1:]) - int(b.name[1:])) % 3 for a, b, _ in pairs(paragraphs(texts))]
    assert not any(found)
    assert len(found) >= 0.9 * 3 * 28
