"""Documents, terms and queries as a set of triplets sees them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse

from lsa_core.errors import LsaError
from lsa_core.space.selection import format_triplets

if TYPE_CHECKING:
    from lsa_core.space.space import Space

MAX_CELLS = 25_000_000  # in one dense table: 5,000 x 5,000, or 200 MB
NO_DIRECTION = 1e-6  # of the unreduced length: a shorter remainder is round-off

Side = Literal["documents", "terms"]
Rows: TypeAlias = np.ndarray | sparse.csr_array  # sparse in an unreduced view


@dataclass(frozen=True, eq=False, repr=False)
class View:
    """Documents are the rows of V_T S_T, terms the rows of U_T S_T, and a query q is U_T' q.

    With `triplets` None nothing is reduced. Whatever has no direction has cosines of NaN.
    """

    space: Space
    triplets: tuple[int, ...] | None

    def __repr__(self) -> str:
        return f"<View: {self.name} of {self.space!r}>"

    @property
    def name(self) -> str:
        if self.triplets is None:
            return "the unreduced matrix"
        return f"triplet{'s' * (len(self.triplets) > 1)} {format_triplets(self.triplets)}"

    @property
    def digest(self) -> str:
        return f"{self.space.digest} {self.triplets}"

    @property
    def share(self) -> float:
        """How much of the matrix's energy this view keeps."""
        return 1.0 if self.triplets is None else float(self.space.shares[self._columns].sum())

    def document_cosines(self, ids: Iterable[str] | None = None) -> pd.DataFrame:
        """ids x ids, for all documents or for these."""
        return self._cosine_table("documents", self.space.id_index, ids)

    def term_cosines(self, terms: Iterable[str] | None = None) -> pd.DataFrame:
        """terms x terms, for all terms or for these."""
        return self._cosine_table("terms", self.space.term_index, terms)

    def reconstruct(
        self, terms: Iterable[str] | None = None, ids: Iterable[str] | None = None
    ) -> pd.DataFrame:
        """terms x ids: the weighted matrix, rebuilt from these triplets alone."""
        space = self.space
        rows, columns = _positions(space.term_index, terms), _positions(space.id_index, ids)
        _check_size(len(rows), len(columns))
        if self.triplets is None:
            cells = space.matrix[:, columns][rows].toarray()
        else:
            cells = self.coordinates("terms", rows) @ space.v[columns][:, self._columns].T
        return pd.DataFrame(cells, space.term_index[rows], space.id_index[columns])

    def search(self, query: str) -> pd.Series:
        """Every document's cosine with the query, by id: best first, NaN last."""
        weighted = self.space.weigh([query])
        if weighted.nnz == 0:
            raise LsaError("No word of this query has a weight in the corpus. Try other words.")
        scores = cosines(self._documents, self.fold_in(weighted))[:, 0]
        order = np.argsort(-scores, kind="stable")
        return pd.Series(scores[order], self.space.id_index[order], name="cosine")

    def fold_in(self, weighted: sparse.csc_array) -> Rows:
        """The directions, as rows, of new texts from `Space.weigh`."""
        rows = weighted.T
        if self.triplets is not None:
            used = np.unique(weighted.indices)
            rows = rows[:, used] @ self.space.u[used][:, self._columns]
        return unit(rows, _lengths(weighted.T))

    def coordinates(self, side: Side, positions: np.ndarray | slice = slice(None)) -> Rows:
        """A row for each document or term at these positions."""
        space = self.space
        if self.triplets is None:
            return sparse.csr_array(
                (space.matrix.T if side == "documents" else space.matrix)[positions]
            )
        vectors = (space.v if side == "documents" else space.u)[positions]
        first, last = self.triplets[0], self.triplets[-1]
        is_run = self.triplets == tuple(range(first, last + 1))  # which needs no copy first
        chosen = vectors[:, first - 1 : last] if is_run else vectors.take(self._columns, axis=1)
        return chosen * space.s[self._columns].astype(vectors.dtype)

    def directions(self, side: Side, positions: np.ndarray | slice = slice(None)) -> Rows:
        """The coordinates at unit length, or all zero where there is no direction."""
        norms = self.space.document_norms if side == "documents" else self.space.term_norms
        return unit(self.coordinates(side, positions), norms[positions])

    @cached_property
    def _columns(self) -> np.ndarray:
        return np.array(self.triplets) - 1

    @cached_property
    def _documents(self) -> Rows:
        return self.directions("documents")

    def _cosine_table(
        self, side: Side, index: pd.Index, keys: Iterable[str] | None
    ) -> pd.DataFrame:
        positions = _positions(index, keys)
        _check_size(len(positions), len(positions))
        rows = self.directions(side, positions)
        return pd.DataFrame(cosines(rows, rows), index[positions], index[positions])


def cosines(rows: Rows, columns: Rows) -> np.ndarray:
    """Every pair's cosine, from two sets of directions."""
    table = products(rows, columns).clip(-1, 1)
    table[~has_direction(rows)] = np.nan
    table[:, ~has_direction(columns)] = np.nan
    return table


def products(rows: Rows, columns: Rows) -> np.ndarray:
    """Every pair's dot product."""
    table: Any = rows @ columns.T
    return (table.toarray() if sparse.issparse(table) else table).astype(np.float64, copy=False)


def has_direction(rows: Rows) -> np.ndarray:
    return _lengths(rows) > 0


def _lengths(rows: Rows) -> np.ndarray:
    if sparse.issparse(rows):
        return np.sqrt((rows * rows).sum(axis=1))
    return np.sqrt(np.einsum("ij,ij->i", rows, rows))


def unit(rows: Rows, unreduced: np.ndarray | float = 0.0) -> Rows:
    """Rows at unit length, or all zero where only round-off is left of their `unreduced` length."""
    lengths = _lengths(rows)
    scale = 1 / np.where(lengths > NO_DIRECTION * unreduced, lengths, np.inf)
    return sparse.diags_array(scale) @ rows if sparse.issparse(rows) else rows * scale[:, None]


def _positions(index: pd.Index, keys: Iterable[str] | None) -> np.ndarray:
    if keys is None:
        return np.arange(len(index))
    names: Sequence[str] = [keys] if isinstance(keys, str) else [str(key) for key in keys]
    positions = index.get_indexer(names)
    if (positions < 0).any():
        missing = names[positions.argmin()]
        raise LsaError(f"There is no {index.name} “{missing}” in this space. Check its spelling.")
    return positions


def _check_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise LsaError(
            f"A table of {rows:,} x {columns:,} is past the limit of {MAX_CELLS:,} cells. "
            "Ask for some of the ids or terms."
        )
