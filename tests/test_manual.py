"""The manual and the notebooks run as printed."""

import re
from pathlib import Path

import nbclient
import nbformat
import pytest
from manual_tools import run_examples

from docsim_xml.recipe.files import built_in

ROOT = Path(__file__).parents[1]
TESTBEDS = ROOT / "testbeds" / "README.md"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), TESTBEDS]
MANUAL = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
MOST_WORDS = 17_000


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_commands_and_python_run(page, cli):
    run_examples(page.read_text(encoding="utf-8"), cli)


def anchors(page):
    """Those that GitHub gives to the headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", [*MANUAL, TESTBEDS], ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_manual_stays_short():
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in MANUAL) < MOST_WORDS


def test_the_manual_lists_every_transform_and_page():
    listed = (ROOT / "docs" / "transforms.md").read_text(encoding="utf-8")
    assert [name for name in built_in("transform") if f"`{name}`" not in listed] == []
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


def test_the_example_of_a_transform_file_works(cli):
    text = (ROOT / "docs" / "transforms.md").read_text(encoding="utf-8")
    Path("own.toml").write_text(re.search(r"```toml\n(.*?)```", text, re.S)[1])
    assert "lg l l" in cli("features", "testbed:poems/song-thaw", "--transform", "own.toml").out


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_notebooks_run(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    nbclient.execute(notebook, cwd=str(tmp_path), timeout=300)
    assert any(cell.get("outputs") for cell in notebook.cells)


def test_the_readmes_map_has_the_words_of_todays(cli):
    def words(path):
        return set(re.findall(r">(Group[^<]*|\d+ documents in[^<.]*)", path.read_text("utf-8")))

    cli("cluster", "testbed:poems")
    assert len(words(ROOT / "docs" / "poems.svg")) > 5
    assert words(ROOT / "docs" / "poems.svg") == words(Path("similarity-map.svg"))
