"""A sentence encoder: its ONNX export, run as its sentence-transformers files declare."""

import json
import math
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from docsim_xml.arrays import Floats
from docsim_xml.errors import counted
from docsim_xml.measures.budget import warn_if_long
from docsim_xml.measures.weighting import unit_rows
from docsim_xml.progress import notice, track
from docsim_xml.threads import thread_count

Piece = tuple[int, ...]
Layer = Callable[[Floats], Floats]

_TOKENS_A_BATCH = 1024
"""Larger batches are no quicker on a processor."""
_PRODUCTS_A_SECOND = 3e10
_USUAL_LONGEST = 512
"""The tokens that a model is taken to read at once if it does not say."""
# In the order in which sentence-transformers joins them. Each takes (piece, token, dimension).
_POOLINGS: dict[str, Layer] = {
    "cls": lambda states: states[:, 0],
    "max": lambda states: states.max(axis=1),
    "mean": lambda states: states.mean(axis=1),
    "mean_sqrt_len": lambda states: states.sum(axis=1) / math.sqrt(states.shape[1]),
    "weightedmean": lambda states: np.average(states, 1, np.arange(states.shape[1]) + 1),
    "lasttoken": lambda states: states[:, -1],
}
_ACTIVATIONS: dict[str, Layer] = {"Identity": np.asarray, "Tanh": np.tanh}


