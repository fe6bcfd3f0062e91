"""A collation as a table and as JSON."""

from typing import Any

from docsim_xml.collate.diff import Collation
from docsim_xml.collate.difference import LEVELS, ROLES, Counts, Difference, Kind, Loss
from docsim_xml.output.tables import Table

_HEADER = "level kind exemplar_line exemplar transcript_line transcript detail within"
_RULES = [kind.rule.replace(" ", "_") for kind in Kind]


def table(collation: Collation) -> Table:
    """The differences, and then what is lost."""

    def row(level: str, kind: str, each: Difference | Loss, detail: str) -> tuple[object, ...]:
        here, there = each.exemplar, each.transcript
        return level, kind, here.line, here.text, there.line, there.text, detail, each.within

    rows = [row(each.level, str(each.kind), each, each.detail) for each in collation.differences]
    rows += [row("words", "lost", each, f"in the {each.lost_in}") for each in collation.losses]
    return Table(_HEADER.split(), rows)


def record(collation: Collation, declared: dict[str, Any]) -> dict[str, Any]:
    a, b = (each.document.file for each in collation.witnesses)

    def places(each: Difference | Loss) -> dict[str, Any]:
        return {
            "exemplar": {"file": a, **each.exemplar._asdict()},
            "transcript": {"file": b, **each.transcript._asdict()},
            "within": each.within,
        }

    def difference(each: Difference) -> dict[str, Any]:
        levels = {level: getattr(each, level) for level in LEVELS}
        violations = {level: _by_rule(counts) for level, counts in levels.items() if any(counts)}
        about = {"level": each.level, "kind": each.kind, "detail": each.detail}
        return about | places(each) | {"violations": violations}

    def loss(each: Loss) -> dict[str, Any]:
        return {"lost_in": each.lost_in, "words": each.words} | places(each)

    return {
        "t_similar": not collation.differences,
        "reciprocity": collation.reciprocity,
        "violations": {level: _by_rule(counts) for level, counts in collation.counts.items()},
        "declared": declared,
        "differences": list(map(difference, collation.differences)),
        "lost": list(map(loss, collation.losses)),
    } | {
        role: {"file": witness.document.file, "text": witness.reading_text}
        for role, witness in zip(ROLES, collation.witnesses, strict=True)
    }


def _by_rule(counts: Counts) -> dict[str, int]:
    return dict(zip(_RULES, counts, strict=True))
