import io
import os
import pickle
import shutil
import subprocess
import sys
import tomllib
from dataclasses import replace

import numpy as np
import pytest
import typst
from figure_tools import AWKWARD_NAMES, SVG, clouds, corpus_of, parse, real_widths, subject_of
from PIL import Image, ImageFilter

import docsim_xml
from docsim_xml.errors import DocsimError, UsageError
from docsim_xml.output.figures import (
    SUFFIXES,
    Style,
    build_map,
    draw_dendrogram,
    draw_heatmap,
    draw_map,
    draw_scores,
)
from docsim_xml.output.figures.lettering import shorten, width_of, wrap

SOFTWARE = f"docsim-xml {docsim_xml.__version__}"
OTHER_SCRIPTS = [
    "किताब घर",
    "كتاب الأغاني",
    "שיר השירים",
    "源氏物語 かな",
    "한국어 시",
    "พระอภัยมณี",
    "திருக்குறள்",
]


def map_of(subject, **style):
    return draw_map(build_map(subject, Style(**style)))


@pytest.fixture(scope="module")
def figure():
    return map_of(subject_of(clouds(10, 3), 3, titles=AWKWARD_NAMES), width=120)


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def output_of(command, data):
    return subprocess.run(command.split(), input=data, capture_output=True, check=True).stdout


def test_svg_carries_its_recipe_version_and_alternative_text(figure):
    svg = parse(figure)
    source = svg.findtext(".//{http://purl.org/dc/elements/1.1/}source")
    assert tomllib.loads(source) == {"family": [{"transform": "e", "measure": "Jb"}]}
    assert SOFTWARE in source
    assert svg.findtext(f"{SVG}desc").startswith("Similarity map of 10 documents in 3 groups.")
    assert all(
        part in figure.caption for part in ("Jb on e", "rank correlation", SOFTWARE, "dashed > 0.5")
    )


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_format_carries_the_recipe_and_version(figure, suffix):
    content = figure.render(suffix.upper()).replace(b"&quot;", b'"')
    assert SOFTWARE.encode() in content and b'measure = "Jb"' in content


@pytest.mark.parametrize(("suffix", "kind"), [(".png", "PNG"), (".tif", "TIFF"), (".jpg", "JPEG")])
def test_pixels_know_their_size_on_paper(figure, suffix, kind):
    image = Image.open(io.BytesIO(figure.render(suffix)))
    assert (image.format, image.mode) == (kind, "RGB")
    assert float(image.info["dpi"][0]) == pytest.approx(300, abs=0.01)
    assert image.width / 300 * 25.4 == pytest.approx(120, abs=0.1)


def blurred(png):
    image = Image.open(io.BytesIO(png)).convert("RGB")
    return np.asarray(image.filter(ImageFilter.GaussianBlur(5))).astype(int)


READERS = {
    ".eps": "gs -q -dSAFER -dEPSCrop -sDEVICE=png16m -r300 -dGraphicsAlphaBits=4 -o - -",
    ".pdf": "pdftoppm -png -r 300 -",
    ".svg": "rsvg-convert -d 300 -p 300",
}


@pytest.mark.parametrize("heat", [False, True])
@pytest.mark.parametrize(
    "suffix", [pytest.param(s, marks=needs(c.split()[0])) for s, c in READERS.items()]
)
def test_other_programs_draw_the_same_picture(figure, suffix, heat):
    if suffix == ".svg" and not {"Arial", "Liberation Sans"} & set(typst.Fonts().families()):
        pytest.skip("each program would choose another font")
    if heat:
        figure = draw_heatmap(corpus_of(5, 2), Style(85))
    elif suffix == ".svg":  # For other scripts, each program picks its own font.
        figure = map_of(subject_of(clouds(10, 3), 3), width=120)
    ours = blurred(figure.render(".png"))
    theirs = blurred(output_of(READERS[suffix], figure.render(suffix)))
    assert theirs.shape == pytest.approx(ours.shape, abs=2)
    height, width, _ = np.minimum(ours.shape, theirs.shape)
    assert np.abs(ours[:height, :width] - theirs[:height, :width]).max() < 60


@needs("pdftotext")
def test_text_in_a_pdf_is_text(figure):
    text = output_of("pdftotext - -", figure.render(".pdf")).decode()
    assert all(name in text for name in ("<p>", "#panic() $x$ ]", "Жизнь и судьба"))


def test_greyscale_has_no_colour():
    subject = replace(corpus_of(30, 5), labels=list("abc") * 10)
    figures = [map_of(subject, width=85, greyscale=True)]
    figures += [d(subject, Style(85, True)) for d in (draw_heatmap, draw_dendrogram, draw_scores)]
    for figure in figures:
        pixels = np.asarray(Image.open(io.BytesIO(figure.render(".png"))))
        assert np.ptp(pixels, axis=2).max() == 0 and pixels.min() < 50


def test_a_letter_that_no_font_has_is_named_and_never_drawn_as_a_box():
    figure = map_of(subject_of(clouds(2, 1), titles=["a", "\U0010fffd"]))
    assert "\U0010fffd" in figure.render(".svg").decode()
    for suffix in (".pdf", ".eps", ".png"):
        with pytest.raises(DocsimError, match=r"No font on this computer .* apt install"):
            figure.render(suffix)


def test_an_unknown_format_is_refused(figure):
    with pytest.raises(UsageError, match=r"\.pdf"):
        figure.render(".bmp")


def test_the_same_bytes_whatever_the_process_and_the_plain_map_loads_no_typesetter():
    script = """
import hashlib, pickle, sys
from docsim_xml.output.figures import *
charts = [build_map(subject, Style(85)) for subject in pickle.load(sys.stdin.buffer)]
files = [draw_map(chart).render(".svg") for chart in charts]
assert not {"typst", "PIL", "numba", "scipy"} & set(sys.modules)
files += [to_dot(charts[0]).encode(), *map(draw_map(charts[0]).render, SUFFIXES)]
print([hashlib.sha256(file).hexdigest() for file in files])
"""
    subjects = pickle.dumps([corpus_of(30, 5), corpus_of(166, 6)])
    runs = [
        subprocess.run(
            [sys.executable, "-c", script],
            input=subjects,
            env=os.environ | {"PYTHONHASHSEED": n, "OPENBLAS_NUM_THREADS": n, "TZ": f"UTC+{n}"},
            capture_output=True,
        )
        for n in "12"
    ]
    assert [(run.returncode, run.stderr) for run in runs] == [(0, b"")] * 2
    assert runs[0].stdout == runs[1].stdout


@pytest.mark.parametrize("bold", [False, True])
def test_no_text_is_wider_than_we_allow_for(bold):
    if not {"Arial", "Liberation Sans"} & set(typst.Fonts().families()):
        pytest.skip("needs a font with Arial's widths")
    alphabets = [range(0x21, 0x7F), range(0xC0, 0x17F), range(0x3B1, 0x3C9), range(0x410, 0x450)]
    random = np.random.default_rng(0)
    lines = ["".join(map(chr, random.choice(codes, 15))) for codes in alphabets * 50]
    lines += OTHER_SCRIPTS
    for line, real in zip(lines, real_widths([(line, bold) for line in lines]), strict=True):
        assert real <= width_of(line, bold) + 1, line


@pytest.mark.parametrize("text", [*AWKWARD_NAMES[6:], *OTHER_SCRIPTS, "1855/a_long-file-name#12"])
def test_wrapping_keeps_every_letter_within_the_width(text):
    lines = wrap(text, 80)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(width_of, lines)) <= 81
    assert max(map(width_of, [shorten(text, 40), *wrap(9 * text, 40)])) <= 41
