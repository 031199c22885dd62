"""Values and vectors as a perturbation grows, beside what the theory predicts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lsa_core.analysis.axes import Axis
from lsa_core.analysis.grids import Grid
from lsa_core.analysis.perturbation import STRENGTHS, Expansion, Sweep, TwoByTwo
from lsa_core.figures.heatmaps import heatmap
from lsa_core.figures.style import (
    FAINT,
    HEIGHT,
    MUTED,
    NEGATIVE,
    POSITIVE,
    figure,
    group_colour,
    plain,
    rules,
    titled,
)

_LEGEND = {"font": {"size": 12}, "orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
_FEW_BARS = 30
_FOOT = 62  # pixels for a row of ticks and a title
_LETTERS = 60  # that fit along the foot of a chart of half width
_SAME_BLOCK, _OTHER_BLOCKS = "#8a63d2", "#20b8b0"  # not blue and orange, which stand for signs


def movement(
    sweep: Sweep,
    numbers: Sequence[int],
    documents: Axis,
    watched: int,
    strength: float,
    height: int = HEIGHT,
) -> go.Figure:
    """These vectors' singular values against e, above the entries of the watched one."""
    plot = (height - 2 * _FOOT) / 2  # the height of each
    share = plot / (height - _FOOT)
    paths, x, y = _value_paths(sweep, numbers, strength, plot)
    return _by_document(
        _entries(sweep, documents, watched, strength)
        + [trace | {"xaxis": "x2", "yaxis": "y2"} for trace in paths],
        documents,
        height,
        yaxis=titled(f"Vector {watched}", domain=[0, share]),
        xaxis2=x | {"anchor": "y2"},
        yaxis2=y | {"anchor": "x2", "domain": [1 - share, 1]},
        showlegend=False,
    )


def _value_paths(
    sweep: Sweep, numbers: Sequence[int], strength: float, height: float
) -> tuple[list[dict[str, Any]], dict[str, Any], dict[str, Any]]:
    """Lines in their groups' colours over all the others, and their two axes."""
    shown = sweep.s[:, np.array(numbers) - 1]
    ranked = -np.sort(-sweep.s, axis=1)[:, : len(sweep) + 1]
    low, high = shown.min(), ranked.max()
    span = max(high - low, 0.1 * high)
    others = [np.append(path, np.nan) for path in ranked.T if path.max() > low - span / 10]
    places = np.tile(np.append(STRENGTHS, np.nan), len(others))  # one trace, broken at each NaN
    traces = [_line(places, np.concatenate(others), FAINT) | {"name": "All, by rank"}]
    labels, taken = {}, np.inf
    for number, path in zip(numbers, shown.T, strict=True):
        home = sweep.homes[number - 1]
        hover = f"Vector {number} ({plain(sweep.blend.groups.name(home))}): %{{y:.4f}}"
        look = {"hoverinfo": "all", "hovertemplate": hover + "<extra></extra>"}
        traces.append(
            _line(STRENGTHS, path, group_colour(home)) | look | {"name": f"Vector {number}"}
        )
        # A number with no room of its own moves down, so that close values can all be read.
        taken = min(path[0], taken - span * 15 / height)
        text = f'<span style="color:{group_colour(home)}"><b>{number}</b></span>'
        labels[text] = taken
    now = [sweep.value(number, strength) for number in numbers]
    colours = [group_colour(sweep.homes[number - 1]) for number in numbers]
    traces.append(_dots([strength] * len(now), now, colours) | {"name": "Now", "hoverinfo": "skip"})
    numbered = {"x": [-0.04] * len(labels), "y": list(labels.values()), "text": list(labels)}
    traces.append(numbered | {"type": "scatter", "mode": "text", "hoverinfo": "skip"})
    return (
        traces,
        titled("Strength e", range=[-0.08, 1.02]),
        titled("Singular value", range=[min(low, taken) - span / 14, high + span / 14]),
    )


