"""Markup-aware similarity for XML.

>>> import docsim_xml
>>> docsim_xml.cluster("testbed:poems").save("poems.svg")  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from docsim_xml.api.classify import classify
    from docsim_xml.api.cluster import cluster
    from docsim_xml.api.compare import compare
    from docsim_xml.api.corpus import load, passage
    from docsim_xml.api.diff import diff
    from docsim_xml.api.evaluate import evaluate
    from docsim_xml.api.features import count_features
    from docsim_xml.api.matrix import matrix
    from docsim_xml.api.pairs import pairs
    from docsim_xml.api.search import search
    from docsim_xml.api.text import read_text
    from docsim_xml.errors import DocsimError, UsageError
    from docsim_xml.model import Corpus, Document
    from docsim_xml.recipe.options import Recipe

__all__ = [
    "Corpus",
    "DocsimError",
    "Document",
    "Recipe",
    "UsageError",
    "classify",
    "cluster",
    "compare",
    "count_features",
    "diff",
    "evaluate",
    "load",
    "matrix",
    "pairs",
    "passage",
    "read_text",
    "search",
]

_MODULES = {
    "Corpus": "model",
    "DocsimError": "errors",
    "Document": "model",
    "Recipe": "recipe.options",
    "UsageError": "errors",
    "count_features": "api.features",
    "load": "api.corpus",
    "passage": "api.corpus",
    "read_text": "api.text",
}


def __getattr__(name: str) -> object:
    # Imported on first use, so that --help does not wait for NumPy.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES.get(name, f'api.{name}')}"), name)


def __dir__() -> list[str]:
    return __all__
