"""The largest eigenpairs of a Gram operator, by block Lanczos with reorthogonalisation."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy import linalg

from lsa_core.space.gram import Gram
from lsa_core.space.threads import each, slices

BLOCK = 8
_ENTRIES_WORTH_WIDTH = 80
_HARMLESS_DRIFT = 1e-4
_STEEP = 25
_CELLS_WORTH_A_THREAD = 200_000


def largest_eigenpairs(
    gram: Gram, k: int, tolerance: float, progress: Callable[[float], None]
) -> tuple[np.ndarray, np.ndarray]:
    """k values, falling, and their vectors as columns, with |Gx - λx| <= tolerance * λ."""
    # A wider block needs more vectors, but makes better use of each pass over the entries.
    width = 2 * BLOCK if gram.entries > _ENTRIES_WORTH_WIDTH * gram.size else BLOCK
    while True:
        values, vectors = _iterate(gram, k, width, tolerance, progress)
        # A block finds no more copies of a value than it is wide, so a full run may hide others.
        if width >= k or _longest_run(values) < width - 1:
            return values, vectors
        width = min(4 * width, k)


def _longest_run(values: np.ndarray) -> int:
    """The most near-equal values in a row, among those that are above the last and above zero."""
    inner = values[values > max(values[-1] * (1 + 1e-6), values[0] * 1e-12)]
    ends = np.searchsorted(-inner, -inner * (1 - 1e-3))
    return int((ends - np.arange(len(inner))).max(initial=0))


def _iterate(
    gram: Gram, k: int, width: int, tolerance: float, progress: Callable[[float], None]
) -> tuple[np.ndarray, np.ndarray]:
    basis = _Basis(gram.size, capacity=8 * k + 32 * width, dtype=gram.dtype)
    block = basis.extend(basis.random(width) * _head_start(gram, k), largest=1.0)
    columns: list[np.ndarray] = []  # of the projected operator, from the diagonal down
    largest, wait, next_check = 0.0, 0.0, 2.7 * k + 16 * width  # text seldom converges sooner
    while True:
        size = basis.size
        image = gram @ block
        overlap = basis.remove(image, start=max(0, size - block.shape[1] - width))
        diagonal = overlap[-block.shape[1] :]
        largest = max(largest, float(np.linalg.norm(diagonal, 2)))
        block = basis.extend(image, largest)
        coupling = block.T @ image
        columns.append(np.vstack([diagonal, coupling]))
        progress(size / (size + 2 * k))
        if size < min(next_check, gram.size):
            continue
        values, mixes = _ritz_pairs(columns, size, k)
        residuals = np.linalg.norm(coupling @ mixes[-coupling.shape[1] :], axis=0)
        allowed = tolerance * np.abs(values) + _round_off(block) * values[0]
        excess = float((residuals / allowed).max())
        if excess <= 1:
            return values, basis.combine(mixes)
        # A check costs several steps. Residuals fall by e as the basis grows by some 4%, but
        # more slowly on the flat spectrum of a shuffle, so each wait is longer than the last.
        wait = max(0.04 * size * np.log(excess), wait + width)
        next_check = size + wait


def _head_start(gram: Gram, k: int) -> np.ndarray:
    """Large eigenvectors lie mostly on long columns. The floor lets any other emerge in time."""
    kth = np.partition(gram.diagonal, -k)[-k]
    return (gram.diagonal / kth).clip(0.15, 1)[:, None].astype(gram.dtype) ** 2


def _round_off(block: np.ndarray) -> float:
    return 10 * float(np.finfo(block.dtype).eps)


def _ritz_pairs(columns: list[np.ndarray], size: int, k: int) -> tuple[np.ndarray, np.ndarray]:
    # The small problem's round-off is a part of its largest value, and tells on a steep spectrum.
    is_steep = max(map(np.max, columns)) > _STEEP * columns[-1].max()
    projected = np.zeros((size, size), np.float64 if is_steep else columns[0].dtype)
    start = 0
    for column in columns:
        inside = column[: size - start]
        projected[start : start + len(inside), start : start + column.shape[1]] = inside
        start += column.shape[1]
    values, vectors = linalg.eigh(projected, driver="evd", overwrite_a=True, check_finite=False)
    return values[::-1][:k].astype(np.float64), vectors[:, ::-1][:, :k]


def _parts(rows: np.ndarray) -> list[slice]:
    return slices(rows.shape[1], 1 + _CELLS_WORTH_A_THREAD // max(len(rows), 1))


def _times(tall: np.ndarray, small: np.ndarray) -> np.ndarray:
    product, small = np.empty((len(tall), small.shape[1]), tall.dtype), small.astype(tall.dtype)
    each(lambda part: np.matmul(tall[part], small, out=product[part]), _parts(tall.T))
    return product


class _Basis:
    """Orthonormal vectors, held as rows so that unused capacity takes no memory."""

    def __init__(self, length: int, capacity: int, dtype: type[np.floating]) -> None:
        self.size = 0
        self._rows = np.empty((min(capacity, length), length), dtype)
        self._drift = np.inf  # from orthogonality, as found at the last step
        self._rng = np.random.default_rng(0)

    def random(self, width: int) -> np.ndarray:
        shape = (self._rows.shape[1], width)
        return self._rng.random(shape, self._rows.dtype) - 0.5

    def remove(self, block: np.ndarray, start: int = 0) -> np.ndarray:
        """Subtract from `block`, in place, its overlap with the vectors from `start` on."""
        rows = self._rows[start : self.size]
        parts = _parts(rows)
        overlap = np.sum(each(lambda part: rows[:, part] @ block[part], parts), axis=0)

        def subtract(part: slice) -> None:
            block[part] -= (overlap.T @ rows[:, part]).T

        each(subtract, parts)
        return overlap

    def extend(self, block: np.ndarray, largest: float) -> np.ndarray:
        """Add and return what is new in `block`, with random directions in place of mere noise.

        `largest` is the operator's largest value so far, which sets the size of that noise.
        """
        length = self._rows.shape[1]
        room = min(block.shape[1], length - self.size)
        block, lengths = self._orthonormal(block, room, _round_off(block) * largest)
        # Cleaning against the whole basis is the dearest step, and a slow drift can wait a turn.
        # Not in double precision, which is used for spectra so steep that no drift is slow.
        shortest = lengths.min(initial=largest)
        is_clean = (
            block.dtype == np.float32
            and shortest > 0.1 * lengths.max(initial=0)
            and self._drift * largest < _HARMLESS_DRIFT * shortest  # a step's worth of growth
        )
        self._drift = np.inf
        while not is_clean:
            self._drift = np.abs(self.remove(block)).max(initial=0)
            block, lengths = self._orthonormal(block, room, noise=1e-4)
            is_clean = (lengths > 0.7).all()  # one that shrank more has lost its orthogonality
        if self.size + room > len(self._rows):
            self._rows.resize((min(2 * len(self._rows), length), length), refcheck=False)
        new = self._rows[self.size : self.size + room]
        each(lambda part: np.copyto(new[:, part], block[part].T), _parts(new))
        self.size += room
        return block

    def combine(self, mixes: np.ndarray) -> np.ndarray:
        """The vectors, as columns, whose coordinates in this basis are the columns of `mixes`."""
        return _times(self._rows[: len(mixes)].T, mixes)

    def _orthonormal(
        self, block: np.ndarray, room: int, noise: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """The `room` main directions of `block`, and its length along each."""

        def products(part: slice) -> np.ndarray:
            exact = block[part].astype(np.float64, copy=False)
            return exact.T @ exact

        squares, directions = np.linalg.eigh(np.sum(each(products, _parts(block.T)), axis=0))
        lengths = np.sqrt(np.maximum(squares[::-1][:room], 0))
        lost = lengths <= noise
        turn = directions[:, ::-1][:, :room] / np.where(lost, np.inf, lengths)
        block = _times(block, turn)
        if lost.any():
            fresh = self.random(int(lost.sum()))
            block[:, lost] = fresh / np.linalg.norm(fresh, axis=0)
        return block, np.where(lost, 0, lengths)
