"""From a recipe's name and some options to one checked Recipe."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from docsim_xml.errors import UsageError
from docsim_xml.features.extract import walk_named
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.recipe.files import MAY_NAME_FILES, built_in, load_table, only_for, settings_in
from docsim_xml.recipe.options import Family, Reading, Recipe, changed, spelled

RecipeSource = str | Path | Recipe | None
Settings = dict[str, Any]
_EXAMPLES = {
    "ngrams": "--transform e, words, siblings or ancestors",
    "weighting": "--measure cosine",
    "costs": "--measure levenshtein",
    "substitutions": "--measure levenshtein",
    "model": "--measure embedding",
    "attributes": "--transform tags",
    "text_nodes": "--transform tags",
    "equivalence": "--transform e",
}
_ALWAYS = {"transform", "measure", "walk", "weight", "optional", "most_frequent"}


def choose_recipe(source: RecipeSource, options: Mapping[str, Any], default: str) -> Recipe:
    """The recipe asked for, or the plain one of `transform` and `measure`, or else `default`.

    `options` are checked settings, and override the recipe's own.
    """
    given, reading = only_for(Family, options), only_for(Reading, options)
    if Path(given.get("transform", "")).suffix.lower() in (".xsl", ".xslt"):
        reading["xslt"] = given.pop("transform")
        default = default if source else ""
    if source is None and ({"transform", "measure"} & given.keys() or not default):
        about: Settings = {}
        layers: list[Settings] = [{}]
    else:
        about, layers = _stored(source or default)
    stated, layers = layers[0].get("measure"), [_with_stand_in(layer, given) for layer in layers]
    replaced = {"measure": layers[0]["measure"]} if layers[0].get("measure") != stated else {}
    if "transform" in given:
        layers = [_for_transform(given["transform"], layers)]
    families = []
    for layer in layers:
        family, implied = _family(layer, given)
        _refuse_if_meaningless(family)
        families.append(_with_pinned_model(family))
        about = implied | about
    named = (source, given.get("transform"), *(layer.get("transform") for layer in layers))
    recipe = Recipe(
        families=tuple(families),
        reading=Reading(**only_for(Reading, about) | reading),
        name=about.get("name", ""),
        description=about.get("description", ""),
        grouping=about.get("grouping", Recipe.grouping),
        title=source.title if isinstance(source, Recipe) else "",
        files=tuple(str(each) for each in named if isinstance(each, str | Path)),
    )
    _refuse_unheeded(recipe, given)
    is_users_file = isinstance(source, str | Path) and str(source).lower() not in built_in("recipe")
    departures = _departures(recipe) if is_users_file else {}
    return _titled(recipe, departures | given | replaced | reading)


def _departures(recipe: Recipe) -> Settings:
    """Where a saved recipe differs from the built-in one whose name it bears."""
    if recipe.name.lower() not in built_in("recipe"):
        return {}
    original = choose_recipe(recipe.name, {}, "")
    pairs: list[tuple[Family | Reading, Family | Reading]] = [(recipe.reading, original.reading)]
    departures: Settings = {}
    walks, built_in_walks = ([each.walk for each in one.families] for one in (recipe, original))
    if walks == built_in_walks or len(walks) == len(built_in_walks) == 1:
        pairs += zip(recipe.families, original.families, strict=True)
    else:
        departures["families"] = len(recipe.families)
    for saved, built in pairs:
        departures |= {key: new for key, new in vars(saved).items() if new != getattr(built, key)}
    return departures


def _with_stand_in(layer: Settings, given: Settings) -> Settings:
    """`wording` pairs words itself, so a measure that takes its place is given those pairs.

    Its stand-in takes its place where the options ask for other features than words.
    """
    own = measure_named(layer.get("measure", Family.measure))
    if not own.stand_in or not {"measure", "transform"} & given.keys():
        return layer
    measure = measure_named(given.get("measure", own.name))
    if "measure" not in given and walk_named(_walk_of(given["transform"])).reads != "words":
        measure = measure_named(own.stand_in)
    if measure is own or measure.needs_model or measure.needs_tree:
        return layer
    return {"ngrams": "2", "edges": True} | layer | {"measure": measure.name}


def _walk_of(transform: str) -> str:
    return _family({}, {"transform": transform})[0].walk


def _for_transform(transform: str, layers: list[Settings]) -> Settings:
    """What a recipe's settings still say when its transform is replaced."""
    new, _ = _family({}, {"transform": transform, "measure": layers[0].get("measure", "Jb")})
    kept = _heeded(new) - {"transform", "walk", "text_nodes"} if len(layers) == 1 else {"measure"}
    return {key: value for key, value in layers[0].items() if key in kept}


