"""What a picture of a corpus shows: its documents, scores and groups, and the editor's words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from posixpath import commonpath, dirname

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.groups.grouping import Group, Grouping
from docsim_xml.model import Document
from docsim_xml.output.figures.wording import ENGLISH, Wording
from docsim_xml.read.titles import stand_in_titles
from docsim_xml.recipe.files import recipe_toml
from docsim_xml.scoring.study import Study

FEW_GROUPS = 12
"""Up to so many groups are named in the picture; more are numbered, and named in the key."""


@dataclass(frozen=True, eq=False)
class Subject:
    """A grouped corpus.

    `similarity` and `linkage` have a row for each distinct document, or for each group if
    `node_is_group`; `index` gives each document's row, or -1 if it is left out.
    """

    names: Sequence[str]
    titles: Sequence[str]
    similarity: Floats
    index: Ints
    groups: Sequence[Group]
    marks: Sequence[Sequence[str]]
    """For each group, what sets it apart, in words."""
    recipe: str
    recipe_toml: str
    outliers: Sequence[int] = ()
    linkage: Floats | None = None
    branch_stability: Callable[[], Floats] | None = None
    """Slow, and wanted only by the dendrogram."""
    labels: Sequence[str | None] | None = None
    skipped: int = 0
    node_is_group: bool = False
    method: str = ""
    """For the caption: how the scores and the groups were arrived at."""
    share_alike: float | None = None
    """If the recipe can hardly tell the documents apart, the share of pairs that score alike."""
    found: bool = True
    """False if groups were sought, and there are none."""
    wording: Wording = ENGLISH
    group_names: Mapping[int, str] = field(default_factory=dict)
    descriptions: Mapping[int, str] = field(default_factory=dict)
    """With `group_names`, the editor's own, by the group's place."""
    looks: Mapping[int, int] = field(default_factory=dict)
    """The colour and shape that a group takes in the palette, if not those of its place."""
    chosen: frozenset[int] = frozenset()
    """The documents that are always named."""
    new: frozenset[int] = frozenset()

    @classmethod
    def of(
        cls,
        study: Study,
        grouping: Grouping,
        marks: Sequence[Sequence[str]],
        labels: Sequence[str | None],
        method: str,
    ) -> "Subject":
        return cls(
            names=study.names,
            titles=_titles(study.documents),
            similarity=grouping.similarity,
            index=grouping.nodes,
            groups=grouping.groups,
            marks=marks,
            recipe=str(study.recipe),
            recipe_toml=recipe_toml(study.recipe),
            outliers=grouping.outliers,
            linkage=grouping.linkage,
            branch_stability=grouping.branch_stability,
            labels=labels if any(labels) else None,
            skipped=len(study.corpus.skipped),
            node_is_group=grouping.node_is_group,
            method=method,
            share_alike=grouping.share_alike if grouping.is_blind else None,
            found=grouping.found,
        )

    @property
    def has_groups(self) -> bool:
        """False if the one group is the whole corpus."""
        return len(self.groups) > 1 or bool(len(self.groups) and len(self.outliers))

    @cached_property
    def group_of(self) -> Ints:
        """Each document's place in `groups`, or -1."""
        group_of = np.full(len(self.names), -1)
        for number, group in enumerate(self.groups):
            group_of[np.asarray(group.members, dtype=int)] = number
        return group_of

    @cached_property
    def typical(self) -> set[int]:
        return {group.typical for group in self.groups}

    @cached_property
    def rows(self) -> list[list[int]]:
        """The documents of each row, a group's typical member first."""
        rows: list[list[int]] = [[] for _ in range(len(self.similarity))]
        for document, row in enumerate(self.index.tolist()):
            if row >= 0:
                rows[row].insert(0 if document in self.typical else len(rows[row]), document)
        return rows

    @cached_property
    def group_of_row(self) -> Ints:
        return self.group_of[[documents[0] for documents in self.rows]]

    def name_of(self, documents: Sequence[int]) -> str:
        """The titles of the chosen, or else of the first, a new one if any; and how many more."""
        if len(documents) == 1:
            return self.titles[documents[0]]
        say, first = self.wording, min(documents, key=lambda each: each not in self.new)
        shown = [each for each in documents if each in self.chosen] or [first]
        name = say("comma").join(say.inset(self.titles[each]) for each in shown)
        more = len(documents) - len(shown)
        return say("and-more", name=name, n=more) if more else name

    def number_of(self, group: int) -> str:
        return self.wording.number(group + 1, "d")

    def look_of(self, group: int) -> int:
        return self.looks.get(group, group)

    def own_marks(self, group: int) -> Sequence[str]:
        """The editor's description, if there is one, and then the marks."""
        return [*filter(None, [self.descriptions.get(group)]), *self.marks[group]]

    def described(self, group: int) -> Sequence[str]:
        """The editor's description, or else the marks of a group that beats chance."""
        if group in self.descriptions:
            return [self.descriptions[group]]
        return self.marks[group] if self.groups[group].beats_chance else ()

    @property
    def in_english(self) -> "Subject":
        """For the caption, whose account of the method is not translated."""
        return replace(self, wording=ENGLISH)


def short_names(documents: Sequence[Document]) -> list[str]:
    """What --names asks for, or else the names less any folder that they all share."""
    folder = commonpath(
        [dirname(document.name.partition("#")[0].lstrip("/")) for document in documents]
    )
    return [document.title or document.name.removeprefix(f"{folder}/") for document in documents]


def _titles(documents: Sequence[Document]) -> list[str]:
    names = short_names(documents)
    return names if any(each.title for each in documents) else stand_in_titles(documents, names)
