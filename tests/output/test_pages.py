"""The design that all pages share, and the pages of `diff` and `collate`, in a real browser."""

import re

import pytest
from browser_tools import wait_for_address
from playwright.sync_api import expect

import docsim_xml

LINES = [f"Verse {n} goes on, as w{n} and v{n} do" for n in range(1, 121)]
HEBREW = "הרוח באה מן הים", "הרוח שבה מן הים", "הרוח שבה אל ההר"


def poem(lines):
    return "<lg>" + "\n".join(f"<l>{line}</l>" for line in lines) + "</lg>"


@pytest.fixture(scope="module")
def results():
    revised = [line.replace("w5 ", "x5 ").replace("w100", "x100") for line in LINES]
    revised[49] = f"<hi>{revised[49]}</hi>"
    revised.append(revised.pop(69))
    return {
        "diff": docsim_xml.diff(poem(LINES), "\n" + poem(revised)),
        "collation": docsim_xml.collate_witnesses("testbed:witnesses"),
        "report": docsim_xml.cluster({f"{n}": poem(LINES[n:]) for n in range(5)}, "versions"),
    }


def brightness(page, selector, colour):
    style = page.locator(selector).first.evaluate(f"(each) => getComputedStyle(each).{colour}")
    return sum(map(int, re.findall(r"\d+", style)[:3])) / 3


@pytest.mark.parametrize("name", ["diff", "collation", "report"])
def test_each_page_suits_the_dark_a_phone_and_paper(opened, results, name):
    page = opened(results[name], "#pair/0/1" * (name == "report"))
    for media, scheme, is_dark in (
        ("screen", "light", 0),
        ("screen", "dark", 1),
        ("print", "dark", 0),
    ):
        page.emulate_media(media=media, color_scheme=scheme)
        assert (brightness(page, ".text", "color") > 128) == is_dark
    assert page.locator("button:visible").count() == 0
    assert page.locator("main").evaluate("(main) => main.scrollHeight - main.offsetHeight") <= 1

    page.emulate_media(media="screen")
    assert brightness(page, "body", "backgroundColor") < 64
    page.set_viewport_size({"width": 420, "height": 800})
    for part in page.locator("html, header, .summary, #panel, .pair").all():
        assert part.evaluate("(part) => part.scrollWidth") <= 420
    broken = page.evaluate(
        """() => all("th, td.text").flatMap((cell) => [...cell.childNodes]).flatMap((node) =>
          [...(node.data ?? "").matchAll(/\\w+/g)].filter(({ 0: word, index }) => {
            const range = new Range();
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            return range.getClientRects().length > 1;
          }))"""
    )
    assert broken == []


