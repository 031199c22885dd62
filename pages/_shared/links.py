"""The address in the bar: what it says of the current view, and the view that it leads to.

It spells out a view of a sample or of the opening corpus. For an upload it holds only a mark,
which means something to that visitor alone.
"""

from __future__ import annotations

import base64
import hashlib
import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from lsa_core import LsaError, Recipe
from lsa_core.samples import SAMPLES
from lsa_core.space.analyze import MAX_TRIPLETS
from lsa_core.space.selection import format_triplets, triplet_set
from lsa_core.text.read import ReadOptions
from pages._shared import groupings, state, visitors
from pages._shared.state import Choices

_LONGEST, _LONGEST_UNPACKED = 6_000, 200_000  # servers refuse addresses of 8,000 characters
_EDITS = {"cut": [int], "merge": [int, int], "rename": [int, str], groupings.SEARCH_FOR: [int]}
_NOT_YOURS = (
    "This address was for texts that someone loaded for themselves. Those stay private, and are "
    "not kept for good. To keep or share them, save a project file on the Export page."
)
_EXPIRED = (
    "Your own texts were removed, as you had been away for a while. Load them again to go on."
)


def arrive() -> None:
    """Give a new tab its choices: those of its address, or else the visitor's latest."""
    has_expired = visitors.check_in()
    if "choices" in st.session_state:
        return
    visitor, opening = visitors.current(), state.opening_choices()
    visitor.shelf = {opening.source_key: opening, **visitor.shelf}
    latest = visitor.shelf.get(visitor.latest, opening)
    try:
        if has_expired:
            raise LsaError(_EXPIRED)
        state.want(_followed(st.query_params.to_dict()) or latest)
    except LsaError as error:
        state.want(latest)
        st.session_state.notice = str(error)


def show_in_bar(choices: Choices, page: str) -> None:
    """The page is named so that the script runs again whenever Streamlit changes the address."""
    query = json.dumps(urlencode(parameters(choices) or {"own": _mark(choices)}, safe=","))
    st.html(Path(__file__).with_name("browser.css"))
    st.html(
        f'<script>/* {page} */ import("/browser.js").then((page) => page.showAddress({query}))'
        "</script>",
        unsafe_allow_javascript=True,
    )


def parameters(choices: Choices) -> dict[str, str] | None:
    """What a link to this view says. None for an upload, or for settings too long for a link."""
    if choices.is_private:
        return None
    said, start = {"corpus": _name(choices)}, _start(_name(choices))
    if choices.triplets != start.triplets:
        said["triplets"] = format_triplets(choices.triplets or ()).replace(" ", "")
    if choices.group_by != start.group_by:
        said["by"] = choices.group_by or ""
    now, usual = _settings(choices), _settings(start)
    if changed := {name: value for name, value in now.items() if value != usual[name]}:
        packed = zlib.compress(json.dumps(changed, separators=(",", ":")).encode())
        said["settings"] = base64.urlsafe_b64encode(packed).decode().rstrip("=")
    return said if len(urlencode(said)) <= _LONGEST else None


def _followed(said: Mapping[str, str]) -> Choices | None:
    if "own" in said:
        marked = {_mark(choices): choices for choices in state.shelf().values()}
        if said["own"] not in marked:
            raise LsaError(_NOT_YOURS)
        return marked[said["own"]]
    if "corpus" not in said:
        return None
    choices = _start(said["corpus"])
    try:
        if typed := said.get("triplets"):
            choices = replace(choices, triplets=triplet_set(typed, MAX_TRIPLETS))
        changed = _unpacked(said["settings"]) if "settings" in said else {}
        choices = _with(choices, _settings(choices) | changed)
        hash(choices)  # refuses a list where a word belongs
    except (ValueError, TypeError, LookupError, RecursionError, zlib.error) as error:
        raise LsaError("This link is damaged or cut short. Ask for it again.") from error
    return replace(choices, group_by=said.get("by", choices.group_by))


def _name(choices: Choices) -> str:
    return choices.source if isinstance(choices.source, str) else choices.source_key[:8]


def _start(name: str) -> Choices:
    """A shared corpus as it first opens."""
    if name in SAMPLES:
        return state.sample_choices(name)
    if name != _name(opening := state.opening_choices()):
        raise LsaError(
            "This link is to texts that the app was not started with. Ask for a new one."
        )
    return opening


def _mark(choices: Choices) -> str:
    return hashlib.sha256(f"{visitors.current().id} {choices.source_key}".encode()).hexdigest()[:8]


def _settings(choices: Choices) -> dict[str, Any]:
    return {
        "reading": asdict(choices.reading),
        "only": choices.only,
        "recipe": choices.recipe and asdict(choices.recipe),
        "k": choices.k,
        "topics": [step for step in choices.topic_edits if step[1] in _EDITS],
    }


def _with(choices: Choices, settings: dict[str, Any]) -> Choices:
    only, recipe = settings["only"], settings["recipe"]
    steps = tuple((str(space), method, tuple(args)) for space, method, args in settings["topics"])
    if any(list(map(type, args)) != _EDITS[method] for _, method, args in steps):
        raise ValueError("not an edit of the topics")
    return replace(
        choices,
        reading=ReadOptions(**settings["reading"]),
        only=(only[0], tuple(only[1])) if only else None,
        recipe=Recipe(**recipe) if recipe else None,
        k=settings["k"],
        topic_edits=steps,
    )


def _unpacked(packed: str) -> dict[str, Any]:
    data = base64.urlsafe_b64decode(packed + "==")
    return json.loads(zlib.decompressobj().decompress(data, _LONGEST_UNPACKED))
