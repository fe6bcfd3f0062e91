"""Recipes of several families, against the plain weighted mean."""

from random import Random

import numpy as np
import pytest

from docsim_xml.api.corpus import study_of
from docsim_xml.recipe.options import Family, Recipe

FAMILIES = (
    Family("words", "cosine", walk="words", weight=3),
    Family("chars", "cosine", walk="chars", ngrams="4", weighting="sqrt", weight=0.5),
    Family("words", "levenshtein", walk="words"),
    Family("e", "Jb", text_nodes="level", weight=2),
    Family("attributes", "Js", walk="attributes", optional=True),
)


def documents(random):
    for number in range(40):
        words = ["".join(random.choices("abcde", k=2)) for _ in range(random.choice([0, 1, 30]))]
        attribute = random.choice(["", "", "rend='a'", "rend='b'"])
        yield f"d{number}", f"<p {attribute}>{' '.join(words)}{'<lb/>' * random.randrange(3)}</p>"


@pytest.mark.parametrize("seed", range(3))
def test_the_score_is_the_weighted_mean_of_the_families_that_apply(seed):
    study = study_of(dict(documents(Random(seed))), Recipe(FAMILIES), {}, "")
    rows, columns = np.array([7, 3, 3, 20, 39, 0]), np.arange(40)
    expected = np.zeros((len(rows), len(columns)))
    for place, b in np.ndindex(expected.shape):
        a, scores, weights = rows[place], [], []
        for family, tokens, scorer in study.parts:
            has = [len(tokens[a]) > 0, len(tokens[b]) > 0]
            if all(has) or (any(has) and not family.optional):
                scores.append(scorer.block(np.array([a]), np.array([b]))[0, 0] if all(has) else 0)
                weights.append(family.weight)
        expected[place, b] = np.average(scores, weights=weights)
    assert study.scorer.block(rows, columns) == pytest.approx(expected, abs=1e-9)
    assert study.distinct_matrix.diagonal().tolist() == [1] * len(study.distinct.firsts)
