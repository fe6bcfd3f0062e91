"""Groups from nearest neighbours, on corpora with planted groups."""

import random

import pytest
from sklearn.metrics import adjusted_rand_score

import docsim_xml
from docsim_xml.api.corpus import study_of
from docsim_xml.groups import archive
from docsim_xml.groups.routes import group_study

WORDS = [f"w{number}" for number in range(3000)]
CHANCES = [1 / rank for rank in range(1, len(WORDS) + 1)]


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_MATRIX", 400)
    monkeypatch.setattr(archive, "SAMPLE", 300)
    monkeypatch.setattr(archive, "MOST_NODES", 20)


def paragraph(chance):
    return chance.choices(WORDS, CHANCES, k=chance.randint(25, 60))


def reworked(chance, words, share):
    return [chance.choice(WORDS) if chance.random() < share else word for word in words]


def as_xml(texts):
    return "<text>" + "".join(f"<p>{' '.join(words)}</p>" for words in texts) + "</text>"


def studied(texts, **options):
    options = options or {"transform": "words", "measure": "Js"}
    return study_of(as_xml(texts), None, {"unit": "p", **options}, "versions")


def planted(sizes, share=0.08):
    """Shuffled texts and their families; size 1 is an unrelated paragraph."""
    chance, labelled = random.Random(1), []
    for label, size in enumerate(sizes):
        source = paragraph(chance)
        labelled += [(reworked(chance, source, share), label) for _ in range(size)]
    chance.shuffle(labelled)
    return [list(column) for column in zip(*labelled, strict=True)]


@pytest.mark.parametrize("options", [{}, {"transform": "words", "measure": "Hs", "ngrams": 2}])
def test_families_are_found_among_unrelated_paragraphs(options):
    texts, labels = planted([25, 12] + [4] * 30 + [2] * 30 + [1] * 1500)
    study = studied([*texts, *[["yes", "sir"]] * 3], **options)
    grouping = group_study(study)
    assert grouping.node_is_group
    assert adjusted_rand_score([*labels, -1, -1, -1], grouping.labels) > 0.97
    sizes = [len(group.members) for group in grouping.groups]
    assert grouping.groups[-1].members == tuple(range(len(texts), len(texts) + 3))
    assert sum(sizes) + len(grouping.outliers) == len(study.documents)
    for number, group in enumerate(grouping.groups):
        assert group.typical in group.members
        assert set(grouping.labels[list(group.members)]) == {number}
        assert set(grouping.nodes[list(group.members)]) == {number if number < 20 else -1}
    assert "distinct_matrix" not in vars(study)


def test_a_chain_of_reworkings_is_not_one_family():
    chance = random.Random(2)
    texts = [paragraph(chance)]
    for _ in range(600):
        texts.append(reworked(chance, texts[-1], 0.1))
    groups = group_study(studied(texts)).groups
    assert max(group.members[-1] - group.members[0] for group in groups) < 40


@pytest.mark.parametrize("count", [None, 4])
def test_broad_kinds_are_found_from_a_sample(count):
    texts, labels = planted([500, 300, 200, 100])
    grouping = group_study(studied(texts), count)
    assert adjusted_rand_score(labels, grouping.labels) == 1


def test_a_number_of_small_families_can_be_asked_for():
    texts, labels = planted([3] * 140)
    grouping = group_study(studied(texts), 140)
    assert len(grouping.groups) == 140
    assert adjusted_rand_score(labels, grouping.labels) > 0.97
    with pytest.raises(docsim_xml.UsageError, match="Leave out `groups`"):
        group_study(studied(texts), 401)


def test_unrelated_paragraphs_have_no_groups():
    grouping = group_study(studied(planted([1] * 500)[0]))
    assert not grouping.found
    assert [len(group.members) for group in grouping.groups] == [500]


def test_the_command_maps_the_groups(cli, write, tmp_path):
    write({"a.xml": as_xml(planted([3] * 30 + [1] * 400, share=0.05)[0])})
    options = ("--unit", "p", "--recipe", "versions", "-o", "map.svg", "-o", "groups.csv")
    outcome = cli("cluster", "corpus", *options)
    assert outcome.status == 0
    assert "30 groups" in outcome.out
    assert "10 nearest" in outcome.err
    assert "<svg" in (tmp_path / "map.svg").read_text(encoding="utf-8")
    assert len((tmp_path / "groups.csv").read_text().splitlines()) == 491


def test_one_shared_name_makes_no_family_of_short_paragraphs():
    texts, _ = planted([1] * 600)
    named = [["queen", "elizabeth"], ["elizabeth", "gaskell"]]
    reprinted = [texts[0], [*texts[0][1:], "amen"]]
    study = studied([*texts[1:], *named, *reprinted], transform="words", measure="Cs")
    assert [group.members for group in group_study(study).groups] == [(601, 602)]
