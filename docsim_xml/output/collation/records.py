"""A collation as a table, and as JSON."""

from collections import defaultdict
from typing import Any

from docsim_xml.collate.stemma.stemma import Branch
from docsim_xml.collate.table import AlignmentTable
from docsim_xml.collate.tradition import Tradition
from docsim_xml.output.tables import Table, distinct


def table(aligned: AlignmentTable) -> Table:
    """A column for each witness; and one for remarks, if any passage is transposed."""
    header = [aligned.names[each] for each in aligned.by_name]
    columns = [
        list(map(aligned.cells[each].__getitem__, aligned.rows[each].tolist()))
        for each in aligned.by_name
    ]
    if aligned.transpositions:
        header = distinct([*header, "transposed"])
        columns.append(_transposed(aligned))
    return Table(header, zip(*columns, strict=True))


def _transposed(aligned: AlignmentTable) -> list[str]:
    """Each moved word, at the row where the others have it, and the way back."""
    remarks = defaultdict(list)
    for witness, words, _ in sorted(
        aligned.transpositions, key=lambda each: aligned.names[each[0]]
    ):
        name, places = aligned.names[witness], aligned.place_of_word(witness)
        for word in words:
            stands, belongs = aligned.row_of_word(witness, word), aligned.row_of_place[places[word]]
            remarks[stands].append(f"{name}: belongs in row {belongs + 1}")
            remarks[belongs].append(f"{name}: {aligned.cells[witness][word]} (row {stands + 1})")
    return ["; ".join(remarks.get(row, ())) for row in range(aligned.rows.shape[1])]


def record(tradition: Tradition) -> dict[str, Any]:
    aligned, stemma = tradition.table, tradition.stemma
    variants = map(tradition.variant, range(len(tradition.variations)))
    return {
        "surviving": tradition.surviving,
        "left_out": {"unrelated": aligned.unrelated, "empty": tradition.empty},
        "spelling_habits": tradition.readings.habits.alternations,
        "transpositions": [
            {
                "witness": aligned.names[witness],
                "words": len(words),
                "stands_in_row": aligned.row_of_word(witness, words.start) + 1,
                "belongs_in_row": int(aligned.row_of_place[places.start]) + 1,
            }
            for witness, words, places in aligned.transpositions
        ],
        "variants": [
            each._asdict() | {"readings": [reading._asdict() for reading in each.readings]}
            for each in variants
        ],
        "stemma": {
            "rooted": bool(stemma.root),
            "tree": _node(stemma.top),
            "ancestors": stemma.ancestors,
            "of_uncertain_place": stemma.unsettled,
            "possibly_contaminated": [
                {"witness": witness, "branch": branch.witnesses, "variants": numbers}
                for witness, branch, numbers in stemma.contaminations
            ],
        },
    }


def _node(branch: Branch) -> dict[str, Any]:
    return {
        "witness": branch.name or None,
        "support": branch.support,
        "length": branch.length,
        "variants": branch.variants,
        "children": list(map(_node, branch.children)),
    }
