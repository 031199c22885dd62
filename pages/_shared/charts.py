"""Charts on a page, and what a click on one means."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import numpy as np
import streamlit as st
from plotly.graph_objects import Figure

from lsa_core.analysis.axes import Axis
from lsa_core.analysis.grids import Grid
from pages._shared import display, downloads, state, workspace
from pages._shared.drawing import Drawing

Selection = dict[str, Any]

_CONFIG = {
    "displaylogo": False,
    "modeBarButtonsToRemove": [
        "zoom",
        "pan",
        "zoomIn",
        "zoomOut",
        "autoScale",
        "resetScale",
        "toImage",
    ],
}
_FILES = """<div class="chart-files">
<button data-format="png" title="Save this chart as a picture">PNG</button>
<button data-format="svg" title="Save this chart as a drawing that stays sharp">SVG</button>
<button data-format="csv" title="Save this chart's numbers" data-address="{}">CSV</button></div>"""


def chart(
    figure: Figure,
    key: str,
    description: str,
    on_select: Callable[[Selection], None] | None = None,
    drag: Literal["box", "lasso"] | None = None,
) -> None:
    """Every chart goes through here, and gets its buttons for PNG, SVG and CSV.

    A selection is lost whenever the figure changes, so `on_select` must keep what it needs.
    """
    react: Any = "ignore"
    if on_select:
        react = partial(_hand_over, key, on_select)
    frame = st.container(key=f"chart-{key}")
    frame.plotly_chart(
        Drawing(figure),
        theme=None,
        key=key,
        alt=description,
        config=_CONFIG,
        on_select=react,
        selection_mode=("points", drag) if drag else "points",
    )
    frame.html(_FILES.format(downloads.offer(f"chart {key}", partial(_numbers, figure))))


def _numbers(figure: Figure) -> bytes:
    from lsa_core.export.chart_numbers import chart_table
    from lsa_core.export.spreadsheets import csv_bytes

    return csv_bytes(chart_table(figure))


def _hand_over(key: str, on_select: Callable[[Selection], None]) -> None:
    on_select(st.session_state[key].selection)


def toggle_triplet(selection: Selection) -> None:
    """A click on a triplet's bar adds it to the chosen set, or takes it out."""
    chosen = set(workspace.current().triplets)
    clicked = {int(point["x"]) for point in selection["points"]}
    chosen = chosen | clicked if selection["box"] else chosen ^ clicked
    if chosen:
        state.change(triplets=tuple(sorted(chosen)))


class Lens:
    """The part of a matrix that a visitor has zoomed into, and the cell that they clicked."""

    def __init__(self, name: str, rows: Axis, columns: Axis) -> None:
        self._whole = (rows, columns)
        self._key = f"{workspace.current().key(name)}-{rows.digest[:8]}{columns.digest[:8]}"
        self.rows, self.columns, self._cell = st.session_state.get(self._key, (rows, columns, None))

    @property
    def clicked(self) -> tuple[np.ndarray, np.ndarray] | None:
        """The positions in the clicked cell's band of rows, and in its band of columns."""
        return self._cell and self._members(*self._cell)

    def clicked_or_strongest(self, grid: Grid) -> tuple[np.ndarray, np.ndarray]:
        return self.clicked or self._members(*grid.strongest())

    @property
    def hint(self) -> str:
        return "Click any cell to read it." + " Drag to zoom in." * self._can_zoom

    @property
    def _can_zoom(self) -> bool:
        return self.rows.is_crowded or self.columns.is_crowded

    def _members(self, row: int, column: int) -> tuple[np.ndarray, np.ndarray]:
        return self.rows.members(row), self.columns.members(column)

    def show(self, figure: Figure, key: str, description: str) -> None:
        chart(figure, key, description, self._select, drag="box" if self._can_zoom else None)

    def buttons(self) -> None:
        """Zooming, and a way to any cell by keyboard."""
        is_zoomed = [self.rows.digest, self.columns.digest] != [a.digest for a in self._whole]
        with st.container(horizontal=True, gap="xsmall"):
            if body := display.popover("Pick a cell", f"pick-{self._key}", type="tertiary"):
                with body:
                    self._picker("Row", 0, self.rows)
                    self._picker("Column", 1, self.columns)
            if max(map(len, self.clicked or [()])) > 1:
                cell = [(band, band) for band in self._cell]
                st.button("Zoom in", f"in-{self._key}", on_click=self._zoom, args=cell)
            if is_zoomed:
                forget = st.session_state.pop
                st.button("Zoom out", f"out-{self._key}", on_click=forget, args=(self._key, None))

    def _picker(self, label: str, side: int, axis: Axis) -> None:
        cell = self._cell or (0, 0)

        def pick(band: int | None) -> None:
            picked = (cell[0], band) if side else (band, cell[1])
            st.session_state[self._key] = (
                self.rows,
                self.columns,
                None if band is None else picked,
            )

        shown = state.mirror(f"{label}-{self._key}", self._cell and cell[side], pick)
        st.selectbox(
            label, range(len(axis)), None, axis.descriptions.__getitem__, width=280, **shown
        )

    def _select(self, selection: Selection) -> None:
        if selection["box"]:
            box = selection["box"][0]
            self._zoom(_bands(box["y"], self.rows), _bands(box["x"], self.columns))
        else:
            cells = [(int(point["y"]), int(point["x"])) for point in selection["points"]]
            st.session_state[self._key] = (self.rows, self.columns, cells[-1] if cells else None)

    def _zoom(self, rows: tuple[int, int], columns: tuple[int, int]) -> None:
        st.session_state[self._key] = (self.rows.zoom(*rows), self.columns.zoom(*columns), None)


def _bands(ends: list[float], axis: Axis) -> tuple[int, int]:
    first, last = (min(max(math.floor(end + 0.5), 0), len(axis) - 1) for end in sorted(ends))
    return first, last
