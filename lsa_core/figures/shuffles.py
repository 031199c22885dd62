"""Real beside shuffled: a test's statistic, and the entropies of words."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from lsa_core.analysis.significance import Spread, Verdict
from lsa_core.figures.profiles import envelope
from lsa_core.figures.style import NEGATIVE, POSITIVE, figure, named_ticks, titled

_REAL = {"type": "scatter", "name": "Real", "marker": {"color": POSITIVE, "size": 9}}


def verdict_strip(verdict: Verdict, statistic: str, tickformat: str) -> go.Figure:
    """One dot for each shuffle, and the real value among or beyond them."""
    count = len(verdict.shuffled)
    hover = f"%{{y:{tickformat}}}<extra></extra>"
    shuffles = {
        "type": "scatter",
        "mode": "markers",
        "x": np.linspace(0.7, 1.3, count),
        "y": verdict.shuffled,
        "marker": {"color": NEGATIVE, "opacity": 0.6},
        "hovertemplate": hover,
    }
    real = {
        "type": "scatter",
        "mode": "markers",
        "x": [0],
        "y": [verdict.real],
        "marker": {"color": POSITIVE, "size": 18, "symbol": "diamond"},
        "cliponaxis": False,
        "hovertemplate": hover,
    }
    return figure(
        [real, shuffles],
        xaxis=named_ticks(["Real", f"{count} shuffled"])
        | {"range": [-0.5, 1.5], "zeroline": False, "ticklabelstandoff": 8},
        yaxis=titled(statistic, tickformat=tickformat, rangemode="tozero"),
        margin={"l": 8, "r": 8, "t": 30, "b": 56},  # level with the chart beside it
        showlegend=False,
    )


def entropy_by_frequency(real: Spread, shuffled: Sequence[Spread]) -> go.Figure:
    hover = "Words used about %{x:,.0f} times: %{y:.2f}<extra></extra>"
    line = {"mode": "lines+markers", "x": real.frequencies, "y": real.entropies}
    return figure(
        [
            _REAL | line | {"hovertemplate": hover},
            envelope(real.frequencies, np.array([spread.entropies for spread in shuffled])),
        ],
        xaxis=titled(
            "Times that a word occurs", type="log", tickvals=real.frequencies, tickformat=",.0f"
        ),
        yaxis=titled("Mean entropy over the groups", range=[-0.03, 1.03]),
    )


def word_entropy_dots(words: Sequence[str], real: np.ndarray, shuffled: np.ndarray) -> go.Figure:
    """The paper's figure 2, with its shuffles (the rows of `shuffled`) laid over each other."""
    places = np.arange(len(words))
    others = {
        "type": "scatter",
        "mode": "markers",
        "name": f"{len(shuffled)} shuffled",
        "x": np.tile(places, len(shuffled)),
        "y": shuffled.ravel(),
        "marker": {"color": NEGATIVE, "opacity": 0.3, "symbol": "diamond"},
        "hoverinfo": "skip",
    }
    dots = {
        "mode": "markers",
        "x": places,
        "y": real,
        "hovertemplate": "%{x}: %{y:.2f}<extra></extra>",
    }
    return figure(
        [others, _REAL | dots],
        xaxis=named_ticks(words, 16) | {"tickangle": -60, "zeroline": False},
        yaxis=titled("Entropy over the groups", range=[-0.05, 1.05]),
    )
