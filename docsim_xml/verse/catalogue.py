"""The rows of a catalogue: of documents, of lines, and of where an edition and the ear differ."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, compress
from typing import NamedTuple

from docsim_xml.errors import counted, some
from docsim_xml.model import Corpus, Document
from docsim_xml.progress import track
from docsim_xml.text.words import words
from docsim_xml.verse import notation, rhyme
from docsim_xml.verse.language import ACCENTUAL, FALLBACK
from docsim_xml.verse.metres import FREE_VERSE, in_syllables
from docsim_xml.verse.naming import Form
from docsim_xml.verse.poem import Poem
from docsim_xml.verse.shape import Shape, check_options, shape
from docsim_xml.verse.wording import (
    LONGEST_LISTED,
    is_rhyme_doubtful,
    lengths_in_words,
    metre_in_words,
    rhyme_in_words,
    syllables_in_words,
)

_STRESS_SIGNS = str.maketrans("+-", "/x")
"""A spreadsheet would take -+-+ for a formula."""
_DOUBTFUL_LINES = 0.3
"""Where more of its lines are in doubt, so is what is said of the poem."""
_PARTNERS_NAMED = 3


class Entry(NamedTuple):
    """A document. What does not apply to it is empty."""

    document: str
    title: str
    author: str
    date: str
    words: int
    lines: int | None
    stanzas: int | None
    rhyme: str
    syllables: str
    metre: str
    form: str
    language: str
    doubtful: str
    """The names of the columns that an editor should check, with spaces between."""


class LineEntry(NamedTuple):
    """A line of verse."""

    document: str
    line: int
    stanza: int
    rhyme: str
    syllables: int | None
    stress: str
    text: str
    metre: str
    doubtful: str
    source_line: int


class Disagreement(NamedTuple):
    """A line of which the edition states something other than what is heard."""

    document: str
    line: int
    attribute: str
    stated: str
    heard: str
    text: str
    source_line: int


class Register:
    """A corpus's documents, each heard once for all the tables."""

    def __init__(self, corpus: Corpus) -> None:
        check_options(corpus.reading)
        self._documents, self._is_cut = corpus.documents, bool(corpus.reading.unit)
        self._shapes = list(map(shape, self._documents))
        self._verse = [each.verse for each in self._shapes if each.verse]

    def entries(self) -> list[Entry]:
        shapes = track(self._shapes, "Hearing", len(self._shapes))
        return list(map(_entry, self._documents, shapes))

    def forms(self) -> Counter[str]:
        return Counter(each.form.plural if each.form else each.genre for each in self._shapes)

    def lines(self) -> Iterator[LineEntry]:
        return chain.from_iterable(map(_line_entries, self._tracked()))

    def line_count(self) -> int:
        return sum(len(poem.every_line) for poem in self._verse)

    def stating(self) -> int:
        """How many documents state a metre or a rhyme."""
        return sum(map(_states_anything, self._verse))

    def disagreements(self) -> list[Disagreement]:
        return list(chain.from_iterable(map(_disagreements, self._tracked())))

    def _tracked(self) -> Iterable[Poem]:
        return track(self._verse, "Hearing", len(self._verse))

    def notes(self) -> list[str]:
        """What the user could do for a better catalogue."""
        poems = [each.poem for each in self._shapes if each.poem]
        unknown = [each.document.name for each in poems if each.language.code == FALLBACK]
        books = [each.document.name for each in poems if not self._is_cut and each.has_headings]
        found = []
        if unknown:
            found.append(
                f"In {counted(len(unknown), 'poem')}, no language that has rules was recognised, "
                f"so syllables and rhymes are guessed from spelling: {some(unknown, 3)}. "
                "--language names one, or a file of your own."
            )
        if books:
            found.append(
                f"Verse stands under several headings in {counted(len(books), 'document')}: "
                f"{some(books, 3)}. For a row a poem, give --unit poem."
            )
        return found


def _entry(document: Document, whole: Shape) -> Entry:
    header = dict(document.origin.header)
    title, author, date = (header.get(field, "") for field in ("title", "author", "date"))
    length = len(words("\n".join(passage.text for passage in whole.passages)))
    found = Entry(
        document.name, title, author, date, length, None, None, "", "", "", whole.genre, "", ""
    )
    verse, form = whole.verse, whole.form
    if not verse:
        return found
    found = found._replace(lines=len(verse.every_line))
    if not whole.has_verse:  # A novel's quotations have no one metre.
        return found
    language = "" if verse.language.code == FALLBACK else verse.language.code
    doubts = _doubts(verse, form)
    found = found._replace(
        metre=metre_in_words(verse),
        language=language,
        doubtful=" ".join(name for name in Entry._fields if name in doubts),
    )
    if not form:
        return found._replace(syllables=lengths_in_words(verse.syllables))
    return found._replace(
        stanzas=verse.stanza_numbers[-1],
        rhyme=rhyme_in_words(verse, form),
        syllables=syllables_in_words(verse, form),
        form=f"{form.name}, with prose" if whole.is_prose else form.name,
    )


