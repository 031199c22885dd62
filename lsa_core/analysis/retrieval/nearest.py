"""Cosines with a query under sets of triplets, and what one of them is made of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from lsa_core.analysis.retrieval.compare import word_directions
from lsa_core.analysis.signs import largest
from lsa_core.space.counts import columns
from lsa_core.space.space import Space
from lsa_core.space.view import NO_DIRECTION, Rows, View, products


class Parts(NamedTuple):
    """One number split in two ways, each of which adds up to it."""

    by_triplet: pd.Series
    by_word: pd.Series  # of the document


@dataclass(frozen=True, eq=False)
class Cosines:
    """The mean of the cosines under several sets of triplets, for the price of one pass over V."""

    space: Space
    sets: np.ndarray  # triplets x sets: whether the set holds the triplet
    scales: np.ndarray  # documents x sets: 1 / (length x number of sets), or 0 with no direction

    @classmethod
    def under(cls, space: Space, *chosen: tuple[int, ...] | range) -> Cosines:
        sets = np.array([np.isin(np.arange(len(space.s)) + 1, own) for own in chosen]).T
        lengths = np.sqrt(space.v**2 @ (sets * space.s[:, None] ** 2).astype(space.v.dtype))
        lengths[lengths <= NO_DIRECTION * space.document_norms[:, None]] = np.inf
        return cls(space, sets, 1 / (lengths * len(chosen)))

    def scores(self, query: str) -> np.ndarray:
        """By document. A set under which the query or the document has no direction adds 0."""
        return next(self.each_scores([query]))

    def each_scores(self, queries: Sequence[str]) -> Iterator[np.ndarray]:
        space = self.space
        for directions in self._directions(queries):
            probes = (directions * space.s[:, None]).astype(space.v.dtype)
            yield np.einsum("ij,ij->i", space.v @ probes, self.scales).astype(np.float64)

    def between(self, documents: np.ndarray) -> np.ndarray:
        """documents x documents, for a few of them."""
        points = (self.space.v[documents] * self.space.s)[:, :, None] * self.sets
        rows = (points * self.scales[documents, None]).reshape(len(documents), -1)
        return rows @ rows.T * self.sets.shape[1]

    def parts(self, query: str, document: int) -> Parts:
        """A document's coordinates are U'a, so its words add up as well as its triplets do."""
        space = self.space
        probe = next(self._directions([query])) @ self.scales[document]
        column = space.matrix[:, [document]]
        triplets = np.arange(len(space.s)) + 1
        by_triplet = pd.Series(probe * space.v[document] * space.s, triplets)
        by_word = column.data * (space.u[column.indices] @ probe)
        words = space.term_index[column.indices]
        return Parts(by_triplet[by_triplet != 0], pd.Series(by_word, words))

    def _directions(self, queries: Sequence[str]) -> Iterator[np.ndarray]:
        """triplets x sets, for each query."""
        for terms, weights in columns(self.space.weigh(queries)):
            points = (weights @ self.space.u[terms])[:, None] * self.sets
            lengths = np.linalg.norm(points, axis=0)
            is_placed = lengths > NO_DIRECTION * np.linalg.norm(weights)
            yield points / np.where(is_placed, lengths, np.inf)


def best_positions(scores: np.ndarray, count: int) -> np.ndarray:
    """Positions, best first, of those whose score is more than round-off."""
    return largest(np.where(scores > 1e-7, scores, 0), count)


def usual_min_count(space: Space) -> int:
    """A word of one document lies wherever that document does, and would crowd out the rest."""
    return int(np.clip(np.log2(len(space.corpus)) - 5, 1, 10))


def nearest_words(
    view: View, query: str, count: int, min_count: int = 0, terms: Rows | None = None
) -> pd.Series:
    """Other words by their cosine with the query's, best first.

    `terms` is `view.directions("terms")`, for a caller that keeps it between queries.
    """
    space = view.space
    terms = view.directions("terms") if terms is None else terms
    probe = word_directions(view, [query]).astype(terms.dtype)
    cosines = products(terms, probe)[:, 0].clip(-1, 1)
    cosines[space.term_counts < (min_count or usual_min_count(space))] = 0
    cosines[space.vocabulary.count([query]).indices] = 0
    best = best_positions(cosines, count)
    return pd.Series(cosines[best], space.term_index[best], name="cosine")