class Encoder:
    """Turns texts into vectors. Raises ValueError for a declaration that it cannot follow."""

    def __init__(self, folder: Path, export: Path, longest: int = 0) -> None:
        self.config = _declared(folder / "config.json")
        self.prompt = _prompt(_declared(folder / "config_sentence_transformers.json"))
        settings = _declared(folder / "sentence_bert_config.json")
        self.lowers_case = settings.get("do_lower_case", False)
        self.longest = longest or settings.get("max_seq_length")
        if not self.longest:
            stated = _declared(folder / "tokenizer_config.json").get("model_max_length", math.inf)
            self.longest = min(stated, self.config.get("max_position_embeddings", _USUAL_LONGEST))
        pooling = _declared(folder / "1_Pooling/config.json")
        if not pooling and not longest:
            notice(f"The model in {folder} declares no pooling, so its tokens' mean is taken.")
        self.poolings, self.pools_prompt = _poolings(pooling), pooling.get("include_prompt", True)
        modules = _declared(folder / "modules.json")
        self.layers = [layer for module in modules if (layer := _layer(folder, module))]

        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.truncation = tokenizer.padding = None
        self.tokenizer = tokenizer.compile()
        # Each piece repeats what stands around a text: the special tokens and the prompt.
        framed, bare = self._ids("a"), self._ids("a", framed=False)
        opening = framed.index(bare[0])
        self.closing = len(framed) - opening - len(bare)
        self.opening = opening + len(self._ids(self.prompt.rstrip(), framed=False))

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = thread_count()
        self.session = onnxruntime.InferenceSession(export, options, ["CPUExecutionProvider"])
        self.width = self._pooled([tuple(self._ids(self.prompt + "a"))]).shape[1]

    def embed(self, texts: Sequence[str], advice: str) -> Floats:
        """A vector for each text. One too long for the model is read whole, in even pieces."""
        owners: dict[Piece, list[int]] = {}
        for number, text in enumerate(texts):
            for piece in self._pieces(text):
                owners.setdefault(piece, []).append(number)
        tokens = sum(map(len, owners))
        # A transformer's layer has about 12 weights for each pair of its dimensions.
        weights = 12 * self.config.get("num_hidden_layers", 12) * self.width**2
        seconds = tokens * weights / _PRODUCTS_A_SECOND / thread_count()
        warn_if_long(f"Running the model on {counted(tokens, 'token')}", seconds, advice)
        # Pieces of one length need no padding, and their order is the same for any file order.
        batches: list[list[Piece]] = []
        for length, run in groupby(sorted(sorted(owners), key=len), len):
            pieces, size = list(run), max(1, _TOKENS_A_BATCH // length)
            batches += [pieces[first : first + size] for first in range(0, len(pieces), size)]
        sums, lengths = np.zeros((len(texts), self.width)), np.zeros((len(texts), 1))
        for batch in track(batches, "Running the model", len(batches)):
            for piece, vector in zip(batch, self._pooled(batch), strict=True):
                np.add.at(sums, owners[piece], len(piece) * vector)
                np.add.at(lengths, owners[piece], len(piece))
        vectors = sums / np.maximum(lengths, 1)
        for layer in self.layers:
            vectors = layer(vectors)
        return np.where(lengths > 0, vectors, 0)

    def _ids(self, text: str, framed: bool = True) -> list[int]:
        text = text.lower() if self.lowers_case else text
        # A text that mentions "[SEP]" or "<s>" means those letters.
        found = self.tokenizer.encode(text, add_special_tokens=framed, encode_special_tokens=True)
        return list(found.ids)

    def _pieces(self, text: str) -> list[Piece]:
        ids = self._ids(self.prompt + text)
        end = len(ids) - self.closing
        opening, body, closing = ids[: self.opening], ids[self.opening : end], ids[end:]
        count = math.ceil(len(body) / (self.longest - self.opening - self.closing))
        cuts = [len(body) * piece // count for piece in range(count)]
        return [(*opening, *body[a:b], *closing) for a, b in pairwise([*cuts, len(body)])]

    def _pooled(self, batch: list[Piece]) -> Floats:
        ids = np.array(batch, np.int64)
        offered = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.indices(ids.shape, np.int64)[1],
        }
        inputs = {each.name: offered.get(each.name) for each in self.session.get_inputs()}
        states = self.session.run(None, inputs)[0].astype(np.float64)
        if states.ndim != 3:
            raise ValueError("its export does not give a vector for each token")
        if self.prompt and not self.pools_prompt:
            states = states[:, self.opening :]
        return np.hstack([pooling(states) for pooling in self.poolings])


def _declared(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.is_file() else {}


def _prompt(config: dict[str, Any]) -> str:
    """The model's default prompt, or else its prompt for comparing like with like."""
    prompts = config.get("prompts") or {}
    # A model with a prompt for each side never saw bare text; for equal sides it takes the query's.
    query = "query" if prompts.get("document") or prompts.get("passage") else None
    names = (config.get("default_prompt_name"), "STS", query)
    return next((prompts[name] for name in names if name in prompts), "")


def _poolings(config: dict[str, Any]) -> list[Layer]:
    """Older models set a flag for each, such as pooling_mode_cls_token; newer ones name them."""
    stated = config.get("pooling_mode")
    flags = [key for key, is_set in config.items() if key.startswith("pooling_mode_") and is_set]
    modes = [stated] if isinstance(stated, str) else stated or flags
    names = [mode.removeprefix("pooling_mode_").split("_token")[0] for mode in modes]
    if unknown := set(names) - set(_POOLINGS):
        raise ValueError(f"it declares a pooling that is unknown here ({min(unknown)})")
    if not stated:
        names.sort(key=list(_POOLINGS).index)
    return [_POOLINGS[name] for name in names or ["mean"]]


def _layer(folder: Path, module: dict[str, Any]) -> Layer | None:
    """What an entry of modules.json does to the pooled vectors, if anything."""
    name, path = module["type"].rpartition(".")[2], folder / module["path"]
    if name in ("Transformer", "Pooling"):
        return None
    if name == "Normalize":
        return unit_rows
    activation = _declared(path / "config.json").get("activation_function", "Tanh").split(".")[-1]
    if name != "Dense" or activation not in _ACTIVATIONS:
        raise ValueError(f"it declares a layer that is unknown here ({module['path'] or name})")
    dense = load_file(path / "model.safetensors")
    weight, bias = dense["linear.weight"], dense.get("linear.bias", 0)
    return lambda vectors: _ACTIVATIONS[activation](vectors @ weight.T + bias)
