"""The legend and the caption that every picture of a corpus has."""

from collections.abc import Callable, Iterable, Sequence

from docsim_xml.output.figures.corpus_words import (
    describe_group,
    groups_in_words,
    key_in_words,
    may_be_shortened,
    size_of,
)
from docsim_xml.output.figures.figure import Figure
from docsim_xml.output.figures.legend import Entry, Legend, Sample
from docsim_xml.output.figures.palette import group_colours
from docsim_xml.output.figures.scene import Item
from docsim_xml.output.figures.style import Style
from docsim_xml.output.figures.subject import FEW_GROUPS, Subject

_KEY_SHARE = 0.42  # of the page, at most, for the key to the groups
GROUPS_LISTED = 200  # More fit on no page.
_TITLES = {
    "map": "Similarity map",
    "heatmap": "Heat map",
    "dendrogram": "Dendrogram",
    "scores": "Ranked scores",
}


class CorpusLegend(Legend):
    def __init__(self, subject: Subject, style: Style, start: float) -> None:
        super().__init__(style, start, subject.wording)
        self.subject = subject
        self._left_over: Sequence[int] = ()
        """The groups that the key had no room for."""

    def groups_and_notes(self, notes: Sequence[str], colour: bool = False) -> None:
        """As much of the key to the groups as the page has room for, and then the notes."""
        subject = self.subject
        count = len(subject.similarity if subject.node_is_group else subject.groups)
        room = min(self.room_above(notes), _KEY_SHARE * self.style.page_height)
        places = list(range(count))
        if count > FEW_GROUPS:  # Not all may fit.
            places.sort(key=lambda n: n not in subject.group_names)
        entries = [
            Entry(
                subject.number_of(n),
                describe_group(subject, n),
                group_colours(subject.look_of(n), not colour).text,
                bold=True,
                may_be_shortened=may_be_shortened(subject, n),
            )
            for n in places[:GROUPS_LISTED]
        ]
        if subject.has_groups and (listed := self.key(entries, room)) < count:
            self._left_over = places[listed:GROUPS_LISTED]
            if listed:
                notes = [*notes, self.wording("key-cut", n=listed)]
                notes += [self.wording("key-goes-on")] * bool(self._left_over)
        self.notes(notes)

    def new_documents(
        self, drawn_as_one: Iterable[Sequence[int]], sample: Callable[[str], Sample]
    ) -> None:
        """What the mark of new documents means, if there are any."""
        if new := self.subject.new:
            meaning = self.wording.counted("new-documents", len(new))
            if any(0 < len(new.intersection(each)) < len(each) for each in drawn_as_one):
                meaning = self.wording("new-among-old", new=meaning)
            self.samples(self.wording("added"), [sample(meaning)])

    def finish(self, kind: str, picture: Sequence[Item], method: Sequence[str]) -> Figure:
        """With alternative text, and a caption that has the sentences of `method`."""
        subject, title = self.subject, _TITLES[kind]
        alt = f"{self.wording(f'{kind}-of', size=size_of(subject))} {groups_in_words(subject)}"
        key = key_in_words(subject.in_english, self._left_over)
        caption = [f"{title}.", *key, *method, subject.method]
        return self.figure(picture, title, alt, caption, subject.recipe_toml)
