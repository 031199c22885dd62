"""Other ways to factor the matrix (section 8), each in the form of a space."""

from __future__ import annotations

import warnings
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from scipy import sparse

from lsa_core.analysis.groups import Grouping
from lsa_core.analysis.leading import perron_vectors
from lsa_core.space.analyze import Progress, unwatched
from lsa_core.space.space import Space
from lsa_core.space.threads import single_threaded_blas
from lsa_core.space.view import View

PAPER_Q = 0.4306  # the least power at which IRR finds all three of the paper's topics
_ROUND_OFF, _TRACE, _FEW_CELLS = 1e-7, 1e-3, 5_000


@dataclass(frozen=True, eq=False, repr=False)
class Factors(Space):
    """Another method's vectors stand in for the triplets, so every view and chart serves it."""

    origin: str  # the method, and the digest of the space that it was given

    @cached_property
    def digest(self) -> str:
        return f"{self.origin} {len(self.s)}"

    @property
    def whole(self) -> View:
        return self.select(range(1, len(self.s) + 1))


@single_threaded_blas()
def irr(space: Space, count: int, q: float = PAPER_Q, progress: Progress = unwatched) -> Factors:
    """Iterative Residual Rescaling (Ando and Lee). At q = 0 it is the SVD.

    Before each vector is taken, what is left of each document is stretched by its length to the
    power q, so that a small topic that has been missed so far outweighs the crumbs of a large one.
    """
    basis, left = np.empty((len(space.terms), 0)), space.document_norms**2
    while basis.shape[1] < count and left.max() > _ROUND_OFF * space.document_norms.max() ** 2:
        progress("Rescaling residuals", basis.shape[1] / count)
        vector = _first_vector(space.matrix, basis, (left / left.max()) ** q)
        basis = np.column_stack([basis, vector])
        left = np.maximum(left - (vector @ space.matrix) ** 2, 0)
    return _factors(space, f"IRR {q}", basis, space.matrix.T @ basis)


@single_threaded_blas()
def nmf(space: Space, count: int) -> Factors:
    """Nonnegative factors W H, strongest first. It is one local optimum, the same every time."""
    from sklearn.decomposition import non_negative_factorization  # slow to import
    from sklearn.exceptions import ConvergenceWarning

    count = min(count, *space.matrix.shape)
    # Stopped early, the solver leaves traces of topics that it is about to drop.
    effort = {"tol": 1e-9, "max_iter": 2_000} if space.matrix.nnz < _FEW_CELLS else {"tol": 1e-3}
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        documents, words, _ = non_negative_factorization(
            space.matrix.T, n_components=count, init="nndsvda", random_state=0, **effort
        )
    for factor in (documents.T, words):  # entries on their way to zero when the solver stopped
        factor[factor < _TRACE * factor.max(axis=1, keepdims=True)] = 0
    lengths = np.linalg.norm(words, axis=1)
    order = np.argsort(-lengths * np.linalg.norm(documents, axis=0), kind="stable")
    return _factors(
        space, "NMF", (words.T / lengths.clip(1e-30))[:, order], (documents * lengths)[:, order]
    )


def own_vectors(space: Space, groups: Grouping) -> Factors:
    """Each group's own Perron vector: what the leading triplets would be with no shared words."""
    basis = perron_vectors(space.matrix, groups.codes).T
    return _factors(space, f"Perron {groups.digest}", basis, space.matrix.T @ basis)


def _first_vector(matrix: sparse.csc_array, basis: np.ndarray, stretch: np.ndarray) -> np.ndarray:
    """Of the stretched residuals, which are dense and so are never formed."""
    from scipy.sparse.linalg import LinearOperator, eigsh  # slow to import

    def residual(vector: np.ndarray) -> np.ndarray:
        return vector - basis @ (vector @ basis)

    def gram(vector: np.ndarray) -> np.ndarray:
        return residual(matrix @ (stretch * (matrix.T @ residual(vector))))

    terms = matrix.shape[0]
    if terms == 1:
        return np.ones(1)
    operator = LinearOperator((terms, terms), gram, dtype=np.float64)
    vector = eigsh(operator, 1, tol=1e-9, rng=0)[1][:, 0]
    vector[np.abs(vector) < _ROUND_OFF] = 0
    return vector * np.sign(vector[np.abs(vector).argmax()])


def _factors(space: Space, method: str, words: np.ndarray, documents: np.ndarray) -> Factors:
    s = np.linalg.norm(documents, axis=0)
    kept = s > _ROUND_OFF * s.max()
    vectors = {"u": words[:, kept], "s": s[kept], "v": documents[:, kept] / s[kept]}
    shared = {field.name: getattr(space, field.name) for field in fields(Space)}
    return Factors(**(shared | vectors), origin=f"{method} {space.digest}")
