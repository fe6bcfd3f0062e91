"""The part of a file that an XInclude asks for: XPointer for XML, RFC 5147 for text."""

import re
from collections.abc import Iterator

from docsim_xml.errors import UnreadableError
from docsim_xml.read.elements import Element, identifier
from docsim_xml.read.select import select

_TEXT_RANGE = re.compile(r"(line|char)=([0-9]{0,12}),([0-9]{0,12})(;.*)?")


def pointed_to(root: Element, pointer: str) -> list[Element]:
    """Of several pointers, the first that finds something counts. Bare identifiers all do."""
    if "(" not in pointer:
        return [each for name in pointer.split() or ["/1"] for each in _by_steps(root, name)]
    for scheme, body in _parts(pointer):
        found = []
        if scheme == "element":
            found = _by_steps(root, body)
        elif scheme in ("xpointer", "xpath", "xpath1"):
            found = select(root, re.sub(r"""\bid\(['"](.+?)['"]\)""", _by_ids, body))
        if found:
            return found
    return []


def _parts(pointer: str) -> Iterator[tuple[str, str]]:
    """Each scheme(body). Brackets nest in a body, unless a circumflex escapes them."""
    depth, scheme, body = 0, "", ""
    for token in re.findall(r"\^.|.", pointer, re.DOTALL):
        depth -= token == ")"
        if depth > 0:
            body += token[-1]
        elif token == ")":
            yield scheme.strip(), body
            scheme, body = "", ""
        elif token != "(":
            scheme += token
        depth += token == "("


def _by_ids(call: re.Match[str]) -> str:
    """XPath's id() knows only what a DTD declares."""
    tests = (f"@xml:id='{name}' or @id='{name}'" for name in call[1].split())
    return f"//*[{' or '.join(tests)}]"


def _by_steps(root: Element, path: str) -> list[Element]:
    name, *steps = path.split("/")
    found = [each for each in root.iter() if identifier(each) == name][:1] if name else [root]
    for step in steps[not name :]:
        found = found[0][int(step) - 1 : int(step)] if found and step.isdecimal() else []
    return found


def text_fragment(text: str, fragment: str) -> str:
    """`line=2,5` or `char=,80`: positions lie between lines or characters, and count from 0."""
    if not fragment:
        return text
    if not (found := _TEXT_RANGE.fullmatch(fragment)):
        raise UnreadableError(f"'{fragment}' is no range of text, such as line=0,10")
    span = slice(*(int(each) if each else None for each in (found[2], found[3])))
    text = text.replace("\r\n", "\n")
    return "".join(text.splitlines(keepends=True)[span]) if found[1] == "line" else text[span]
