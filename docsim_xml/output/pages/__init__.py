"""What all HTML pages share: one design, and a file that needs no server and no network."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined

from docsim_xml import __version__
from docsim_xml.errors import counted
from docsim_xml.read.discover import OWN_OUTPUT

_COMMON = ("pages/assets/page.css", "pages/assets/dom.js", "pages/assets/address.js")
VARIANTS = ("pages/assets/variants.css", "pages/assets/variants.js")
"""For a page that sets texts in columns, and steps through their differences."""


def render(template: str, assets: Sequence[str], **values: object) -> str:
    """A template, with its styles and scripts inlined. Paths start from the `output` package."""
    style, script = (
        "\n".join(_source(path) for path in (*_COMMON, *assets) if path.endswith(suffix))
        for suffix in (".css", ".js")
    )
    script = f'"use strict";\n{script}'
    environment = Environment(
        loader=FunctionLoader(_source), autoescape=True, undefined=StrictUndefined,
        trim_blocks=True, lstrip_blocks=True,
    )  # fmt: skip
    return environment.get_template(template).render(
        generator=f"{OWN_OUTPUT} {__version__}",
        style=style,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        counted=counted,
        **values,
    )


def _source(path: str) -> str:
    return files("docsim_xml.output").joinpath(path).read_text("utf-8")
