"""The odd one out under `encoding`."""

from docsim_xml import cluster, count_features


def play(speeches, speech='<sp who="#a"><speaker>A</speaker><p>Well.</p></sp>'):
    return f"<div>{speech * speeches}</div>"


PLAYS = {f"play{size}": play(size) for size in (5, 9, 20, 40, 41)}
RETAGGED = play(12, '<sp who="#a"><label>A</label><p>Well.</p></sp>')


def test_markup_has_elements_pairs_and_attribute_names():
    found = count_features('<lg n="1"><l met="+-">a</l><l met="-+"/></lg>', transform="markup")
    assert found.counts == {"lg": 1, "l": 2, "lg/l": 2, "l@met": 2}


def test_the_retagged_file_comes_first_with_its_reasons():
    first, *others = cluster({**PLAYS, "odd": RETAGGED}, "encoding").oddities
    assert first.document == "odd"
    assert first.departures[0].startswith("<label> in <sp> 12 times")
    assert not any(each.departures for each in others)


def test_files_encoded_alike_have_no_odd_one():
    assert cluster(dict.fromkeys("abcde", play(3)), "encoding").oddities == []
    assert cluster(PLAYS, "encoding").oddities == []


def test_cluster_prints_the_odd_one_before_any_other_name(cli, write):
    folder = write({f"{name}.xml": text for name, text in {**PLAYS, "retagged": RETAGGED}.items()})
    out = cli("cluster", folder, "--recipe", "encoding", "-o", "groups.csv").out
    assert out.index("retagged") < out.index("<label> in <sp>") < out.index("play")
