"""Ways to rank documents, tried on one task (table 7 and figure 7)."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from lsa_core.analysis.evaluation.measures import Quality, quality
from lsa_core.analysis.evaluation.task import Task
from lsa_core.analysis.leading import leading_triplets
from lsa_core.analysis.retrieval.blend import Searcher
from lsa_core.analysis.retrieval.words import Postings
from lsa_core.space.analyze import Progress, unwatched
from lsa_core.space.space import Space
from lsa_core.space.threads import single_threaded_blas
from lsa_core.space.view import View, cosines

_SCORES_AT_ONCE = 4_000_000
_FIRSTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 18, 20, 25, 30, 40, 50, 70, 100, 150, 200, 300)


class Saw(StrEnum):
    """How much a method was told of the right answers."""

    NOTHING = "Saw no labels"
    COUNT = "Was told how many"
    LABELS = "Saw the labels"


class Result(NamedTuple):
    method: str
    detail: str
    saw: Saw
    quality: Quality


@single_threaded_blas()
def cosine_quality(view: View, task: Task, weighted: sparse.csc_array | None = None) -> Quality:
    """`weighted` is the queries from `Space.weigh`, for a caller that tries many views."""
    weighted = view.space.weigh(task.queries) if weighted is None else weighted
    documents, queries = view.directions("documents"), view.fold_in(weighted)
    step = max(1, _SCORES_AT_ONCE // len(view.space.corpus))
    tables = (cosines(queries[i : i + step], documents) for i in range(0, len(task.queries), step))
    return quality(task, (scores for table in tables for scores in table))


def bm25_quality(words: Postings, task: Task) -> Quality:
    return quality(task, (match.scores for match in words.matches(task.queries)))


@single_threaded_blas()
def blend_quality(
    searcher: Searcher,
    topics: np.ndarray,
    task: Task,
    progress: Progress = unwatched,
) -> Quality:
    def rankings() -> Iterator[np.ndarray]:
        for number, blend in enumerate(searcher.blends(task.queries, topics)):
            progress("Trying the topic-aware search", number / len(task.queries))
            yield blend.scores if blend else np.zeros(len(topics))  # all documents tie

    return quality(task, rankings())


def first_k_qualities(
    space: Space, task: Task, progress: Progress = unwatched
) -> dict[int, Quality]:
    """For a spread of k, with the number of groups and the number computed among them."""
    computed = len(space.s)
    tried = range(1, computed + 1) if computed <= 25 else (*_FIRSTS, len(task.groups))
    counts = sorted({min(k, computed) for k in (*tried, computed)})
    qualities, weighted = {}, space.weigh(task.queries)
    for step, k in enumerate(counts):
        progress("Trying the first k triplets", step / len(counts))
        qualities[k] = cosine_quality(space.select(range(1, k + 1)), task, weighted)
    return qualities


def best_first_k(qualities: dict[int, Quality]) -> int:
    return max(qualities, key=lambda k: round(qualities[k].mean_precision, 9))


def leading_view(space: Space, groups: np.ndarray) -> View | None:
    triplets = [leader.triplet for leader in leading_triplets(space, groups) if leader.triplet]
    return space.select(triplets) if triplets else None


def results_table(results: list[Result]) -> pd.DataFrame:
    rows = [
        (method, detail, saw.value, scored.mean_precision, scored.average_precision)
        for method, detail, saw, scored in results
    ]
    columns = ["Method", "Uses", "Labels", "Mean precision", "Mean average precision"]
    return pd.DataFrame(rows, columns=columns)
