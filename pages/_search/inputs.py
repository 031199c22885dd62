"""What the visitor types, and the triplets under which it is read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from textwrap import shorten

import streamlit as st

from lsa_core import LsaError, Space, View
from lsa_core.analysis.retrieval.examples import examples
from lsa_core.space.vocabulary import Vocabulary
from pages._shared import display, state
from pages._shared.cache import cached
from pages._shared.workspace import Workspace

MAX_CHARACTERS = 20_000

examples_of = cached(examples)
directions_of = cached(View.directions)


def text(current: Workspace, label: str, example: str, height: int | None = None) -> str:
    """A box that keeps its text for this corpus, whatever the recipe. Emptied, it starts anew."""
    memory = f"search-{label}-{current.choices.source_key[:16]}"
    typed = st.session_state.get(memory, "").strip() and st.session_state[memory]
    mirror = state.mirror(
        f"box-{memory}",
        typed or example,
        lambda new: st.session_state.update({memory: new}),
        is_on_show=True,
    )
    if height:
        st.text_area(label, height=height, **mirror)
    else:
        st.text_input(label, **mirror)
    if len(typed) > MAX_CHARACTERS:
        raise LsaError(f"This is {len(typed):,} characters long. Use at most {MAX_CHARACTERS:,}.")
    return typed or example


def lines(
    current: Workspace, label: str, example: Iterable[str], height: int = 290, gap: str = "\n"
) -> list[str]:
    typed = text(current, label, gap.join(example), height)
    return [line.strip() for line in typed.splitlines() if line.strip()]


def check_count(texts: Sequence[object], noun: str, fewest: int, most: int) -> None:
    if not fewest <= len(texts) <= most:
        raise LsaError(f"This needs {fewest} to {most} {noun}, and there are {len(texts):,}.")


def all_triplets(space: Space) -> View:
    return space.select(range(1, len(space.s) + 1))


def view(current: Workspace) -> View:
    """All the triplets at first, as ten lose too much. Where all is no reduction, the chosen."""
    space = current.space
    views = {
        "Chosen triplets": current.view,
        "All triplets": all_triplets(space),
        "Plain word matching": space.unreduced(),
    }
    key = f"search-under-{space.is_complete}"
    first = int(not space.is_complete)
    return views[st.selectbox("Compare under", views, first, key=key, persist_state="session")]


def name_unknown(vocabulary: Vocabulary, texts: Iterable[str]) -> None:
    if unknown := vocabulary.unknown("\n".join(texts)):
        named = [quoted(word) for word in unknown[:8]]
        named += [f"{len(unknown) - 8:,} more"] * (len(unknown) > 8)
        display.note(
            f"Ignored, as the corpus lacks them or uses them too rarely: {', '.join(named)}."
        )


def quoted(typed: str, length: int = 50) -> str:
    short = shorten(typed[: 4 * length], length, placeholder="…")
    return f"“{typed[:length] + '…' if short == '…' else short}”"
