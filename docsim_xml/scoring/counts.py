"""The features of all a study's families, side by side."""

from collections.abc import Iterator

import numpy as np

from docsim_xml.scoring.study import Study


def feature_names(study: Study) -> list[str]:
    """Family after family, as the columns of their counts stand."""
    named = zip(_prefixes(study), study.tokens, strict=True)
    return [prefix + feature for prefix, tokens in named for feature in tokens.vocabulary]


def feature_totals(study: Study) -> Iterator[tuple[str, int]]:
    """How often each occurs in all the documents; in each family, the commonest first."""
    for prefix, tokens in zip(_prefixes(study), study.tokens, strict=True):
        counts, columns, _ = tokens.count_arrays
        totals = np.bincount(columns, counts).astype(int)
        found = [
            (prefix + tokens.vocabulary[each], int(totals[each]))
            for each in np.flatnonzero(totals).tolist()
        ]
        yield from sorted(found, key=lambda row: (-row[1], row[0]))


def _prefixes(study: Study) -> list[str]:
    families = study.recipe.families
    return [f"{each.transform}: " for each in families] if len(families) > 1 else [""]
