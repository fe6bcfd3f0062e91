"""Do the documents of an editor's labels differ, and in what?"""

from collections import Counter
from collections.abc import Sequence
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Ints, first_of_each
from docsim_xml.attribution.kin import blocks_of
from docsim_xml.explain.marks import label_marks
from docsim_xml.groups.grouping import Grouping
from docsim_xml.groups.permutation import LEVEL, MOST_DOCUMENTS, fixed_sample, permutation_test
from docsim_xml.scoring.study import Study


class LabelProfile(NamedTuple):
    label: str
    size: int
    groups: dict[int | None, int]
    """How many of its documents each group has; None stands for no group."""
    stands_out: bool
    """Whether it differs from the other labels by more than chance."""
    marks: list[str]


class LabelContrast(NamedTuple):
    """The labels of a corpus against its scores and its groups."""

    profiles: list[LabelProfile]
    differ: bool | None
    """Whether they differ more than shuffled labels would; None if too few to judge."""
    p_value: float
    explained: float
    """The share of all variation that lies between the labels."""
    by_chance: float
    tested: int
    """How many documents took part."""
    shuffled: str
    """'documents'; 'files' where the units of a file share its label; 'texts' for samples."""
    is_one_file_each: bool
    """Whether each label is the units of one file, so that it is only the files that differ."""


def label_contrast(
    study: Study, grouping: Grouping, labels: Sequence[str | None]
) -> LabelContrast | None:
    """None unless there are two labels, and two documents with one of them."""
    documents = np.flatnonzero([bool(label) for label in labels])
    names, numbers = np.unique(list(filter(None, labels)), return_inverse=True)
    if not 1 < len(names) < len(documents):
        return None
    drawn = fixed_sample(numbers, MOST_DOCUMENTS)
    tested, truth = documents[drawn], numbers[drawn]
    blocks = blocks_of([study.documents[each] for each in tested], truth)
    if grouping.node_is_group:
        similarity = study.scorer.matrix(tested)
    else:
        similarity = grouping.similarity[np.ix_(grouping.nodes[tested], grouping.nodes[tested])]
    test = permutation_test(similarity, truth, blocks.numbers)

    members = [documents[numbers == number].tolist() for number in range(len(names))]
    distinct = np.flatnonzero(test.stands_out).tolist()
    marks = dict(zip(distinct, label_marks(study, [members[n] for n in distinct]), strict=True))
    groups = grouping.numbers
    profiles = []
    for number, (name, own) in enumerate(zip(names.tolist(), members, strict=True)):
        spread = dict(Counter(groups[each] for each in own))
        profiles.append(
            LabelProfile(name, len(own), spread, number in marks, marks.get(number, []))
        )
    return LabelContrast(
        profiles,
        differ=test.p_value <= LEVEL if _can_be_judged(truth, blocks.numbers) else None,
        p_value=test.p_value,
        explained=test.explained,
        by_chance=test.by_chance,
        tested=len(tested),
        shuffled=blocks.name,
        is_one_file_each=blocks.is_one_file_each,
    )


def _can_be_judged(labels: Ints, blocks: Ints) -> bool:
    """Whether the blocks can be parted in so many ways that any one of them is a surprise."""
    sizes = Counter(labels[first_of_each(blocks)].tolist()).values()
    relabellings = prod(map(factorial, [*sizes, *Counter(sizes).values()]))
    return factorial(sum(sizes)) >= round(1 / LEVEL) * relabellings
