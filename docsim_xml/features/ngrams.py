"""Runs of tokens, numbered exactly: no hashing, so no two different runs are ever one."""

from collections.abc import Callable

import numpy as np

from docsim_xml.arrays import Ints, number_keys, offsets
from docsim_xml.features.tokens import Tokens
from docsim_xml.features.vocabulary import Runs


def ngrams(tokens: Tokens, lengths: range, separator: str) -> Tokens:
    """Every run of each length within a document, in order of its first token."""
    size = len(tokens.ids)
    following = np.arange(1, size + 1, dtype=np.int32)
    following[tokens.starts[1:][tokens.lengths > 0] - 1] = -1
    return chains(tokens, following, lengths, separator.join)


def chains(
    tokens: Tokens, following: Ints, lengths: range, spell: Callable[[list[str]], str]
) -> Tokens:
    """The runs found by going from each token to the one `following` it (-1 for none)."""
    ids, vocabulary = tokens.ids, tokens.vocabulary
    table = np.full((len(ids), len(lengths)), -1, np.int32)
    run_ends = None if tokens.spans is None else np.zeros(table.shape, np.int64)
    firsts = lasts = np.arange(len(ids), dtype=np.int32)
    numbers, examples, numbered = ids, np.empty(0, np.int32), 0
    run_starts: dict[int, Ints] = {}
    for length in range(1, lengths[-1] + 1):
        if length > 1:
            lasts = following[lasts]
            goes_on = lasts >= 0
            firsts, lasts, numbers = firsts[goes_on], lasts[goes_on], numbers[goes_on]
            keys = numbers.astype(np.int64)
            keys *= len(vocabulary)
            keys += ids[lasts]
            numbers, examples = number_keys(keys)
        if length in lengths:
            if length == 1:
                numbers, examples = number_keys(numbers)
            table[firsts, length - lengths[0]] = numbers + numbered
            if tokens.spans is not None and run_ends is not None:
                run_ends[firsts, length - lengths[0]] = tokens.spans[lasts, 1]
            run_starts[length] = firsts[examples]
            numbered += len(examples)

    found = table >= 0
    per_token = found.sum(axis=1, dtype=np.int32) if len(lengths) > 1 else found[:, 0]
    nodes = None if tokens.nodes is None else np.repeat(tokens.nodes, per_token)
    spans = None
    if tokens.spans is not None and run_ends is not None:
        spans = np.column_stack((np.repeat(tokens.spans[:, 0], per_token), run_ends[found]))
    starts = offsets(per_token)[tokens.starts]
    runs = Runs(vocabulary, ids, following, run_starts, spell)
    return Tokens(table[found], starts, runs, spans=spans, nodes=nodes)
