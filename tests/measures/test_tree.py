import json
import random
from collections import Counter

import numpy as np
import pytest
from apted import APTED
from apted.helpers import Tree as AptedTree
from edit_tools import assert_prunes_safely, every, listed, scorer_of
from lxml import etree

from docsim_xml.api.corpus import study_of
from docsim_xml.errors import DocsimError
from docsim_xml.measures import budget, pairwise, tree

RAIN = "<lg><head>Rain</head><l>it <hi>falls</hi></l><l>it falls</l></lg>"


def random_trees(seed, count, largest, labels="abc"):
    """Flat, bushy and deep trees, as (label, depth) in preorder, and near copies of them."""
    rng, trees = random.Random(seed), []
    for _ in range(count):
        nodes, descent = [(rng.choice(labels), 0)], rng.random()
        if trees and rng.random() < 0.3:
            nodes = list(rng.choice(trees))
        for _ in range(rng.randrange(largest if len(nodes) == 1 else 3)):
            deepest = nodes[-1][1] + 1
            depth = deepest if rng.random() < descent else rng.randint(1, deepest)
            nodes.append((rng.choice(labels), depth))
        trees.append(nodes)
    return trees


def written(nodes, opening="<{}>", closing="</{}>"):
    text, opened = "", []
    for label, depth in nodes:
        while len(opened) > depth:
            text += closing.format(opened.pop())
        text += opening.format(label)
        opened.append(label)
    return text + "".join(map(closing.format, reversed(opened)))


def scorer_for(trees):
    return scorer_of([written(nodes) for nodes in trees], measure="tree-edit")


def applied(script, nodes):
    """The tree after the edits, each of which must be legal."""
    nodes = [[label, depth, number] for number, (label, depth) in enumerate(nodes)]
    for edit in sorted(script, key=lambda edit: edit.operation == "insert"):
        if edit.operation == "insert":
            inside = nodes[edit.b : edit.b + edit.encloses]
            after = nodes[edit.b + edit.encloses :][:1]
            assert all(depth >= edit.depth for _, depth, _ in inside)
            assert all(depth <= edit.depth for _, depth, _ in after)
            for node in inside:
                node[1] += 1
            nodes.insert(edit.b, [edit.new, edit.depth, None])
            continue
        place = [number for _, _, number in nodes].index(edit.a)
        assert nodes[place][0] == edit.old
        if edit.operation == "rename":
            nodes[place][0] = edit.new
            continue
        _, depth, _ = nodes.pop(place)
        for node in nodes[place:]:
            if node[1] <= depth:
                break
            node[1] -= 1
    return [(label, depth) for label, depth, _ in nodes]


def test_the_77_cases_of_apted(shared):
    def parsed(brackets):
        nodes, depth = [], 0
        for part in brackets.split("{")[1:]:
            nodes.append(("n" + part.rstrip("}").encode().hex(), depth))
            depth += 1 - part.count("}")
        return nodes

    cases = json.loads((shared("tree-edit") / "correctness_test_cases.json").read_text())
    assert len(cases) == 77
    for case in cases:
        scorer = scorer_for([parsed(case["t1"]), parsed(case["t2"])])
        assert scorer.distances(*every(scorer)).tolist() == [[0, case["d"]], [case["d"], 0]]
        assert len(scorer.script(0, 1)) == case["d"]


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("labels", ["a", "abcd"])
def test_random_trees_agree_with_apted(labels, mirrored):
    trees = random_trees(1, 22, 20, labels)
    scorer = scorer_for(trees)
    scorer.shapes.is_mirrored = mirrored
    peers = [AptedTree.from_text(written(nodes, "{{{}", "}}")) for nodes in trees]
    distances, scores = scorer.distances(*every(scorer)), scorer.block(*every(scorer))
    for a, b in zip(*np.tril_indices(len(trees)), strict=True):
        expected = APTED(peers[a], peers[b]).compute_edit_distance()
        assert distances[a, b] == distances[b, a] == expected
        larger = max(len(trees[a]), len(trees[b]))
        assert scores[a, b] == pytest.approx(max(0, 1 - expected / larger))


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_script_is_shortest_and_turns_one_tree_into_the_other(mirrored):
    trees = random_trees(2, 20, 40)
    scorer = scorer_for(trees)
    scorer.shapes.is_mirrored = mirrored
    for (a, b), distance in np.ndenumerate(scorer.distances(*every(scorer))):
        script = scorer.script(a, b)
        assert len(script) == distance
        assert applied(script, trees[a]) == trees[b]


