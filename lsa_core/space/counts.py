"""The contingency table: how often each term occurs in each document."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csc_array

from lsa_core.text.words.batches import map_batches
from lsa_core.text.words.tokens import Tokens

_BATCH_WORDS = 250_000


def count_terms(tokens: Tokens, term_of_word: np.ndarray, terms: int) -> csc_array:
    """Terms x documents in canonical form. A word whose term is -1 is not counted."""
    bits = terms.bit_length()

    def count(first: int, stop: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        # A cell is one number, its document above its term, so one sort brings repeats together.
        kind = np.int32 if (stop - first + 1) << bits < 2**31 else np.int64
        columns = (np.arange(stop - first + 1) << bits).astype(kind)
        starts = tokens.starts[first : stop + 1]
        cells = np.repeat(columns[:-1], np.diff(starts))
        cells |= term_of_word.take(tokens.sequence[starts[0] : starts[-1]])
        cells = cells.compress(cells >= 0)
        cells.sort()
        opens_run = np.ones(len(cells) + 1, bool)
        np.not_equal(cells[1:], cells[:-1], out=opens_run[1:-1])
        edges = np.flatnonzero(opens_run)
        cells = cells.take(edges[:-1])
        rows = (cells & ((1 << bits) - 1)).astype(np.int32, copy=False)
        return np.diff(edges).astype(np.int32), rows, np.diff(np.searchsorted(cells, columns))

    batches = map_batches(count, tokens.starts[1:], _BATCH_WORDS)
    counts, rows, sizes = map(np.concatenate, zip(*batches, strict=True))
    starts = np.append(0, np.cumsum(sizes)).astype(np.int32)
    return csc_array((counts, rows, starts), shape=(terms, len(tokens)))


def columns(table: csc_array) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each text's terms, and its values for them."""
    for start, stop in pairwise(table.indptr):
        yield table.indices[start:stop], table.data[start:stop]
