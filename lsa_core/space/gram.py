"""Products with a tall sparse matrix B and with B'B, which is never formed."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lsa_core.space.threads import CORES, each

_ENTRIES_WORTH_A_THREAD = 30_000
_ROWS_IN_CACHE = 250_000


class _Band(NamedTuple):
    rows: slice
    by_row: sparse.csr_array
    for_narrow: sparse.csc_array | sparse.csr_array
    transposed: sparse.csc_array


class Gram:
    """B in bands of rows that hold equally many entries, one band for each core."""

    def __init__(self, tall: sparse.csr_array, dtype: type[np.floating]) -> None:
        self.height, self.size = tall.shape
        self.entries, self.dtype = tall.nnz, dtype
        self.diagonal = np.bincount(tall.indices, tall.data**2, self.size)
        bands = min(CORES, 1 + tall.nnz // _ENTRIES_WORTH_A_THREAD)
        cuts = np.searchsorted(tall.indptr, np.linspace(0, tall.nnz, bands + 1))

        def band(ends: tuple[int, int]) -> _Band:
            top, bottom = ends
            held = slice(tall.indptr[top], tall.indptr[bottom])
            starts = tall.indptr[top : bottom + 1] - held.start
            by_row = sparse.csr_array(
                (tall.data[held].astype(dtype), tall.indices[held], starts),
                shape=(bottom - top, self.size),
            )
            # By columns no sum waits for the last: a third quicker, while the product is in cache.
            for_narrow = by_row.tocsc() if self.height <= _ROWS_IN_CACHE else by_row
            return _Band(slice(top, bottom), by_row, for_narrow, by_row.T)

        self._bands = each(band, list(pairwise([*cuts[:-1], self.height])))

    def __matmul__(self, block: np.ndarray) -> np.ndarray:
        """B'B times the columns of `block`."""
        total, *others = each(lambda band: band.transposed @ (band.for_narrow @ block), self._bands)
        for other in others:
            total += other
        return total

    def forward(self, block: np.ndarray) -> np.ndarray:
        """B times the columns of `block`."""
        product = np.empty((self.height, block.shape[1]), self.dtype)
        each(lambda band: np.copyto(product[band.rows], band.by_row @ block), self._bands)
        return product
