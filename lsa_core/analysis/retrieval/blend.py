"""The topic-aware search: words, triplets, topics and similar hits, in one score."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lsa_core.analysis.retrieval.nearest import Cosines
from lsa_core.analysis.retrieval.words import Match, WordIndex, index_words
from lsa_core.errors import LsaError
from lsa_core.space.space import Space
from lsa_core.space.threads import single_threaded_blas
from lsa_core.text.words.tokens import Tokens

_DEPTHS = (1, 2, 4, 8)  # all the triplets, their first half, quarter and eighth
_TRIPLET_WEIGHT, _TOPIC_WEIGHT = 1.5, 0.5  # beside the shared words
_AMPLE_SHARE = 1 / 3
_CANDIDATES, _NEIGHBOURS, _BORROWED = 200, 5, 0.75
_TRIPLET_LIKENESS = 0.3  # beside the words', in choosing a hit's neighbours


@dataclass(frozen=True, eq=False)
class Blend:
    """Each document's score, from about 0 to 1, as a sum of five parts."""

    held: np.ndarray
    words: np.ndarray
    triplets: np.ndarray
    topic: np.ndarray
    neighbours: np.ndarray
    triplet_weight: np.ndarray  # what the mean cosine was multiplied by

    @property
    def scores(self) -> np.ndarray:
        return self.held + self.words + self.triplets + self.topic + self.neighbours

    def parts(self, document: int) -> pd.Series:
        parts = {
            "Holds the query": self.held,
            "Shared words": self.words,
            "Triplets": self.triplets,
            "Its topic": self.topic,
            "Similar hits": self.neighbours,
        }
        return pd.Series({name: part[document] for name, part in parts.items()})


@dataclass(frozen=True, eq=False)
class Searcher:
    """All that can be prepared before a query. None of it depends on the topics."""

    space: Space
    words: WordIndex
    cosines: Cosines

    @classmethod
    def of(cls, space: Space, tokens: Tokens | None = None) -> Searcher:
        """`tokens` are the corpus's own, from `count_words`, for a caller that keeps them."""
        # No one number of triplets suits both broad and narrow queries, so several have a say.
        firsts = [range(1, max(1, len(space.s) // depth) + 1) for depth in _DEPTHS]
        return cls(space, index_words(space, tokens), Cosines.under(space, *firsts))

    def search(self, query: str, topics: np.ndarray) -> pd.Series:
        """Every document's score by id: best first, and NaN last for those with no words."""
        blend = self.blend(query, topics)
        scores = np.where(self.space.empty & (blend.words == 0), np.nan, blend.scores)
        order = np.argsort(-scores, kind="stable")
        return pd.Series(scores[order], self.space.id_index[order], name="score")

    @single_threaded_blas()  # on work this small, threads only wait for each other
    def blend(self, query: str, topics: np.ndarray) -> Blend:
        """`topics` holds each document's topic, or -1."""
        if blend := next(self.blends([query], topics)):
            return blend
        raise LsaError("No word of this query counts in the corpus. Try other words.")

    def blends(self, queries: Sequence[str], topics: np.ndarray) -> Iterator[Blend | None]:
        """Many queries, read together. None for one of which no word counts."""
        stems, spellings = self.words.stems.matches(queries), self.words.spellings.matches(queries)
        for evidence in zip(stems, spellings, self.cosines.each_scores(queries), strict=True):
            yield self._blended(*evidence, topics)

    def _blended(
        self, stems: Match, spellings: Match, cosines: np.ndarray, topics: np.ndarray
    ) -> Blend | None:
        words, trust = _relative(stems.scores), self.trust
        cosines = _TRIPLET_WEIGHT * trust * cosines
        if not (words.any() or cosines.any()):
            return None
        # Squared, a few strong hits count for more than a crowd of weak ones.
        stress = np.abs(words + cosines) / np.abs(words + cosines).max() ** 2
        own = stress * (words + cosines)
        topic = _TOPIC_WEIGHT * _topic_scores(own, topics)
        borrowed = self._from_neighbours(own + topic)

        # Inference must not outvote the plain fact that a document holds what was asked for.
        coverage = stems.coverage
        held = (coverage * _as_typed(coverage, spellings.coverage)) ** (1 + trust)
        rest = (1 - held) / 2
        literal = _relative(_as_typed(words, _relative(spellings.scores))) ** 2
        inferred = rest * trust / np.abs((1 - _BORROWED) * (own + topic) + borrowed).max()
        kept = inferred * (1 - _BORROWED)
        return Blend(
            held=held / 2,
            words=(held / 2 + kept * stress) * words + rest * (1 - trust) * literal,
            triplets=kept * stress * cosines,
            topic=kept * topic,
            neighbours=inferred * borrowed,
            triplet_weight=kept * stress * _TRIPLET_WEIGHT * trust,
        )

    @cached_property
    def trust(self) -> float:
        """From 0 to 1. Of many short records the triplets keep little, and words must decide."""
        return min(1.0, float(self.space.shares.sum()) / _AMPLE_SHARE)

    def _from_neighbours(self, scores: np.ndarray) -> np.ndarray:
        """What the best hits borrow from those most like them, which borrow in their turn."""
        best = np.argpartition(-scores, min(_CANDIDATES, len(scores)) - 1)[:_CANDIDATES]
        likeness = self.words.cosines(best) + _TRIPLET_LIKENESS * self.cosines.between(best).clip(0)
        links = _BORROWED * _links(likeness)
        settled = np.linalg.solve(np.eye(len(best)) - links, (1 - _BORROWED) * scores[best])
        borrowed = np.zeros(len(scores))
        borrowed[best] = links @ settled
        return borrowed


def _relative(scores: np.ndarray) -> np.ndarray:
    return scores / (scores.max() or 1)


def _as_typed(by_stem: np.ndarray, by_spelling: np.ndarray) -> np.ndarray:
    """Another form of a word counts for a third of the form that was typed."""
    return (by_stem + 2 * by_spelling) / 3


def _topic_scores(scores: np.ndarray, topics: np.ndarray) -> np.ndarray:
    """For each document, the root mean square of its topic's positive scores; 0 outside topics."""
    squares = np.bincount(topics + 1, np.maximum(scores, 0) ** 2)
    squares[0] = 0
    return np.sqrt(squares / np.maximum(np.bincount(topics + 1), 1))[topics + 1]


def _links(likeness: np.ndarray) -> np.ndarray:
    """Each document's likeness to its nearest few, and theirs to it, in rows that sum to 1."""
    likeness = np.where(np.eye(len(likeness)), 0, likeness.round(6))  # so that equals stay equal
    links = likeness**2 * (likeness >= np.sort(likeness)[:, [-min(_NEIGHBOURS, len(likeness))]])
    links += links.T
    return links / links.sum(axis=1, keepdims=True).clip(1e-12)
