"""The report, used as an editor uses it, in a real browser."""

import math
import random
import re
from base64 import b64decode
from collections import Counter
from zlib import decompress

import numpy as np
import pytest
from browser_tools import open_pair, picture, place_of, settle, wait_for_address
from playwright.sync_api import expect

import docsim_xml
from docsim_xml.explain import evidence, openings, weights
from docsim_xml.groups import archive
from docsim_xml.output.report import network

POEMS = {
    "mill-1": "The mill wheel turns all day|and grinds the miller's corn",
    "mill-2": "The mill wheel turns all night|and grinds the miller's corn",
    "mill-3": "An old mill wheel turns all night|and grinds the widow's corn",
    "mill-copy": "The mill wheel turns all day|and grinds the miller's corn",
    "sea-1": "Grey waves run up this shore|où naît l'été again",
    "sea-2": "Grey waves run down this shore|où naît l'été again",
    "sea-3": "Green waves run down this shore|où naît l'hiver again",
    "stray": "Nothing here was said before",
}


def poem(lines):
    return "<lg>" + "".join(f"<l>{line}</l>" for line in lines.split("|")) + "</lg>"


def clustered(poems, **options):
    return docsim_xml.cluster({name: poem(lines) for name, lines in poems.items()}, **options)


@pytest.fixture(scope="module")
def result():
    labels = {name: name.partition("-")[0].upper() + "S" for name in POEMS}
    return clustered(POEMS, transform="words", measure="Js", ngrams=2, labels=labels)


@pytest.fixture
def page(opened, result):
    return opened(result)


def title(page):
    return page.locator("#panel h2")


def listed(page):
    return page.locator(".rows a:first-child .what > bdi").all_text_contents()


def marked(page, side, kind="mark"):
    return page.locator(f".text.{side} {kind}").all_text_contents()


def test_from_group_to_document_to_pair_and_back(page, result):
    expect(title(page)).to_have_text("2 groups")
    assert listed(page)[-1] == "stray"
    assert page.locator("#label-key li").all_text_contents() == ["MILLS", "SEAS", "STRAYS"]
    page.locator(".rows a").first.click()
    expect(title(page)).to_have_text("Group 1")
    assert sorted(listed(page)) == result.groups[0]
    assert page.locator(".marks li").all_text_contents() == list(result.marks[0]) != []

    page.get_by_role("link", name=re.compile("^mill-1")).click()
    expect(title(page)).to_have_text("mill-1")
    assert page.locator(".line").all_text_contents() == POEMS["mill-1"].split("|")
    assert listed(page) == ["mill-copy", "mill-2", "mill-3"]
    assert page.locator(".compare .figure").all_text_contents() == ["1", "0.667", "0.313"]

    page.get_by_role("link", name="compare with mill-2").click()
    expect(title(page)).to_have_text("mill-1 and mill-2")
    assert marked(page, "a") == ["The mill wheel turns all", "and grinds the miller's corn"]
    expect(page.locator(".tally")).to_have_text("A has 10 and B has 10; they share 8.")
    page.get_by_text("List them").click()
    expect(page.locator("table", has_text="Only in B")).to_contain_text("all night")

    page.go_back()
    expect(title(page)).to_have_text("mill-1")
    page.reload()
    expect(title(page)).to_have_text("mill-1")
    page.get_by_role("link", name="About and keys").click()
    expect(page.locator("#panel")).to_contain_text("8 documents under Js on words, 2-grams")
    page.get_by_role("link", name="Overview").click()
    expect(title(page)).to_have_text("2 groups")


def test_clicks_on_the_map(page):
    page.mouse.move(*place_of(page, "sea-1"))
    expect(page.locator("#tip")).to_have_text("sea-1Group 2 · SEAS")
    page.mouse.click(*place_of(page, "sea-1"))
    expect(title(page)).to_have_text("sea-1")

    middle = np.mean([place_of(page, "sea-1"), place_of(page, "sea-2")], axis=0)
    page.mouse.click(*middle)
    expect(title(page)).to_have_text("sea-1 and sea-2")
    expect(page.locator(".verdict b")).to_have_text(f"{8 / 12:.3f}")

    page.keyboard.press("Escape")
    page.locator("#least").fill("1")
    page.mouse.click(*np.mean([place_of(page, f"sea-{n}") for n in (1, 2, 3)], axis=0))
    expect(title(page)).to_have_text("Group 2")
    page.locator("#map").click(position={"x": 3, "y": 60})
    expect(title(page)).to_have_text("2 groups")


