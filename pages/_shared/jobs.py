"""Heavy work, done off the page's thread so that it shows progress and outlives a click."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable
from concurrent.futures import wait
from typing import Any, Generic, TypeVar

import streamlit as st

from lsa_core.export.project import Project
from lsa_core.launch import classroom
from pages._shared import state, visitors, work_queue
from pages._shared.cache import cached, size_of
from pages._shared.work_queue import Job, Lanes, report

__all__ = ["Series", "once", "own_lanes", "poll", "report", "result"]

Result = TypeVar("Result")

_QUIET_SECONDS = 0.4  # shorter work shows no progress bar
_TURN_SECONDS = 1.0  # after which a series gives way to work that waits
_LARGE_BYTES = 1_000_000


def own_lanes(upload_bytes: int | None = None) -> Lanes:
    """In a classroom one visitor has one worker at most, and so have all large uploads together."""
    if not classroom():
        return frozenset()
    if upload_bytes is None:
        choices = state.wanted()
        texts = choices.source.corpus if isinstance(choices.source, Project) else choices.source
        upload_bytes = size_of(texts) if choices.is_private else 0
    return frozenset([visitors.current().id, *["large uploads"] * (upload_bytes > _LARGE_BYTES)])


def result(stage: str, function: cached[..., Result], *args: object) -> Result:
    """`function(*args)`, at once if it is cached, or else behind a progress bar."""
    while not function.has(*args):
        job = _start(function.key(*args), stage, lambda: function(*args))
        if _watch(job):
            return job.future.result()
    return function(*args)


def once(stage: str, upload_bytes: int, work: Callable[[], Result]) -> Result:
    """For reading an upload, which takes its turn like other work but is never cached."""
    key, lanes = object(), own_lanes(upload_bytes)
    while not _watch(job := work_queue.submit(key, stage, work, lanes)):
        pass
    return job.future.result()


def poll(stage: str, lanes: Lanes, function: cached[..., bytes], *args: object) -> bytes | str:
    """As `result`, away from any page: the file if it is ready soon, or else how far it is."""
    if function.has(*args):
        return function(*args)
    job = work_queue.submit(function.key(*args), stage, lambda: function(*args), lanes)
    wait([job.future], timeout=_QUIET_SECONDS)
    return (
        job.future.result() if job.has_ended else job.status + f" {job.done:.0%}" * (job.done > 0)
    )


class Series(Generic[Result]):
    """Results by seed, such as shuffles, which a page draws as they come.

    A longer series starts from what a shorter one has found.
    """

    def __init__(self, count: int, compute: Callable[..., Result], *args: object) -> None:
        self.count = count
        self._key = (compute.__module__, compute.__qualname__, _results.key(args))
        self._all: dict[int, Result] = _results(self._key)
        self._compute = lambda seed: compute(*args, seed)
        if len(self._all) < count:
            wait([self._start().future], timeout=0.0 if self._all else _QUIET_SECONDS / 2)
        self.so_far = tuple(self._all[seed] for seed in range(min(count, len(self._all))))

    @property
    def is_complete(self) -> bool:
        return len(self.so_far) == self.count

    def carry_on(self) -> None:
        """Call last on a page: while results remain, it waits for some and redraws the page."""
        if self.is_complete:
            return
        job, drawn = self._start(), len(self.so_far)
        # Ever rarer redraws leave the chart alone long enough to be read and clicked.
        soonest = time.monotonic() + 1
        _watch(job, until=lambda: time.monotonic() > soonest and len(self._all) > 2 * drawn)
        st.rerun()

    def _start(self) -> Job:
        return _start((self._key, self.count), "Shuffling", self._fill)

    def _fill(self) -> None:
        started = time.monotonic()
        while (seed := len(self._all)) < self.count:
            if time.monotonic() - started > _TURN_SECONDS and work_queue.waiting():
                return
            report(f"Shuffle {seed + 1} of {self.count}", seed / self.count)
            self._all[seed] = self._compute(seed)


@cached
def _results(key: Hashable) -> dict[int, Any]:
    return {}


def _start(key: Hashable, stage: str, work: Callable[[], Any]) -> Job:
    return work_queue.submit(key, stage, work, own_lanes())


def _watch(job: Job, until: Callable[[], bool] = lambda: False) -> bool:
    """Show a job's progress. True once it has a result; its own errors are raised here."""
    started, bar = time.monotonic(), None
    while not wait([job.future], timeout=0.1).done and not until():
        job.asked_at = time.monotonic()
        if job.asked_at - started > _QUIET_SECONDS:
            bar = bar or st.container(key=f"progress-{id(job)}-{started}").empty()
            bar.progress(min(job.done, 1.0), f"{job.status} {job.asked_at - started:.0f} s")
    if bar:
        bar.empty()
    if not job.has_ended:
        return False
    job.future.result()
    return True
