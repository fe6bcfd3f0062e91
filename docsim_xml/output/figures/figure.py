"""A finished figure, and the formats that it can be written in."""

from dataclasses import dataclass
from functools import cached_property

from docsim_xml.errors import UsageError
from docsim_xml.output.figures.scene import Scene
from docsim_xml.output.figures.svg import to_svg

_PIXEL_FORMATS = {".png": "PNG", ".tif": "TIFF", ".tiff": "TIFF", ".jpg": "JPEG", ".jpeg": "JPEG"}
SUFFIXES = (".svg", ".pdf", ".eps", *_PIXEL_FORMATS)


@dataclass(frozen=True)
class Figure:
    scene: Scene

    @property
    def alt(self) -> str:
        """What the figure shows, for readers who cannot see it."""
        return self.scene.alt

    @property
    def caption(self) -> str:
        """How the figure was made, for a methods section."""
        return self.scene.caption

    def render(self, suffix: str) -> bytes:
        """The content of a file with this suffix, such as ".pdf"."""
        suffix = suffix.lower()
        if suffix == ".svg":
            return b'<?xml version="1.0" encoding="UTF-8"?>\n' + self._svg.encode()
        if suffix not in SUFFIXES:
            raise UsageError(f"A figure is written as {', '.join(SUFFIXES)}; not as {suffix!r}.")
        from docsim_xml.output.figures import eps, typeset

        if suffix == ".eps":
            return eps.to_eps(self.scene)
        if suffix == ".pdf":
            return typeset.to_pdf(self.scene)
        return typeset.to_pixels(self.scene, _PIXEL_FORMATS[suffix])

    def _repr_svg_(self) -> str:
        return self._svg

    @cached_property
    def _svg(self) -> str:
        return to_svg(self.scene)