def test_a_group_with_no_shade_is_still_named(opened, result, monkeypatch):
    monkeypatch.setattr(network, "group_hulls", lambda chart: {})
    written = opened(result).evaluate(
        "drawLabels(map, map.corpus.nodes).flatMap(({ target }) => target.group?.number ?? [])"
    )
    assert written == [1, 2]


def test_zooming_and_dragging(page):
    def span():
        return math.dist(place_of(page, "mill-1"), place_of(page, "sea-1"))

    whole, home = span(), place_of(page, "sea-1")
    page.get_by_role("button", name="Zoom in").click()
    assert span() == pytest.approx(1.6 * whole)
    page.get_by_role("button", name="Zoom out").click()
    assert span() == pytest.approx(whole)

    page.mouse.move(*home)
    expect(page.locator("#tip")).to_be_visible()
    page.mouse.wheel(0, -300)
    expect(page.locator("#tip")).to_be_hidden()  # The wheel's turn arrives a little later.
    assert span() > 2 * whole
    assert place_of(page, "sea-1") == pytest.approx(home, abs=3)

    page.mouse.down()
    page.mouse.move(home[0] + 30, home[1] - 20, steps=3)
    page.mouse.up()
    assert place_of(page, "sea-1") == pytest.approx([home[0] + 30, home[1] - 20], abs=3)
    expect(title(page)).to_have_text("2 groups")
    page.get_by_role("button", name="Fit the whole map").click()
    assert place_of(page, "sea-1") == pytest.approx(home)


def test_touch_on_a_narrow_screen(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.touchscreen.tap(*place_of(page, "sea-3"))
    expect(title(page)).to_have_text("sea-3")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.evaluate("byId('main').scrollTo(0, 0)")
    fingers = page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 30), ("touchMove", 60)):
        points = [{"x": 200 + side * apart, "y": 300} for side in (-1, 1)]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    settle(page)
    assert page.evaluate("map.zoom") == pytest.approx(2, abs=0.1)


def test_the_slider_hides_the_weaker_links(page, result):
    scores = result.study.distinct_matrix[np.triu_indices(7, 1)]
    pictures = set()
    for least in ("0.01", "0.5", "0.65", "1"):
        page.locator("#least").fill(least)
        told = f"{(scores >= float(least)).sum()} of {(scores > 0).sum()}"
        expect(page.locator("#links-shown")).to_have_text(told)
        pictures.add(picture(page))
    assert len(pictures) == 4


def test_the_slider_moves_evenly_through_scores_that_crowd_together(opened):
    draw = random.Random(2)
    common = " ".join(f"w{n}" for n in range(200))
    poems = {
        f"d{n}": common + "".join(f" w{draw.randrange(30)}" for _ in range(20)) for n in range(50)
    }
    page = opened(clustered(poems, transform="words", measure="cosine", weighting="counts"))
    counts = page.evaluate(
        """() => slider.stops.map((_, stop) => {
          byId("threshold").value = stop;
          byId("threshold").oninput();
          return [map.threshold, map.shownLinks.length];
        })"""
    )
    thresholds, shown = np.array(counts).T
    assert (shown[0], shown[-1]) == (50 * 49 / 2, 0)
    assert np.ptp(thresholds[1:-1]) < 0.15
    assert 0 < -np.diff(shown).max() <= -np.diff(shown).min() < 0.03 * shown[0]


STATE = """() => [
  all("#panel h2")[0].textContent, byId("search").value, byId("least").value, map.threshold,
  all(".rows li").length, byId("panel").scrollTop, byId("main").scrollTop, map.zoom.toFixed(2),
  Math.round(map.x), Math.round(map.y), all("details").map(({ open }) => open),
  all("[type=radio]").findIndex(({ checked }) => checked),
]"""


