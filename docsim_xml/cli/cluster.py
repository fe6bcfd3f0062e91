"""The `cluster` command."""

from typing import Annotated, Any

from typer import Option

from docsim_xml.cli.common import (
    GreyscaleOption,
    LabelColumnOption,
    LabelsOption,
    Outputs,
    Paths,
    SaveRecipe,
    WidthOption,
    check_outputs,
    deliver,
    recipe_option,
    say,
    shared_options,
)
from docsim_xml.recipe.options import FIGURE_WIDTH


@shared_options()
def command(
    paths: Paths,
    output: Outputs = None,
    groups: Annotated[
        int | None, Option(metavar="K", help="Make K groups; else the number is found.")
    ] = None,
    grouping: Annotated[
        str, Option(metavar="WAY", help="How to group: ward, average, spectral or either.")
    ] = "",
    labels: LabelsOption = None,
    label_column: LabelColumnOption = None,
    figure: Annotated[
        str, Option(metavar="KIND", help="map, heatmap, dendrogram or scores.")
    ] = "map",
    figure_file: Annotated[
        str | None, Option(metavar="FILE", help="Your own names and words for the figure.")
    ] = None,
    links: Annotated[
        str,
        Option(metavar="all", help="Draw every link, and a node a document.", show_default=False),
    ] = "auto",
    thresholds: Annotated[
        str, Option(metavar="LIST", help="The scores at which a link's style changes.")
    ] = "0.9,0.8,0.7,0.5,0.3",
    width: WidthOption = FIGURE_WIDTH,
    greyscale: GreyscaleOption = False,
    caption: Annotated[bool, Option("--caption", help="Print a caption for the figure.")] = False,
    recipe: Annotated[str | None, recipe_option("form")] = None,
    save_recipe: SaveRecipe = None,
    **options: Any,
) -> None:
    """Find the groups in a corpus, and draw its map.

    Without -o it writes similarity-map.svg. -o writes the figure (.svg .pdf .eps .png .tif .jpg), a
    report to browse (.html), the groups (.csv .xlsx .json), a figure file to edit (.toml), or data
    for other programs (.dot .graphml .gexf .nex .phy .nwk .npy .npz).

    Example: docsim-xml cluster testbed:poems -o map.pdf -o report.html
    """
    from docsim_xml.api.cluster import Clustering, cluster

    check_outputs(output, Clustering, save_recipe)
    result = cluster(
        paths, recipe, groups=groups, grouping=grouping, labels=labels, label_column=label_column,
        figure=figure, links=links, thresholds=thresholds, width=width, greyscale=greyscale,
        figure_file=figure_file, **options,
    )  # fmt: skip
    deliver(result, output or [result.default_output()], save_recipe, show=True)
    if caption:
        say(f"\n{result.figure.caption}", error=False)