@pytest.mark.parametrize(("transform", "distance"), [("e", 1), ("m", 2), ("nodes", 2)])
def test_text_counts_only_where_the_transform_has_it(transform, distance):
    other = RAIN.replace("Rain", "Snow").replace("hi>", "emph>")
    scorer = scorer_of([RAIN, other], transform=transform, measure="tree-edit")
    assert scorer.distances(*every(scorer))[0, 1] == distance


def test_the_same_labels_in_another_shape_are_another_tree():
    scorer = scorer_of(["<a><b/><c/></a>", "<a><b><c/></b></a>"], measure="tree-edit")
    assert len(set(scorer.identities())) == 2


def test_pruned_lists_are_complete():
    scorer = scorer_for(random_trees(3, 24, 14, "abcdefgh"))
    assert_prunes_safely(scorer, scorer.block(*every(scorer)), [0.2, 0.8])


@pytest.mark.parametrize("whole_cells", [0, 10**6])
def test_the_nearest_of_many_trees(whole_cells, monkeypatch):
    monkeypatch.setattr(pairwise, "_WHOLE_CELLS", whole_cells)
    monkeypatch.setattr(pairwise, "BLOCK_CELLS", 5000)
    scorer = scorer_for(random_trees(6, 120, 25))
    scores = scorer.block(*every(scorer)) - 2 * np.eye(120)
    for top in (1, 30):
        found = [b for _, b, _ in listed(scorer.nearest(*every(scorer), top))]
        assert found == np.argsort(-scores, kind="stable")[:, :top].ravel().tolist()


def test_a_long_job_says_so_once_and_before_it_starts(monkeypatch, caplog):
    def interrupted(*_):
        raise KeyboardInterrupt

    scorer = scorer_for(random_trees(4, 20, 30))
    scorer.block(*every(scorer))
    assert not caplog.text
    monkeypatch.setattr(tree, "STEP_SECONDS", 0.01)
    monkeypatch.setattr(tree, "subtree_gains", interrupted)
    with pytest.raises(KeyboardInterrupt):
        list(scorer.nearest(*every(scorer), 3))
    assert caplog.text.count("may take about") == 1
    assert "--transform pq-grams" in caplog.text


def test_only_trees_that_cannot_fit_are_refused(monkeypatch):
    for module in (budget, pairwise):
        monkeypatch.setattr(module, "memory_size", lambda: 50_000_000)
    poems = [f"<lg>{''.join(f'<l>{n}</l>' for n in range(size))}</lg>" for size in (3000, 3001)]
    with pytest.raises(DocsimError, match=r"GB of memory.*pq-grams"):
        scorer_of(poems, transform="m", measure="tree-edit").matrix(np.arange(2))
    levelled = scorer_of(poems, transform="e", measure="tree-edit")
    assert levelled.distances(*every(levelled))[0, 1] == 2
    with pytest.raises(DocsimError, match="edit script"):
        levelled.script(0, 1)


def test_pq_grams_agree_with_their_definition():
    def grams(node, parent="*"):
        row = ["*", "*", *(child.tag for child in node), "*", "*"] if len(node) else ["*"] * 3
        for first in range(len(row) - 2):
            yield f"{parent}/{node.tag}({' '.join(row[first : first + 3])})"
        for child in node:
            yield from grams(child, node.tag)

    texts = {f"{n:02}": written(nodes) for n, nodes in enumerate(random_trees(5, 30, 25))}
    [tokens] = study_of(texts, None, {"transform": "pq-grams"}, "").tokens
    for text, ids in zip(texts.values(), tokens, strict=True):
        assert Counter(tokens.vocabulary[n] for n in ids) == Counter(grams(etree.fromstring(text)))
    assert len(set(tokens.vocabulary)) == len(tokens.vocabulary)


def test_pq_grams_of_lone_elements():
    scorer = scorer_of(["<a/>", "<b/>", "<a/>"], transform="pq-grams", measure="Db")
    assert scorer.block(*every(scorer))[0].tolist() == [1, 0, 1]
