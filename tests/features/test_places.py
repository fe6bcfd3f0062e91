"""Every walk says where each of its features stands."""

import pytest

import docsim_xml
from docsim_xml.features.extract import extract, source_lines
from docsim_xml.recipe.options import Family

SOURCE = '<a>\n<b\n/><c k="v">\none <d/>\n<e>two</e></c></a>'


@pytest.mark.parametrize(
    ("family", "feature", "line"),
    [
        (Family(walk="nodes"), "e", 5),
        (Family(walk="nodes", text_nodes="words", stop_words="english"), "two", 5),
        (Family(walk="nodes", ngrams="2", edges=True, text_nodes="omit"), "e (end)", 5),
        (Family(walk="tags", attributes=True), "c@k=v", 3),
        (Family(walk="parents"), "c/d", 4),
        (Family(walk="descendants"), "a//e", 5),
        (Family(walk="axes"), "next-sibling(d e)", 5),
        (Family(walk="siblings", ngrams="2"), "(d e)", 4),
        (Family(walk="ancestors", ngrams="3"), "a/c/e", 5),
        (Family(walk="markup", most_frequent=50), "c@k", 3),
        (Family(walk="pq-grams"), "c/d(* * *)", 4),
        (Family(walk="words", ngrams="2"), "one two", 4),
        (Family(walk="chars"), "w", 5),
    ],
)
def test_a_feature_of_a_later_document_has_its_own_line(family, feature, line):
    documents = docsim_xml.load(["<x><y>z</y></x>", SOURCE]).documents
    tokens = extract(documents, family, located=True)
    names = [tokens.vocabulary[each] for each in tokens.ids]
    assert source_lines(documents, tokens)[names.index(feature)] == line
    assert (tokens.spans is None) != (tokens.nodes is None)
