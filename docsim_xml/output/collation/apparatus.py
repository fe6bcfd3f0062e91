"""Many witnesses as one TEI text, from which each can be read again."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from docsim_xml.collate.table import LOST
from docsim_xml.collate.tradition import Tradition
from docsim_xml.collate.witness import Witness
from docsim_xml.errors import some
from docsim_xml.output.apparatus import content_of, entry, escaped, tei
from docsim_xml.output.tables import distinct
from docsim_xml.text.reading import BLOCK, SEPARATORS
from docsim_xml.text.sigla import Declared, Sigla

_CONVENTIONS = (
    "Collated by machine. No reading is a lemma; the commonest comes first. "
    "A transposed passage stands where its witness has it."
)
_NOT_IN_AN_ID = re.compile(r"[^\w.-]|[ªº²³¹¼-¾µ\u2070-\u2bff]")


def apparatus(tradition: Tradition) -> str:
    table = tradition.table
    ids = _identifiers(table.names)
    witnesses = [
        f'<witness xml:id="{ids[each]}" n="{escaped(table.names[each])}">'
        f"{escaped(table.witnesses[each].document.file or table.names[each])}</witness>"
        for each in table.by_name
    ]
    body = list(_Body(tradition, ids).blocks())
    return tei(f"Collation of {some(sorted(table.names))}", witnesses, _CONVENTIONS, body)


def _identifiers(names: Sequence[str]) -> list[str]:
    """The sigla themselves, wherever XML allows and no reader would take one for another's hand."""
    legal = (_NOT_IN_AN_ID.sub("_", name) for name in names)
    begun = [name if name[0].isalpha() else f"_{name}" for name in legal]
    sigla = Sigla(list(map(Declared, begun)), begun, {})
    begun = [f"{name}_" if name in sigla.hands(name) else name for name in begun]
    order = sorted(range(len(names)), key=lambda each: (begun[each] != names[each], names[each]))
    unique = dict(zip(order, distinct(begun[each] for each in order), strict=True))
    return [unique[each].replace("~", "__") for each in range(len(names))]


def _pieces(witness: Witness) -> list[str]:
    """The whole text, cut before each word and what opens it; then "" for LOST and OMITTED."""
    cuts = [1]
    for end, joint in zip(witness.spans[1], witness.joints[1:-1], strict=False):
        last = joint.rfind(BLOCK) + 1 or max(map(joint.rfind, SEPARATORS)) + 1
        cuts.append(end + (last or len(joint)))
    return [*(witness.text[start:end] for start, end in pairwise([*cuts, None])), "", ""]


class _Body:
    def __init__(self, tradition: Tradition, ids: Sequence[str]) -> None:
        table = tradition.table
        order, rows = table.by_name, table.rows[table.by_name]
        self._ids = [ids[each] for each in order]
        self._pieces = np.array([
            np.array(_pieces(table.witnesses[each]), object)[table.rows[each]] for each in order
        ])  # fmt: skip
        self._is_lost = rows == LOST
        self._kinds = np.full(rows.shape[1], "transposition", object)
        self._kinds[table.row_of_place] = np.where(
            tradition.readings.differ_in_substance, "substantive", "orthographic"
        )
        for moved in table.transpositions:
            self._kinds[table.row_of_place[moved.places]] = "transposition"
        lines = Counter(name for each in table.witnesses for name in each.document.names)
        self._block = "l" if lines["l"] > lines["p"] + lines["ab"] else "ab"
        self._before = [BLOCK] * len(order)
        """The last character of each witness so far."""
        self._was_lost = np.zeros(len(order), bool)

    def blocks(self) -> Iterator[str]:
        """A block ends where all that survive there end one."""
        last, start = [BLOCK] * len(self._ids), 0
        for row, pieces in enumerate(self._pieces.T.tolist(), 1):
            last = [piece[-1:] or before for piece, before in zip(pieces, last, strict=True)]
            ends = zip(last, self._is_lost[:, row - 1].tolist(), strict=True)
            if all(end == BLOCK or (is_lost and end in SEPARATORS) for end, is_lost in ends):
                yield f"<{self._block}>{''.join(self._content(start, row)).strip()}</{self._block}>"
                start = row

    def _content(self, start: int, stop: int) -> Iterator[str]:
        pieces = self._pieces[:, start:stop].tolist()
        for own in pieces:
            # The block's end stands for each witness's last separator.
            if (last := max((n for n, piece in enumerate(own) if piece), default=None)) is not None:
                own[last] = own[last][:-1] + " "
        rows = zip(range(start, stop), zip(*pieces, strict=True), strict=True)
        for (_, kind), run in groupby(rows, key=lambda each: self._pattern(*each)):
            numbers, texts = zip(*run, strict=True)
            yield from self._lacunae(numbers[0])
            yield self._segment(kind, list(map("".join, zip(*texts, strict=True))))

    def _pattern(self, row: int, pieces: Sequence[str]) -> tuple[list[int], str]:
        """Rows on which the witnesses fall into the same groups make one entry."""
        states = zip(pieces, self._is_lost[:, row].tolist(), strict=True)
        groups = [LOST if is_lost else pieces.index(piece) for piece, is_lost in states]
        return groups, self._kinds[row]

    def _lacunae(self, row: int) -> Iterator[str]:
        now, before = self._is_lost[:, row], self._was_lost
        edges = {"<lacunaStart/>": now & ~before, "<lacunaEnd/>": before & ~now}
        for edge, changed in edges.items():
            if changed.any():
                witnesses = [self._ids[each] for each in np.flatnonzero(changed)]
                yield entry(' type="lacuna"', {edge: witnesses})
        self._was_lost = now

    def _segment(self, kind: str, texts: Sequence[str]) -> str:
        surviving = np.flatnonzero(~self._was_lost).tolist()
        is_spaced = all((texts[each] or self._before[each])[-1] in SEPARATORS for each in surviving)
        readings = defaultdict(list)
        for each in surviving:
            content = content_of(texts[each], self._before[each])
            readings[content.removesuffix(" ") if is_spaced else content].append(self._ids[each])
            self._before[each] = texts[each][-1:] or self._before[each]
        ranked = dict(sorted(readings.items(), key=lambda each: -len(each[1])))
        written = entry(f' type="{kind}"', ranked) if len(ranked) > 1 else "".join(ranked)
        return written + " " * is_spaced
