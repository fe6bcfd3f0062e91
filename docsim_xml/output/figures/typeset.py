"""PDF and pixels, by Typst: it shapes any script, and needs nothing from the system but fonts."""

import io
import json
import re
from typing import Any, Literal

from docsim_xml.errors import DocsimError
from docsim_xml.output.figures.lettering import FONTS, SIZE, clean, runs_right_to_left
from docsim_xml.output.figures.scene import Scene, provenance, software
from docsim_xml.output.figures.svg import artwork_svg

_DOTS_AN_INCH = 300
_LONGEST_TAG = 60_000  # bytes; all of a JPEG's Exif must fit in 64 kB
_DESCRIPTION_TAG, _SOFTWARE_TAG = 270, 305

# Users' text arrives as JSON data, so it is never read as Typst markup.
_PAGE = b"""
#let scene = json(bytes(sys.inputs.scene))
#set document(title: scene.title, description: scene.about, keywords: scene.software, date: auto)
#set page(width: scene.width * 1pt, height: scene.height * 1pt, margin: 0pt, fill: none)
#set text(font: scene.fonts, size: scene.size * 1pt, top-edge: "baseline", overhang: false)
#set text(cjk-latin-spacing: none)
#if scene.artwork != none {
  place(image(bytes(scene.artwork), format: "svg", width: 100%, height: 100%, alt: scene.alt))
}
#for (x, y, words, anchor, colour, bold, from_right) in scene.texts {
  set text(dir: if from_right { rtl } else { ltr })
  let side = (start: left, middle: center, end: right).at(anchor)
  let shift = (start: 0, middle: 0.5, end: 1).at(anchor)
  let line = text(fill: rgb(colour), weight: if bold { 700 } else { 400 }, words)
  let strip = box(width: 5000pt, align(side, line))
  place(top + left, dx: x * 1pt - shift * 5000pt, dy: y * 1pt, strip)
}
"""


def to_pdf(scene: Scene) -> bytes:
    return _compile(scene, "pdf", artwork_svg(scene))


def text_outlines(scene: Scene) -> str:
    """SVG in which each letter of the scene is a path."""
    return _compile(scene, "svg", None).decode()


def to_pixels(scene: Scene, kind: str) -> bytes:
    """A PNG, TIFF or JPEG file that knows its size on paper."""
    from PIL import Image, PngImagePlugin

    image = Image.open(io.BytesIO(_compile(scene, "png", artwork_svg(scene)))).convert("RGB")
    options: dict[str, Any] = {"dpi": (_DOTS_AN_INCH, _DOTS_AN_INCH)}
    if kind == "PNG":
        notes = PngImagePlugin.PngInfo()
        notes.add_text("Software", software())
        notes.add_text("Description", clean(scene.alt))
        notes.add_text("Comment", _about(scene))
        options |= {"pnginfo": notes, "compress_level": 3}
    else:
        tags = Image.Exif()
        tags[_SOFTWARE_TAG] = software()
        tags[_DESCRIPTION_TAG] = f"{clean(scene.alt)}\n{_about(scene)}".encode()[:_LONGEST_TAG]
        if kind == "TIFF":
            options |= {"tiffinfo": dict(tags), "compression": "tiff_lzw"}
        else:
            options |= {"exif": tags, "quality": 95, "subsampling": 0}
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def _about(scene: Scene) -> str:
    return f"{clean(scene.caption)}\n{provenance(scene.recipe_toml)}"


def _compile(scene: Scene, kind: Literal["pdf", "png", "svg"], artwork: str | None) -> bytes:
    import typst

    def run(kind: Literal["pdf", "png", "svg"], artwork: str | None) -> bytes:
        data = {
            "title": clean(scene.title),
            "alt": clean(scene.alt),
            "about": _about(scene),
            "software": software(),
            "width": scene.width,
            "height": scene.height,
            "fonts": FONTS,
            "size": SIZE,
            "artwork": artwork,
            "texts": [
                (at.real, at.imag, line, anchor, colour, bold, runs_right_to_left(line))
                for at, line, anchor, colour, bold, _ in scene.texts
            ],
        }
        made = compiler.compile(
            _PAGE,
            format=kind,
            ppi=_DOTS_AN_INCH,
            sys_inputs={"scene": json.dumps(data)},
            pdf_standards="a-2b",
            timestamp=0,  # so that the same figure has the same bytes
        )
        assert isinstance(made, bytes)
        return made

    compiler = typst.Compiler()
    try:
        if kind != "pdf":
            run("pdf", None)  # Only PDF/A refuses to draw a missing letter as an empty box.
        return run(kind, artwork)
    except typst.TypstError as error:
        letters = re.search(r"the text `(.*)` could not be displayed", error.message)
        if letters is None:
            raise DocsimError(f"The figure could not be typeset: {error.message}") from error
        raise DocsimError(
            f"No font on this computer has {letters[1]}. Install one that does (on Debian or "
            "Ubuntu: sudo apt install fonts-noto-core fonts-noto-cjk), or write the figure as SVG."
        ) from error
