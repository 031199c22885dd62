"""Documents as the search sees them, whatever weighting the user chose for the triplets."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from scipy import sparse

from lsa_core.analysis.groups import membership
from lsa_core.space.space import Space
from lsa_core.space.weights import divided, squared_norms, weigh
from lsa_core.text.words.stems import stems
from lsa_core.text.words.strings import encode

_SHORT = 20  # distinct terms in a document


def searched_counts(space: Space) -> sparse.csc_array:
    """The counts, by stem if documents are short: “fee” and “fees” may be all that two share."""
    counts = space.counts
    if np.diff(counts.indptr)[space.empty].any():  # their every word has the weight 0
        counts = (counts * ~space.empty).tocsc()
        counts.eliminate_zeros()
    if mean_length(counts) > _SHORT:
        return counts
    stem = stem_numbers(space.terms, space)
    return membership(stem, stem.max() + 1).astype(counts.dtype) @ counts


def stem_numbers(terms: Sequence[str], space: Space) -> np.ndarray:
    """A number for each term, shared by the inflections of one word."""
    return encode(stems(pa.array(terms, pa.string()), space.vocabulary.language))[1]


def mean_length(matrix: sparse.csc_array) -> float:
    """The mean number of distinct terms in the documents that have any."""
    return matrix.nnz / max(1, int(with_words(matrix).sum()))


def unit_documents(counts: sparse.csc_array) -> sparse.csc_array:
    """Log-entropy at unit length, over the words that two documents or more share."""
    is_shared = np.bincount(counts.indices, minlength=counts.shape[0]) > 1
    matrix, _ = weigh(counts[is_shared], "log-entropy", "unit")
    return matrix.astype(np.float32)


def reweighted(matrix: sparse.csc_array, weights: np.ndarray) -> sparse.csc_array:
    """Each term multiplied by its weight, and the documents at unit length again."""
    scaled = (sparse.diags_array(weights) @ matrix).tocsc()
    return divided(scaled, np.sqrt(squared_norms(scaled)))


def with_words(matrix: sparse.csc_array) -> np.ndarray:
    return np.diff(matrix.indptr) > 0


def degrees(matrix: sparse.csc_array) -> np.ndarray:
    """The sum of each document's cosines with all the others."""
    return np.maximum(matrix.T @ matrix.sum(axis=1) - squared_norms(matrix), 0)


def draw(items: int, at_most: int) -> np.ndarray:
    """Sorted positions of a sample that is the same every time."""
    return np.sort(np.random.default_rng(0).permutation(items)[:at_most])


def renumbered(labels: np.ndarray) -> np.ndarray:
    """The same groups, numbered from 0 with no gaps. -1 stays."""
    is_used = np.bincount(labels + 1, minlength=1)[1:] > 0
    return regrouped(labels, np.cumsum(is_used) - 1)


def regrouped(labels: np.ndarray, new_label: np.ndarray) -> np.ndarray:
    """Each label replaced by its entry in `new_label`. -1 stays."""
    return np.append(new_label, -1)[labels]
