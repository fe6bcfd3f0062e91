"""The ids of a corpus, and those that are given twice."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from docsim_xml.explain.slips.departure import RARE_SHARE, Departure, Slip, times
from docsim_xml.explain.slips.survey import FEWEST_PEERS, IDS, Column, Survey


class Ids:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.by_file: dict[int, dict[str, int]] = defaultdict(dict)
        """The first node that has each id."""
        self.repeated: dict[int, dict[str, int]] = defaultdict(dict)
        """By file, the last node that has an id which an earlier one has."""
        self._earlier: dict[int, int] = {}
        keys = [code for code, key in enumerate(survey.keys) if key in IDS]
        rows = np.flatnonzero(np.isin(survey.key, keys))
        nodes = survey.owner[rows]
        for node, file, code in np.column_stack(
            (nodes, survey.file[nodes], survey.value[rows])
        ).tolist():
            name = survey.values[code].strip()
            if (first := self.by_file[file].setdefault(name, node)) != node:
                self._earlier[node], self.repeated[file][name] = first, node
        self.anywhere = {name for ids in self.by_file.values() for name in ids}

    def duplicates(self, column: Column) -> Iterator[Departure]:
        survey, wording = self.survey, {}
        for node, code in zip(column.nodes.tolist(), column.values.tolist(), strict=True):
            if node in self._earlier:
                line = survey.line(self._earlier[node], column.attribute)
                wording[node] = f"{column.quoted(survey.values[code])} is also on line {line}", ""
        # A plain @id need not be unique, and only practice says whether it is.
        is_unique = column.attribute == "xml:id" or len(wording) < RARE_SHARE * len(column.nodes)
        if wording and is_unique:
            yield Departure(
                Slip.DUPLICATE_ID, np.array(list(wording)), column.nodes, "",
                "an id names one element", "Give it an id of its own", attribute=column.attribute,
                wording=wording, is_counted=False,
                involved={node: [self._earlier[node]] for node in wording},
            )  # fmt: skip
        yield from self._in_two_files(column)

    def _in_two_files(self, column: Column) -> Iterator[Departure]:
        """An id in a second file, where such ids are otherwise unique in the whole corpus."""
        survey, wording = self.survey, {}
        firsts: dict[int, int] = {}
        for node, code in zip(column.nodes.tolist(), column.values.tolist(), strict=True):
            first = firsts.setdefault(code, node)
            if first != node and node not in self._earlier:
                other = f"{survey.located(first)[0].name}, line {survey.line(first)}"
                wording[node] = f"{column.quoted(survey.values[code])} is also in {other}", ""
        if len(firsts) >= FEWEST_PEERS and 0 < len(wording) <= RARE_SHARE**2 * len(firsts) + 1:
            yield Departure(
                Slip.SHARED_ID, np.array(list(wording)), column.nodes, "",
                f"in one file only {times(len(firsts) - len(wording))}", "Give it an id of its own",
                attribute=column.attribute, wording=wording, is_counted=False,
            )  # fmt: skip
