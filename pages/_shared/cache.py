"""One cache for all visitors, keyed on content and bounded by bytes.

Streamlit's own caches hash large arguments by sampling, and can hand back another's result.
Here a large argument stands for itself by its `digest`. Values are shared: never change one.
"""

from __future__ import annotations

import inspect
import sys
import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, Generic, ParamSpec, TypeVar

import cachetools
import numpy as np
import pandas as pd
import psutil
from plotly.graph_objects import Figure
from scipy import sparse

from lsa_core import Corpus, Space, View

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

BUDGET = psutil.virtual_memory().total // 3
# Every click can bring new triplets, so what follows from them has a small store of its own.
VIEW_BUDGET = 32_000_000
_FIGURE_BYTES = 500_000
_SMALLEST = 20_000  # charged for any entry, which also bounds their number


def size_of(value: object, is_part: bool = False) -> int:
    """Roughly the bytes that a value holds. A corpus or space inside it has its own entry."""
    if isinstance(value, Corpus | Space) and is_part:
        return 0
    if isinstance(value, Figure):
        return _FIGURE_BYTES
    if isinstance(value, pd.DataFrame | pd.Series):
        return int(np.sum(value.memory_usage()))
    if sparse.issparse(value):
        return size_of(vars(value))
    if hasattr(value, "nbytes"):
        return int(value.nbytes)
    if isinstance(value, dict):
        value = list({id(item): item for item in value.values()}.values())
    if isinstance(value, tuple | list):
        some = value[:: 1 + len(value) // 500]
        return sum(8 + size_of(item, True) for item in some) * len(value) // max(len(some), 1)
    return size_of(vars(value)) if hasattr(value, "__dict__") else sys.getsizeof(value)


class _Store(cachetools.LRUCache):
    """Also knows when each entry was last used."""

    def __init__(self, budget: int) -> None:
        # A value past half of the budget is still kept, or every click would compute it again.
        super().__init__(budget, lambda value: min(_SMALLEST + size_of(value), budget // 2))
        self.used: dict[Hashable, float] = {}

    def __getitem__(self, key: Hashable) -> Any:
        value = super().__getitem__(key)
        self.used[key] = time.monotonic()
        return value

    def __setitem__(self, key: Hashable, value: Any) -> None:
        super().__setitem__(key, value)
        self.used[key] = time.monotonic()

    def __delitem__(self, key: Hashable) -> None:
        super().__delitem__(key)
        del self.used[key]


_stores = _Store(BUDGET), _Store(VIEW_BUDGET)
_turn = threading.Condition()


def forget_unused(seconds: float) -> int:
    """Drop what nobody has asked for in this long, and tell how many entries that was."""
    with _turn:
        since = time.monotonic() - seconds
        stale = [(one, key) for one in _stores for key, used in one.used.items() if used < since]
        for store, key in stale:
            del store[key]
    return len(stale)


def _identity(argument: object) -> Hashable:
    if isinstance(argument, tuple | list):
        return tuple(map(_identity, argument))
    return getattr(argument, "digest", argument)


def _is_passing(argument: object) -> bool:
    """Whether it holds some of the triplets. All of them, or none, outlast a visitor's choice."""
    if isinstance(argument, tuple | list):
        return any(map(_is_passing, argument))
    return isinstance(argument, View) and 0 < len(argument.triplets or ()) < len(argument.space.s)


class cached(Generic[Arguments, Result]):
    """A pure function's decorator. Visitors who ask at once for one result share the work."""

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        # Pages are run afresh on each click, so a function is known by where it is written.
        code = inspect.unwrap(function).__code__
        self._name = (code.co_filename, code.co_firstlineno)
        self._calls = [
            cachetools.cached(store, self.key, condition=_turn)(function) for store in _stores
        ]

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return self._calls[_is_passing(args)](*args, **kwargs)

    def key(self, *args: object, **kwargs: object) -> Hashable:
        return (self._name, _identity(args), _identity(sorted(kwargs.items())))

    def has(self, *args: object) -> bool:
        with _turn:
            return self.key(*args) in _stores[_is_passing(args)]
