"""`cluster`: the groups in a corpus, and their map."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, Unpack

from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, prepare_overview
from docsim_xml.api.keywords import Options
from docsim_xml.api.oddities import as_written
from docsim_xml.api.result import StudyResult
from docsim_xml.errors import UsageError, counted, unknown
from docsim_xml.explain.evidence import gather_evidence
from docsim_xml.explain.labels import LabelContrast, label_contrast
from docsim_xml.explain.marks import group_marks
from docsim_xml.explain.slips.findings import LEAST_SCORE, Finding, find_slips
from docsim_xml.explain.slips.odd_documents import Oddity, is_of_practice, odd_documents
from docsim_xml.groups.advice import advice
from docsim_xml.groups.grouping import Grouping
from docsim_xml.groups.methods import method_named
from docsim_xml.groups.routes import group_study, method_text
from docsim_xml.output import figures
from docsim_xml.output.exports import GRAPH_WRITERS, MATRIX_WRITERS, TREE_WRITERS, document_graph
from docsim_xml.output.figures.annotations import annotate, wording_of
from docsim_xml.output.figures.starter import starter_file
from docsim_xml.output.figures.style import PAPER_THRESHOLDS, read_thresholds
from docsim_xml.output.files import unclaimed
from docsim_xml.output.groups import GroupsView, groups_record, groups_table
from docsim_xml.output.labels import contrast_record
from docsim_xml.output.tables import Table
from docsim_xml.read.figure_file import FigureFile, read_figure_file
from docsim_xml.read.labels import LabelSource, files_of, in_column, read_labels
from docsim_xml.recipe.options import FIGURE_WIDTH, number, whole_number
from docsim_xml.scoring.recipes import RecipeSource
from docsim_xml.scoring.study import Study, study

DEFAULT_OUTPUT = "similarity-map.svg"
_PICTURES = {
    "heatmap": figures.draw_heatmap,
    "dendrogram": figures.draw_dendrogram,
    "scores": figures.draw_scores,
}


class Clustering(StudyResult):
    """Groups of documents, with what marks them out, and their picture."""

    SUFFIXES = (
        *figures.SUFFIXES,
        ".dot",
        ".html",
        ".toml",
        *StudyResult.SUFFIXES,
        *GRAPH_WRITERS,
        *MATRIX_WRITERS,
        *TREE_WRITERS,
    )

    def __init__(
        self,
        study: Study,
        groups: int | None,
        labels: LabelSource | None,
        picture: str,
        style: figures.Style,
        scheduler: str = "",
        figure_file: FigureFile | None = None,
    ) -> None:
        super().__init__(study)
        figures.check_size(len(study.documents), style)
        self._asked, self._label_source, self._picture, self._style = groups, labels, picture, style
        self._labels = read_labels(
            labels, study.documents, study.corpus.options.get("bin_years", 0)
        )
        self.grouping: Grouping = group_study(study, groups, scheduler)
        self._figure_file = figure_file
        self._annotated = figure_file and annotate(self._subject, study.documents, figure_file)

    @property
    def groups(self) -> list[list[str]]:
        """The names in each group, largest group first. Empty if the corpus has no groups."""
        names = self.study.names
        return [[names[each] for each in group.members] for group in self.grouping.numbered_groups]

    @property
    def outliers(self) -> list[str]:
        """The documents that belong to no group."""
        return [self.study.names[each] for each in self.grouping.ungrouped]

    @property
    def marks(self) -> Sequence[Sequence[str]]:
        """What marks each group out, in words."""
        return self._subject.marks[: len(self.grouping.numbered_groups)]

    @cached_property
    def oddities(self) -> list[Oddity]:
        """Under `encoding`, the documents least like the rest, the oddest first."""
        if self.grouping.node_is_group or not is_of_practice(self.study):
            return []
        return odd_documents(self.study, self._departures)

    @property
    def findings(self) -> list[Finding]:
        """Under `encoding`, the likely slips, as `oddities()` gives them."""
        return [each for each in self._departures if each.score >= LEAST_SCORE]

    @cached_property
    def _departures(self) -> list[Finding]:
        if not is_of_practice(self.study):
            return []
        return find_slips(as_written(self.study.corpus).documents, least=0)

    @cached_property
    def contrast(self) -> LabelContrast | None:
        """With labels: whether they `differ`, and `profiles` of their groups and marks."""
        return label_contrast(self.study, self.grouping, self._labels.values)

    @cached_property
    def figure(self) -> figures.Figure:
        """The picture, with its `caption` and `alt` text."""
        if self._picture == "map":
            return figures.draw_map(self._own_map)
        return _PICTURES[self._picture](self._own_subject, self._style)

    def graph(self) -> Any:
        """The map as a networkx graph, with a node for each document."""
        return document_graph(self._map)

    @cached_property
    def _map(self) -> figures.SimilarityMap:
        return figures.build_map(self._subject, self._style)

    @property
    def _own_map(self) -> figures.SimilarityMap:
        return replace(self._map, subject=self._own_subject) if self._annotated else self._map

    @property
    def _own_subject(self) -> figures.Subject:
        """As the figure file has it."""
        return self._annotated.subject if self._annotated else self._subject

    @property
    def _on_screen(self) -> figures.Subject:
        """The editor's names, beside the English marks by which to check them."""
        return replace(self._own_subject.in_english, marks=self._subject.marks)

    @cached_property
    def _subject(self) -> figures.Subject:
        study, grouping = self.study, self.grouping
        marks, method = group_marks(study, grouping), method_text(study, grouping)
        return figures.Subject.of(study, grouping, marks, self._labels.values, method)

    def table(self) -> Table:
        return groups_table(self.study.documents, self.grouping)

    def about(self) -> dict[str, Any]:
        odd = {"oddities": [each._asdict() for each in self.oddities]}
        odd["findings"] = [
            {"file": each.file, "line": each.line, "finding": each.text} for each in self.findings
        ]
        labels = {"labels": contrast_record(self.contrast)} if self.contrast else {}
        return super().about() | groups_record(self._subject, self.grouping) | odd | labels

    def write(self, suffix: str, stream: BinaryIO) -> None:
        if suffix in figures.SUFFIXES:
            stream.write(self.figure.render(suffix))
        elif suffix == ".dot":
            stream.write(figures.to_dot(self._own_map).encode())
        elif suffix == ".toml":
            stream.write(starter_file(self._subject).encode())
        elif suffix == ".html":
            from docsim_xml.output.report import write_report

            chart = replace(self._map, subject=self._on_screen) if self._annotated else self._map
            drawn = [(link.a, link.b) for link in chart.links]
            evidence = gather_evidence(
                self.study, self.grouping, chart.members, chart.similarity, drawn
            )
            write_report(self.study, chart, evidence, self.contrast, stream)
        elif suffix in GRAPH_WRITERS:
            GRAPH_WRITERS[suffix](self._map, stream)
        elif suffix in TREE_WRITERS:
            TREE_WRITERS[suffix](self._subject, stream)
        elif suffix in MATRIX_WRITERS and self.grouping.node_is_group:
            raise UsageError(f"These groups rest on no full matrix. For {suffix}, use 'matrix'.")
        elif suffix in MATRIX_WRITERS:
            MATRIX_WRITERS[suffix](self.study, stream)
        else:
            super().write(suffix, stream)

    def default_output(self) -> Path:
        """The command's name for the map; numbered if another file has it."""
        return unclaimed(Path(DEFAULT_OUTPUT), self.figure.render(".svg"))

    def inputs(self) -> Iterable[str | Path]:
        own = self._figure_file.inputs if self._figure_file else ()
        return chain(super().inputs(), files_of(self._label_source), own)

    def notes_with_flags(self) -> list[str]:
        read, *left_out = super().notes_with_flags()
        made, fewer = len(self.grouping.groups), ""
        if self._asked and made < self._asked:
            fewer = f"Made {counted(made, 'group')}, not {self._asked}: the rest score alike."
        route = self.grouping.method if self.grouping.node_is_group else ""
        remark = advice(self.study, self.grouping) or route
        layout = self._map.layout.notes if "_map" in vars(self) else ()  # if one was drawn
        own = self._annotated.notes if self._annotated else ()
        notes = [read, *self._labels.notes, fewer, remark, *layout, *left_out, *own]
        return list(filter(None, notes))

    def __rich__(self) -> RenderableType:
        return GroupsView(
            self._on_screen, self.grouping, self.oddities, self.findings, self.contrast
        )

    def _repr_html_(self) -> str:
        return self.figure._repr_svg_() + super()._repr_html_()


