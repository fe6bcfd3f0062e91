"""The reading text, and the account of how it was read."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType

from docsim_xml.model import Corpus
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import Screenful, shown_table
from docsim_xml.text.account import READ, Entry
from docsim_xml.text.located import LocatedText

_MOST_SHOWN = 25
_COLUMNS = ("characters", "first at", "example")


def titled_texts(corpus: Corpus, texts: Iterable[str]) -> str:
    if len(corpus) == 1:
        return "".join(texts)
    titled = zip(corpus, texts, strict=True)
    return "\n\n".join(f"== {each.shown_name} ==\n{text}" for each, text in titled)


def block_table(corpus: Corpus) -> Table:
    def rows() -> Iterator[tuple[str, int, str]]:
        for document in corpus:
            located = LocatedText(document)
            lines = located.lines_at([block.start for block in located.blocks] or [0]).tolist()
            for block, line in zip(located.blocks, lines, strict=False):
                yield document.name, line, located.text_of(*block)

    return Table(("document", "line", "text"), rows())


def shown_account(entries: Sequence[Entry]) -> RenderableType:
    total = sum(each.characters for each in entries)
    read = [each for each in entries if each.fate == READ]
    left_out = [each for each in entries if each.fate != READ]
    left_out.sort(key=lambda each: -each.characters)

    def view(most: int) -> RenderableType:
        return Group(
            _table("Read", read, total, ("element", *_COLUMNS), most),
            "",
            _table("Left out", left_out, total, ("element", "why", *_COLUMNS), most),
        )

    return Screenful(view, _MOST_SHOWN)


def _table(
    title: str, entries: list[Entry], total: int, header: Sequence[str], most: int
) -> RenderableType:
    size = sum(each.characters for each in entries)
    if not size:
        return f"{title}: nothing."
    title += f": {size:,} characters, {size / total:.0%} of the text in the files"
    if len(entries) > most:
        title += f" (the first {most} kinds; -o FILE.csv has all)"
    rows = []
    for each in entries:
        place = f"{each.document}:{each.line}" if each.line else each.document
        cells = each._asdict() | {"why": each.fate, "first at": place}
        rows.append([cells[column] for column in header])
    return shown_table(Table(header, rows), title, most)
