"""What cannot be had (an unknown entity, an unreachable file) leaves a hole that holds its cause.

A hole in the text makes the file unreadable. One in what is not read need not.
"""

import re
from collections.abc import Iterable
from typing import Any

from docsim_xml.errors import UnreadableError
from docsim_xml.read.elements import Element

# Unicode sets these two aside for a program's own use.
_OPENS, _CLOSES = "\ufdd0", "\ufdd1"
HOLE = re.compile(f"{_OPENS}([^{_CLOSES}]*){_CLOSES}")


def hole(cause: str) -> str:
    return f"{_OPENS}{cause}{_CLOSES}"


def refuse_holes(root: Element, but_in: Iterable[Element] = ()) -> None:
    """Fail with the cause of the first hole that lies in none of these elements."""
    spared = set(but_in)
    for text in _with_holes(root):
        owner = text.getparent()
        holders = {*owner.iterancestors(), *(() if text.is_tail else (owner,))}
        if (found := HOLE.search(text)) and spared.isdisjoint(holders):
            before = "".join(owner.itertext()) if text.is_tail else ""
            line = (owner.sourceline or 1) + (before + text[: found.start()]).count("\n")
            raise UnreadableError(found[1], line)


def close_holes(root: Element) -> list[str]:
    """Take every hole out of the tree, and give their causes."""
    causes = []
    for text in _with_holes(root):
        causes += HOLE.findall(text)
        if text.is_attribute:
            text.getparent().set(text.attrname, HOLE.sub("", text))
        else:
            setattr(text.getparent(), "tail" if text.is_tail else "text", HOLE.sub("", text))
    return causes


def _with_holes(root: Element) -> Any:
    return root.xpath(".//text()[contains(., $mark)] | .//@*[contains(., $mark)]", mark=_OPENS)
