"""Three ways to destroy structure. Each keeps something else, and so answers its own question."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from lsa_core.space.threads import each

# Who trades with whom in each round. A count that never moves only makes a test stricter.
_STRIDES = (1, 2, 4, 8)
_CELLS_WORTH_HALVING = 200_000


def shuffle_occurrences(counts: sparse.csc_array, rng: np.random.Generator) -> sparse.csc_array:
    """The paper's shuffle: each occurrence goes to a random document, and none is left empty.

    It forgets that words repeat within a document, so it illustrates and never gives a verdict.
    """
    documents = np.flatnonzero(counts.sum(axis=0))
    terms = np.repeat(counts.indices, counts.data)
    homes = rng.integers(len(documents), size=len(terms))
    homes[rng.choice(len(terms), len(documents), replace=False)] = np.arange(len(documents))
    ones = np.ones(len(terms), counts.dtype)
    return sparse.coo_array((ones, (terms, documents[homes])), counts.shape).tocsc()


def shuffle_counts(counts: sparse.csc_array, rng: np.random.Generator) -> sparse.csc_array:
    """Each word's counts go whole to random documents, in exchange for equal counts of others.

    So repeats within a document survive, and so does each document's length: uneven lengths alone
    raise the first singular values, and would pass for structure.
    """
    cells = counts.tocoo()
    if cells.nnz < _CELLS_WORTH_HALVING:
        return _traded(cells, np.arange(cells.nnz), rng)
    # Two random halves of the words trade side by side, each among themselves.
    half_of_cell = rng.integers(2, size=counts.shape[0], dtype=np.int8)[cells.row]
    streams = rng.spawn(2)
    first, second = each(
        lambda half: _traded(cells, np.flatnonzero(half_of_cell == half), streams[half]), [0, 1]
    )
    return first + second


def _traded(
    cells: sparse.coo_array, traders: np.ndarray, rng: np.random.Generator
) -> sparse.csc_array:
    order = traders[rng.permutation(len(traders))]
    order = order[np.argsort(cells.data[order].astype(np.uint16), kind="stable")]  # a radix sort
    terms, homes, values = cells.row[order], cells.col[order], cells.data[order]
    rows, own = terms.astype(np.int64) * cells.shape[1], np.arange(len(order))
    for stride in _STRIDES:
        partner = np.where(own ^ stride < len(own), own ^ stride, own)
        offered = homes[partner]
        is_free = ~_repeats(np.concatenate([rows + homes, rows + offered]))[len(own) :]
        homes = np.where(is_free & is_free[partner] & (values == values[partner]), offered, homes)
    return sparse.coo_array((values, (terms, homes)), cells.shape).tocsc()


def shuffle_groups(codes: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Whole documents are permuted among the groups. Those in no group (-1) stay out."""
    shuffled = codes.copy()
    shuffled[codes >= 0] = rng.permutation(codes[codes >= 0])
    return shuffled


def _repeats(keys: np.ndarray) -> np.ndarray:
    """Which keys equal an earlier one. One sort of hashes, with the positions in their low bits."""
    bits = len(keys).bit_length()
    hashes = keys.view(np.uint64) * np.uint64(0x9E3779B97F4A7C15) >> bits
    packed = np.sort(hashes << bits | np.arange(len(keys), dtype=np.uint64))
    is_repeat = np.zeros(len(keys), bool)
    is_repeat[packed[1:][(packed[1:] ^ packed[:-1]) >> bits == 0] & (2**bits - 1)] = True
    return is_repeat
