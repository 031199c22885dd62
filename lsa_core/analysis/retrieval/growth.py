"""How cosines change with more triplets, with more documents, and with a new decomposition."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lsa_core.analysis.retrieval.compare import are_words, text_cosines
from lsa_core.space.analyze import Progress, analyze, unwatched
from lsa_core.space.space import Space
from lsa_core.space.view import View, cosines
from lsa_core.text.corpus import Corpus

_STEPS, _SMALLEST_PART = 10, 1 / 30


def cosine_by_triplets(space: Space, pair: Sequence[str]) -> pd.Series:
    """The pair's cosine under the first k triplets, for every k."""
    as_words, counts = are_words(space, pair), range(1, len(space.s) + 1)
    views = (space.select(range(1, k + 1)) for k in counts)
    return pd.Series([text_cosines(view, pair, as_words)[0, 1] for view in views], counts)


def growing_sizes(space: Space) -> list[int]:
    """Numbers of documents, in equal ratios up to the whole corpus."""
    whole = len(space.corpus)
    sizes = np.geomspace(max(2, whole * _SMALLEST_PART), whole, _STEPS)
    return np.unique(sizes.round().astype(int)).tolist()


def partial_space(space: Space, size: int) -> Space:
    """The same recipe on some documents. A larger draw holds every smaller one."""
    drawn = np.sort(np.random.default_rng(0).permutation(len(space.corpus))[:size])
    texts, ids = ([each[i] for i in drawn] for each in (space.corpus.texts, space.corpus.ids))
    return analyze(Corpus.from_texts(texts, ids), space.recipe, len(space.s))


def grown_space(space: Space, texts: Sequence[str], progress: Progress = unwatched) -> Space:
    """The same recipe on the corpus with these texts at its end."""
    corpus = Corpus.from_texts([*space.corpus.texts, *texts])
    return analyze(corpus, space.recipe, len(space.s), progress=progress)


def counterpart(view: View, other: Space) -> View:
    """The like view of another space.

    Triplets change places as documents come and go, so a set with gaps is matched by its words.
    """
    from scipy.optimize import linear_sum_assignment  # slow to import

    if view.triplets is None:
        return other.unreduced()
    if view.triplets[-1] == len(view.triplets):
        return other.select(view.triplets[: len(other.s)])
    places = view.space.term_index.get_indexer(other.term_index)
    ours = view.space.u[:, np.array(view.triplets) - 1][places[places >= 0]]
    _, matched = linear_sum_assignment(np.abs(ours.T @ other.u[places >= 0]), maximize=True)
    return other.select((matched + 1).tolist())


@dataclass(frozen=True, eq=False)
class Folding:
    """One new text's cosines with the old documents, got in two ways."""

    folded: np.ndarray
    decomposed: np.ndarray

    @property
    def placed(self) -> np.ndarray:
        """The documents that have both cosines."""
        return np.flatnonzero(np.isfinite(self.folded + self.decomposed))

    @property
    def differences(self) -> np.ndarray:
        return np.abs(self.folded - self.decomposed)[self.placed]


def fold_and_decompose(view: View, grown: Space, new: int) -> Folding:
    """For the new text of this number, from 0. `grown` is from `grown_space`."""
    old = len(view.space.corpus)
    folded = view.fold_in(view.space.weigh([grown.corpus.texts[old + new]]))
    again = counterpart(view, grown).directions("documents")
    return Folding(
        cosines(view.directions("documents"), folded)[:, 0],
        cosines(again, again[[old + new]])[:old, 0],
    )
