"""All that one visitor has chosen, as one frozen value that widgets mirror and replace."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from lsa_core import LsaError, Recipe
from lsa_core.export.project import Project, title_of
from lsa_core.launch import opening_upload
from lsa_core.samples import SAMPLES
from lsa_core.space.analyze import DEFAULT_TRIPLETS
from lsa_core.text.read import ReadOptions, Upload
from pages._shared import visitors

FIRST_SAMPLE = "three-topics"


@dataclass(frozen=True)
class Choices:
    """None means "as the app would choose"."""

    source: str | Upload  # a sample's name, or the visitor's own files
    reading: ReadOptions = field(default_factory=ReadOptions)
    only: tuple[str, tuple[str, ...]] | None = None  # a column, and the values to keep
    recipe: Recipe | None = None
    k: int = DEFAULT_TRIPLETS
    triplets: tuple[int, ...] | None = None
    group_by: str | None = None
    # Each is a space's digest, a method of `Topics`, and its arguments.
    topic_edits: tuple[tuple[str, str, tuple[Any, ...]], ...] = ()

    @property
    def source_key(self) -> str:
        return self.source if isinstance(self.source, str) else self.source.digest

    @property
    def title(self) -> str:
        return SAMPLES[self.source].title if isinstance(self.source, str) else title_of(self.source)

    @property
    def is_private(self) -> bool:
        """Whether the texts are a visitor's own, and not a sample or those the app opened on."""
        return not isinstance(self.source, str) and self.source is not opening_upload()


def sample_choices(name: str) -> Choices:
    return Choices(name, recipe=SAMPLES[name].recipe, triplets=SAMPLES[name].triplets)


def upload_choices(upload: Upload) -> Choices:
    if not isinstance(upload, Project):
        return Choices(upload)
    saved = ("only", "recipe", "k", "triplets", "group_by")
    return Choices(upload, **{name: getattr(upload, name) for name in saved})


def opening_choices() -> Choices:
    upload = opening_upload()
    return upload_choices(upload) if upload else sample_choices(FIRST_SAMPLE)


def wanted() -> Choices:
    """The latest choices, which `workspace.settle` has yet to accept or refuse."""
    return st.session_state.choices


def want(choices: Choices) -> None:
    st.session_state.choices = choices
    st.session_state.pop("refusal", None)
    st.session_state.pop("notice", None)


def refuse(error: LsaError, choices: Choices) -> None:
    """Keep the reason why these choices were not taken on show, until the next change."""
    st.session_state.refusal = (str(error), choices)


def change(**changes: Any) -> None:
    want(replace(wanted(), **changes))


def shelf() -> dict[str, Choices]:
    """The last accepted choices for each corpus, so that a look at a sample loses nothing."""
    return visitors.current().shelf


def mirror(
    key: str, value: Any, commit: Callable[[Any], None], is_on_show: bool = False
) -> dict[str, Any]:
    """Arguments for a widget that shows `value`, and hands the visitor's edits to `commit`.

    The value is sent on every run, or a widget that opens later, in a popover, would miss it.
    That wipes what is being typed and costs a redraw, which one that is always on show is spared.
    """
    if not is_on_show or st.session_state.get(key) != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: commit(st.session_state[key])}
