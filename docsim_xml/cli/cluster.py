"""The `cluster` command."""

from typing import Annotated, Any

from typer import Option

from docsim_xml.cli.common import (
    LabelColumnOption,
    LabelsOption,
    Outputs,
    Paths,
    RecipeOption,
    SaveRecipe,
    check_outputs,
    deliver,
    say,
    shared_options,
)


@shared_options()
def command(
    paths: Paths,
    output: Outputs = None,
    groups: Annotated[
        int | None, Option(metavar="K", help="Make K groups; else the number is found.")
    ] = None,
    grouping: Annotated[
        str, Option(metavar="WAY", help="ward, average, spectral or either; else the recipe's.")
    ] = "",
    labels: LabelsOption = None,
    label_column: LabelColumnOption = None,
    figure: Annotated[
        str, Option(metavar="KIND", help="map, heatmap, dendrogram or scores.")
    ] = "map",
    links: Annotated[
        str,
        Option(metavar="all", help="Draw every link, and a node a document.", show_default=False),
    ] = "auto",
    thresholds: Annotated[
        str, Option(metavar="LIST", help="Where link styles change.")
    ] = "0.9,0.8,0.7,0.5,0.3",
    width: Annotated[float, Option(metavar="MM", help="The figure's width in print.")] = 170,
    greyscale: Annotated[bool, Option("--greyscale", help="Draw without colour.")] = False,
    caption: Annotated[bool, Option("--caption", help="Print a caption for the figure.")] = False,
    recipe: RecipeOption = None,
    save_recipe: SaveRecipe = None,
    **options: Any,
) -> None:
    """Find the groups in a corpus, and draw its map.

    Writes similarity-map.svg, or with -o: .svg .pdf .eps .png .tif .jpg .dot, a report (.html),
    the groups (.csv .json), or .graphml .gexf .nex .phy .nwk .npy.

    Example: docsim-xml cluster testbed:poems --transform e --measure Jb -o map.pdf
    """
    from docsim_xml.api.cluster import Clustering, cluster

    check_outputs(output, Clustering, save_recipe)
    result = cluster(
        paths, recipe, groups=groups, grouping=grouping, labels=labels, label_column=label_column,
        figure=figure, links=links, thresholds=thresholds, width=width, greyscale=greyscale,
        **options,
    )  # fmt: skip
    deliver(result, output or [result.default_output()], save_recipe, show=True)
    if caption:
        say(f"\n{result.figure.caption}", error=False)
