"""What the tests of the pair-by-pair measures share."""

import numpy as np

from docsim_xml.api.corpus import passage, study_of
from docsim_xml.measures.scorer import Wanted


def scorer_of(texts, **options):
    """The scorer of some plain texts, or of XML, numbered as given."""
    sources = {
        f"{n:04}": text if text.startswith("<") else passage(text, f"{n:04}")
        for n, text in enumerate(texts)
    }
    study = study_of(sources, None, options, "")
    assert len(study.documents) == len(texts)
    return study.scorer


def every(scorer):
    return np.arange(scorer.size), np.arange(scorer.size)


def listed(batches):
    return [link for batch in batches for link in zip(*(c.tolist() for c in batch), strict=True)]


def assert_prunes_safely(scorer, scores, minima):
    """Both by the route that the scorer would choose, and with pruning forced on it."""
    assert_selects_as_the_matrix_does(scorer, scores, minima)
    scorer._share_unpruned = lambda *_: 0
    assert_selects_as_the_matrix_does(scorer, scores, minima)


def assert_selects_as_the_matrix_does(scorer, scores, minima):
    """Compare `select` with a plain reading of all the scores, for one row and for all."""
    everyone = list(range(scorer.size))
    files = np.array(everyone) // 3
    wishes = [Wanted(top=1), Wanted(top=4), Wanted(top=3, files=files)]
    for minimum in minima:
        wishes += [Wanted(minimum), Wanted(minimum, once=True), Wanted(minimum, 2, files=files)]
    for wanted in wishes:
        table = (scores + scores.T) / 2 if wanted.once else scores
        for rows in (everyone, [2], [0, 7]):
            expected = []
            for a in rows:
                others = [
                    b
                    for b in everyone
                    if (b > a if wanted.once else b != a)
                    and (wanted.files is None or files[a] != files[b])
                    and table[a, b] >= wanted.minimum - 1e-12
                ]
                if wanted.top:
                    others = sorted(others, key=lambda b, a=a: -table[a, b])[: wanted.top]
                expected += [(a, b, table[a, b]) for b in others]
            found = listed(scorer.select(np.array(rows), np.array(everyone), wanted))
            assert [link[:2] for link in found] == [link[:2] for link in expected], wanted
            assert np.allclose([link[2] for link in found], [link[2] for link in expected])