def cluster(
    sources: Sources,
    recipe: RecipeSource = None,
    *,
    groups: int | None = None,
    grouping: str = "",
    labels: LabelSource | None = None,
    label_column: str | int | None = None,
    figure: str = "map",
    figure_file: str | Path | None = None,
    links: str = "auto",
    thresholds: Sequence[float] | str = PAPER_THRESHOLDS,
    width: float = FIGURE_WIDTH,
    greyscale: bool = False,
    **options: Unpack[Options],
) -> Clustering:
    """Group documents, and draw their map.

    The groups and the places on the map follow from the scores of `matrix` alone. A document that
    fits no group is an outlier, and a corpus may prove to have no groups.

    Parameters
    ----------
    sources, recipe, **options
        See `docsim_xml`. The default recipe is `form`, or `versions` for ``witness="all"``.
    groups
        How many to make; by default the number is found.
    grouping
        The method, if not the recipe's: ward, average, spectral or either.
    labels, label_column
        They colour the figure and are tested, but move no group.
    figure
        map, heatmap, dendrogram or scores.
    figure_file
        Your names and words for the figure; saving as ``.toml`` starts one.
    links
        "all" draws every link, and a node a document.
    thresholds
        The five scores at which links change style.
    width, greyscale
        For print; in millimetres.

    Returns
    -------
    Clustering

    Raises
    ------
    DocsimError
        For fewer than two documents with features, or fewer than `groups`.

    Examples
    --------
    >>> result = cluster("testbed:vocabularies", transform="p", measure="Os", groups=6)
    >>> [len(group) for group in result.groups]
    [7, 7, 7, 7, 7, 7]

    References
    ----------
    The map is the paper's; see `docsim_xml`.
    """
    figure, grouping, links = (str(each).lower() for each in (figure, grouping or "", links))
    if figure not in ("map", *_PICTURES):
        raise unknown("figure", figure, ("map", *_PICTURES))
    if groups is not None:
        groups = whole_number("groups", groups, 1)
    width = number("width", width, "a number of millimetres")
    style = figures.Style(width, greyscale, read_thresholds(thresholds), links)
    if grouping:
        method_named(grouping)  # A wrong name is refused before any reading.
    own = read_figure_file(figure_file) if figure_file else None
    if own:
        wording_of(own)  # So is a wrong phrase.
    labels = in_column(labels, label_column)
    corpus, chosen = prepare_overview(sources, recipe, options)
    studied = study(corpus, replace(chosen, grouping=grouping or chosen.grouping))
    if groups and groups > len(studied.documents):
        raise UsageError(f"{len(studied.documents)} documents cannot make {groups} groups.")
    return Clustering(studied, groups, labels, figure, style, options.get("scheduler") or "", own)
