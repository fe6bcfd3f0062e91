"""Groups are claimed only where chance would not make them."""

import csv
import json
import random

import numpy as np
import pytest
from noise import noise, word_source

from docsim_xml import cluster
from docsim_xml.groups import archive


def random_texts(count, seed=0):
    words = word_source(random.Random(seed))
    return {f"noise{number:03}": f"<p>{words(200)}</p>" for number in range(count)}


def test_noise_seldom_has_groups():
    corpora = (noise(seed, sizes=(8, 12, 20, 40, 60)) for seed in range(100))
    assert sum(bool(cluster(texts, **options).groups) for texts, options in corpora) <= 5


@pytest.mark.parametrize("recipe", ["style", "topic", "versions"])
def test_groups_asked_of_noise_are_made_and_called_chance(recipe):
    result = cluster(random_texts(120), recipe, groups=5)
    assert len(result.groups) == 5
    assert not any(group.beats_chance for group in result.grouping.groups)
    assert not any(m for m, group in zip(result.marks, result.groups, strict=True) if group[1:])
    assert repr(result).splitlines()[1] == "The groups are no better than chance."


def test_only_the_chance_groups_are_called_so():
    texts = random_texts(60)
    for number, name in enumerate(list(texts)[:20]):
        own = " ".join(f"{('bee', 'mill')[number % 2]}{word}" for word in range(40))
        texts[name] = texts[name].replace("<p>", f"<p>{own} ")
    groups = cluster(texts, transform="words", measure="Js", groups=5).grouping.groups
    real = {group.members for group in groups if group.beats_chance}
    assert real == {tuple(range(0, 20, 2)), tuple(range(1, 20, 2))}


def test_a_corpus_without_groups_has_none_in_any_output(cli, write, tmp_path):
    texts = random_texts(30)
    folder = write({f"{name}.xml": text for name, text in texts.items()})
    out = cli("cluster", folder, "--recipe", "topic", "-o", "g.csv", "-o", "g.json").out
    assert out.startswith("No groups stand out")
    with open(tmp_path / "g.csv", encoding="utf-8-sig") as stream:
        assert {row["group"] for row in csv.DictReader(stream)} == {""}
    record = json.loads((tmp_path / "g.json").read_text(encoding="utf-8"))
    assert (record["groups"], record["outliers"]) == ([], list(texts))
    result = cluster(texts, "topic")
    assert (result.groups, result.marks, result.outliers) == ([], [], list(texts))


@pytest.mark.parametrize("novel", ["ENG18742_Trollope", "ENG19181_West"])
@pytest.mark.parametrize("grouping", ["", "ward"])
def test_a_novel_has_a_few_families_of_paragraphs(shared, novel, grouping):
    file = next(shared("novels-english").rglob(f"{novel}*"))
    result = cluster(file, "versions", unit="p", grouping=grouping)
    groups = result.grouping.numbered_groups
    assert np.min([group.cohesion for group in groups], initial=1) > 0.3
    assert len(result.outliers) > 0.9 * len(result.study.names)


@pytest.mark.parametrize("novel", ["ENG18742_Trollope", "ENG18952_Wells"])
def test_a_novels_paragraphs_are_not_sorted_into_faint_topics(shared, novel):
    result = cluster(next(shared("novels-english").rglob(f"{novel}*")), "topic", unit="p")
    assert min(group.cohesion for group in result.grouping.groups) > 0.3


def replies(count):
    """Unrelated, but for one or two common words."""
    chance, common = random.Random(1), ["yes", "no", "sir", "oh", "well", "then", "but", "why"]
    return {
        f"reply{number:03}": f"<p>{' '.join(chance.sample(common, 2))} rare{number}</p>"
        for number in range(count)
    }


@pytest.mark.parametrize("largest_matrix", [10, 1000])
def test_delta_finds_no_groups_among_texts_too_short_for_it(monkeypatch, tmp_path, largest_matrix):
    monkeypatch.setattr(archive, "LARGEST_MATRIX", largest_matrix)
    options = {"measure": "cosine-delta", "most_frequent": 8}
    result = cluster(replies(60), **options)
    assert result.groups == [] and "too short for Cosine Delta" in result.figure.caption
    assert sum("`unit` 2000-words" in note for note in result.notes()) == 1
    assert "too short for" in result.save(tmp_path / "report.html").read_text(encoding="utf-8")
    assert ("typical" in repr(result)) == (not result.grouping.node_is_group)
    asked = cluster(replies(60), groups=3, **options)
    assert len(asked.groups) == 3 and any("too short" in note for note in asked.notes())


@pytest.mark.parametrize("largest_matrix", [50, 1000])
def test_short_texts_among_long_ones_make_no_group_under_delta(monkeypatch, largest_matrix):
    monkeypatch.setattr(archive, "LARGEST_MATRIX", largest_matrix)
    texts = random_texts(50)
    texts |= {"copy": texts["noise000"], **replies(40)}
    assert cluster(texts, "style").groups == [["noise000", "copy"]]


@pytest.mark.parametrize("seed", [147, 157])
def test_random_verse_has_no_family_that_resampling_dissolves(seed):
    documents, options = noise(seed, (12, 20, 40, 60, 120))
    assert cluster(documents, **options).groups == []


def test_poems_in_metres_of_their_own_make_no_group_of_leftovers(shared):
    result = cluster(shared("forms-horace") / "anthology.xml")
    assert min(group.cohesion for group in result.grouping.groups) > 0.5
    assert {"anthology#8", "anthology#56", "anthology#70"} <= set(result.outliers)
