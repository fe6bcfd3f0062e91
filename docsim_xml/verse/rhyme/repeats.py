"""Echoes that run through a poem: a sestina's end-words, and a romance's assonance."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations

from docsim_xml.verse.rhyme.endings import Ending, Pair

_FEWEST_RETURNS = 3
_FEWEST_WORDS, _MOST_WORDS = 3, 12
"""A tritina and a double sestina have so many. Any long poem repeats its end-words."""
_UNCHANGED, _RETURNING = 0.4, 0.85
"""The shares of lines that must end in one of those words, and in one or a variant of it."""
_SHORTEST_STEM = 4
"""Letters. A shorter word ends too many others."""
_SHORTEST_RUN, _SURE_RUN = 4, 7
"""One line in seven assonates with another by chance. A shorter run than is sure must fill half of
its poem."""
_UNRHYMED_IN_A_LAISSE = 0.25
"""With fewer lines unrhymed, it is rhymed verse whose rhymes happen to share their vowels."""
_RIVAL_REACH = 3


def returning_words(endings: Sequence[Ending]) -> list[list[int]]:
    """The lines that end in each word, if the poem is built on a few."""
    counts = Counter([ending.word for ending in endings])
    words = [word for word, count in counts.items() if count >= _FEWEST_RETURNS]
    unchanged = sum(map(counts.__getitem__, words))
    if not _FEWEST_WORDS <= len(words) <= _MOST_WORDS or unchanged < _UNCHANGED * len(endings):
        return []
    # Poets vary a word, and scribes join it to the one before.
    stems = sorted(words, key=len)
    first = {ending.word: ending for ending in reversed(endings)}
    pairs = combinations(map(first.__getitem__, words), 2)
    paired = {
        each for pair in pairs if not pair[0].close.isdisjoint(pair[1].close) for each in pair
    }
    if len(paired) >= len(words) - 1:
        return []  # They rhyme with each other, as in a song that keeps going round.
    lines: dict[str | frozenset[str], list[int]] = {}
    for line, ending in enumerate(endings):
        spelt = (stem for stem in stems if _is_variant(ending.word, stem))
        rhyming = (stem for stem in stems if ending.full & first[stem].full)
        lines.setdefault(next(chain(spelt, rhyming), ending.full), []).append(line)
    returns = [each for each in lines.values() if len(each) >= _FEWEST_RETURNS]
    is_built_on_them = sum(map(len, returns)) >= _RETURNING * len(endings)
    return returns if is_built_on_them and len(returns) <= 2 * len(words) else []


def _is_variant(word: str, stem: str) -> bool:
    return word == stem or (len(stem) >= _SHORTEST_STEM and stem in (word[-len(stem) :], word[:-1]))


def assonant_runs(endings: Sequence[Ending], close: Iterable[Pair]) -> list[list[int]]:
    """Runs that share their vowels, on every line (a laisse) or every other (a romance)."""
    rhymed = {line for pair in close if pair[1] - pair[0] <= _RIVAL_REACH for line in pair}
    count = len(endings)
    if count - len(rhymed) < _SHORTEST_RUN - 1:
        return []
    vowels = [ending.vowels for ending in endings]
    shortest = max(_SHORTEST_RUN, min(_SURE_RUN, count // 4))
    laisses = [
        run
        for run in _runs(vowels, range(count))
        if len(run) >= min(2 * shortest, _SURE_RUN)
        and len(set(run) - rhymed) >= _UNRHYMED_IN_A_LAISSE * len(run)
    ]
    for line in chain.from_iterable(laisses):
        vowels[line] = frozenset()
    romances = [
        run
        for start in (0, 1)
        for run in _runs(vowels, range(start, count, 2))
        if len(run) >= shortest
        and 2 * sum(line + 1 in rhymed for line in run[:-1]) < len(run) - 1
        and not rhymed.issuperset(run)
    ]
    joined: list[list[int]] = []
    for run in sorted(laisses + romances):
        # A line that is lost, or one too many, moves a romance from the even lines to the odd.
        goes_on = joined and run[0] - joined[-1][-1] <= _RIVAL_REACH
        if goes_on and endings[run[0]].vowels & endings[joined[-1][0]].vowels:
            joined[-1] += run
        else:
            joined.append(run)
    return list(map(sorted, joined))


def _runs(vowels: Sequence[frozenset[str]], lines: range) -> Iterator[list[int]]:
    """A run that is under way goes on past one line that breaks it."""
    run: list[int] = []
    for place, line in enumerate(lines):
        if run and vowels[line] & vowels[run[0]]:
            run.append(line)
        elif len(run) < _SHORTEST_RUN - 1 or not any(
            vowels[run[0]] & vowels[later] for later in lines[place + 1 : place + 2]
        ):
            yield run
            run = [line]
    yield run
