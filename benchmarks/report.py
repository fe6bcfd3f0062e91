"""The report and the exports against the plain command, and the report in a browser."""

import shutil
import time

from common import DOCSIM, SCRATCH, corpus, race, report, run
from playwright.sync_api import sync_playwright

QUIET = [
    f"--disable-{each}" for each in ("background-networking", "component-update", "sync", "quic")
]
MAILABLE = 10  # MB
# Reading a pixel back makes the browser finish drawing.
TIMED = """(action) => {
  const start = performance.now();
  ({
    zoom: () => map.zoomBy(1.2),
    search: () => { byId("search").value = "amor"; byId("search").oninput(); },
    pair: () => address.go(pathOf({ link: map.corpus.links[0] }, map.corpus)),
  })[action]();
  map.draw();
  map.context.getImageData(0, 0, 1, 1);
  return performance.now() - start;
}"""


def against_the_plain_command():
    for recipe, outputs in [("form", ["r.html"]), ("versions", ["r.html", "g.gexf", "d.nex"])]:
        command = [*DOCSIM, "cluster", corpus("versions-whitman") / "docs", "--recipe", recipe]
        best = race({name: [*command, "-o", name] for name in ["map.svg", *outputs]})
        for name in outputs:
            job = f"{name[1:]} of 330 poems under {recipe}, against the map"
            detail = f"{best[name]:.2f} s, {best['map.svg']:.2f} s"
            report(job, best[name] / best["map.svg"], 2, at_most=True, detail=detail)


def size_of(name, recipe):
    path = SCRATCH / f"{name}.html"
    seconds, _ = run(
        [*DOCSIM, "cluster", corpus(name), "--recipe", recipe, "-o", path], weighed=False
    )
    job = f"report of {name} under {recipe}, MB"
    report(
        job, path.stat().st_size / 1e6, MAILABLE, at_most=True, detail=f"made in {seconds:.1f} s"
    )
    return path


def in_a_browser(path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1400, "height": 860})
        start = time.perf_counter()
        page.goto(path.as_uri())
        page.locator("#panel h2").wait_for()
        report("report of 4,523 sonnets: opening, s", time.perf_counter() - start, 2, at_most=True)
        for action, most in (("zoom", 100), ("search", 500), ("pair", 200)):
            job = f"report of 4,523 sonnets: first {action}, ms"
            report(job, page.evaluate(TIMED, action), most, at_most=True, detail="no GPU")
        browser.close()


if __name__ == "__main__":
    against_the_plain_command()
    size_of("novels-english", "topic")
    in_a_browser(size_of("sonnets-spanish", "form"))