@pytest.mark.parametrize("width", [1300, 420])
def test_back_and_reload_keep_list_scroll_zoom_slider_family_and_search(opened, width):
    poems = {
        f"d{n:02}": "|".join(f"the mill {'wheel ' * (n % 7)}turns {k}" for k in range(30 + n))
        for n in range(40)
    }
    page = opened(clustered(poems, recipe="form"))
    page.set_viewport_size({"width": width, "height": 600})
    page.get_by_role("searchbox").press_sequentially("mill")
    page.get_by_role("button", name="Zoom in").click()
    page.locator("#map").press("Shift+ArrowLeft")
    page.locator("#least").fill("0.87")
    page.get_by_role("button", name="Show more").click()
    hit = page.locator(".rows a").nth(33)
    hit.scroll_into_view_if_needed()
    states = [page.evaluate(STATE)]
    assert states[0][:5] == ["40 documents found", "mill", "0.87", 0.87, 40]
    assert (sum(states[0][5:7]) > 500, states[0][7]) == (True, "1.60")
    hit.dispatch_event("click")
    page.get_by_text("other links").click()
    states.append(page.evaluate(STATE))
    page.locator(".compare").first.dispatch_event("click")
    page.get_by_role("radio").nth(2).check()
    page.locator(".text.a .line").last.scroll_into_view_if_needed()
    states.append(page.evaluate(STATE))
    page.get_by_role("searchbox").fill("d07")
    states.append(page.evaluate(STATE))
    wait_for_address(page)
    for state in reversed(states):
        assert page.evaluate(STATE) == state
        page.reload()
        title(page).wait_for()
        assert page.evaluate(STATE) == state
        page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("")


def test_every_document_of_a_node_is_named_and_can_be_compared(opened):
    copies = {f"copy-{n}": POEMS["sea-1"] for n in range(5)}
    page = opened(clustered(POEMS | copies, transform="words", measure="Js"))
    page.mouse.move(*place_of(page, "mill-1"))
    expect(page.locator("#tip")).to_contain_text("mill-1 · mill-copy")
    page.mouse.click(*place_of(page, "sea-2"))
    page.get_by_text("3 more that the recipe cannot tell from it").click()
    assert {*copies, "sea-1"} < set(listed(page))
    page.get_by_role("link", name="compare with copy-4").click()
    expect(title(page)).to_have_text("sea-2 and copy-4")
    expect(page.locator(".verdict b")).to_have_text(f"{10 / 12:.3f}")
    settle(page)
    assert "\u2068copy-4\u2069 +5" in page.evaluate("map.labels.map(({ text }) => text)")


def test_labels_are_told_as_in_the_terminal_and_the_odd_ones_listed_first(opened):
    poems = families(2, 9)
    labels = {name: ("ode", "song")[int(name[1])] for name in poems}
    labels |= {"d0-4": "song", "d0-6": "song", "d0-8": "hymn"}
    result = clustered(poems, recipe="versions", labels=labels)
    page, terminal = opened(result), " ".join(repr(result).split())
    verdict = page.get_by_text("than shuffled ones").text_content()
    assert verdict.startswith("The 3 labels differ more")
    assert verdict in terminal
    table = [row.locator("th, td").all_text_contents() for row in page.locator("tr").all()]
    assert table == [
        ["label", "1", "2", "all"], ["hymn", "1", "", "1"], ["ode", "6", "", "6"],
        ["song", "2", "9", "11"],
    ]  # fmt: skip
    assert all(" ".join(filter(None, row)) in terminal for row in table)
    page.get_by_role("link", name="Group 1", exact=True).click()
    assert listed(page)[:3] == ["d0-8", "d0-4", "d0-6"]
    assert sorted(listed(page)) == result.groups[0]
    assert page.locator("h2 + .note").text_content() in terminal