def moved_vector(
    sweep: Sweep, documents: Axis, number: int, strength: float, height: int = HEIGHT
) -> go.Figure:
    """A vector's entries as bars in the groups' colours, and as dashes where they started."""
    traces = _entries(sweep, documents, number, strength)
    return _by_document(traces, documents, height, titled(f"Vector {number}"), showlegend=False)


def _entries(sweep: Sweep, documents: Axis, number: int, strength: float) -> list[dict[str, Any]]:
    before, now = (_means(documents, sweep.vector(number, e)) for e in (0, strength))
    codes = sweep.blend.groups.codes[documents.positions[documents.edges[:-1]]]
    colours = list(map(group_colour, codes))
    hover = "%{x}<br>%{fullData.name}: %{y:.4f}<extra></extra>"
    return [
        _bars(now, f"At e = {strength:.2f}", colours, hovertemplate=hover),
        _dashes(before, "At e = 0", hovertemplate=hover),
    ]


def predicted_change(
    expansion: Expansion, documents: Axis, strength: float, height: int = HEIGHT
) -> go.Figure:
    """Table 3's two kinds of term as bars, and the exact change as dots."""
    table = expansion.table(strength)
    same, other, exact = (
        _means(documents, column.to_numpy())
        for column in (table["same block"], table["other blocks"], table["exact"] - table["before"])
    )
    traces = [
        _bars(same, "Predicted: same block", _SAME_BLOCK),
        _bars(other, "other blocks", _OTHER_BLOCKS),
        _dashes(exact, "Exact"),
    ]
    yaxis = titled(f"Change in vector {expansion.number}")
    return _by_document(traces, documents, height, yaxis, hovermode="x unified")


def error_growth(errors: np.ndarray, strength: float, height: int = HEIGHT) -> go.Figure:
    """The errors at `STRENGTHS` on log scales, where growth as e² is a straight line."""
    e, errors = STRENGTHS[1:], np.maximum(errors[1:], 1e-12)
    square = _line(e, errors[0] * (e / e[0]) ** 2, MUTED, "dot") | {"name": "Growing as e²"}
    now = np.isclose(e, strength)
    traces = [_line(e, errors, POSITIVE) | {"name": "Error"}, square]
    return figure(
        [*traces, _dots(e[now], errors[now], POSITIVE)],
        height,
        xaxis=titled("Strength e", type="log", tickvals=[0.02, 0.1, 0.3, 1]),
        yaxis=titled("Error", type="log", dtick=1, exponentformat="power"),
        legend=_LEGEND,
    )


def two_values(model: TwoByTwo, widest_gap: float, height: int = HEIGHT) -> go.Figure:
    """Equation 8 against the gap. Coupled values bend away from each other, and never cross."""
    gaps = np.linspace(-widest_gap, widest_gap, 201)
    coupled = np.array([replace(model, first=model.second + gap).values for gap in gaps])
    traces = [
        _line(gaps, model.second + gaps, MUTED, "dot") | {"name": "With no coupling"},
        _line(gaps, np.full(len(gaps), model.second), MUTED, "dot") | {"showlegend": False},
    ]
    for index, colour in enumerate([POSITIVE, NEGATIVE]):
        traces.append(_line(gaps, coupled[:, index], colour) | {"name": f"Value {index + 1}"})
        traces.append(_dots([model.gap], [model.values[index]], colour))
    xaxis = titled("Gap: block A minus block B", zeroline=False)
    return figure(traces, height, xaxis=xaxis, yaxis=titled("Eigenvalue"), legend=_LEGEND)


