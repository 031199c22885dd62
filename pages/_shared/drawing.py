"""A figure in the form that the browser draws once, where it would otherwise draw it three times.

Streamlit hands Plotly a copy of each figure straight after the first, and Plotly draws that again
if it has a template, aliases, typed arrays, or modes that Streamlit has changed. Plotly also starts
afresh whenever labels outgrow a margin.
"""

from __future__ import annotations

import re
from typing import Any

import numpy as np
from plotly.graph_objects import Figure

from lsa_core.figures.style import MUTED

Properties = dict[str, Any]

_CLEAR = "rgba(0,0,0,0)"
_LOOK = {  # styles.css gives the lettering the page's own colour
    "paper_bgcolor": _CLEAR,
    "plot_bgcolor": _CLEAR,
    "font": {"family": '"Source Sans", sans-serif', "size": 14},
    "hoverlabel": {
        "bgcolor": "#31333f",
        "bordercolor": MUTED,
        "font": {"color": "#fff"},
        "namelength": -1,
    },
    "modebar": {"bgcolor": _CLEAR, "color": MUTED, "activecolor": MUTED},
}
_LETTER, _LINE = 0.47, 1.4  # as parts of a font's size
_TITLE, _COLOUR_BAR, _LEGEND, _WIDE_CHART = 28, 80, 36, 620  # pixels
_DIGITS = 6


class Drawing(Figure):
    """For `st.plotly_chart`, which asks a figure for `to_dict` alone."""

    def __init__(self, figure: Figure) -> None:
        traces = [_listed(trace.to_plotly_json()) for trace in figure.data]
        layout = _listed(figure.layout.to_plotly_json()) | _LOOK | {"datarevision": 0}
        layout.pop("template", None)
        # browser.js puts the names for hovering back when the pointer comes.
        layout["later"] = {
            f"{axis}.labelalias": layout[axis].pop("labelalias")
            for axis in ("xaxis", "yaxis")
            if "labelalias" in layout[axis]
        }
        if not layout["yaxis"].get("title", {}).get("text"):
            layout["yaxis"].pop("title", None)  # Plotly makes room even for an empty one
        layout["margin"] = _margin(layout, traces)
        if layout["dragmode"]:
            layout["clickmode"] = "event"  # browser.js makes a selection of such a click
        else:
            layout |= {"dragmode": "pan", "clickmode": "event+select"}
            for axis in filter(re.compile("[xy]axis").match, layout):
                layout[axis]["fixedrange"] = True
        self._drawing = {"data": traces, "layout": layout}

    def to_dict(self) -> Properties:
        return self._drawing


def _listed(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _listed(item) for name, item in value.items()}
    if not isinstance(value, np.ndarray):
        return value
    if value.dtype.kind == "f":
        is_number = np.isfinite(value)
        largest = np.abs(value[is_number]).max(initial=0) or 1
        rounded = value.astype(float).round(_DIGITS - int(np.log10(largest)))
        value = np.where(is_number, rounded, np.array(None))
    return value.tolist()


def _margin(layout: Properties, traces: list[Properties]) -> Properties:
    """A guess at the room that labels need. Plotly widens any that is too small."""
    x, y, margin = layout["xaxis"], layout["yaxis"], layout["margin"]
    width, height = _extent(x)
    if x.get("tickangle", width * len(x.get("ticktext", ())) > _WIDE_CHART):
        height += 0.75 * width  # they will slant
    edge = 8 + margin.get("pad", 0)
    has_bar = any("colorbar" in trace and trace.get("showscale", True) for trace in traces)
    listed = [trace for trace in traces if "name" in trace and trace.get("showlegend", True)]
    needs = {
        "l": edge + _extent(y)[0] + _title(y),
        "b": edge + height + _title(x),
        "r": _COLOUR_BAR * has_bar,
        "t": _LEGEND * layout.get("showlegend", len(listed) > 1),
    }
    return margin | {side: max(margin.get(side, 0), round(need)) for side, need in needs.items()}


def _extent(axis: Properties) -> tuple[float, float]:
    """The width and height of the largest tick label."""
    if not (axis.get("showticklabels", True) and axis.get("visible", True)):
        return 0, 0
    labels = [str(text).split("<br>") for text in axis.get("ticktext", ["-0.05"])] or [[""]]
    letters = max(len(re.sub("<[^>]*>", "", line)) for lines in labels for line in lines)
    size = axis["tickfont"]["size"]
    return _LETTER * size * (letters + 1), _LINE * size * max(map(len, labels))


def _title(axis: Properties) -> int:
    return _TITLE * bool(axis.get("title"))