def test_search(page):
    search, unlit = page.get_by_role("searchbox"), picture(page)
    search.fill("NAIT  l’ete")
    expect(title(page)).to_have_text("2 documents found")
    assert page.locator(".rows mark").all_text_contents() == ["naît l'été"] * 2
    assert picture(page) != unlit
    page.get_by_role("link", name=re.compile("^sea-2")).click()
    expect(page.locator(".text mark")).to_have_text("naît l'été")
    for query, found in [("mills", 4), ("day and", 2), ("(.*", 0)]:
        search.fill(query)
        assert page.locator(".rows a[href^='#document']").count() == found
    search.fill("widow")
    search.press("Enter")
    expect(title(page)).to_have_text("mill-3")
    search.fill("")
    expect(title(page)).to_have_text("2 groups")


@pytest.mark.parametrize(
    ("query", "marks"),
    [
        ("the door who knocks", ["the door.", "Who knocks"]),
        ("knocks so late", ["knocks, so late"]),
        ("so, late!", ["so late"]),
        ("不覺曉處處", ["不覺曉，處處"]),
        ("†", ["†"]),
    ],
)
def test_a_phrase_is_found_whatever_parts_its_words_and_is_scrolled_to(opened, query, marks):
    filler = "|".join(f"line {n}" for n in range(400))
    stanzas = [
        f"{filler}|Shut the door.",
        f"Who knocks, so late? †|春眠不覺曉，處處聞啼鳥|{filler}",
    ]
    poems = {"a": f"<div>{''.join(map(poem, stanzas))}</div>", "b": poem("the doorwho solate")}
    page = opened(docsim_xml.cluster(poems, "versions"))
    page.get_by_role("searchbox").fill(query)
    expect(title(page)).to_have_text("1 document found")
    expect(page.locator(".rows mark")).to_have_text(" ".join(marks))
    page.locator(".rows a").click()
    expect(page.locator(".text mark")).to_have_text(marks)
    expect(page.locator(".text mark").first).to_be_in_viewport()


@pytest.mark.parametrize(
    ("options", "painted"),
    [
        ({"recipe": "versions"}, ["Come", "said the mill"]),
        ({"recipe": "versions", "stop_words": "english"}, ["Come", "said", "mill"]),
        ({"transform": "words", "punctuation": "keep"}, ["Come", "said the mill", "."]),
        ({"transform": "chars", "ngrams": 4}, ["Come", " said the mill", " whe"]),
    ],
)
def test_only_what_was_scored_is_painted(opened, options, painted):
    poems = {"a": "Come, said the mill, wheel.", "b": "Come said the mill when."}
    assert marked(opened(clustered(poems, **options), "#pair/0/1"), "a") == painted


def test_the_keyboard_alone(page):
    def tab_to(selector):
        for _ in range(30):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    press = page.keyboard.press
    tab_to("#map")
    reached, draw = set(), random.Random(1)
    for _ in range(60):
        press("Arrow" + draw.choice(["Left", "Right", "Up", "Down"]))
        reached.add(page.evaluate("all('#tip bdi')[0].textContent"))
    assert len(reached) == 7
    name = page.evaluate("all('#tip bdi')[0].textContent")
    press("Enter")
    expect(page.locator("h2:focus")).to_have_text(name)

    press("Escape")
    press("m")
    home = place_of(page, "sea-1")
    for keys in ("+", "Shift+ArrowLeft", "-"):
        before = place_of(page, "sea-1"), place_of(page, "stray")
        press(keys)
        assert (place_of(page, "sea-1"), place_of(page, "stray")) != before
    press("0")
    assert place_of(page, "sea-1") == home
    tab_to("#threshold")
    shown = page.evaluate("map.shownLinks.length")
    press("ArrowRight")
    assert page.evaluate("map.shownLinks.length") < shown

    press("/")
    page.keyboard.type("sea-")
    press("Enter")
    press("Enter")
    expect(page.locator("h2:focus")).to_have_text("sea-1")
    tab_to(".compare")
    press("Enter")
    expect(page.locator("h2:focus")).to_have_text("sea-1 and sea-2")
    press("Escape")
    expect(page.locator("h2:focus")).to_have_text("2 groups")


