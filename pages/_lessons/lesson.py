"""What a lesson is made of. Its Markdown is our own words about our own samples."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from plotly.graph_objects import Figure

from lsa_core import Space
from lsa_core.analysis.grids import Grid


class Scene(NamedTuple):
    reading: str  # one true sentence about the chart
    figure: Figure
    cells: tuple[Space, Grid] | None = None  # behind a heatmap, for a click to read
    quotes: str = ""  # the texts that the step is about


class Finding(NamedTuple):
    right: int  # the position of the true prediction, as the numbers decide it
    why: str
    further: str  # one more question, to explore on the same chart
    answer: str


class Dial(NamedTuple):
    """The control of a step. The explanation appears when it reaches `goal`."""

    label: str
    values: Sequence[Any]
    start: Any
    goal: Any


@dataclass(frozen=True, eq=False)
class Step:
    title: str
    setting: str
    question: str
    predictions: tuple[str, ...]
    task: str
    dial: Dial
    scene: Callable[[Any], Scene]
    finding: Callable[[], Finding]


@dataclass(frozen=True)
class Lesson:
    title: str
    sample: str  # whose texts it is mostly about
    steps: tuple[Step, ...]
    summary: str
    on_your_own: str


def band(value: float, *bounds: float) -> int:
    """Which of several predictions, in rising order and parted by these bounds, a value fits."""
    return sum(value >= bound for bound in bounds)
