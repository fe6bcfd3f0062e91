"""Markup-aware similarity for XML.

Each command is a function. These parameters mean the same wherever they occur:

sources : Sources
    A file, a folder or `testbed:NAME`; XML as text, bytes or an lxml tree; a Document; a list of
    those; a mapping from names to XML or Documents; or a Corpus from `load`.
recipe : str, path or Recipe, optional
    A name, a saved file, or the `recipe` of an earlier result.
labels : path or mapping, optional
    A label for each document's name. `label_column` picks a file's column, by heading or number.
**options : Options
    Those of the command line, with `_` for `-`; `help(Options)` describes each.

A job that cannot be done raises `DocsimError`; a mistake in the arguments, its subclass
`UsageError`. "The paper" is C. Huitfeldt and C. M. Sperberg-McQueen, "Document similarity:
Transcription, edit distances, vocabulary overlap, and the metaphysics of documents", Balisage 2020,
doi:10.4242/BalisageVol25.Huitfeldt01.

>>> import docsim_xml
>>> docsim_xml.cluster("testbed:poems").save("poems.svg")  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

_PUBLIC = {
    "api.corpus": ("load", "passage", "Sources"),
    "api.cluster": ("cluster", "Clustering"),
    "api.compare": ("compare", "Comparison"),
    "api.matrix": ("matrix", "Matrix"),
    "api.pairs": ("pairs", "Pair", "Pairs"),
    "api.search": ("search", "Hit", "Search"),
    "api.classify": ("classify", "Classification"),
    "api.evaluate": ("evaluate", "Evaluation"),
    "api.diff": ("diff", "Diff"),
    "api.catalogue": ("catalogue", "Catalogue"),
    "api.collate": ("collate_witnesses", "Collation"),
    "api.features": ("count_features", "FeatureCounts"),
    "api.reuse": ("reuse", "Reuse"),
    "collate.reuse": ("SharedPassage",),
    "api.oddities": ("oddities", "Oddities"),
    "api.text": ("read_text", "Account", "Texts"),
    "api.keywords": ("DiffOptions", "Options", "ReadingOptions"),
    "api.result": ("Result",),
    "errors": ("DocsimError", "UsageError"),
    "model": ("Corpus", "Document"),
    "recipe.options": ("Recipe",),
}
"""By module, in the order of the reference."""

if TYPE_CHECKING:
    from docsim_xml.api.catalogue import Catalogue as Catalogue
    from docsim_xml.api.catalogue import catalogue as catalogue
    from docsim_xml.api.classify import Classification as Classification
    from docsim_xml.api.classify import classify as classify
    from docsim_xml.api.cluster import Clustering as Clustering
    from docsim_xml.api.cluster import cluster as cluster
    from docsim_xml.api.collate import Collation as Collation
    from docsim_xml.api.collate import collate_witnesses as collate_witnesses
    from docsim_xml.api.compare import Comparison as Comparison
    from docsim_xml.api.compare import compare as compare
    from docsim_xml.api.corpus import Sources as Sources
    from docsim_xml.api.corpus import load as load
    from docsim_xml.api.corpus import passage as passage
    from docsim_xml.api.diff import Diff as Diff
    from docsim_xml.api.diff import diff as diff
    from docsim_xml.api.evaluate import Evaluation as Evaluation
    from docsim_xml.api.evaluate import evaluate as evaluate
    from docsim_xml.api.features import FeatureCounts as FeatureCounts
    from docsim_xml.api.features import count_features as count_features
    from docsim_xml.api.keywords import DiffOptions as DiffOptions
    from docsim_xml.api.keywords import Options as Options
    from docsim_xml.api.keywords import ReadingOptions as ReadingOptions
    from docsim_xml.api.matrix import Matrix as Matrix
    from docsim_xml.api.matrix import matrix as matrix
    from docsim_xml.api.oddities import Oddities as Oddities
    from docsim_xml.api.oddities import oddities as oddities
    from docsim_xml.api.pairs import Pair as Pair
    from docsim_xml.api.pairs import Pairs as Pairs
    from docsim_xml.api.pairs import pairs as pairs
    from docsim_xml.api.result import Result as Result
    from docsim_xml.api.reuse import Reuse as Reuse
    from docsim_xml.api.reuse import reuse as reuse
    from docsim_xml.api.search import Hit as Hit
    from docsim_xml.api.search import Search as Search
    from docsim_xml.api.search import search as search
    from docsim_xml.api.text import Account as Account
    from docsim_xml.api.text import Texts as Texts
    from docsim_xml.api.text import read_text as read_text
    from docsim_xml.collate.reuse import SharedPassage as SharedPassage
    from docsim_xml.errors import DocsimError as DocsimError
    from docsim_xml.errors import UsageError as UsageError
    from docsim_xml.model import Corpus as Corpus
    from docsim_xml.model import Document as Document
    from docsim_xml.recipe.options import Recipe as Recipe
else:
    __all__ = sorted(name for names in _PUBLIC.values() for name in names)

    def __getattr__(name):
        # Imported on first use, so that --help does not wait for NumPy.
        for module, names in _PUBLIC.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