def test_markup_in_texts_names_and_labels_stays_text(opened):
    hostile = "</script><script>alert(1)</script><img src=x onerror=alert(2)> {{ 7*7 }} <!-- &amp;"
    escaped = hostile.replace("&", "&amp;").replace("<", "&lt;")
    names = ['<b>a&b"</b>', "__proto__"]
    poems = {names[0]: f"{escaped}|constructor one", names[1]: f"{escaped}|__proto__ constructor"}
    for transform in ("words", "m"):
        labels = dict.fromkeys(names, "<i>kind</i>")
        result = clustered(poems, transform=transform, labels=labels, remove="x[.='</title><img>']")
        page = opened(result, "#pair/0/1")
        expect(title(page)).to_have_text(" and ".join(names))
        expect(page.locator(".text.a .line").first).to_contain_text(hostile)
        assert "</title><img>" in page.title()
        page.get_by_role("searchbox").fill("</script>")
        expect(title(page)).to_have_text("2 documents found")
        page.locator(".rows a").first.click()
        expect(page.locator(".line").first).to_have_text(hostile)
        expect(page.locator("#label-key")).to_have_text("<i>kind</i>")
        assert page.locator("img, i, #panel b, #panel script").count() == 0


def test_a_wrong_address_shows_the_overview(page):
    for address in ("#document/99", "#pair/0/7", "#pair/x", "#group/0", "#search", "#%"):
        page.evaluate("address.go('about')")
        page.evaluate("(hash) => { location.hash = hash }", address + "?zoom=x&links=&groups=-5")
        expect(title(page)).to_have_text("2 groups")


FOUND = """() => map.corpus.documents.map((doc) =>
  map.corpus.families.map((family) => featuresOf(family, doc).map(({ name }) => name)))"""
AWKWARD = {
    "a": "<p>Don’t un<hi>do</hi> the mor-<lb break='no'/>ning—the 1,000 “Roses”.<note>x</note></p>",
    "b": "<p>DON'T undo the <choice><sic>teh</sic><corr>rose</corr></choice>,<lb/>the θάλασσα</p>",
    "c": "<lg><l><w>the</w><w>roses</w></l><l>春眠不覚暁 किताब e\u0301te\u0301</l><l>l</l></lg>",
    "d": "<p>Yes.</p>",
}


def test_under_versions_the_page_pairs_words_in_any_spelling(opened):
    texts = {"a": "<p>she came hame</p>", "b": "<p>She came home, home.</p>", "c": "<p>rain</p>"}
    (a,), (b,), _ = opened(docsim_xml.cluster(texts, "versions")).evaluate(FOUND)
    assert a == ["(start) she", "she came", "came home/hame", "home/hame (end)"]
    assert set(a) < set(b)


def test_the_page_finds_the_very_features_that_were_scored(opened):
    for options in (
        {"recipe": "versions", "measure": "Hs", "ngrams": 2},
        {"recipe": "form"},
        {"recipe": "encoding"},
        {"transform": "words", "ngrams": "1-3", "case": "keep", "punctuation": "keep"},
        {"transform": "words", "stem": "english", "stop_words": "0.7", "min_word_length": 2},
        {"transform": "words", "split": "space"},
        {"transform": "words", "most_frequent": 4, "ngrams": "1-2"},
        {"transform": "chars", "ngrams": 3},
        {"transform": "chars", "ngrams": 2, "case": "fold", "punctuation": "drop"},
        {"transform": "tags", "ngrams": 2, "most_frequent": 30},
        {"transform": "pq-grams"},
    ):
        result = docsim_xml.cluster(AWKWARD, **options)
        for document, found in enumerate(opened(result).evaluate(FOUND)):
            for tokens, names in zip(result.study.tokens, found, strict=True):
                scored = [tokens.vocabulary[each] for each in tokens[document]]
                assert Counter(name.strip("\u2060") for name in names) == Counter(scored), options


def test_a_share_is_never_rounded_to_all_or_nothing(page):
    shown = page.evaluate("[0, 0.004, 0.5, 0.996, 1].map(percent)")
    assert shown == ["0%", "under 1%", "50%", "over 99%", "100%"]


