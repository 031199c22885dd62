"""The method: from raw counts to topics, each made of finer leaves."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse

from lsa_core.analysis.topics.assignment import PIECE_PULL, TOPIC_PULL, reassign
from lsa_core.analysis.topics.coupling import merge_pieces
from lsa_core.analysis.topics.documents import (
    draw,
    regrouped,
    renumbered,
    reweighted,
    unit_documents,
    with_words,
)
from lsa_core.analysis.topics.leaves import Leaves, fit_inside, place_others
from lsa_core.analysis.topics.pieces import embed, piece_count, split, topicality
from lsa_core.analysis.topics.repeats import is_closed_list, is_stock
from lsa_core.analysis.topics.structure import has_large_blocks, has_structure
from lsa_core.space.analyze import Progress, unwatched
from lsa_core.space.blocks import find_blocks
from lsa_core.space.threads import single_threaded_blas
from lsa_core.space.weights import first_copies

_MAX_SEARCHED = 20_000  # the other documents are placed afterwards
_TOO_FEW_TO_SPLIT = 15  # documents, whose pieces would hold one or two each


def label_documents(counts: sparse.sparray, progress: Progress = unwatched) -> np.ndarray:
    """Each document's group, or -1, from raw counts (terms x documents).

    It gives two groups or more wherever it can, structure or none: the caller must test them.
    """
    found = partition(sparse.csc_array(counts), 2, progress)
    return found.labels if found.topics.any() else found.of_document


def partition(
    counts: sparse.csc_array, at_least: int = 0, progress: Progress = unwatched
) -> Leaves:
    """Search among the distinct documents, and let copies follow.

    `at_least` asks for that many leaves, structure or none. Too few documents give fewer.
    """
    first = first_copies(counts)
    distinct, place, copies = np.unique(first, return_inverse=True, return_counts=True)
    matrix = unit_documents(counts[:, distinct])
    with single_threaded_blas():
        found = _search(matrix, at_least, partial(progress, "Finding topics"))
    if len(found) < max(at_least, 1) and is_closed_list(copies[with_words(counts)[distinct]]):
        return _by_answer(unit_documents(counts), place)
    kept = found.without(is_stock(matrix, found.labels, copies))
    found = kept if len(kept) >= at_least else found
    return Leaves(found.of_document[place], found.topics)


def _by_answer(matrix: sparse.csc_array, answers: np.ndarray) -> Leaves:
    """Where repeats are all there is, each answer is a leaf."""
    leaves = renumbered(np.where(with_words(matrix), answers, -1))
    return Leaves(leaves, merge_pieces(matrix, leaves))


def _by_block(matrix: sparse.csc_array) -> Leaves:
    blocks = find_blocks(matrix)
    return Leaves(blocks.of_document, np.arange(len(blocks)))


def _smallest_topic(documents: int) -> int:
    """Among thousands of documents, three that go together are one story told thrice."""
    return 2 if documents < 30 else max(3, int(np.sqrt(documents) / 6))


def _search(everything: sparse.csc_array, at_least: int, report: Callable[[float], None]) -> Leaves:
    usable = np.flatnonzero(with_words(everything))
    searched = usable[draw(len(usable), _MAX_SEARCHED)]
    matrix = everything[:, searched]
    if len(searched) < 2 or not (at_least or has_structure(matrix)):
        return Leaves.none(everything.shape[1])

    if len(searched) <= _TOO_FEW_TO_SPLIT and not at_least and has_large_blocks(matrix):
        return _by_block(everything)

    # Twice, as words that are weighted better give a better embedding to weigh them by.
    report(0.15)
    weights = topicality(matrix, embed(matrix))
    report(0.4)
    points = embed(reweighted(matrix, weights))
    report(0.6)
    everything = reweighted(everything, topicality(matrix, points))
    matrix = everything[:, searched]
    pieces = reassign(matrix, split(points, max(piece_count(len(points)), at_least)), PIECE_PULL)
    report(0.8)
    merged = regrouped(pieces, merge_pieces(matrix, pieces))
    labels = reassign(matrix, merged, TOPIC_PULL, _smallest_topic(len(points)))
    found = fit_inside(matrix, labels, pieces)

    if len(found) < at_least:
        # More are wanted than hold together by themselves.
        forced = split(points, at_least)
        found = Leaves(forced, np.arange(forced.max() + 1))
    elif not at_least and found.topics.max(initial=0) == 0:
        return Leaves.none(everything.shape[1])
    return place_others(everything, searched, found)
