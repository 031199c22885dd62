"""Each method on the task, cached by itself, so that other triplets rerun only their own."""

from __future__ import annotations

import streamlit as st

from lsa_core import Space, View
from lsa_core.analysis.evaluation import factors, methods
from lsa_core.analysis.evaluation.factors import Factors
from lsa_core.analysis.evaluation.measures import Quality
from lsa_core.analysis.evaluation.methods import Result, Saw
from lsa_core.analysis.evaluation.task import Task
from lsa_core.analysis.groups import Grouping
from pages._search.hits import searcher_of
from pages._shared import display, jobs
from pages._shared.cache import cached
from pages._shared.workspace import Workspace

CHOSEN, FULL, LEADING = "Your triplets", "Full matrix", "Leading triplets"
MAX_VECTORS = 50
_QUICK_CELLS = 500_000  # in a larger matrix, IRR and NMF wait to be asked for

_cosine_quality = cached(methods.cosine_quality)
_own_vectors = cached(factors.own_vectors)
_nmf = cached(factors.nmf)


@cached
def leading_view(space: Space, groups: Grouping) -> View | None:
    return methods.leading_view(space, groups.codes)


@cached
def _irr(space: Space, count: int, q: float) -> Factors:
    return factors.irr(space, count, q, jobs.report)


@cached
def _firsts(space: Space, task: Task) -> dict[int, Quality]:
    return methods.first_k_qualities(space, task, jobs.report)


@cached
def _bm25_quality(space: Space, task: Task) -> Quality:
    return methods.bm25_quality(searcher_of(space).words.stems, task)


@cached
def _blend_quality(space: Space, topics: Grouping, task: Task) -> Quality:
    return methods.blend_quality(searcher_of(space), topics.codes, task, jobs.report)


def irr(space: Space, count: int) -> Factors:
    return jobs.result("IRR", _irr, space, count, irr_power())


def irr_power() -> float:
    return st.session_state.get("irr-power", factors.PAPER_Q)


def nmf(space: Space, count: int) -> Factors:
    return jobs.result("Finding nonnegative factors", _nmf, space, count)


def vector_count(space: Space, task: Task) -> int:
    return min(len(task.groups), len(space.s), MAX_VECTORS)


def firsts(space: Space, task: Task) -> dict[int, Quality]:
    return jobs.result("Trying the first k triplets", _firsts, space, task)


def triplet_results(current: Workspace, task: Task) -> list[Result]:
    space = current.space
    leading = leading_view(space, task.groups) or current.view
    as_many = space.select(range(1, min(len(task.groups), len(space.s)) + 1))
    # The sidebar's "Leading" button reads the labels, and so has a set that is the same.
    chosen_saw = Saw.LABELS if leading.triplets == current.triplets else Saw.NOTHING
    return [
        _tried(CHOSEN, chosen_saw, current.view, task),
        _tried(FULL, Saw.NOTHING, space.unreduced(), task, "no triplets"),
        _tried(f"First {len(as_many.triplets or ())}", Saw.COUNT, as_many, task),
        _tried(LEADING, Saw.LABELS, leading, task),
    ]


def results(current: Workspace, task: Task) -> list[Result]:
    space, topics = current.space, current.topics.grouping
    blended = jobs.result("Trying the topic-aware search", _blend_quality, space, topics, task)
    matched = jobs.result("Trying word matching", _bm25_quality, space, task)
    by_k, count = firsts(space, task), vector_count(space, task)
    best = methods.best_first_k(by_k)
    found = [
        *triplet_results(current, task),
        Result("Topic-aware search", "words, triplets, topics", Saw.NOTHING, blended),
        Result("Best first k", f"k = {best}", Saw.LABELS, by_k[best]),
        Result("Word matching", "BM25", Saw.NOTHING, matched),
    ]
    if view := leading_view(space, topics):
        found.append(_tried("Found topics", Saw.NOTHING, view, task))
    vectors = display.counted(count, "vector")
    if len(task.groups) <= MAX_VECTORS:
        own = jobs.result("Finding each group's vector", _own_vectors, space, task.groups).whole
        found.append(_tried("Own vectors", Saw.LABELS, own, task, "one for each group"))
    if space.matrix.nnz < _QUICK_CELLS or st.toggle("Try IRR and NMF too, which takes a while"):
        rescaled = f"{vectors}, q = {irr_power():g}"
        found.append(_tried("IRR", Saw.COUNT, irr(space, count).whole, task, rescaled))
        found.append(_tried("NMF", Saw.COUNT, nmf(space, count).whole, task, vectors))
    return found


def _tried(method: str, saw: Saw, view: View, task: Task, detail: str = "") -> Result:
    quality = jobs.result("Ranking documents", _cosine_quality, view, task)
    return Result(method, detail or view.name, saw, quality)