def test_markup_is_shown_beside_its_line_and_a_bag_shares_only_so_many(opened):
    poems = {"a": "one|two <hi>red</hi>", "b": "uno|dos|tres"}
    page = opened(clustered(poems, transform="p", measure="Jb"), "#pair/0/1")
    expect(page.locator(".tally")).to_have_text("A has 3 and B has 3; they share 2.")
    expect(page.locator(".verdict b")).to_have_text("0.500")
    assert page.locator(".text.a .line").all_text_contents() == ["onelg/l", "two redlg/ll/hi"]
    assert marked(page, "a", ".beside span") == ["l/hi"]
    assert (marked(page, "b"), marked(page, "b", ".beside span")) == (["lg/l"] * 2, ["lg/l"])


def test_an_element_is_never_shared_with_a_word_spelt_alike(opened):
    page = opened(
        docsim_xml.cluster({"a": "<p><l>x</l></p>", "b": "<p>l y</p>"}, transform="nodes")
    )
    page.evaluate("address.go('pair/0/1')")
    assert marked(page, "a") == marked(page, "b") == ["p"]


def test_under_form_the_parts_add_up_to_the_score(opened):
    result = docsim_xml.cluster("testbed:poems")
    page = opened(result)
    sums = page.evaluate(
        """() => map.corpus.documents.flatMap((a) => map.corpus.neighbours(a).map(({ other }) => [
          a.id, other.id, contributions(map.corpus, [a, other], map.corpus.pair(a, other))
            .reduce((sum, { score, share }) => sum + score * share, 0)]))"""
    )
    a, b, total = np.array(sums).T
    rows = result.study.distinct.index
    assert len(total) > 100
    scores = result.study.distinct_matrix[rows[a.astype(int)], rows[b.astype(int)]]
    assert total == pytest.approx(scores, abs=1e-3)

    open_pair(page, result, *[name for name in result.study.names if "limerick" in name][:2])
    page.get_by_role("radio", name="line count").check()
    assert marked(page, "a") == marked(page, "b") == ["5 lines"]
    page.keyboard.press("ArrowDown")
    assert "5 lines" not in marked(page, "a")


def test_weighty_words_stand_out(opened):
    poems = {"a": "the kiln the cat", "b": "the kiln the dog", "c": "the cow", "d": "the hen the"}
    page = opened(clustered(poems, recipe="topic"), "#pair/0/1")
    assert marked(page, "a", "mark:not(.faint)") == ["kiln"]
    assert [each.strip() for each in marked(page, "a", "mark.faint")] == ["the", "the"]

    poems = {"a": "so so so we", "b": "so so so so we it", "c": "we we it so", "d": "we it we it"}
    page = opened(clustered(poems, recipe="style"), "#pair/0/1")
    assert marked(page, "a") == ["so so so"]
    expect(page.locator("table", has_text="Both use more")).to_contain_text("so750.0666.7")
    expect(page.locator("table", has_text="Both use less")).to_contain_text("we250.0166.7")


def test_answering_lines_stand_level(opened):
    poems = {"a": "a new line first|and one more|" + POEMS["mill-1"], "b": POEMS["mill-2"]}
    result = clustered(poems | {"copy": poems["a"]}, recipe="versions")
    page = opened(result)
    for pair in ("a", "b"), ("b", "a"), ("b", "copy"):
        open_pair(page, result, *pair)
        left, right = (line.bounding_box() for line in page.locator(".line", has_text="corn").all())
        assert left["y"] == right["y"]
        assert left["x"] < right["x"]


