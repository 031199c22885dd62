"""What perturbation theory predicts for one vector, from D's triplets alone (equations 10-13)."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse.linalg import LinearOperator, cg

from lsa_core.analysis.perturbation.sweep import Sweep

_TIE = 1e-7  # of the eigenvalue
_SLIGHT, _POOR = 0.01, 0.25  # errors, as parts of the vector's length


@dataclass(frozen=True, eq=False, repr=False)
class Expansion:
    sweep: Sweep
    number: int
    correction: np.ndarray  # equation 12's sum, over all of D's eigenvectors
    remainder: float  # the part of its squared length that lies past the computed triplets
    shifts: tuple[float, float]  # equation 11's coefficients of e and e²
    rival: int | None  # the vector with the largest coefficient in that sum
    pull: float  # the size of that coefficient, coupling / gap: infinite where the two values tie

    def value(self, strength: float, order: int = 2) -> float:
        """The predicted singular value: equation 11, or to first order equation 13 ii."""
        terms = [self.sweep.value(self.number, 0) ** 2, *self.shifts][: order + 1]
        return max(0.0, sum(term * strength**power for power, term in enumerate(terms))) ** 0.5

    def vector(self, strength: float) -> np.ndarray:
        return self.sweep.vector(self.number, 0) + strength * self.correction

    def error(self, strength: float) -> float:
        """The distance from the predicted vector to the exact one, whose length is 1."""
        exact = self.sweep.vector(self.number, strength)
        return float(np.linalg.norm(self.vector(strength) - exact))

    def fails(self, strength: float) -> bool:
        """It divides by zero, or is far off, or is further off than "nothing moves" would be."""
        before, now = (self.sweep.vector(self.number, e) for e in (0, strength))
        allowed = np.clip(np.linalg.norm(now - before), _SLIGHT, _POOR)
        return strength > 0 and bool(np.isinf(self.pull) or self.error(strength) > allowed)

    def table(self, strength: float) -> pd.DataFrame:
        """Table 3: a row for each document."""
        sweep, change = self.sweep, strength * self.correction
        # Each eigenvector of D lies within a group, so splitting the documents splits the sum.
        is_home = sweep.blend.groups.codes == sweep.homes[self.number - 1]
        columns = {
            "before": sweep.vector(self.number, 0),
            "same block": np.where(is_home, change, 0),
            "other blocks": np.where(is_home, 0, change),
            "predicted": self.vector(strength),
            "exact": sweep.vector(self.number, strength),
        }
        return pd.DataFrame(columns, sweep.blend.space.id_index)


def expand(sweep: Sweep, number: int) -> Expansion:
    """A term whose two values tie is left out, as it would divide by zero."""
    own, square = sweep.vector(number, 0), sweep.value(number, 0) ** 2
    known, pushed = sweep.basis[:, : sweep.solved], sweep.blend.times(own)[1]
    couplings, gaps = known.T @ pushed, square - sweep.s[0, : sweep.solved] ** 2
    is_tied = np.abs(gaps) < _TIE * square
    coefficients = couplings / np.where(is_tied, np.inf, gaps)
    pulls = np.where(is_tied & (np.abs(couplings) > _TIE * square), np.inf, np.abs(coefficients))
    pulls[number - 1] = 0
    rest = _rest_of_sum(sweep, square, pushed - known @ couplings)
    correction = known @ coefficients + rest
    correction[np.abs(correction) < 1e-12] = 0
    return Expansion(
        sweep,
        number,
        correction,
        remainder=float(rest @ rest / (correction @ correction)) if correction.any() else 0.0,
        shifts=(float(own @ pushed), float(correction @ pushed)),
        rival=int(pulls.argmax()) + 1 if pulls.max() > 1e-9 else None,
        pull=float(pulls.max()),
    )


def _rest_of_sum(sweep: Sweep, square: float, pushed: np.ndarray) -> np.ndarray:
    """The terms of the eigenvectors never computed, all at once: x with (λ - D)x = Bv on them."""
    known = sweep.basis[:, : sweep.solved]

    def shifted(x: np.ndarray) -> np.ndarray:
        image = sweep.blend.d(x)
        return square * (1 + 1e-12) * x - image + known @ (known.T @ image)

    operator = LinearOperator((len(pushed),) * 2, shifted, dtype=float)
    return cg(operator, pushed, rtol=1e-8, atol=1e-12 * square, maxiter=200)[0]
