"""A user's stylesheet, which may read beside itself and do nothing else."""

import threading
from pathlib import Path
from typing import Any

from lxml import etree

from docsim_xml.errors import UnreadableError, UsageError
from docsim_xml.read.elements import Element
from docsim_xml.read.parse import parse_xml
from docsim_xml.read.sandbox import Sandbox, read_bytes

_ACCESS = etree.XSLTAccessControl(
    read_file=True, write_file=False, create_dir=False, read_network=False, write_network=False
)


class _Resolver(etree.Resolver):
    """Access control does not reach xsl:import or entities; a resolver does."""

    def __init__(self, sandbox: Sandbox) -> None:
        super().__init__()
        self.sandbox = sandbox

    def resolve(self, url: str, _: str | None, context: Any) -> Any:  # type: ignore[override]
        found, data = self.sandbox.fetch(url or "")
        return self.resolve_string(data, context, base_url=found)


class Stylesheet:
    """Compiled once in each thread that uses it."""

    def __init__(self, file: str, folders: tuple[Path, ...]) -> None:
        self.file, self.folders = file, folders
        self._local = threading.local()
        self._compiled()

    def __reduce__(self) -> tuple[Any, ...]:
        return Stylesheet, (self.file, self.folders)

    def _compiled(self) -> etree.XSLT:
        if not hasattr(self._local, "transform"):
            path = Path(self.file).resolve()
            parser = etree.XMLParser(resolve_entities=True, no_network=True)
            parser.resolvers.add(_Resolver(Sandbox((path.parent, *self.folders))))
            try:
                tree = etree.fromstring(read_bytes(path), parser, base_url=path.as_uri())
                self._local.transform = etree.XSLT(tree, access_control=_ACCESS)
            except (UnreadableError, etree.Error) as error:
                raise UsageError(
                    f"The stylesheet {self.file} cannot be used (XSLT 1.0 is read): {error}."
                ) from None
        transform: etree.XSLT = self._local.transform
        return transform

    def apply(self, root: Element) -> Element:
        """The result's root. A result of text alone is wrapped in `text`."""
        try:
            result = self._compiled()(root)
        except (UnreadableError, etree.Error) as error:
            raise UnreadableError(f"the stylesheet failed on it: {error}") from None
        made: Element | None = result.getroot()
        if made is None:
            made = etree.Element("text")
            made.text = str(result).removeprefix('<?xml version="1.0"?>\n')
        elif made.getnext() is not None:
            tops = [made, *made.itersiblings()]
            made = etree.Element("text")
            made.extend(tops)
        return parse_xml(etree.tostring(made), "", Sandbox(()))[0]
