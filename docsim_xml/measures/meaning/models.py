"""Finding the model that the user names, and downloading it the first time."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from docsim_xml.errors import DocsimError, UsageError
from docsim_xml.progress import notice

if TYPE_CHECKING:
    from docsim_xml.measures.meaning.bert import Encoder

DEFAULT = "multilingual"
MODELS = {
    "multilingual": ("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", " (480 MB)"),
    "english": ("sentence-transformers/all-MiniLM-L6-v2", " (90 MB)"),
}
FILES = (
    "config.json", "sentence_bert_config.json", "1_Pooling/config.json", "tokenizer.json",
    "model.safetensors",
)  # fmt: skip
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
    return model.lower() not in MODELS and os.path.isfile(model)


def encoder(model: str) -> Encoder:
    """The model of that name, or in that folder."""
    repository, size = MODELS.get(model.lower() or DEFAULT, ("", ""))
    # Only a name that says so goes to the network: a mistyped path must not.
    if named := _HUB_NAME.fullmatch(model):
        repository = named[1]
    if not repository and not os.path.isdir(model):
        raise UsageError(
            f"There is no model '{model}'. Give {' or '.join(MODELS)}, a file of word vectors, "
            "the folder of a sentence-transformers model, or hf:OWNER/NAME for one on Hugging Face."
        )
    with extra():
        import_module("docsim_xml.measures.meaning.bert")  # Fail before the download, not after.
        return _loaded(_downloaded(repository, size) if repository else Path(model).resolve())


@lru_cache(maxsize=2)
def _loaded(folder: Path) -> Encoder:
    from docsim_xml.measures.meaning.bert import Encoder

    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise UsageError(f"{folder} is not a sentence-transformers model: it has no {missing[0]}.")
    try:
        return Encoder(folder)
    except Exception as error:  # The libraries that read its files raise plain Exceptions.
        raise DocsimError(f"Cannot use the model in {folder}: {error}.") from None


def _downloaded(repository: str, size: str) -> Path:
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    try:
        paths = [try_to_load_from_cache(repository, name) for name in FILES]
        if not all(isinstance(path, str) for path in paths):
            notice(
                f"Downloading the model {repository}{size} from Hugging Face to "
                f"{constants.HF_HUB_CACHE}. This happens once; your documents are not sent."
            )
            paths = [hf_hub_download(repository, name) for name in FILES]
    except Exception as error:  # The client's errors, and its HTTP library's, share no class.
        raise DocsimError(
            f"Could not download the model {repository} ({type(error).__name__}). Check its name "
            "and your connection and run this again, or copy the model from another machine and "
            f"give --model FOLDER. The folder needs {', '.join(FILES)}."
        ) from None
    return Path(str(paths[0])).parent
