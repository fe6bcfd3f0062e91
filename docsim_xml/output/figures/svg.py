"""Writes a scene as SVG whose text stays text."""

import base64
import io
import math
from collections.abc import Iterable
from html import escape

from docsim_xml.output.figures.lettering import FONTS, SIZE, clean, runs_right_to_left
from docsim_xml.output.figures.scene import (
    Item,
    Raster,
    Scene,
    Shape,
    Text,
    provenance,
    rectangle,
    software,
)
from docsim_xml.output.figures.style import MILLIMETRE


def to_svg(scene: Scene) -> str:
    about = f"""<title>{_quoted(scene.title)}</title>
<desc>{_quoted(scene.alt)}</desc>
<metadata><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" \
xmlns:dc="http://purl.org/dc/elements/1.1/"><rdf:Description rdf:about="">
<dc:creator>{software()}</dc:creator>
<dc:description>{_quoted(scene.caption)}</dc:description>
<dc:source>{_quoted(provenance(scene.recipe_toml))}</dc:source>
</rdf:Description></rdf:RDF></metadata>"""
    return _document(scene, [about, *_artwork(scene), *map(_element, scene.texts)])


def artwork_svg(scene: Scene) -> str:
    """The scene without its text."""
    return _document(scene, _artwork(scene))


def _artwork(scene: Scene) -> list[str]:
    paper = Shape(rectangle(0, 0, scene.width, scene.height), "#ffffff")
    return [_element(item) for item in (paper, *scene.items) if not isinstance(item, Text)]


def _document(scene: Scene, elements: Iterable[str]) -> str:
    width, height = (math.ceil(x / MILLIMETRE * 100) / 100 for x in (scene.width, scene.height))
    start = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width:g}mm" height="{height:g}mm" '
        f'viewBox="0 0 {scene.width:g} {scene.height:g}" '
        f'role="img" aria-label="{escape(clean(scene.alt))}" stroke-linejoin="round" '
        f'font-family="{", ".join(FONTS)}, sans-serif" text-rendering="geometricPrecision">'
    )
    return "\n".join([start, *elements, "</svg>\n"])


def _quoted(text: str) -> str:
    return escape("\n".join(map(clean, text.split("\n"))), quote=False)


def _element(item: Item) -> str:
    if isinstance(item, Raster):
        return _image(item)
    kind = f' class="{item.kind}"' if item.kind else ""
    if isinstance(item, Text):
        anchor = f' text-anchor="{item.anchor}"' if item.anchor != "start" else ""
        bold = ' font-weight="bold"' if item.bold else ""
        # Embedding marks, since viewers disagree on what `direction` does to an anchor.
        line = _quoted(item.text)
        line = f"\u202b{line}\u202c" if runs_right_to_left(line) else line
        return (
            f'<text{kind} x="{item.at.real:.2f}" y="{item.at.imag:.2f}" font-size="{SIZE}" '
            f'fill="{item.colour}"{anchor}{bold}>{line}</text>'
        )
    stroke = f' stroke="{item.stroke}" stroke-width="{item.width:.2f}"' if item.stroke else ""
    if item.dash:
        stroke += f' stroke-dasharray="{" ".join(f"{length:.2f}" for length in item.dash)}"'
    end = f"><title>{_quoted(item.tip)}</title></path>" if item.tip else "/>"
    return f'<path{kind} d="{item.path}" fill="{item.fill or "none"}"{stroke}{end}'


def _image(raster: Raster) -> str:
    from PIL import Image

    png = io.BytesIO()
    Image.fromarray(raster.pixels).save(png, "PNG", compress_level=3)
    return (
        f'<image x="{raster.corner.real:.2f}" y="{raster.corner.imag:.2f}" '
        f'width="{raster.side:.2f}" height="{raster.side:.2f}" '
        f'xlink:href="data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"/>'
    )
