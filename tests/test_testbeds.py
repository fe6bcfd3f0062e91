"""The paper's findings and failures on our four testbeds, and the recipes that remove them."""

from itertools import combinations

import numpy as np
import pytest

from docsim_xml import cluster, load, matrix
from docsim_xml.read.labels import read_labels

SCENES = ("drama-gate", "drama-tower", "drama-will")


def labelled(testbed, table="labels"):
    """The sets of names that share a label."""
    corpus = load(f"testbed:{testbed}")
    labels = read_labels(f"testbed:{testbed}/{table}.csv", corpus.documents)
    assert all(labels.values)
    assert not labels.notes
    pairs = list(zip(corpus, labels.values, strict=True))
    return {frozenset(d.name for d, other in pairs if other == label) for label in labels.values}


def grouped(testbed, groups=None, **options):
    found = cluster(f"testbed:{testbed}", groups=groups, **options)
    return {*map(frozenset, found.groups), *(frozenset([name]) for name in found.outliers)}


def scores(testbed, **options):
    found = matrix(f"testbed:{testbed}", **options)
    numbers = combinations(range(len(found.names)), 2)
    return {frozenset((found.names[a], found.names[b])): found.similarity[a, b] for a, b in numbers}


def related_and_not(testbed, table="labels", **options):
    groups, found = labelled(testbed, table), scores(testbed, **options)
    is_related = np.array([any(pair <= group for group in groups) for pair in found])
    values = np.array(list(found.values()))
    return values[is_related], values[~is_related]


def poems(*kinds):
    return frozenset(each.name for each in load("testbed:poems") if each.name.startswith(kinds))


@pytest.mark.parametrize(
    "options",
    [
        {"transform": "words", "measure": "Db"},
        {"transform": "words", "measure": "Cs", "ngrams": 2},
        {"recipe": "versions"},
    ],
)
def test_the_seven_related_articles_rank_first_above_a_gap(options):
    related, unrelated = related_and_not("articles", **options)
    assert len(related) == 7
    assert related.min() - unrelated.max() > 0.25


@pytest.mark.parametrize("measure", ["Js", "Hb"])
def test_words_group_the_reworked_paragraphs(measure):
    assert grouped("paragraphs", 9, transform="words", measure=measure) == labelled("paragraphs")


@pytest.mark.parametrize("testbed", ["articles", "paragraphs", "vocabularies"])
def test_versions_finds_the_groups_and_their_number(testbed):
    assert grouped(testbed, recipe="versions") == labelled(testbed)


@pytest.mark.parametrize("options", [{"transform": "p", "measure": "Os"}, {"recipe": "encoding"}])
def test_markup_groups_by_vocabulary(options):
    assert grouped("vocabularies", **options) == labelled("vocabularies", "formats")


def test_raw_documents_miss_both_the_article_and_the_topic():
    assert not grouped("vocabularies", 7, transform="m", measure="Jb") & labelled("vocabularies")
    found = grouped("vocabularies", 5, transform="m", measure="Jb")
    assert not found & labelled("vocabularies", "topics")


def test_plain_tfidf_misses_the_shared_topic_and_topic_finds_it():
    plain = {"measure": "cosine", "weighting": "tfidf"}
    related, unrelated = related_and_not("vocabularies", "topics", **plain)
    assert related.min() < unrelated.max()
    related, unrelated = related_and_not("vocabularies", "topics", recipe="topic")
    assert related.min() > unrelated.max()
    assert grouped("vocabularies", 5, recipe="topic") == labelled("vocabularies", "topics")


def test_markup_sets_songs_and_prose_apart_with_limericks_a_subcluster():
    found = grouped("poems", transform="e", measure="Jb")
    assert {poems("song"), poems("prose"), poems("limerick", "clerihew")} <= found
    score = scores("poems", transform="e", measure="Jb")
    within = [score[frozenset(pair)] for pair in combinations(poems("limerick"), 2)]
    across = [value for pair, value in score.items() if len(pair & poems("limerick")) == 1]
    assert np.median(within) > max(across)


def test_long_ngrams_merge_the_verse_and_part_the_drama():
    found = grouped("poems", 5, transform="e", measure="Jb", ngrams="1-5")
    assert poems("limerick", "clerihew") in found
    assert poems("drama") not in found


@pytest.mark.parametrize("scene", SCENES)
def test_milestones_stray_unless_overlap_is_joined(scene):
    pair = frozenset((f"{scene}-part", f"{scene}-milestones"))
    raw = scores("poems", transform="e", measure="Jb", ngrams="1-5")
    assert all(
        raw[pair] < raw[frozenset((f"{a}-part", f"{b}-part"))] for a, b in combinations(SCENES, 2)
    )
    form = scores("poems", recipe="form")
    assert form[pair] == form[frozenset((f"{scene}-part", f"{scene}-next"))] == 1


@pytest.mark.parametrize("groups", [5, None])
def test_form_separates_the_five_forms(groups):
    assert grouped("poems", groups, recipe="form") == labelled("poems")
