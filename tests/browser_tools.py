"""A real browser for the HTML pages, which fails any test in which the page errs or makes a request."""

import os
import shutil

import pytest

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def launched():
    """Yields Chromium: the one on PATH, or else Playwright's own. CI may not go without."""
    from playwright.sync_api import Error, expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=QUIET
            )
        except Error as error:
            if os.environ.get("CI", "").lower() == "true":
                raise
            pytest.skip(f"no Chromium (run: playwright install chromium): {error}")
        yield browser
        browser.close()


def opener(browser, folder):
    """Yields a function that saves a result as a page and opens it."""
    context = browser.new_context(viewport={"width": 1300, "height": 800}, has_touch=True)
    page, faults, saved = context.new_page(), [], []

    def note_request(request):
        if request.url.partition("#")[0] not in saved:
            faults.append(request.url)

    context.on("request", note_request)
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))

    def open_page(result, address=""):
        saved.append(result.save(folder / f"report-{len(saved)}.html").as_uri())
        page.goto(saved[-1] + address)
        page.locator("h2").wait_for()
        return page

    yield open_page
    context.close()
    assert faults == []


def settle(page):
    """Wait until the map has been drawn."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def wait_for_address(page):
    """It is written a moment after a change."""
    settle(page)
    page.wait_for_function(
        "() => new URLSearchParams(location.hash.split('?')[1]).toString() == address.settings"
    )


def place_of(page, name):
    """Where on the screen a document's node is."""
    settle(page)
    return page.evaluate(
        """(name) => {
          const { sx, sy } = map.corpus.documents.find((each) => each.name === name).node;
          const { left, top } = map.canvas.getBoundingClientRect();
          return [left + sx, top + sy];
        }""",
        name,
    )


def picture(page):
    settle(page)
    return page.evaluate("map.canvas.toDataURL()")


def open_pair(page, result, a, b):
    numbers = [result.study.names.index(name) for name in (a, b)]
    page.evaluate("([a, b]) => address.go(`pair/${a}/${b}`)", numbers)
