"""A sentence-transformers model of the BERT kind, run in NumPy from its published weights."""

import json
from collections.abc import Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from threadpoolctl import threadpool_limits
from tokenizers import Tokenizer

from docsim_xml.arrays import Floats
from docsim_xml.errors import counted
from docsim_xml.measures.effort import warn_if_long
from docsim_xml.progress import track
from docsim_xml.threads import in_threads, thread_count

Singles = NDArray[np.float32]
Piece = tuple[int, ...]

WORD_TABLE = "embeddings.word_embeddings.weight"
BATCH_TOKENS = 1024
PRODUCTS_A_SECOND = 3e10


class Encoder:
    """Turns texts into vectors: the mean of the model's last layer over all their tokens."""

    def __init__(self, folder: Path) -> None:
        self.config = json.loads((folder / "config.json").read_bytes())
        kind = self.config.get("model_type"), self.config.get("hidden_act")
        pooling = json.loads((folder / "1_Pooling/config.json").read_bytes())
        pools_mean = pooling.get("pooling_mode_mean_tokens") or "mean" in pooling.values()
        if kind != ("bert", "gelu") or not pools_mean:
            raise ValueError("it is not a BERT model with mean pooling")
        self.longest = json.loads((folder / "sentence_bert_config.json").read_bytes()).get(
            "max_seq_length", self.config["max_position_embeddings"]
        )
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.truncation = tokenizer.padding = None
        self.tokenizer = tokenizer.compile()
        file: Any = safe_open(folder / "model.safetensors", "numpy")
        # The word table is most of the file, and a corpus needs few of its rows.
        self.word_table = file.get_slice(WORD_TABLE)
        self.weights: dict[str, Singles] = {
            name: file.get_tensor(name).astype(np.float32, copy=False)
            for name in set(file.keys()) - {WORD_TABLE}
        }

    def embed(self, texts: Sequence[str], cheaper: str) -> Floats:
        """A vector for each text. One too long for the model is read whole, in even pieces."""
        owners: dict[Piece, list[int]] = {}
        for number, text in enumerate(texts):
            for piece in self._pieces(text):
                owners.setdefault(piece, []).append(number)
        tokens = sum(map(len, owners))
        seconds = (
            tokens
            * sum(each.size for each in self.weights.values())
            / PRODUCTS_A_SECOND
            / thread_count()
        )
        warn_if_long(f"Running the model on {counted(tokens, 'token')}", seconds, cheaper)
        # Pieces of one length need no padding, and their order is the same for any file order.
        batches: list[list[Piece]] = []
        for length, run in groupby(sorted(sorted(owners), key=len), len):
            pieces, size = list(run), max(1, BATCH_TOKENS // length)
            batches += [pieces[first : first + size] for first in range(0, len(pieces), size)]
        sums = np.zeros((len(texts), self.config["hidden_size"]))
        # A batch to a core keeps all busy; BLAS's own threads would share only the products.
        with threadpool_limits(1 if len(batches) > 1 else None):
            results = track(in_threads(self._run, batches), "Running the model", len(batches))
            for vectors, batch in zip(results, batches, strict=True):
                for piece, vector in zip(batch, vectors, strict=True):
                    for owner in owners[piece]:
                        sums[owner] += vector
        return sums

    def _pieces(self, text: str) -> list[Piece]:
        # A text that mentions "[SEP]" or "<s>" means those letters.
        opening, *ids, closing = self.tokenizer.encode(text, encode_special_tokens=True).ids
        count = -(-len(ids) // (self.longest - 2))
        cuts = [len(ids) * piece // count for piece in range(count)]
        return [(opening, *ids[start:end], closing) for start, end in pairwise([*cuts, len(ids)])]

    def _run(self, batch: list[Piece]) -> Singles:
        """For each piece, the sum of the last layer over its tokens."""
        state = np.array([[self.word_table[token] for token in piece] for piece in batch], "f4")
        state += self.weights["embeddings.position_embeddings.weight"][: state.shape[1]]
        state += self.weights["embeddings.token_type_embeddings.weight"][0]
        state = self._normalise(state, "embeddings")
        for number in range(self.config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            attended = self._attend(state, f"{layer}.attention.self")
            state += self._dense(attended, f"{layer}.attention.output.dense")
            state = self._normalise(state, f"{layer}.attention.output")
            inner = _gelu(self._dense(state, f"{layer}.intermediate.dense"))
            state += self._dense(inner, f"{layer}.output.dense")
            state = self._normalise(state, f"{layer}.output")
        return np.asarray(state.sum(axis=1))

    def _attend(self, state: Singles, name: str) -> Singles:
        by_head = (*state.shape[:2], self.config["num_attention_heads"], -1)
        query, key, value = (
            self._dense(state, f"{name}.{part}").reshape(by_head).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        shares = query * query.shape[-1] ** -0.5 @ key.swapaxes(2, 3)
        shares -= shares.max(axis=-1, keepdims=True)
        np.exp(shares, out=shares)
        mixed: Singles = shares @ value / shares.sum(axis=-1, keepdims=True)
        return mixed.swapaxes(1, 2).reshape(state.shape)

    def _dense(self, state: Singles, name: str) -> Singles:
        product = state.reshape(-1, state.shape[-1]) @ self.weights[f"{name}.weight"].T
        product += self.weights[f"{name}.bias"]
        return product.reshape(*state.shape[:2], -1)

    def _normalise(self, state: Singles, name: str) -> Singles:
        state -= state.mean(axis=-1, keepdims=True)
        variance = np.vecdot(state, state)[..., None] / state.shape[-1]
        state /= np.sqrt(variance + self.config["layer_norm_eps"])
        state *= self.weights[f"{name}.LayerNorm.weight"]
        state += self.weights[f"{name}.LayerNorm.bias"]
        return state


def _gelu(values: Singles) -> Singles:
    """x Φ(x) in place, to within 0.00003, by a fitted tanh: SciPy's Φ would double the run time."""
    for part in np.array_split(values.reshape(-1), 1 + values.size // 2**16):  # Stay in the cache.
        square = np.minimum(part * part, 36)
        curve = (0.0370503451 - 0.000358732362 * square) * square + 0.797458471
        part *= 0.5 + 0.5 * np.tanh(curve * part)
    return values
