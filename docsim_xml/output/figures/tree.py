"""Reads a SciPy linkage, in which merge k makes branch number `rows + k`."""

from collections.abc import Container

from docsim_xml.output.figures.subject import Subject


class Tree:
    """The branches over a subject's rows; at each fork the lower group number comes first."""

    def __init__(self, subject: Subject) -> None:
        size = len(subject.similarity)
        merges = [] if subject.linkage is None else subject.linkage.tolist()
        if not merges:
            merges = [[row and size + row - 1, row + 1, 0.0] for row in range(size - 1)]
        groups = subject.group_of_row.tolist()
        first = [group if group >= 0 else len(subject.groups) for group in groups]
        self.children: list[tuple[int, ...]] = [()] * size
        self.height = [0.0] * size
        self.group: list[int] = groups
        """The one group that each branch lies in, or -1."""
        for a, b, height, *_ in merges:
            a, b = sorted((int(a), int(b)), key=first.__getitem__)
            self.children.append((a, b))
            self.height.append(height)
            self.group.append(groups[a] if groups[a] == groups[b] else -1)
            first.append(first[a])
        self.root = len(self.children) - 1

    def tips(self, branch: int, folded: Container[int] = ()) -> list[int]:
        """The rows below a branch, in order; a fork that is `folded` counts as a tip."""
        tips, waiting = [], [branch]
        while waiting:
            branch = waiting.pop()
            if self.children[branch] and branch not in folded:
                waiting += reversed(self.children[branch])
            else:
                tips.append(branch)
        return tips
