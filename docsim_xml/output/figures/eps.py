"""Writes a scene as Encapsulated PostScript, with its letters as outlines."""

import base64
import math
import re
import textwrap
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree

from docsim_xml.output.figures.scene import Raster, Scene, Shape, provenance, software
from docsim_xml.output.figures.typeset import text_outlines

# SVG's path commands, so that its path data needs only to be put in postfix order.
_PROLOGUE = """/M /moveto load def /m /rmoveto load def /L /lineto load def /l /rlineto load def
/H {currentpoint exch pop L} def /V {currentpoint pop exch L} def /h {0 l} def /v {0 exch l} def
/c /rcurveto load def /Z /closepath load def /z /closepath load def /rgb /setrgbcolor load def
/q {/y exch def /x exch def 2 mul 3 div /b exch def 2 mul 3 div /a exch def
a b a x 3 div add b y 3 div add x y c} def 1 setlinejoin"""
_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")
_SVG, _HREF = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}href"


def to_eps(scene: Scene) -> bytes:
    about = f"{scene.alt}\n{scene.caption}\n{provenance(scene.recipe_toml)}"
    lines = [
        "%!PS-Adobe-3.0 EPSF-3.0",
        f"%%BoundingBox: 0 0 {math.ceil(scene.width)} {scene.height:.0f}",
        f"%%HiResBoundingBox: 0 0 {scene.width:g} {scene.height:g}",
        f"%%Creator: {software()}",
        f"%%Title: {scene.title}",
        "%%LanguageLevel: 3",
        "%%EndComments",
        *(
            f"% {part}"
            for line in about.splitlines()
            for part in textwrap.wrap(line.encode("unicode_escape").decode(), 200)
        ),
        "save 20 dict begin",
        _PROLOGUE,
        f"[1 0 0 -1 0 {scene.height:g}] concat gsave",
    ]
    for item in scene.items:
        if isinstance(item, Shape):
            lines.append(_shape(item))
        elif isinstance(item, Raster):
            lines.append(_raster(item))
    lines += ["grestore", *_letters(scene), "end restore showpage", "%%EOF", ""]
    return "\n".join(lines).encode("ascii")


def _path(data: str) -> str:
    return _COMMAND.sub(r"\2 \1\n", data)


def _colour(colour: str) -> str:
    return " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(colour[1:])) + " rgb"


def _shape(shape: Shape) -> str:
    code = _path(shape.path)
    if shape.fill:
        code += f"gsave {_colour(shape.fill)} fill grestore "
    if shape.stroke:
        dash = " ".join(f"{length:.2f}" for length in shape.dash)
        code += f"{_colour(shape.stroke)} {shape.width:.2f} setlinewidth [{dash}] 0 setdash stroke "
    return code + "newpath"


def _raster(raster: Raster) -> str:
    size = len(raster.pixels)
    data = base64.a85encode(zlib.compress(raster.pixels.tobytes(), 3), wrapcol=100).decode()
    return (
        f"gsave {raster.corner.real:.2f} {raster.corner.imag:.2f} translate "
        f"{raster.side:.2f} dup scale /data currentfile /ASCII85Decode filter def\n"
        f"{{{size} {size} 8 [{size} 0 0 {size} 0 0] data /FlateDecode filter false 3 colorimage "
        # The space keeps a line of data from looking like a comment.
        "data flushfile} exec\n" + textwrap.indent(data, " ") + "~>\ngrestore"
    )


def _letters(scene: Scene) -> Iterator[str]:
    page = ElementTree.fromstring(text_outlines(scene))
    glyphs = {}
    for number, symbol in enumerate(page.iter(f"{_SVG}symbol")):
        glyphs[f"#{symbol.get('id')}"] = f"g{number}"
        outline = "".join(_path(path.attrib["d"]) for path in symbol.iter(f"{_SVG}path"))
        yield f"/g{number} {{gsave translate\n{outline}fill grestore}} def"

    def draw(element: ElementTree.Element) -> Iterator[str]:
        if element.tag == f"{_SVG}use":
            x, y, fill = element.get("x", 0), element.get("y", 0), element.get("fill", "#000000")
            yield f"{_colour(fill)} {x} {y} {glyphs[element.attrib[_HREF]]}"
        elif element.tag != f"{_SVG}defs":
            yield "gsave"
            for kind, numbers in re.findall(r"(\w+)\((.*?)\)", element.get("transform", "")):
                pair = [*numbers.split(), numbers if kind == "scale" else "0"][:2]
                yield f"[{numbers}] concat" if kind == "matrix" else f"{pair[0]} {pair[1]} {kind}"
            for child in element:
                yield from draw(child)
            yield "grestore"

    yield from draw(page)
