"""Is the structure real? A statistic of the corpus, beside the same statistic of its shuffles."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lsa_core.analysis.entropies import word_entropies
from lsa_core.analysis.shuffles import shuffle_counts, shuffle_groups
from lsa_core.errors import LsaError
from lsa_core.space.space import Space
from lsa_core.space.svd import decompose
from lsa_core.space.weights import weigh

LEVEL = 0.05
_LARGE = 1_000_000  # cells
Shuffle = Callable[[sparse.csc_array, np.random.Generator], sparse.csc_array]


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """A one-sided permutation test, of a statistic that structure raises or else lowers."""

    real: float
    shuffled: np.ndarray
    structure_raises: bool

    def __repr__(self) -> str:
        return (
            f"<Verdict: {'real' if self.is_real else 'could be chance'}, p = {self.p_value:.2g}; "
            f"{self.real:.3g} against {self.typical:.3g} in {len(self.shuffled)} shuffles>"
        )

    @property
    def typical(self) -> float:
        return float(self.shuffled.mean())

    @property
    def size(self) -> float:
        """The gap from the typical shuffle, as a part of it; positive on structure's side."""
        return float(self._gaps.mean() / self.typical) if self.typical else 0.0

    @property
    def p_value(self) -> float:
        return (1 + int((self._gaps <= 1e-9).sum())) / (1 + len(self.shuffled))

    @property
    def is_real(self) -> bool:
        return self.p_value <= LEVEL

    @property
    def _gaps(self) -> np.ndarray:
        return (self.real - self.shuffled) * (1 if self.structure_raises else -1)


def rounds(space: Space, most: int = 199) -> int:
    """How many shuffles are worth the wait. Nineteen are the fewest that can reach the level."""
    entries = space.counts.nnz
    return min(most, 199 if entries < 100_000 else 99 if entries < _LARGE else 19)


def rounds_to_show(space: Space, most: int) -> int:
    """How many shuffles a picture needs. Those of a large matrix are slow, and hardly differ."""
    return rounds(space, most) if space.counts.nnz < _LARGE else 5


def shuffled_shares(space: Space, seed: int, shuffle: Shuffle = shuffle_counts) -> np.ndarray:
    """The triplets' shares after one shuffle, weighted afresh by the same recipe."""
    counts = shuffle(space.counts, np.random.default_rng(seed))
    recipe, n = space.recipe, int(np.count_nonzero(space.lengths))
    matrix, _ = weigh(counts, recipe.weighting, recipe.scaling, n)
    # Values are right to about the square of the residual, and no vector is shown.
    s = decompose(matrix, len(space.s), tolerance=3e-2).s
    return np.pad(s**2 / (matrix.data @ matrix.data), (0, len(space.s) - len(s)))


def tested_triplets(space: Space) -> range:
    """Triplets 2 to 11, or fewer where those would be most of the matrix.

    Triplet 1 follows the common words, which a shuffle keeps.
    """
    sides = min(len(space.terms), int((~space.empty).sum()))
    return range(2, min(11, max(2, sides // 4), len(space.s)) + 1)


def structure_test(space: Space, shares: Sequence[np.ndarray] | None = None) -> Verdict:
    """Do words keep company at all? Needs no labels. `shares` come from `shuffled_shares`."""
    columns = np.array(tested_triplets(space)) - 1
    if len(columns) == 0:
        raise LsaError("This test needs two triplets or more. Compute more, or add varied texts.")
    if shares is None:
        shares = [shuffled_shares(space, seed) for seed in range(rounds(space, 39))]
    return Verdict(float(space.shares[columns].sum()), np.array(shares)[:, columns].sum(1), True)


@dataclass(frozen=True, eq=False)
class Partition:
    """Counts and a group for each document (-1 for none): all that the test of groups needs."""

    counts: sparse.csc_array
    codes: np.ndarray

    def spread(self, seed: int | None = None) -> Spread:
        """The words' entropies over the groups, after permuting the documents if given a seed."""
        codes = np.where(np.diff(self.counts.indptr) > 0, self.codes, -1)
        occurrences = self.counts @ (codes >= 0).astype(self.counts.dtype)
        if seed is not None:
            codes = shuffle_groups(codes, np.random.default_rng(seed))
        used = occurrences > 0
        entropies, occurrences = word_entropies(self.counts, codes)[used], occurrences[used]
        octave = np.log2(occurrences).astype(int)
        words = np.bincount(octave)
        return Spread(
            float(np.average(entropies, weights=occurrences)),
            np.bincount(octave, occurrences)[words > 0] / words[words > 0],
            np.bincount(octave, entropies)[words > 0] / words[words > 0],
        )


@dataclass(frozen=True, eq=False)
class Spread:
    mean: float  # weighted by occurrences, since a rare word's entropy is low whatever the truth
    frequencies: np.ndarray  # of bands of words, each about twice as frequent as the last
    entropies: np.ndarray  # the mean in each band


def held_out(space: Space, find: Callable[[sparse.csc_array], np.ndarray]) -> Partition:
    """Groups found from half of the words, to be tested on the other half.

    Groups found from the very words that test them would look real even in noise.
    """
    by_frequency = np.argsort(-space.term_counts, kind="stable")
    seen, unseen = (space.counts[np.sort(by_frequency[half::2])] for half in (0, 1))
    return Partition(unseen, find(seen))


def group_test(real: Spread, shuffled: Sequence[Spread]) -> Verdict:
    """Do these groups differ in their words? All the spreads come from one `Partition`."""
    return Verdict(real.mean, np.array([spread.mean for spread in shuffled]), False)
