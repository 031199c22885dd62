"""Counts to weights: a local weight for each cell, a global one for each term, then scaling."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lsa_core.errors import LsaError
from lsa_core.text.duplicates import first_equal

LOCAL_WEIGHTS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "count": lambda counts: counts.astype(np.float64),
    "binary": lambda counts: np.ones(len(counts)),
    "log": lambda counts: np.log1p(counts, dtype=np.float64),
}
GLOBAL_WEIGHTS = ("none", "idf", "entropy", "gfidf", "normal")
SCALINGS = ("balanced", "unit", "none")


def weighting_parts(name: str) -> tuple[str, str]:
    """The local and global weight in a name such as "log-entropy", "TF-IDF" or "count"."""
    local, _, across = str(name).strip().lower().replace("gf-idf", "gfidf").partition("-")
    local, across = "count" if local == "tf" else local, across or "none"
    if local not in LOCAL_WEIGHTS or across not in GLOBAL_WEIGHTS:
        raise LsaError(
            f"There is no weighting “{name}”. Join one of {', '.join(LOCAL_WEIGHTS)} to one of "
            f"{', '.join(GLOBAL_WEIGHTS)}, as in “log-entropy”."
        )
    return local, across


def weighting_name(name: str) -> str:
    """The one spelling of a weighting, so that equal recipes compare equal."""
    return "-".join(weighting_parts(name)).removesuffix("-none").replace("count-idf", "tf-idf")


@dataclass(frozen=True, eq=False)
class Weights:
    """What a corpus taught about weighting, kept so that queries are treated alike."""

    local: str
    of_term: np.ndarray
    scaling: str
    median_norm: float

    def apply(self, counts: sparse.csc_array) -> sparse.csc_array:
        """New texts, weighted and scaled like single documents of the corpus."""
        matrix = _unscaled(counts, self.local, self.of_term)
        return divided(matrix, self.divisors(np.sqrt(squared_norms(matrix))))

    def divisors(self, norms: np.ndarray) -> np.ndarray:
        if self.scaling == "none":
            return np.ones(len(norms))
        return np.maximum(norms, self.median_norm) if self.scaling == "balanced" else norms


def weigh(
    counts: sparse.csc_array, weighting: str, scaling: str, n: int | None = None
) -> tuple[sparse.csc_array, Weights]:
    """The weighted matrix. `n` is the number of documents that are not blank, if some are."""
    local, across = weighting_parts(weighting)
    of_term = _global_weights(counts, across, n or counts.shape[1])
    matrix = _unscaled(counts, local, of_term)
    norms = np.sqrt(squared_norms(matrix))
    weights = Weights(local, of_term, scaling, np.median(norms[norms > 0]) if matrix.nnz else 0.0)
    divisors = weights.divisors(norms)
    if scaling == "balanced":
        original = first_copies(counts)
        divisors = divisors * np.sqrt(np.bincount(original)[original])
    return divided(matrix, divisors), weights


def squared_norms(matrix: sparse.csc_array) -> np.ndarray:
    """Each document's squared length."""
    squares = sparse.csc_array((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
    return squares.T @ np.ones(matrix.shape[0])


def first_copies(counts: sparse.csc_array) -> np.ndarray:
    """For each document, the position of the first one with exactly the same counts."""
    keys = np.random.default_rng(0).integers(2**64, size=counts.shape[0], dtype=np.uint64)
    wide = sparse.csc_array(
        (counts.data.astype(np.uint64), counts.indices, counts.indptr), counts.shape
    )
    return first_equal(wide.T @ keys)  # a 64-bit hash of each column


def _global_weights(counts: sparse.csc_array, name: str, n: int) -> np.ndarray:
    def by_term(values: np.ndarray) -> np.ndarray:
        cells = sparse.csc_array((values, counts.indices, counts.indptr), counts.shape)
        return cells @ np.ones(counts.shape[1])

    cells = counts.data.astype(np.float64)
    with np.errstate(divide="ignore", invalid="ignore"):
        match name:
            case "idf":
                weights = np.log(n / by_term(np.ones_like(cells)))
            case "gfidf":
                weights = by_term(cells) / by_term(np.ones_like(cells))
            case "normal":
                weights = 1 / np.sqrt(by_term(cells**2))
            case "entropy":
                totals = by_term(cells)
                entropy = np.log(totals) - by_term(cells * np.log(cells)) / totals
                weights = 1 - entropy / np.log(n)
            case _:
                weights = np.ones(counts.shape[0])
    # An evenly spread word gets exactly 0, so that round-off is never shown as structure.
    return np.where(np.isfinite(weights) & (weights > 1e-10), weights, 0.0)


def _unscaled(counts: sparse.csc_array, local: str, of_term: np.ndarray) -> sparse.csc_array:
    cells = LOCAL_WEIGHTS[local](counts.data)
    cells *= of_term[counts.indices]
    matrix = sparse.csc_array((cells, counts.indices.copy(), counts.indptr.copy()), counts.shape)
    if not of_term.all():
        matrix.eliminate_zeros()
    return matrix


def divided(matrix: sparse.csc_array, divisors: np.ndarray) -> sparse.csc_array:
    """Each document divided by its number, in place."""
    matrix.data /= np.repeat(divisors, np.diff(matrix.indptr))
    return matrix
