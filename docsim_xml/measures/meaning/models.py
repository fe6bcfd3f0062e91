"""Finding the model that the user names, and downloading it the first time."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from docsim_xml.errors import DocsimError, UsageError
from docsim_xml.progress import notice

if TYPE_CHECKING:
    from docsim_xml.measures.meaning.encoder import Encoder


class Source(NamedTuple):
    """A model on Hugging Face."""

    repository: str
    revision: str | None
    size: str = ""
    longest: int = 0
    """The tokens that it reads at once, for an export that comes without its declarations."""


DEFAULT = "multilingual"
MODELS = {
    "multilingual": Source(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        " (480 MB)",
    ),
    "english": Source(
        "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9", " (90 MB)", 256
    ),
}
_EXPORTS = ("onnx/model.onnx", "model.onnx")
_DECLARATIONS = re.compile(r"(\d\w+/)?\w+\.json|\d+_Dense/model\.safetensors")
_HUB_NAME = re.compile(r"hf:([\w.-]+/[\w.-]+)")


@contextmanager
def extra() -> Iterator[None]:
    """Around imports of packages that only the extra brings."""
    try:
        yield
    except ImportError as error:
        raise DocsimError(
            f"wmd and embedding need packages that are not installed ({error.name}). "
            'Run: pip install "docsim-xml[meaning]"'
        ) from None


def is_vector_file(model: str) -> bool:
    return not _source(model) and os.path.isfile(model)


def pinned(model: str) -> str:
    """The name with its revision after an @, so that a saved recipe keeps its scores."""
    if not (source := _source(model)):
        return model
    with extra():
        revision = source.revision if source in MODELS.values() else _downloaded(source).name
    return f"{model.partition('@')[0] or DEFAULT}@{revision}"


def load_encoder(model: str) -> Encoder:
    """The model of that name, or in that folder."""
    source = _source(model)
    if not source and not os.path.isdir(model):
        raise UsageError(
            f"There is no model '{model}'. Give {' or '.join(MODELS)}, a file of word vectors, "
            "the folder of a sentence-transformers model, or hf:OWNER/NAME for one on Hugging Face."
        )
    with extra():
        import_module("docsim_xml.measures.meaning.encoder")  # Fail before the download, not after.
        folder = _downloaded(source) if source else Path(model).resolve()
    return _loaded(folder, source.longest if source else 0)


def _source(model: str) -> Source | None:
    """Only a name that says so goes to the network: a mistyped path must not."""
    name, _, revision = (model or DEFAULT).partition("@")
    if named := _HUB_NAME.fullmatch(name):
        return Source(named[1], revision or None)
    source = MODELS.get(name.lower())
    return source._replace(revision=revision) if source and revision else source


@lru_cache(maxsize=2)
def _loaded(folder: Path, longest: int) -> Encoder:
    from docsim_xml.measures.meaning.encoder import Encoder

    if not (folder / "tokenizer.json").is_file():
        raise UsageError(f"{folder} is not a sentence encoder: it has no tokenizer.json.")
    exports = [folder / name for name in _EXPORTS if (folder / name).is_file()]
    if not exports:
        raise _no_export(str(folder))
    try:
        return Encoder(folder, exports[0], longest)
    except Exception as error:  # The libraries that read its files raise plain Exceptions.
        raise DocsimError(f"Cannot use the model in {folder}: {error}.") from None


def _no_export(model: str) -> UsageError:
    return UsageError(
        f"The model {model} has no ONNX export ({_EXPORTS[0]}). To make one, run: pip install "
        f'"sentence-transformers[onnx]", and in Python: SentenceTransformer({model!r}, '
        "backend='onnx').save_pretrained('FOLDER'). Then give --model FOLDER."
    )


def _downloaded(source: Source) -> Path:
    """The model's folder in the cache, which is named after its revision."""
    from huggingface_hub import constants, hf_hub_download, list_repo_files, try_to_load_from_cache

    repository, revision = source.repository, source.revision
    try:
        for export in _EXPORTS:
            if isinstance(path := try_to_load_from_cache(repository, export, None, revision), str):
                return Path(path).parents[export.count("/")]
        files = list_repo_files(repository, revision=revision)
        for export in (each for each in _EXPORTS if each in files):
            notice(
                f"Downloading the model {repository}{source.size} from Hugging Face to "
                f"{constants.HF_HUB_CACHE}. This happens once; your documents are not sent."
            )
            weights = [each for each in files if each in (f"{export}_data", f"{export}.data")]
            # The export comes last, so that finding it in the cache shows the rest to be there.
            for name in (*filter(_DECLARATIONS.fullmatch, files), *weights, export):
                path = hf_hub_download(repository, name, revision=revision)
            return Path(str(path)).parents[export.count("/")]
    except Exception as error:  # The client's errors, and its HTTP library's, share no class.
        raise DocsimError(
            f"Could not download the model {repository} ({type(error).__name__}). Check its name "
            "and your connection and run this again, or copy the model's folder from another "
            "machine and give --model FOLDER."
        ) from None
    raise _no_export(repository)
