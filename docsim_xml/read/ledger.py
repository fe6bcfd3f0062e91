"""How much text each step before the reading takes out of a file, for its account."""

from collections import Counter
from collections.abc import Iterable

from lxml import etree

from docsim_xml.model import Document
from docsim_xml.read.parse import Element
from docsim_xml.text.account import characters


class Ledger:
    """Adds to `removed`, by the step's name. Unless it `is_kept` it costs nothing."""

    def __init__(self, root: Element, removed: Counter[str], *, is_kept: bool) -> None:
        self._removed = removed
        self._left = _characters(root) if is_kept else 0

    def after(self, step: str, root: Element | None) -> None:
        if self._left:
            left = 0 if root is None else _characters(root)
            self._removed[step] += self._left - left
            self._left = left

    def after_cutting(self, documents: Iterable[Document]) -> None:
        if self._left:
            self._removed["--unit"] += self._left - sum(characters(d.texts) for d in documents)


def _characters(root: Element) -> int:
    return characters([etree.tostring(root, method="text", encoding="utf-8", with_tail=False)])
