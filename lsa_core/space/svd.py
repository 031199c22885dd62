"""The largest singular triplets of a sparse matrix: converged, repeatable, with fixed signs.

Each exact block is decomposed by itself, which gives true zeros and never mixes tied blocks.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse

from lsa_core.space.blocks import Blocks, find_blocks
from lsa_core.space.gram import Gram
from lsa_core.space.lanczos import largest_eigenpairs
from lsa_core.space.threads import single_threaded_blas
from lsa_core.space.weights import squared_norms

TOLERANCE = 1e-4  # on |Av - su| / s and |A'u - sv| / s
_ZERO = 2e-6  # of a block's first value: below this, A'A holds only round-off
_TIE = 1e-9
_SINGLE_ROUND_OFF = 3e-7  # of the largest eigenvalue of A'A
_MENDABLE_NOISE = 3e-3  # past this, polishing is seldom enough


class Triplets(NamedTuple):
    u: np.ndarray  # terms x k
    s: np.ndarray
    v: np.ndarray  # documents x k


def decompose(
    matrix: sparse.sparray,
    k: int,
    *,
    blocks: Blocks | None = None,
    tolerance: float = TOLERANCE,
    progress: Callable[[float], None] = lambda done: None,
) -> Triplets:
    """The first min(k, rank) triplets. The entry of u of largest magnitude is positive."""
    matrix = sparse.csc_array(matrix, dtype=np.float64)
    blocks = find_blocks(matrix) if blocks is None else blocks
    norms = np.sqrt(np.bincount(blocks.of_document + 1, squared_norms(matrix))[1:])
    solved = {}
    best = np.empty(0)
    with single_threaded_blas():
        for block in _falling(norms):
            if len(best) == k and norms[block] <= best[-1] * (1 + _TIE):
                break  # no singular value exceeds its block's norm
            terms, documents, part = blocks.cut(matrix, block)
            triplets = _decompose_block(part, min(k, *part.shape), tolerance, progress)
            solved[block] = (terms, documents, triplets)
            best = np.sort(np.concatenate([best, triplets.s]))[::-1][:k]
    return _assemble([solved[block] for block in sorted(solved)], matrix.shape, k)


def _falling(values: np.ndarray) -> np.ndarray:
    """Positions by falling value. Values that differ only by round-off keep their order."""
    order = np.argsort(-values, kind="stable")
    steps = np.diff(values[order], prepend=np.inf) < -_TIE * values[order]
    return order[np.lexsort((order, np.cumsum(steps)))]


def _decompose_block(
    block: sparse.csc_array, k: int, tolerance: float, progress: Callable[[float], None]
) -> Triplets:
    is_wide = block.shape[0] <= block.shape[1]
    tall = block.T if is_wide else block.tocsr()
    if tall.shape[1] <= 200 + 3 * k:
        long, s, short = _dense(tall, k)
    else:
        long, s, short = _converged(tall, k, tolerance, progress)
    u, v = (short, long) if is_wide else (long, short)
    signs = _signs(u)
    for side in (u, v):
        side *= signs
        perron = side[:, 0]  # positive in exact arithmetic
        perron[(perron < 0) & (perron > -1e-6)] = 0
    return Triplets(u, s, v)


def _dense(tall: sparse.csr_array, k: int) -> Triplets:
    squares, vectors = np.linalg.eigh((tall.T @ tall).toarray())
    s, short = _nonzero(squares[::-1][:k], vectors[:, ::-1][:, :k])
    long = tall @ short / s
    for side in (long, short):
        side[np.abs(side) < 1e-13] = 0  # a word on neither pole reads as exactly neutral
    return Triplets(long, s, short)


def _converged(
    tall: sparse.csr_array, k: int, tolerance: float, progress: Callable[[float], None]
) -> Triplets:
    """In single precision, and with as little of double precision as the spectrum needs."""
    found = _iterative(tall, k, np.float32, tolerance, progress)
    noise = (found.s[0] / found.s[-1]) ** 2 * _SINGLE_ROUND_OFF  # as a part of the last value
    if len(found.s) == k and noise < _MENDABLE_NOISE:
        if noise <= tolerance and _residual(tall, *found) <= tolerance:
            return found
        found = _polished(tall, found.v)
        if _residual(tall, *found) <= tolerance:
            return found
    return _iterative(tall, k, np.float64, tolerance, progress)


def _iterative(
    tall: sparse.csr_array,
    k: int,
    dtype: type[np.floating],
    tolerance: float,
    progress: Callable[[float], None],
) -> Triplets:
    gram = Gram(tall, dtype)
    return _both_sides(gram, *largest_eigenpairs(gram, k, 0.6 * tolerance, progress))


def _polished(tall: sparse.csr_array, short: np.ndarray) -> Triplets:
    """One Rayleigh-Ritz step. The round-off that matters lies along the first vectors found."""
    gram, short = Gram(tall, np.float64), short.astype(np.float64)
    parts = np.array_split(short, 1 + short.shape[1] // 16, axis=1)
    projected = np.hstack([short.T @ (gram @ np.ascontiguousarray(part)) for part in parts])
    squares, mixes = linalg.eigh(projected, short.T @ short)
    return _both_sides(gram, squares[::-1], short @ mixes[:, ::-1])


def _both_sides(gram: Gram, squares: np.ndarray, vectors: np.ndarray) -> Triplets:
    s, short = _nonzero(squares, vectors)
    long = gram.forward(short)
    long /= s.astype(gram.dtype)
    return Triplets(long, s, short)


def _nonzero(squares: np.ndarray, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rank = np.count_nonzero(squares > _ZERO**2 * squares[0])
    return np.sqrt(squares[:rank]), np.ascontiguousarray(vectors[:, :rank])


def _residual(tall: sparse.csr_array, long: np.ndarray, s: np.ndarray, short: np.ndarray) -> float:
    """The true residual, in double precision, for a tenth of the cost of checking each triplet.

    Triplets are summed in tens. Their errors are unrelated, so a sum's is about the largest.
    """
    sums = min(len(s), len(s) // 10 + 4)
    tens = (np.arange(len(s))[:, None] % sums == np.arange(sums)).astype(long.dtype)
    misses = tall.T @ (long @ (tens / s[:, None]).astype(long.dtype)).astype(np.float64)
    return float(np.linalg.norm(misses - short @ tens, axis=0).max())


def _signs(u: np.ndarray) -> np.ndarray:
    """The sign of each column's largest entry. Near-equal magnitudes tie, and the first wins."""
    high, low = u.max(axis=0), -u.min(axis=0)
    signs = np.where(high >= low, 1, -1).astype(u.dtype)
    bar = np.maximum(high, low) * (1 - 1e-4)
    for tied in np.flatnonzero(np.minimum(high, low) >= bar):
        signs[tied] = np.sign(u[np.argmax(np.abs(u[:, tied]) >= bar[tied]), tied])
    return signs


def _assemble(
    parts: list[tuple[np.ndarray, np.ndarray, Triplets]], shape: tuple[int, int], k: int
) -> Triplets:
    """The k largest of the blocks' triplets, each with zeros outside its own block."""
    values = np.concatenate([np.empty(0), *(triplets.s for *_, triplets in parts)])
    kept = _falling(values)[:k]
    owners = np.repeat(np.arange(len(parts)), [len(triplets.s) for *_, triplets in parts])[kept]
    is_single = any(triplets.u.dtype == np.float32 for *_, triplets in parts)
    u, v = (np.zeros((size, len(kept)), np.float32 if is_single else np.float64) for size in shape)
    for owner in np.unique(owners):
        terms, documents, triplets = parts[owner]
        places = np.flatnonzero(owners == owner)
        # Neighbouring columns are copied together: far quicker than a scatter in both directions.
        for run in np.split(np.arange(len(places)), np.flatnonzero(np.diff(places) > 1) + 1):
            source, target = slice(run[0], run[-1] + 1), slice(places[run[0]], places[run[-1]] + 1)
            u[terms, target], v[documents, target] = triplets.u[:, source], triplets.v[:, source]
    return Triplets(u, np.sort(values[kept])[::-1].copy(), v)
