"""Element names and XPath as editors type them: with no namespace syntax, or with any prefix."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from lxml import etree

from docsim_xml.errors import UsageError
from docsim_xml.read.elements import Element

_NAME = r"[^\W\d][\w.-]*"
_TOKEN = re.compile(
    rf"""'[^']*'|"[^"]*"|\d+\.?\d*|(?P<name>(?:{_NAME}:(?!:))?(?:{_NAME})|{_NAME}:\*)|::|\S"""
)
_BEFORE_AN_OPERAND = {"", "@", "::", "(", "[", ",", "/", "|", "+", "-", "=", "<", ">"}


def plain_name(selector: str) -> str | None:
    """The local name, if the selector is just an element's name."""
    match = re.fullmatch(rf"<?(?:{_NAME}:|\*:)?({_NAME})/?>?", selector)
    return match[1] if match else None


def starts_with_name(path: str) -> bool:
    return bool(re.match(rf"{_NAME}(?::{_NAME})?\s*(?:[\[/|]|$)", path))


@cache
def _compiled(expression: str) -> etree.XPath:
    """The expression with each element name made a test of local names alone."""
    expects_operand, previous = True, ""

    def rewritten(token: re.Match[str]) -> str:
        nonlocal expects_operand, previous
        text, rest = token[0], token.string[token.end() :].lstrip()
        is_name = bool(token["name"]) and expects_operand and not rest.startswith(("(", "::"))
        of_attribute = previous in ("@", "attribute::")
        is_operator = (bool(token["name"]) or text == "*") and not expects_operand
        expects_operand = is_operator or text in _BEFORE_AN_OPERAND
        previous = previous + text if text == "::" else text
        if is_name and not (of_attribute and (":" not in text or text.startswith("xml:"))):
            return f"*[local-name()='{text.rpartition(':')[2]}']"
        return text

    try:
        return etree.XPath(
            _TOKEN.sub(rewritten, re.sub(rf"\*:(?={_NAME})", "", expression)), regexp=False
        )
    except (etree.XPathError, ValueError):
        raise UsageError(f"'{expression}' is neither an element's name nor an XPath 1.0.") from None


def evaluate(context: Element, expression: str) -> Any:
    try:
        return _compiled(expression)(context)
    except etree.XPathError as error:
        raise UsageError(f"The XPath '{expression}' cannot be evaluated: {error}.") from None


def select(root: Element, selector: str) -> list[Element]:
    """The elements that a name or XPath matches, in document order."""
    if name := plain_name(selector):
        return list(root.iter(f"{{*}}{name}"))
    # As in XSLT, lg[@type='poem'] and sp/l match wherever they stand.
    paths = (f"//{path}" if starts_with_name(path) else path for path in _branches(selector))
    found = evaluate(root, "|".join(paths))
    if not isinstance(found, list) or not all(etree.iselement(each) for each in found):
        raise UsageError(f"The XPath '{selector}' must select elements.")
    return found


def _outside_brackets(expression: str) -> Iterator[re.Match[str]]:
    depth = 0
    for token in _TOKEN.finditer(expression):
        depth += (token[0] in ("[", "(")) - (token[0] in ("]", ")"))
        if not depth:
            yield token


def _branches(expression: str) -> list[str]:
    """The paths of a union."""
    bars = [token.start() for token in _outside_brackets(expression) if token[0] == "|"]
    bounds = pairwise([-1, *bars, len(expression)])
    return [expression[bar + 1 : end].strip() for bar, end in bounds]


def names_in(selector: str) -> list[re.Match[str]]:
    """The local names of the elements that a selector mentions, in its predicates too."""
    unquoted = re.sub(r"'[^']*'|\"[^\"]*\"", lambda text: " " * len(text[0]), selector)
    found = re.finditer(rf"(?<![\w.-]){_NAME}(?![\w.-]|\s*[(:])", unquoted)
    return [
        name
        for name in found
        if name[0] not in ("and", "or") and not re.search(r"@(\w+:)?$", selector[: name.start()])
    ]


def steps_of(selector: str) -> list[str]:
    """The names of the elements that a selector matches or passes through."""
    outside = {token.end() for token in _outside_brackets(selector)}
    return [name[0] for name in names_in(selector) if name.end() in outside]


def outermost(root: Element, selectors: tuple[str, ...]) -> list[Element]:
    """The matches at or below `root` that lie inside no other match."""
    found = [element for selector in selectors for element in select(root, selector)]
    matches = set(found)
    if len(selectors) > 1 or root.getparent() is not None:
        found = [element for element in root.iter() if element in matches]
    parents = [element.getparent() for element in found]
    nested = {
        parent
        for parent in set(parents)
        if parent is not None and not matches.isdisjoint((parent, *parent.iterancestors()))
    }
    return [element for element, parent in zip(found, parents, strict=True) if parent not in nested]


def element_names(root: Element) -> set[str]:
    return {str(tag).rpartition("}")[2] for tag in {element.tag for element in root.iter()}}
