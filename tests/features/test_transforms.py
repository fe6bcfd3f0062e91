import random
from collections import Counter
from itertools import pairwise

import pytest
from lxml import etree
from samples import TEI_NAMESPACE, score, sequence

import docsim_xml
from docsim_xml import UsageError

RAIN = "<lg><head>Rain</head><l>it <hi>falls</hi></l><l>it falls</l></lg>"
SICK_ROSE = """<poem><stanza><l>O Rose thou art sick.</l><l>The invisible worm,</l>
<l>That flies in the night</l><l>In the howling storm:</l></stanza>
<stanza><l>Has found out thy bed</l><l>Of crimson joy:</l><l>And his dark secret love</l>
<l>Does thy life destroy.</l></stanza></poem>"""


@pytest.mark.parametrize(
    ("transform", "expected"),
    [
        ("m", 'lg,head,"Rain",l,"it",hi,"falls",l,"it falls"'),
        ("e", "lg,head,#text,l,#text,hi,#text,l,#text"),
        ("p", "lg/head,lg/l,l/hi,lg/l"),
        ("siblings", "(head l),(l l)"),
        ("words", "rain,it,falls,it,falls"),
        ("nodes", "lg,head,rain,l,it,hi,falls,l,it,falls"),
        ("tags", "<lg>,<head>,rain,</head>,<l>,it,<hi>,falls,</hi>,</l>,<l>,it,falls,</l>,</lg>"),
        ("axes", "first-child(lg head),next-sibling(head l),first-child(l hi),next-sibling(l l)"),
    ],
)
def test_the_definitions_example(transform, expected):
    assert sequence(RAIN, transform) == expected.split(",")


def test_the_sick_rose_has_the_published_sizes():
    sizes = {name: len(sequence(SICK_ROSE, name)) for name in ("words", "m", "nodes", "tags")}
    assert sizes == {"words": 34, "m": 19, "nodes": 45, "tags": 56}


def random_tree(rng, depth=0):
    element = etree.Element(rng.choice("abc"))
    for _ in range(rng.randint(2 if depth == 0 else 0, 3 if depth < 4 else 0)):
        element.append(random_tree(rng, depth + 1))
        element[-1].tail = rng.choice([None, " ", "x"])
    return element


def by_hand(root, transform, lengths):
    def runs(items):
        return [items[i : i + n] for n in lengths for i in range(len(items) - n + 1)]

    def in_order(element):
        yield element.tag
        for child in element:
            yield from in_order(child)
            yield from ["#text"] * (child.tail == "x")

    if transform == "e":
        return [" ".join(run) for run in runs(list(in_order(root)))]
    found = []
    for element in root.iter():
        above = [each.tag for each in element.iterancestors()][::-1]
        below = [child.tag for child in element]
        path = [*above, element.tag]
        found += {
            "p": [f"{element.tag}/{child}" for child in below],
            "descendants": [f"{each}//{element.tag}" for each in above],
            "siblings": [f"({' '.join(run)})" for run in runs(below)],
            "ancestors": ["/".join(path[-n:]) for n in lengths if n <= len(path)],
            "axes": [f"first-child({element.tag} {child})" for child in below[:1]]
            + [f"next-sibling({a} {b})" for a, b in pairwise(below)],
        }[transform]
    return found


@pytest.mark.parametrize(
    ("transform", "low", "high"),
    [("p", 0, 0), ("descendants", 0, 0), ("axes", 0, 0), ("siblings", 2, 2), ("siblings", 1, 3),
     ("ancestors", 1, 3), ("ancestors", 2, 4), ("e", 1, 5), ("e", 3, 3)],
)  # fmt: skip
def test_transforms_agree_with_plain_loops(transform, low, high):
    rng = random.Random(1)
    trees = [random_tree(rng) for _ in range(30)]
    ngrams = f"{low}-{high}" if low else None
    tokens = docsim_xml.count_features(trees, transform=transform, ngrams=ngrams).study.tokens[0]
    assert len(tokens) == len(trees)
    for tree, ids in zip(trees, tokens, strict=True):
        expected = Counter(by_hand(tree, transform, range(low, high + 1)))
        assert Counter(tokens.vocabulary[each] for each in ids) == expected
        assert len(set(ids)) == len(expected)


def test_edges_give_the_shortest_text_a_score(write):
    recipe = write({"r.toml": 'transform = "words"\nngrams = 2\nedges = true'}) / "r.toml"
    counts = docsim_xml.count_features(["<p>Yes.</p>", "<p/>", "<p>oh yes</p>"], recipe).counts
    assert counts == {"(start) yes": 1, "yes (end)": 2, "(start) oh": 1, "oh yes": 1}


def test_text_never_equals_an_element_of_that_name():
    assert score("<p><l/></p>", "<p>l</p>", transform="nodes", measure="Js") == pytest.approx(1 / 3)
    assert score("<p><l/></p>", "<p>l</p>", transform="m", measure="Js") == pytest.approx(1 / 3)


def test_text_round_a_removed_node_is_one_node():
    source = "<p>ri<?x?>v<!-- c -->e<style>b{}</style>r</p>"
    assert sequence(source, "m") == ["p", '"river"']
    assert sequence(source, "e", keep="style") == ["p", "#text", "style", "#text", "#text"]


def test_the_choices_of_equivalence():
    spaced = f'<lg xmlns="{TEI_NAMESPACE}"><l>a</l></lg>'
    assert score(spaced, "<lg><l>a</l></lg>", transform="p") == 1
    assert score(spaced, "<lg><l>a</l></lg>", transform="p", equivalence="expanded") == 0
    assert score(spaced, "<div><p>b</p></div>", transform="m", equivalence="kind") == 1


def test_attributes_leave_out_identifiers_and_count_only_when_asked():
    source = '<l xml:id="a" n="1" rend=" in  dent" xml:lang="en">x</l>'
    assert sequence(source, "attributes") == ["l@rend=in dent", "l@xml:lang=en"]
    assert sequence(source, "tags") == ["<l>", "x", "</l>"]
    assert sequence(source, "tags", attributes=True, text_nodes="whole") == [
        "<l>", "l@rend=in dent", "l@xml:lang=en", '"x"', "</l>",
    ]  # fmt: skip


def test_ngrams_are_refused_where_they_mean_nothing():
    with pytest.raises(UsageError, match="`ngrams` does not apply to Jb on p"):
        sequence(RAIN, "p", ngrams=2)


def test_a_users_transform_file_works_as_a_name_does(write):
    folder = write({"pairs.toml": 'format = 1\nwalk = "nodes"\ntext-nodes = "omit"\nngrams = 2'})
    assert sequence(RAIN, folder / "pairs.toml") == ["lg head", "head l", "l hi", "hi l"]


def test_a_stylesheet_works_as_a_name_does(write):
    stylesheet = """<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
      <xsl:template match="/"><poem><xsl:copy-of select="//l[2]"/></poem></xsl:template>
    </xsl:stylesheet>"""
    path = write({"second.xsl": stylesheet}) / "second.xsl"
    assert sequence(RAIN, path) == ["poem", "l", "#text"]
    assert sequence(RAIN, "words", xslt=path) == ["it", "falls"]


def test_spacing_is_equated_in_characters_and_refused_for_words():
    texts = docsim_xml.passage("every thing"), docsim_xml.passage("everything")
    options = {"measure": "levenshtein", "equate": "spacing"}
    assert docsim_xml.compare(*texts, transform="chars", **options).similarity == 1
    with pytest.raises(UsageError, match="cannot apply to words"):
        docsim_xml.compare(*texts, transform="words", **options)
