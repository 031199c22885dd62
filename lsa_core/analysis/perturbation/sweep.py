"""The triplets of D + eB from e = 0 to 1, each followed so that it keeps its first number.

D and B are projected once on a small basis, and every strength is then a small eigenproblem.
For a small corpus the basis is complete. Otherwise it spans the triplets at a few strengths.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lsa_core.analysis.perturbation.blend import Blend
from lsa_core.errors import LsaError
from lsa_core.space.selection import triplet_set
from lsa_core.space.svd import decompose
from lsa_core.space.threads import single_threaded_blas
from lsa_core.space.view import Side, View

STRENGTHS = np.arange(51) / 50
MAX_DOCUMENTS = 200_000
_FOLLOWED, _SOLVED = 20, 32  # the margin lets a followed vector sink and stay accurate
_COMPLETE = 200  # documents
_SOLVED_AT = (0.08, 0.25, 0.55, 1.0)  # closer together where vectors turn the fastest
_ROUND_OFF = 1e-9


@dataclass(frozen=True, eq=False, repr=False)
class Sweep:
    """Vector j is triplet j of D, wherever it then ranks. A strength is one of `STRENGTHS`."""

    blend: Blend
    solved: int  # the first so many columns of the basis are D's own vectors
    basis: np.ndarray  # documents x m, orthonormal
    s: np.ndarray  # strengths x m, by vector
    mixes: np.ndarray  # strengths x m x followed: the vectors, in the basis

    def __len__(self) -> int:
        return self.mixes.shape[2]

    @property
    def digest(self) -> str:
        return self.blend.digest

    @cached_property
    def homes(self) -> np.ndarray:
        """The group that each vector starts in."""
        return self.blend.groups.codes[np.abs(self.basis[:, : len(self)]).argmax(axis=0)]

    @property
    def leaders(self) -> tuple[int, ...]:
        """The first vector of each group that has one: its Perron vector."""
        return tuple(sorted((np.unique(self.homes, return_index=True)[1] + 1).tolist()))

    def value(self, number: int, strength: float) -> float:
        return float(self.s[_step(strength), number - 1])

    def rank(self, number: int, strength: float) -> int:
        """The number that a fresh decomposition at this strength would give the vector."""
        values = self.s[_step(strength)].round(9)
        return int(np.flatnonzero(np.argsort(-values, kind="stable") == number - 1)[0]) + 1

    def is_overtaken(self, strength: float) -> bool:
        """Whether triplet 1 at this strength has risen from below all the followed vectors."""
        return int(self.s[_step(strength)].round(9).argmax()) >= len(self)

    def vector(self, number: int, strength: float) -> np.ndarray:
        return self._vectors([number], strength)[:, 0]

    def leak(self, number: int, strength: float) -> float:
        """The part of the vector's squared length that lies outside the group it started in."""
        outside = self.vector(number, strength)[self.blend.groups.codes != self.homes[number - 1]]
        return float(outside @ outside)

    def residual(self, number: int, strength: float) -> float:
        """|(D + eB)v - s²v| / s², measured on the whole matrix."""
        vector, square = self.vector(number, strength), self.value(number, strength) ** 2
        by_d, by_b = self.blend.times(vector)
        return float(np.linalg.norm((by_d + strength * by_b) / square - vector))

    def view(self, numbers: str | Iterable[int], strength: float) -> View:
        """The documents as these vectors see them at this strength."""
        chosen = triplet_set(numbers, len(self))
        points = self._vectors(chosen, strength) * self.s[_step(strength), np.array(chosen) - 1]
        return _Moment(self.blend.space, chosen, points, f"{self.digest} {_step(strength)}")

    def _vectors(self, numbers: Iterable[int], strength: float) -> np.ndarray:
        columns = np.array(triplet_set(numbers, len(self))) - 1
        vectors = self.basis @ self.mixes[_step(strength)][:, columns]
        return np.where(np.abs(vectors) < _ROUND_OFF, 0, vectors)


