"""How a vocabulary names elements: a small part of XPath, which needs no parser to apply."""

import re
from typing import NamedTuple

_NAME = r"[\w.-]+"
_STEP = re.compile(rf"(//|/|)({_NAME}|\*)((?:\[[^\[\]]+\])*)")
_ATTRIBUTE = re.compile(rf"(!?)@({_NAME})(?:=(.+))?")
_CHILDREN = re.compile(rf"(!?)({_NAME}(?:/{_NAME})*)")
_SHORT_FORM = re.compile(rf"({_NAME})@([\w-]+)(?:=(.+))?")


class AttributeTest(NamedTuple):
    """`[@type=index|glossary]`. With no values, the attribute need only be there."""

    name: str
    values: frozenset[str]
    is_negated: bool = False


class ChildTest(NamedTuple):
    """`[rPr/vanish]`."""

    path: tuple[str, ...]
    is_negated: bool = False


class Selector(NamedTuple):
    """One step of a path, and through `above` the steps before it."""

    name: str
    attributes: tuple[AttributeTest, ...] = ()
    children: tuple[ChildTest, ...] = ()
    above: "Selector | None" = None
    is_at_any_depth: bool = False
    """Whether `above` may be any ancestor, and not only the parent."""

    @property
    def is_plain(self) -> bool:
        return self == Selector(self.name)


def parse_selector(text: str) -> Selector | None:
    """From `name`, `name@attribute=value`, or a path such as `div[@type=edition]//del[!@n]`."""
    if short := _SHORT_FORM.fullmatch(text):
        return Selector(short[1], (AttributeTest(short[2], _values(short[3])),))
    selector, position = None, 0
    while position < len(text):
        step = _STEP.match(text, position)
        if not step or bool(step[1]) != bool(selector):
            return None
        attributes, children = [], []
        for test in re.findall(r"\[(.+?)\]", step[3]):
            if found := _ATTRIBUTE.fullmatch(test):
                attributes.append(AttributeTest(found[2], _values(found[3]), bool(found[1])))
            elif found := _CHILDREN.fullmatch(test):
                children.append(ChildTest(tuple(found[2].split("/")), bool(found[1])))
            else:
                return None
        selector = Selector(step[2], tuple(attributes), tuple(children), selector, step[1] == "//")
        position = step.end()
    return selector if selector and selector.name != "*" else None


def _values(listed: str | None) -> frozenset[str]:
    return frozenset(listed.casefold().split("|") if listed else ())
