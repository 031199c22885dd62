import threading
import time

import numpy as np

import lsa_core as lsa
from lsa_core.analysis.axes import Axis
from lsa_core.analysis.grids import Grid
from pages._shared import cache
from pages._shared.cache import cached, size_of


def test_one_changed_letter_in_a_large_corpus_is_another_key():
    last_text = cached(lambda corpus: corpus.texts[-1])
    for ending in ("oak", "oat"):
        assert last_text(lsa.Corpus.from_texts(["elm"] * 60_000 + [ending])) == ending


def test_visitors_who_ask_at_once_share_the_work():
    calls = []

    @cached
    def slow(number):
        calls.append(number)
        time.sleep(0.05)

    visitors = [threading.Thread(target=slow, args=(1,)) for _ in range(5)]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, visitors))
    assert calls == [1]


def test_the_oldest_results_make_room():
    large = cached(lambda number: np.broadcast_to(np.uint8(number), cache.BUDGET * 2 // 5))
    for number in range(3):
        large(number)
    assert [large.has(number) for number in range(3)] == [False, True, True]


def test_a_space_is_sized_by_its_arrays():
    space = lsa.analyze(*lsa.sample("state-of-the-union"))
    arrays = space.u.nbytes + space.v.nbytes + space.matrix.data.nbytes
    assert arrays < size_of(space) < 2 * arrays


def test_a_grid_is_not_charged_for_the_names_of_its_documents():
    axis = Axis("documents", ["a long name " * 50] * 10_000, np.arange(10_000))
    assert 80_000 < size_of(Grid(np.zeros((60, 60)), axis, axis)) < 200_000


def test_results_for_passing_triplets_make_room_for_each_other_only():
    space = lsa.analyze(*lsa.sample("three-topics"))
    large = cached(lambda _: np.broadcast_to(np.uint8(0), cache.VIEW_BUDGET * 2 // 5))
    arguments = [space, *(space.select([number]) for number in (1, 2, 3))]
    list(map(large, arguments))
    assert list(map(large.has, arguments)) == [True, False, True, True]


def test_results_for_all_the_triplets_outlast_the_passing_ones():
    space = lsa.analyze(*lsa.sample("three-topics"))
    large = cached(lambda _: np.broadcast_to(np.uint8(0), cache.VIEW_BUDGET * 2 // 5))
    views = [space.select(chosen) for chosen in (range(1, len(space.s) + 1), [1], [2], [3])]
    list(map(large, views))
    assert list(map(large.has, views)) == [True, False, True, True]
