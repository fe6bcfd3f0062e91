"""DITA's content references: an element that stands for another, often in another file."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import takewhile

from docsim_xml.errors import DocsimError
from docsim_xml.read.elements import Element, replace
from docsim_xml.read.holes import hole
from docsim_xml.read.sandbox import MissingFileError
from docsim_xml.read.xinclude import Includer, LimitError, Trail


@dataclass
class ConrefResolver(Includer):
    def resolve(self, root: Element, url: str, trail: Trail = ()) -> None:
        """Replace each element below `root` that has a conref with its target, or with a hole."""
        for element in root.findall(".//*[@conref]"):
            if element.get("conaction"):  # It pushes its own content to another topic.
                continue
            try:
                replace(element, *self._referred_to(element, url, trail))
            except LimitError:
                raise
            except DocsimError as error:
                self.has_holes = True
                replace(element, hole(str(error)), [])

    def _referred_to(
        self, element: Element, base: str, trail: Trail
    ) -> tuple[str | None, list[Element]]:
        conref = element.get("conref", "")
        href, _, fragment = conref.partition("#")
        url = self.open(href, base) if href else base
        root = self.tree(url, href)
        first = _target(root, fragment)
        if first is None:
            raise MissingFileError(f"it needs {conref}, but there is no such part")
        targets = [first]
        if end := element.get("conrefend"):
            last = _target(root, end.partition("#")[2])
            if last is not None and last in first.itersiblings():
                targets += [*takewhile(lambda each: each is not last, first.itersiblings()), last]
        size = sum(len(text) + 1 for each in targets for text in each.itertext())
        self.count((url, fragment), size, trail, conref, element.sourceline)
        holder = element.makeelement("included")
        holder.extend(map(deepcopy, targets))
        holder[-1].tail = None
        self.resolve(holder, url, (*trail, (url, fragment)))
        return holder.text, list(holder)


def _target(root: Element, fragment: str) -> Element | None:
    """From `topic/element`, `./element`, `topic`, or nothing for the whole file."""
    found: Element | None = root
    for name in fragment.split("/"):
        if found is not None and name not in ("", "."):
            found = next((each for each in found.iter() if each.get("id") == name), None)
    return found