def test_long_texts_are_cut_and_say_so_but_are_counted_whole(opened, monkeypatch):
    monkeypatch.setattr(openings, "ROOM", 600)
    filler = "|".join(f"λέξη{n}" for n in range(300))
    poems = {"a": f"last|{filler}", "b": f"first|{filler}|last", "short": "first λέξη299"}
    result = clustered(poems, transform="words", measure="Js")
    page = opened(result, "#pair/0/1")
    assert 10 < page.locator(".text.b .line").count() < 40
    expect(page.get_by_text("Only the opening is shown")).to_have_count(2)
    expect(page.locator(".tally")).to_have_text("A has 301 and B has 302; they share 301.")
    assert marked(page, "a")[0] == "last"
    open_pair(page, result, "short", "b")
    assert marked(page, "a") == ["first λέξη299"]

    monkeypatch.setattr(weights, "ROOM", 1000)
    page = opened(result, "#pair/0/1")
    page.get_by_text("List them").click()
    expect(page.get_by_text("weightiest features")).to_be_visible()
    assert page.locator(".tally").count() == 0


def test_common_words_are_those_of_whole_texts_though_only_openings_are_shown(opened, monkeypatch):
    monkeypatch.setattr(openings, "ROOM", 300)
    filler = "|".join(f"w{n}" for n in range(300))
    poems = {"a": "salt, the sea", "b": "the salt sea", "c": f"{filler}|the"}
    result = docsim_xml.cluster(
        {"0 empty": "<p/>"} | {name: poem(lines) for name, lines in poems.items()},
        transform="words",
        stop_words="0.6",
    )
    assert marked(opened(result, "#pair/0/1"), "a") == ["salt", "sea"]


def families(count, size):
    draw = random.Random(3)
    stems = [[f"w{draw.randrange(10**6)}" for _ in range(12)] for _ in range(count)]
    return {
        f"d{family}-{copy}": " ".join([*stem, f"own{family}x{copy}"])
        for family, stem in enumerate(stems)
        for copy in range(size)
    }


def test_neighbours_are_the_nearest_and_long_lists_grow(opened):
    draw = random.Random(5)
    bags = [{f"w{draw.randrange(80)}" for _ in range(30)} for _ in range(130)]
    poems = {f"d{n:03}": " ".join(sorted(bag)) for n, bag in enumerate(bags)}
    page = opened(clustered(poems, transform="words", measure="Js", groups=1))
    found = page.evaluate(
        "map.corpus.documents.map((doc) => map.corpus.neighbours(doc).map(({ score }) => score))"
    )
    for bag, scores in zip(bags, found, strict=True):
        nearest = sorted((len(bag & other) / len(bag | other) for other in bags), reverse=True)
        assert scores[:6] == pytest.approx(nearest[1:7], abs=1e-6)
    assert len(listed(page)) == 100
    page.get_by_role("button", name="Show more (30 left)").press("Enter")
    assert listed(page) == list(poems)
    expect(page.locator("a:focus")).to_contain_text("d100")

    busiest = max(range(len(found)), key=lambda document: len(found[document]))
    page.locator(".rows a").nth(busiest).click()
    expect(page.locator(".compare:visible")).to_have_count(6)
    page.get_by_text("other links").click()
    expect(page.locator(".compare:visible")).to_have_count(len(found[busiest]))