@dataclass(frozen=True, eq=False, repr=False)
class _Moment(View):
    """A view whose documents have moved, so that grids and cosines need no code of their own."""

    points: np.ndarray
    origin: str

    @property
    def digest(self) -> str:
        return f"{self.origin} {self.triplets}"

    def coordinates(self, side: Side, positions: np.ndarray | slice = slice(None)) -> np.ndarray:
        if side != "documents":
            raise LsaError("D + eB relates documents, and gives words no place. Use documents.")
        return self.points[positions]


def sweep(blend: Blend, progress: Callable[[float], None] = lambda done: None) -> Sweep:
    documents = blend.apart.shape[1]
    if documents > MAX_DOCUMENTS:
        raise LsaError(
            f"Vectors can be followed for up to {MAX_DOCUMENTS:,} documents, and there are "
            f"{documents:,}. Keep only some of the documents, or load a part of them."
        )
    _, start, vectors = decompose(blend.apart, _SOLVED)
    # Cholesky's way to make them orthonormal keeps the true zeros.
    vectors = vectors.astype(np.float64)
    basis = vectors @ np.linalg.inv(np.linalg.cholesky(vectors.T @ vectors)).T
    if documents <= _COMPLETE:
        basis = _extended(basis, np.eye(documents))
    else:
        for done, strength in enumerate(_SOLVED_AT, 1):
            progress(done / (len(_SOLVED_AT) + 2))
            basis = _extended(basis, decompose(blend.matrix(strength), _SOLVED).v)
    # A few columns at a time, as a product has a row for every word.
    parts = np.array_split(basis, 1 + basis.shape[1] // _SOLVED, axis=1)
    d, b = np.concatenate([[basis.T @ by for by in blend.times(part)] for part in parts], axis=2)
    squares, mixes = [np.pad(start**2, (0, len(d) - len(start)))], [np.eye(len(d))]
    with single_threaded_blas():
        for strength in STRENGTHS[1:]:
            values, vectors = _continued(d + strength * b, mixes[-1])
            squares.append(values)
            mixes.append(vectors)
    followed = np.array(mixes)[:, :, : min(_FOLLOWED, len(start))].copy()
    return Sweep(blend, len(start), basis, np.sqrt(np.maximum(squares, 0)), followed)


def _step(strength: float) -> int:
    step = int(np.abs(STRENGTHS - strength).argmin())
    if not abs(STRENGTHS[step] - strength) < _ROUND_OFF:
        raise LsaError(f"The strength is {strength}. Use 0 to 1, in steps of {STRENGTHS[1]}.")
    return step


def _extended(basis: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """The basis, and whatever is new in these vectors."""
    for _ in range(2):  # the second pass removes the round-off that scaling up has magnified
        vectors = vectors - basis @ (basis.T @ vectors)
        squares, turns = np.linalg.eigh(vectors.T @ vectors)
        is_new = squares > 1e-8
        vectors = vectors @ (turns[:, is_new] / np.sqrt(squares[is_new]))
    return np.hstack([basis, vectors])


def _continued(matrix: np.ndarray, before: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The matrix's eigenpairs, each in the place and with the sign of the vector most like it.

    Where two values near each other and part again, the vectors trade shapes. Likeness to the
    start, which is the basis itself, then outweighs likeness to the step before.
    """
    from scipy.optimize import linear_sum_assignment  # slow to import

    values, vectors = np.linalg.eigh(matrix)
    ties = np.cumsum(np.diff(values, prepend=-np.inf) > _ROUND_OFF * values[-1])
    order = linear_sum_assignment((before.T @ vectors) ** 2 + 2 * vectors**2, maximize=True)[1]
    values, vectors, ties = values[order], vectors[:, order], ties[order]
    for tie in np.flatnonzero(np.bincount(ties) > 1):
        # Any mixture of tied vectors would do, so take the one that has moved the least.
        left, _, right = np.linalg.svd(vectors[:, ties == tie].T @ before[:, ties == tie])
        vectors[:, ties == tie] = vectors[:, ties == tie] @ left @ right
    likeness = (before * vectors).sum(axis=0) + vectors.diagonal()
    return values, vectors * np.where(likeness < 0, -1, 1)
