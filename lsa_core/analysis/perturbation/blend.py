"""D + eB as two sparse matrices, so that no documents x documents array is ever formed."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from lsa_core.analysis.groups import Grouping, membership
from lsa_core.errors import LsaError
from lsa_core.space.space import Space
from lsa_core.space.threads import each


@dataclass(frozen=True, eq=False, repr=False)
class Blend:
    """D = apart'apart links no two groups, and D + B = joined'joined."""

    space: Space
    groups: Grouping  # every document is in one
    apart: sparse.csc_array
    joined: sparse.csc_array
    word: str | None = None  # the one that B puts back, or None for every link between groups

    @property
    def digest(self) -> str:
        return f"{self.space.digest} {self.groups.digest} {self.word!r}"

    def matrix(self, strength: float) -> sparse.csc_array:
        """A matrix with a column for each document, whose A'A is D + eB."""
        parts = [(1 - strength, self.apart), (strength, self.joined)]
        return sparse.vstack([np.sqrt(share) * part for share, part in parts if share], "csc")

    def d(self, vectors: np.ndarray) -> np.ndarray:
        """D times the vectors."""
        return _squared(self.apart, vectors)

    def times(self, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """D times the vectors, and B times them."""
        vectors = np.ascontiguousarray(vectors)
        by_d, by_both = each(lambda part: _squared(part, vectors), [self.apart, self.joined])
        return by_d, by_both - by_d


def _squared(matrix: sparse.csc_array, vectors: np.ndarray) -> np.ndarray:
    return matrix.T @ (matrix @ vectors)


def shared_words(space: Space, groups: Grouping) -> pd.Series:
    """The words that several groups use, by the sum of their entries of B between groups."""
    sums = membership(_completed(groups).codes, len(groups) + 1).tocsr() @ space.matrix.T
    is_shared = np.bincount(sums.indices, minlength=len(space.terms)) > 1
    links = (sums.sum(axis=0) ** 2 - (sums * sums).sum(axis=0)) / 2
    table = pd.Series(links[is_shared], space.term_index[is_shared], name="links")
    return table.sort_values(ascending=False, kind="stable")


def word_blend(space: Space, groups: Grouping, word: str) -> Blend:
    """Every shared word is taken out, and B puts this one back. No weight is refitted."""
    shared = shared_words(space, groups).index
    if word not in shared:
        raise LsaError(f"“{word}” is not a word that two of these groups share. Choose another.")
    is_own = ~space.term_index.isin(shared)
    apart = space.matrix[is_own]
    if not apart.nnz:
        raise LsaError(
            "No group has a word to itself, so taking out the shared words leaves nothing. "
            "Join the groups by all their links instead, or choose other groups."
        )
    joined = space.matrix[is_own | (space.term_index == word)]
    return Blend(space, _completed(groups), apart, joined, word)


def group_blend(space: Space, groups: Grouping) -> Blend:
    """D is A'A within the groups and B is A'A between them, so e = 1 is the corpus itself."""
    groups, matrix = _completed(groups), space.matrix
    # With its own copy of each word, a group keeps its inner products and loses all others.
    copies = np.repeat(groups.codes, np.diff(matrix.indptr)) * matrix.shape[0] + matrix.indices
    rows = (np.cumsum(np.bincount(copies) > 0) - 1).astype(matrix.indices.dtype)
    entries = (matrix.data, rows[copies], matrix.indptr)
    return Blend(space, groups, sparse.csc_array(entries, (rows[-1] + 1, matrix.shape[1])), matrix)


def _completed(groups: Grouping) -> Grouping:
    """The documents in no group become one more."""
    if groups.codes.min() >= 0:
        return groups
    return Grouping(groups.codes % (len(groups) + 1), (*groups.names, groups.name(-1)))
