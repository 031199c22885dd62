"""Documents or terms on two triplets, gathered into marks when there are too many to draw."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lsa_core.analysis.groups import Grouping
from lsa_core.space.space import Space
from lsa_core.space.view import Side

MAX_POINTS = 1_000
_MAX_GATHERED = 600  # each mark costs the browser time, and in a crowd adds little
_GRIDS = (64, 56, 48, 40, 32, 24)  # cells along each axis


@dataclass(frozen=True, eq=False)
class Marks:
    """Each mark stands at the mean of the items it holds, in the colour of most of them."""

    x: np.ndarray
    y: np.ndarray
    sizes: np.ndarray
    codes: np.ndarray  # the commonest group in each mark
    examples: np.ndarray  # the position of one item in each mark
    positions: np.ndarray  # of all the items shown
    mark_of: np.ndarray  # for each of those

    def members(self, marks: list[int]) -> np.ndarray:
        """The items in these marks, those furthest from the centre first."""
        inside = np.flatnonzero(np.isin(self.mark_of, marks))
        reach = np.hypot(self.x, self.y)[self.mark_of[inside]]
        return self.positions[inside[np.argsort(-reach, kind="stable")]]

    def outermost(self) -> np.ndarray:
        """The items at the far end of each half of each axis."""
        ends = [(sign * values) for values in (self.x, self.y) for sign in (1, -1)]
        return self.examples[list(dict.fromkeys(end.argmax() for end in ends if end.max() > 0))]


def marks(
    space: Space,
    side: Side,
    across: int,
    up: int,
    groups: Grouping | None = None,
    positions: np.ndarray | None = None,
) -> Marks:
    """Items at s x entry on triplets `across` and `up`. Empty documents have no place."""
    vectors, norms = (
        (space.v, space.document_norms) if side == "documents" else (space.u, space.term_norms)
    )
    positions = np.flatnonzero(norms) if positions is None else positions
    x, y = (vectors[:, number - 1][positions] * space.s[number - 1] for number in (across, up))
    codes = np.full(len(positions), -1) if groups is None else groups.codes[positions]
    if len(positions) <= MAX_POINTS:
        ones = np.ones(len(positions), int)
        return Marks(x, y, ones, codes, positions, positions, np.arange(len(positions)))
    mark_of = _gathered(x, y)
    sizes = np.bincount(mark_of)
    kinds = codes.max() + 2
    votes = np.bincount(mark_of * kinds + codes + 1, minlength=len(sizes) * kinds)
    examples = np.empty(len(sizes), int)
    examples[mark_of] = positions
    x, y = (np.bincount(mark_of, values) / sizes for values in (x, y))
    return Marks(x, y, sizes, votes.reshape(-1, kinds).argmax(1) - 1, examples, positions, mark_of)


def _gathered(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Each point's mark, on the finest grid that leaves few enough."""
    for cells in _GRIDS:
        cell = _cell(x, cells) * cells + _cell(y, cells)
        is_used = np.bincount(cell) > 0
        if is_used.sum() <= _MAX_GATHERED:
            break
    return (np.cumsum(is_used) - 1)[cell]


def _cell(values: np.ndarray, cells: int) -> np.ndarray:
    scale = (cells - 1e-6) / (np.ptp(values) or 1)
    return ((values - values.min()) * scale).astype(int)