def two_vectors(model: TwoByTwo, height: int = HEIGHT) -> go.Figure:
    """Equation 9: each vector's entry in each block."""
    numbers = {"texttemplate": "%{y:.2f}", "textposition": "outside", "cliponaxis": False}
    traces = [
        _bars(entries + 0.0, f"Entry in block {name}", group_colour(code), **numbers)
        for name, code, entries in zip("AB", (2, 3), model.vectors, strict=True)
    ]
    xaxis = {"tickvals": [0, 1], "ticktext": ["Vector 1", "Vector 2"]}
    return figure(traces, height, xaxis=xaxis, yaxis={"range": [-1.15, 1.15]}, legend=_LEGEND)


def number_table(grid: Grid, measure: str, height: int = HEIGHT) -> go.Figure:
    """A few values, to be read as numbers, and so with no colour bar."""
    figure = heatmap(
        grid, measure, limit=max(1, np.nanmax(grid.values)), height=height, numbers=True
    )
    return figure.update_traces(showscale=False, selector={"type": "heatmap"})


def _means(documents: Axis, vector: np.ndarray) -> np.ndarray:
    return documents.sums @ vector / np.diff(documents.edges)


def _by_document(
    traces: list[dict[str, Any]], documents: Axis, height: int, yaxis: dict[str, Any], **more: Any
) -> go.Figure:
    ticks = _ticks(documents)
    xaxis = titled(
        "Documents" + f", as means of {len(documents)} bands" * documents.is_banded,
        # A hair off the bar's centre, or its hover label would show the tick's text.
        tickvals=[band + 0.01 for band in ticks],
        ticktext=list(ticks.values()),
        tickfont={"size": 12},
        tickangle=0,
        labelalias={str(band): plain(text) for band, text in enumerate(documents.descriptions)},
        hoverformat="d",
        range=[-0.6, len(documents) - 0.4],
    )
    cuts = [first - 0.5 for _, first, _ in documents.sections[1:]]
    return figure(
        traces,
        height,
        xaxis=xaxis,
        yaxis=yaxis | {"minexponent": 7},  # 0.0008, and not 800µ
        shapes=[rules(cuts, "x")] if cuts else [],
        barmode="relative",
        legend=_LEGEND,
        margin={"l": 8, "r": 8, "t": 8, "b": 8},
        **more,
    )


def _ticks(documents: Axis) -> dict[int, str]:
    """Short ids under their bars, and each group's name under its middle, as far as they fit."""
    has_ids = len(documents) * max(map(len, documents.labels)) <= _LETTERS
    ticks = dict(enumerate(map(plain, documents.labels))) if has_ids else {}
    for name, first, end in documents.sections:
        room, middle = _LETTERS * (end - first) // len(documents), (first + end - 1) // 2
        if room >= 4:
            short = name if len(name) <= room else name.split(" ")[0].rstrip(",")
            ticks[middle] = (f"{ticks[middle]}<br>" if has_ids else "") + plain(short, room + 3)
    return ticks


def _bars(values: np.ndarray, name: str, colour: str | list[str], **more: Any) -> dict[str, Any]:
    look = {"marker": {"color": colour}, "unselected": {"marker": {"opacity": 1}}}
    place = {"x": np.arange(len(values)), "y": values, "yhoverformat": ".4f"}
    return {"type": "bar", "name": name} | place | look | more


def _dashes(values: np.ndarray, name: str, **more: Any) -> dict[str, Any]:
    size = 11 if len(values) <= _FEW_BARS else 6
    marker = {"symbol": "line-ew", "size": size, "line": {"color": "#7d828c", "width": 2.5}}
    return _bars(values, name, MUTED, type="scatter", mode="markers", marker=marker, **more)


def _line(x: np.ndarray, y: np.ndarray, colour: str, dash: str = "solid") -> dict[str, Any]:
    look = {"line": {"color": colour, "width": 2.5, "dash": dash}, "hoverinfo": "skip"}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y} | look


def _dots(x: Any, y: Any, colour: str | list[str]) -> dict[str, Any]:
    look = {"marker": {"color": colour, "size": 10}, "showlegend": False, "hoverinfo": "y"}
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, "cliponaxis": False} | look
