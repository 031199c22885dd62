"""Documents or terms lined up along a chart's axis, in bands when there are too many to draw."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from lsa_core.analysis.groups import Grouping, membership
from lsa_core.space.space import Space
from lsa_core.space.view import Side

BANDS = 60


@dataclass(frozen=True, eq=False)
class Axis:
    """`positions` in drawing order. No band mixes two groups, and every group has a band."""

    noun: str  # such as "documents", "words" or "triplets"
    names: Sequence[str]  # of all the items, by position
    positions: np.ndarray
    groups: Grouping | None = None
    prominence: np.ndarray | None = None  # by position: a band is named after its most prominent
    bands: int = BANDS

    def __len__(self) -> int:
        return len(self.edges) - 1

    @property
    def nbytes(self) -> int:
        """The positions and their `sums`. Names and groups belong to the corpus."""
        return 2 * self.positions.nbytes

    @cached_property
    def edges(self) -> np.ndarray:
        """Band i holds positions[edges[i] : edges[i + 1]]."""
        total = len(self.positions)
        if total <= self.bands:
            return np.arange(total + 1)
        cuts = [
            np.linspace(start, end, 1 + max(1, round(self.bands * (end - start) / total)))
            for start, end in pairwise(self._group_starts)
        ]
        return np.unique(np.concatenate(cuts).round().astype(int))

    @property
    def is_banded(self) -> bool:
        return len(self) < len(self.positions)

    @property
    def is_crowded(self) -> bool:
        """Whether zooming in would show more."""
        return len(self.positions) > BANDS

    @cached_property
    def sections(self) -> list[tuple[str, int, int]]:
        """Each group's name, its first band, and the band after its last."""
        if self.groups is None:
            return []
        starts = self._group_starts
        names = map(self.groups.name, self.groups.codes[self.positions[starts[:-1]]])
        bands = np.searchsorted(self.edges, starts).tolist()
        return list(zip(names, bands, bands[1:], strict=False))

    @cached_property
    def labels(self) -> list[str]:
        """Each band's name: its one item's, or an example and how many more."""
        labels = []
        for members in map(self.members, range(len(self))):
            example = members[0 if self.prominence is None else self.prominence[members].argmax()]
            labels.append(self.names[example] + f" +{len(members) - 1:,}" * (len(members) > 1))
        return labels

    @cached_property
    def descriptions(self) -> list[str]:
        """Each band's label, with its group."""
        described = [label[:60] for label in self.labels]
        for name, first, end in self.sections:
            described[first:end] = [f"{label} ({name[:40]})" for label in described[first:end]]
        return described

    @cached_property
    def sums(self) -> sparse.csc_array:
        """bands x all items: a product with it sums over each band."""
        band = np.full(len(self.names), -1)
        band[self.positions] = np.repeat(np.arange(len(self)), np.diff(self.edges))
        return membership(band, len(self))

    @cached_property
    def digest(self) -> str:
        """Tells apart the axes of one space."""
        rest = (self.noun, self.groups and self.groups.digest, self.prominence is None)
        return hashlib.sha256(self.positions.tobytes() + repr(rest).encode()).hexdigest()

    def members(self, band: int) -> np.ndarray:
        return self.positions[self.edges[band] : self.edges[band + 1]]

    def zoom(self, first: int, last: int) -> Axis:
        """The items of these bands alone, in finer bands."""
        return replace(self, positions=self.positions[self.edges[first] : self.edges[last + 1]])

    @cached_property
    def _group_starts(self) -> np.ndarray:
        if self.groups is None:
            return np.array([0, len(self.positions)])
        return np.flatnonzero(np.diff(self.groups.codes[self.positions], prepend=-2, append=-2))


def line_up(
    space: Space, side: Side, order: np.ndarray | None = None, groups: Grouping | None = None
) -> Axis:
    """Group by group, with the ungrouped last, and within a group in the given order."""
    names = space.corpus.ids if side == "documents" else space.terms
    order = np.arange(len(names)) if order is None else order
    if groups is not None:
        order = order[np.argsort(groups.codes[order] % (len(groups) + 1), kind="stable")]
    if side == "documents":
        return Axis("documents", names, order, groups)
    return Axis("words", names, order, groups, space.term_norms)


def group_axis(groups: Grouping, noun: str) -> Axis:
    """Groups as items, which are never banded."""
    return Axis(noun, groups.names, np.arange(len(groups)), bands=len(groups))


def triplet_axis(space: Space, triplets: Sequence[int]) -> Axis:
    names = [str(number) for number in range(1, len(space.s) + 1)]
    return Axis("triplets", names, np.array(triplets) - 1)
