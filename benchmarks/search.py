"""The hundredth search of a loaded corpus against the first, in processor time."""

import random
import statistics
import sys
import time
from dataclasses import replace
from html import escape

from common import corpus, report

from docsim_xml import load, search
from docsim_xml.text.reading import reading_text

novels = sorted(corpus("novels-english").rglob("*.xml"))[:19] if len(sys.argv) < 2 else sys.argv[1]
loaded = load(novels, unit="p")
texts = [reading_text(each) for each in random.Random(0).sample(loaded.documents, 2000)]
texts = [each for each in texts if len(each.split()) >= 30][:100]
QUERIES = {
    "a typed passage": [" ".join(each.split()[5:25]) + "." for each in texts],
    "a paragraph from outside": [f"<p>{escape(each)}</p>" for each in texts],
}

for recipe, kind in [*(("versions", kind) for kind in QUERIES), ("topic", "a typed passage")]:
    paragraphs, seconds = replace(loaded), []  # A copy remembers nothing.
    for query in QUERIES[kind]:
        start = time.process_time()
        search(query, paragraphs, recipe)
        seconds.append(time.process_time() - start)
    last = statistics.median(seconds[-5:])
    detail = f"{len(loaded):,} paragraphs: {seconds[0]:.2f} s, then {1000 * last:.0f} ms"
    report(f"first ÷ hundredth search, {recipe}, {kind}", seconds[0] / last, 20, detail=detail)
