"""The stemma and the variants for phylogenetic programs."""

from collections.abc import Mapping
from string import ascii_uppercase, digits

from docsim_xml.collate.stemma.stemma import Branch
from docsim_xml.collate.tradition import Tradition
from docsim_xml.output.exports import nexus_taxa, quoted

_SYMBOLS = digits + ascii_uppercase[:22]
"""PAUP* takes 32 states. Rarer readings are unknown."""


def _labels(tradition: Tradition) -> dict[str, str]:
    names = sorted(tradition.table.names)
    return dict(zip(names, quoted(names), strict=True))


def newick(tradition: Tradition) -> str:
    """With no support, which would stand where an ancestor's name does."""
    return _subtree(tradition.stemma.top, _labels(tradition)) + ";\n"


def _subtree(node: Branch, labels: Mapping[str, str], is_nexus: bool = False) -> str:
    """In NEXUS a taxon must be a tip, so an ancestor hangs by a branch of length 0."""
    name, parts = labels.get(node.name, ""), []
    for child in node.children:
        has_support = is_nexus and child.support is not None
        remark = f"[&support={child.support:.2f}]" if has_support else ""
        parts.append(f"{_subtree(child, labels, is_nexus)}{remark}:{child.length:.4f}")
    if is_nexus and name and parts:
        name, parts = "", [f"{name}:0", *parts]
    return f"({','.join(parts)}){name}" if parts else name


def nexus(tradition: Tradition) -> str:
    """A character for each substantive variant, named by its row; and the tree."""
    table, labels, stemma = tradition.table, _labels(tradition), tradition.stemma
    characters = [each for each in tradition.variations if each.is_substantive]
    symbols = dict(enumerate(_SYMBOLS[: 1 + max((max(c.states) for c in characters), default=1)]))
    lines = nexus_taxa("Substantive variants; 0 is the commonest reading.", labels.values())
    if characters:
        lines += [
            "BEGIN CHARACTERS;",
            f"DIMENSIONS NCHAR={len(characters)};",
            f'FORMAT DATATYPE=STANDARD MISSING=? SYMBOLS="{" ".join(symbols.values())}";',
            "CHARLABELS",
            *quoted(f"row {table.row_of_place[c.places.start] + 1} {c.change}" for c in characters),
            ";",
            "MATRIX",
        ]
        for witness in table.by_name:
            states = "".join(symbols.get(each.states[witness], "?") for each in characters)
            lines.append(f"{labels[table.names[witness]]} {states}")
        lines += [";", "END;"]
    tree = f"[&{'R' if stemma.root else 'U'}] {_subtree(stemma.top, labels, is_nexus=True)}"
    return "\n".join([*lines, "BEGIN TREES;", f"TREE stemma = {tree};", "END;", ""])