def _refuse_unheeded(recipe: Recipe, given: Settings) -> None:
    first, *others = recipe.families
    for key in sorted(given.keys() - set().union(*map(_heeded, recipe.families))):
        subject = f"the recipe {recipe.name}" if others else replace(first, ngrams="")
        raise UsageError(
            f"--{key.replace('_', '-')} does not apply to {subject}. "
            f"It does with {_EXAMPLES.get(key, '--transform words')}."
        )


def _titled(recipe: Recipe, options: Settings) -> Recipe:
    """The recipe, with a title that names each option that its name does not show."""
    shown = () if recipe.name else ("transform", "measure", "ngrams", "weighting", "most_frequent")
    details = ", ".join(
        spelled(key, Path(value).name if key in MAY_NAME_FILES else value)
        for key, value in options.items()
        if key not in shown
    )
    return replace(recipe, title=f"{recipe} ({details})" if details else str(recipe))


def _stored(source: str | Path | Recipe) -> tuple[Settings, list[Settings]]:
    """A recipe's name and reading, and the settings of each of its families."""
    if isinstance(source, Recipe):
        about = {key: getattr(source, key) for key in ("name", "description", "grouping")}
        about |= changed(source.reading)
        kept = ("transform", "walk", "measure")
        return about, [changed(f) | {key: getattr(f, key) for key in kept} for f in source.families]
    path, table = load_table("recipe", str(source))
    about = {
        "name": str(table.pop("name", path.stem)),
        "description": str(table.pop("description", "")),
        "grouping": str(table.pop("grouping", Recipe.grouping)).lower(),
    }
    if not table:
        raise UsageError(f'The recipe {path} has no settings. Give one, such as: transform = "e"')
    tables = table.pop("family", None)
    if tables is None:  # A recipe of one family may do without the [[family]] line.
        settings = _sound_settings(path, table, Reading, Family)
        return about | only_for(Reading, settings), [only_for(Family, settings)]
    tables = tables if isinstance(tables, list) else [tables]
    if not tables or not all(isinstance(each, dict) for each in tables):
        raise UsageError(f"{path}: each family is a table under a line [[family]].")
    return about | _sound_settings(path, table, Reading), [
        _sound_settings(path, t, Family) for t in tables
    ]


def _sound_settings(path: Path, table: Mapping[str, Any], *groups: type) -> Settings:
    """A file's settings. What is wrong with one is said here, while the file can be named."""
    settings = settings_in(path, table, *groups)
    try:
        Family(**only_for(Family, settings))
        for key, named in (("measure", measure_named), ("walk", walk_named)):
            if key in settings:
                named(settings[key])
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
    return settings


def _family(layer: Settings, given: Settings) -> tuple[Family, Settings]:
    """A family from its transform's file, the recipe and the options; and that file's reading."""
    measure = measure_named((layer | given).get("measure", "Jb"))
    name = (layer | given).get("transform", measure.default_transform)
    from_file: Settings = {}
    if "walk" not in layer:
        path, table = load_table("transform", name)
        table.pop("description", None)
        from_file, name = _sound_settings(path, table, Family, Reading), path.stem
        if "walk" not in from_file:
            raise UsageError(f'The transform {path} needs a walk, such as: walk = "nodes"')
    named = {"transform": name, "measure": measure.name}
    family = Family(**only_for(Family, from_file) | layer | named)
    applied = {key: value for key, value in given.items() if key in _heeded(family)}
    family = replace(family, **applied | named)
    if "text_nodes" in applied:
        family = replace(family, **{k: v for k, v in given.items() if k in _heeded(family)} | named)
    return family, only_for(Reading, from_file)


def _with_pinned_model(family: Family) -> Family:
    if not measure_named(family.measure).needs_model:
        return family
    from docsim_xml.measures.meaning.models import pinned

    return replace(family, model=pinned(family.model))


def _heeded(family: Family) -> set[str]:
    walk = walk_named(family.walk)
    heeded = _ALWAYS | walk.uses | measure_named(family.measure).uses
    if "text_nodes" in heeded and family.text_nodes != "words":
        heeded -= walk_named("words").uses
    return heeded | ({"ngrams", "edges"} if walk.order == "sequence" else set())


def _refuse_if_meaningless(family: Family) -> None:
    measure, walk = measure_named(family.measure), walk_named(family.walk)
    is_plain = family.lengths == range(1, 2)
    needs = ""
    if measure.needs_order and walk.order != "sequence":
        needs = "features in order. Use --transform words, chars, tags, nodes, e or m"
    elif measure.needs_tree and not (walk.keeps_tree and is_plain and not family.most_frequent):
        needs = "a whole tree. Use --transform e or m, with no n-grams"
    elif measure.needs_model and not (walk.reads == "words" and is_plain):
        needs = "text. Use --transform words, with no n-grams"
    if needs:
        raise UsageError(f"{family} has no meaning. {measure.name} needs {needs}.")