def test_an_archive_has_a_node_a_group_and_carries_only_some_texts(opened, monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_MATRIX", 50)
    monkeypatch.setattr(archive, "MOST_NODES", 20)
    monkeypatch.setattr(evidence, "MOST_CARRIED", 70)
    result = clustered(families(100, 3) | {"stray": "alone"}, recipe="versions")
    page = opened(result)
    assert page.evaluate("map.corpus.nodes.length") == 20
    page.mouse.click(*place_of(page, result.groups[0][0]))
    expect(title(page)).to_have_text("Group 1")
    page.locator(".rows a").first.click()
    expect(page.locator(".compare")).to_have_count(2)
    page.locator(".compare").first.click()
    a, b = (np.array([result.study.names.index(each)]) for each in result.groups[0][:2])
    expect(page.locator(".verdict b")).to_have_text(f"{result.study.scorer.block(a, b).item():.3f}")
    for name in (result.groups[-1][0], "stray"):
        page.get_by_role("searchbox").fill(name)
        page.locator(".rows a").first.click()
        expect(page.get_by_text("This text is left out")).to_be_visible()


def test_documents_that_are_all_alike_and_have_no_text(opened):
    page = opened(docsim_xml.cluster(dict.fromkeys("ab", "<x><y/></x>"), transform="p"))
    expect(title(page)).to_have_text("No groups")
    page.mouse.click(*place_of(page, "b"))
    page.locator(".compare").click()
    expect(page.locator(".verdict b")).to_have_text("1")
    assert marked(page, "b") == ["x/y"]


def unpacked(path):
    page = path.read_text("utf-8")
    return page + decompress(b64decode(re.search(r'id="data"[^>]*>([^<]*)', page)[1])).decode()


def test_it_holds_no_path_or_header_and_is_the_same_each_time(cli, write, tmp_path):
    header = "<teiHeader>confidential</teiHeader>"
    files = {f"{name}.xml": f"<TEI>{header}{poem(lines)}</TEI>" for name, lines in POEMS.items()}
    folder = write(files | {"broken.xml": "<l>"}, "private-folder")
    stop = write({"stop.txt": "the"}, "private-lists") / "stop.txt"
    for name in ("one.html", "two.html"):
        assert cli("cluster", folder, "--recipe", "topic", "--stop-words", stop, "-o", name)[0] == 0
    whole = unpacked(tmp_path / "one.html")
    assert "widow's" in whole
    assert "1 file could not be read" in whole
    assert not re.search(f"private-|confidential|{tmp_path.name}", whole)
    assert (tmp_path / "one.html").read_bytes() == (tmp_path / "two.html").read_bytes()


def test_a_report_among_web_pages_is_never_read_as_one(cli, write):
    folder = write({f"{name}.html": f"<p>{lines}</p>" for name, lines in POEMS.items()})
    for _ in range(2):
        outcome = cli("cluster", folder, "--recipe", "versions", "-o", folder / "report.html")
        assert (outcome.status, "Read 8 documents" in outcome.err) == (0, True)


@pytest.mark.parametrize("transform", ["words", "m", "tags"])
def test_its_size_is_bounded_whatever_the_corpus(transform, tmp_path, monkeypatch):
    monkeypatch.setattr(openings, "ROOM", 30_000)
    monkeypatch.setattr(weights, "ROOM", 10_000)
    draw = random.Random(9)
    poems = {n: " ".join(f"{draw.getrandbits(40):x}" for _ in range(10_000)) for n in "abcd"}
    path = clustered(poems, transform=transform).save(tmp_path / "report.html")
    assert path.stat().st_size < 140_000


def test_lines_and_stanzas():
    verse = "<div><head>T</head>\n<lg>\n<l>a<lb/>b</l> <l>c</l></lg><lg><l>d</l></lg></div>"
    study = docsim_xml.cluster(
        {"p": "<p>a<lb/>b<lb break='no'/>c</p>", "v": verse}, transform="e"
    ).study
    nothing = np.array([], int)
    found = [
        e.marked(nothing, nothing).split("\n") for e in openings.openings(study, [0, 1]).values()
    ]
    assert found == [["a", "bc"], ["T", "", "a b", "c", "", "d"]]


def test_the_editors_names_for_groups_are_shown_and_found(opened, tmp_path):
    own = tmp_path / "own.toml"
    own.write_text(
        'format = 1\n[[group]]\nname = "<b>Mühlen</b>"\ndescription = "am Bach"\n'
        'members = ["mill-1", "mill-2"]\n',
        "utf-8",
    )
    page = opened(clustered(POEMS, transform="words", measure="Js", ngrams=2, figure_file=own))
    assert listed(page)[0] == "<b>Mühlen</b>"
    page.get_by_role("searchbox").fill("muhlen")
    expect(page.locator(".rows a")).to_have_count(1)
    page.locator(".rows a").click()
    expect(title(page)).to_have_text("Group 1: <b>Mühlen</b>")
    assert page.locator(".marks li").first.text_content() == "am Bach"


def test_the_first_words_do_not_repeat_the_title(opened):
    headed = {name: f"{name}|{lines}" for name, lines in POEMS.items()}
    page = opened(clustered(headed, transform="words", measure="Js", ngrams=2))
    assert page.locator(".incipit").last.text_content() == POEMS["stray"]
