"""The `options` command."""

from docsim_xml.recipe.options import Family, Intake, Reading, options_of


def command() -> None:
    """List all recipes, transforms, measures and shared options.

    Example: docsim-xml options
    """
    from rich.console import Console

    from docsim_xml.measures.catalogue import MEASURES
    from docsim_xml.output.tables import Table
    from docsim_xml.output.terminal import shown_table
    from docsim_xml.recipe.files import built_in, load_table

    tables = [
        Table(
            (f"--{kind}", ""), [(n, load_table(kind, n)[1]["description"]) for n in built_in(kind)]
        )
        for kind in ("recipe", "transform")
    ]
    tables.append(Table(("--measure", ""), [(m.name, m.title) for m in MEASURES.values()]))
    for title, group in (("Features and scores", Family), ("Reading", Reading), ("Files", Intake)):
        rows = [
            (f"--{name.replace('_', '-')} {each.metadata['metavar']}", each.metadata["summary"])
            for name, each in options_of(group).items()
        ]
        tables.append(Table((title, ""), rows))
    for table in tables:
        Console().print(shown_table(table), "")