def _doubts(verse: Poem, form: Form | None) -> set[str]:
    doubts = set()
    is_guessed = verse.language.code == FALLBACK
    if not all(verse.spoken) and (is_guessed or _are_counts_doubtful(verse)):
        doubts |= {"syllables"} if all(verse.met) else {"syllables", "metre"}
    named = ((met, line) for line, met in enumerate(verse.met) if met and not met.syllables)
    denied = sum(notation.disagrees(met, verse.scansion.lines[line]) for met, line in named)
    is_misnamed = 2 * denied > len(verse.lines)
    if is_misnamed or verse.has_doubtful_feet or (form and _is_metre_unlikely(verse, form)):
        doubts.add("metre")
    if not form:
        return doubts
    # Without rhyme, a form has nothing to rest on but its metre.
    rests_on_metre = not any(verse.scheme) and form.unit
    if form.is_doubtful or is_misnamed or ("metre" in doubts and rests_on_metre):
        doubts.add("form")
    if is_rhyme_doubtful(verse, form):
        # A pattern is nothing but its rhymes, and so is the repeat of a stanza with no set scheme.
        is_repeated = form.unit and len(form.unit.starts) > 1
        rests_on_rhyme = not form.has_scheme and (is_repeated or not form.is_named)
        doubts |= {"rhyme", "form"} if rests_on_rhyme else {"rhyme"}
    return doubts


def _are_counts_doubtful(verse: Poem) -> bool:
    """Whether many are, or most of those of a length that the row names."""
    unsure = Counter(compress(verse.syllables, _doubtful_counts(verse)))
    if not unsure:
        return False
    lines = Counter(verse.syllables)
    words = lengths_in_words(verse.syllables)
    named = [] if " to " in words else map(int, words.split(" and "))
    is_listed = len(verse.lines) <= LONGEST_LISTED and len(lines) > 2
    is_many = unsure.total() > _DOUBTFUL_LINES * len(verse.lines)
    return is_listed or is_many or any(2 * unsure[each] >= lines[each] for each in named)


def _is_metre_unlikely(verse: Poem, form: Form) -> bool:
    """Whether it is counted where feet are usual, free yet rhymed, or in feet yet formless."""
    if all(verse.met):
        return False
    few, language = verse.scansion.metres, verse.language
    is_counted = len(few) > 1 and few[0] == in_syllables(few[0].syllables, language)
    if is_counted and language.prosody == ACCENTUAL:
        return True
    if any(verse.scheme):
        return verse.scansion.metre == FREE_VERSE
    return not form.unit and any(metre.foot for metre in verse.metres)


def _doubtful_counts(poem: Poem) -> list[bool]:
    lines = enumerate(poem.spoken)
    return [not stated and poem.scansion.lines[line].doubtful for line, stated in lines]


def _line_entries(poem: Poem) -> Iterator[LineEntry]:
    stresses = (
        stated.pattern if stated and stated.pattern else poem.scansion.lines[line].stress
        for line, stated in enumerate(poem.spoken)
    )
    feet = poem.has_doubtful_feet
    doubts = (
        " ".join(compress(("rhyme", "syllables", "metre"), (each.doubtful, is_doubtful, feet)))
        for each, is_doubtful in zip(poem.rhymes, _doubtful_counts(poem), strict=True)
    )
    letters = rhyme.letters(each.group for each in poem.rhymes)
    heard = zip(letters, poem.syllables, stresses, poem.metres, doubts, strict=True)
    name, source_lines, worded = poem.document.name, poem.document.node_lines(), set(poem.lines)
    for number, (line, stanza) in enumerate(zip(poem.every_line, poem.stanza_numbers, strict=True)):
        place = name, number + 1, stanza
        if line not in worded:
            yield LineEntry(*place, "", None, "", line.text, "", "", source_lines[line.node])
            continue
        letter, syllables, stress, metre, doubtful = next(heard)
        yield LineEntry(
            *place, letter, syllables or None, stress.translate(_STRESS_SIGNS), line.text,
            metre.name, doubtful, source_lines[line.node],
        )  # fmt: skip


def _states_anything(poem: Poem) -> bool:
    return any(poem.met) or any(poem.real) or any(poem.stated_rhymes)


def _disagreements(poem: Poem) -> list[Disagreement]:
    if not _states_anything(poem):
        return []
    worded, source_lines = set(poem.lines), poem.document.node_lines()
    numbers = [number for number, line in enumerate(poem.every_line, 1) if line in worded]
    found = sorted([*_of_metre(poem), *_of_rhyme(poem, numbers)])
    return [
        Disagreement(
            poem.document.name, numbers[line], *said, poem.lines[line].text,
            source_lines[poem.nodes[line]],
        )
        for line, said in found
    ]  # fmt: skip


_Found = Iterator[tuple[int, tuple[str, str, str]]]
"""A line, and the attribute, what it states and what is heard."""


def _of_metre(poem: Poem) -> _Found:
    for line, (met, real) in enumerate(zip(poem.met, poem.real, strict=True)):
        # Where an edition gives @real, it knows that the line departs from its @met.
        if not (stated := real or met):
            continue
        heard = poem.scansion.lines[line]
        if notation.disagrees(stated, heard):
            parts = counted(heard.syllables, "syllable"), heard.stress, heard.metre.name
            yield line, ("real" if real else "met", stated.text, ", ".join(filter(None, parts)))


def _of_rhyme(poem: Poem, numbers: Sequence[int]) -> _Found:
    stated = poem.stated_rhymes
    if not any(stated):
        return
    heard = [each.group for each in poem.heard_rhymes]
    together: dict[Hashable, list[int]] = defaultdict(list)
    for line, (label, group) in enumerate(zip(stated, heard, strict=True)):
        together[label].append(line)
        together[group].append(line)

    def partners(key: Hashable, line: int) -> str:
        others = [] if key is None else [each for each in together[key] if each != line]
        listed = some((str(numbers[each]) for each in others), _PARTNERS_NAMED)
        return f"rhymes with {listed}" if others else "no rhyme"

    for line in rhyme.disagreements(stated, poem.heard_rhymes):
        if label := stated[line]:
            is_letter = label.letter.isalnum()
            said = f"{label.letter}: {partners(label, line)}" if is_letter else "no rhyme"
            yield line, ("rhyme", said, partners(heard[line], line))