def test_stepping_through_the_differences(opened, results):
    page = opened(results["diff"])
    position, current = page.locator("#position"), page.locator("li.current")
    page.get_by_role("button", name="Next").click()
    expect(current).to_have_text("1 E 5 T 6 w5 → x5")
    page.keyboard.press("n")
    expect(current).to_contain_text("2 E 50 T 51 <hi> added")
    expect(current).to_be_in_viewport()
    page.keyboard.press("p")
    page.get_by_label("Markup").uncheck()
    page.keyboard.press("n")
    expect(position).to_contain_text("Difference 3: E 70 T 121, moved: Verse 70")
    page.locator("#e3").click()
    expect(page.locator("#t3")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#e3")).to_be_in_viewport()
    page.locator("ins", has_text="x100").first.click()
    expect(page.locator("del.current")).to_have_text("w100")
    page.keyboard.press("n")
    expect(position).to_have_text("No later one")
    page.locator("main").evaluate("(main) => main.scrollTo(0, 0)")
    page.keyboard.press("n")
    expect(position).to_contain_text("Difference 1")


def test_the_list_leads_to_the_texts_and_back(opened, results):
    page = opened(results["diff"])
    page.get_by_role("combobox").select_option("Rows that differ")
    expect(page.locator("#texts tbody tr:visible")).to_have_count(5)
    page.get_by_role("combobox").select_option("List of differences")
    expect(page.locator("li:visible")).to_have_count(4)
    expect(page.locator(".text:visible")).to_have_count(0)
    page.get_by_role("link", name="4", exact=True).press("Enter")
    expect(page.locator("del.current")).to_be_in_viewport()
    page.locator("main").evaluate("(main) => main.scrollTo(0, 777)")
    wait_for_address(page)
    page.reload()
    assert page.locator("main").evaluate("(main) => main.scrollTop") == 777
    expect(page.locator("li.current")).to_have_id("4")
    page.go_back()
    expect(page.locator(".text:visible")).to_have_count(0)


@pytest.mark.parametrize("text", [poem(LINES[:2]), "<p/>"])
def test_a_faithful_copy_has_nothing_to_step_through(opened, text):
    page = opened(docsim_xml.diff(text, text), "#7?show=list")
    page.keyboard.press("n")
    expect(page.locator("h1")).to_have_text("No differences")
    expect(page.get_by_role("button")).to_have_count(0)
    expect(page.locator("tr.same").first).to_be_visible()


def test_a_branch_leads_to_its_readings_in_the_table(opened, results):
    page = opened(results["collation"])
    rows = page.locator("#texts tbody tr:visible")
    everything = rows.count()
    page.get_by_role("combobox").select_option("Substantive variants")
    assert rows.count() == page.locator("tr.variant").count() < everything
    page.get_by_text("What each branch rests on").click()
    page.locator("#branch-1 summary").click()
    evidence = page.locator("#branch-1 li").first
    evidence.locator("a").click()
    row = page.locator("tr.current")
    expect(row).to_be_in_viewport()
    expect(row.locator("th")).to_have_text(evidence.locator("a").text_content())
    place = row.bounding_box()
    wait_for_address(page)
    page.reload()
    assert row.bounding_box() == pytest.approx(place, abs=1)
    page.set_viewport_size({"width": 250, "height": 800})
    row.scroll_into_view_if_needed()
    page.keyboard.press("n")
    expect(row.locator(".variant").first).to_be_in_viewport()
    expect(row.locator("th")).not_to_have_text(evidence.locator("a").text_content())
    page.go_back()
    page.reload()
    expect(evidence).to_be_visible()
    assert rows.count() < everything


def test_a_long_collation_is_laid_out_only_where_it_is_read(opened):
    copies = {"A": LINES, "B": [line.replace("w11", "mmmmmmmmmmmmmmmmm") for line in LINES]}
    copies["C"] = [line.replace("v3 ", "y3 ") for line in LINES]
    page = opened(docsim_xml.collate_witnesses({name: poem(each) for name, each in copies.items()}))
    last = page.locator("tr.variant").last
    assert not last.evaluate("(row) => row.checkVisibility({ contentVisibilityAuto: true })")
    page.locator("main").evaluate("(main) => main.scrollTo(0, main.scrollHeight)")
    page.keyboard.press("p")
    expect(page.locator("tr.current td.variant")).to_contain_text("mmm")
    expect(page.locator("tr.current")).to_be_in_viewport()
    cells, heads = (page.locator(f"{row} > *").all() for row in ("tr.current", "thead tr"))
    assert [each.bounding_box()["x"] for each in cells] == [e.bounding_box()["x"] for e in heads]
    assert all(each.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth") for each in cells)
    page.get_by_role("combobox").select_option("Substantive variants")
    height = page.locator("#texts").bounding_box()["height"]
    assert height == heads[0].bounding_box()["height"] * (1 + page.locator("tr.variant").count())


def test_hebrew_runs_from_the_right_and_keeps_its_place_among_our_words(opened):
    def lefts(selector):
        return [each.bounding_box()["x"] for each in page.locator(selector).all()]

    page = opened(docsim_xml.diff(poem(HEBREW[:1]), poem(HEBREW[1:2])))
    expect(page.locator(".text").first).to_have_css("direction", "rtl")
    [old], [new] = lefts("li del"), lefts("li ins")
    assert old < new

    poems = {line: poem([line]) for line in HEBREW}
    page = opened(docsim_xml.cluster(poems, transform="words"), "#pair/0/1")
    expect(page.locator(".line").first).to_have_css("direction", "rtl")
    first, second = lefts("h2 bdi")
    assert first < second
