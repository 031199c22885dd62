"""What the lab's views work on: the groups, the word put back, and the sweep that follows."""

from __future__ import annotations

from dataclasses import dataclass, replace

import streamlit as st

from lsa_core import LsaError, Space
from lsa_core.analysis import perturbation
from lsa_core.analysis.axes import Axis
from lsa_core.analysis.groups import Grouping
from lsa_core.analysis.perturbation import STRENGTHS, Sweep
from pages._shared import display, groupings, jobs, results, workspace
from pages._shared.cache import cached

PAPERS_WORD = "kinetic"
_GROUPS = 10
_WORDS_LISTED = 50  # the browser builds every option, even in a closed list

shared_words, leak = cached(perturbation.shared_words), cached(Sweep.leak)


@cached
def sweep_of(space: Space, groups: Grouping, word: str | None) -> Sweep:
    """With no word, every link between the groups is put back."""
    blend = (
        perturbation.word_blend(space, groups, word)
        if word
        else perturbation.group_blend(space, groups)
    )
    return perturbation.sweep(blend, lambda done: jobs.report("Following the vectors", done))


def document_axis(sweep: Sweep) -> Axis:
    return workspace.document_axis(sweep.blend.space, sweep.blend.groups)


@dataclass(frozen=True)
class Bench:
    space: Space
    groups: Grouping

    def sweep(self, word: str | None) -> Sweep:
        return jobs.result("Following the vectors", sweep_of, self.space, self.groups, word)

    def choose_word(self) -> str:
        words = shared_words(self.space, self.groups).index
        listed = list(words[:_WORDS_LISTED])
        typed = st.selectbox(
            "Word to put back",
            listed,
            listed.index(PAPERS_WORD) if PAPERS_WORD in listed else 0,
            accept_new_options=len(words) > len(listed),
            help="The words that link the groups most come first. Type to find any other.",
            width=160,
            key=f"lab-word-{self.space.digest[:16]}{self.groups.digest[:16]}",
            persist_state="session",
        )
        typed = typed or listed[0]
        if typed in words:
            return typed
        terms = self.space.vocabulary.count([typed]).indices
        return self.space.terms[terms[0]] if len(terms) == 1 else typed


def settle() -> Bench:
    """The sidebar's corpus and groups, or the nearest to them that leaves something to show."""
    current = workspace.current()
    for group_by in (current.group_by, groupings.TOPICS, groupings.PARTS):
        groups = current.grouping(group_by)
        if groups is not None and len(groups) > 1:
            break
    assert groups is not None  # there are always consecutive parts
    if group_by != current.group_by:
        display.note(f"The lab needs two groups or more, so it takes the {group_by.lower()}.")
    space, groups = current.space, _few(groups)
    if shared_words(space, groups).empty and space.recipe.extra_stopwords:
        # The shared words were left out beforehand, as in the paper's example.
        recipe = replace(space.recipe, extra_stopwords=())
        space = jobs.result(
            "Counting words", results.space_of, space.corpus, recipe, current.choices.k
        )
    if shared_words(space, groups).empty:
        raise LsaError(
            "These groups share no word, so there is nothing to put back. Group the documents by "
            "something else in the sidebar, or try “Plant topics”."
        )
    return Bench(space, groups)


@cached
def _few(groups: Grouping) -> Grouping:
    return groups.at_most(_GROUPS)


def choose_strength() -> float:
    return st.slider(
        "Strength e",
        0.0,
        1.0,
        1.0,
        float(STRENGTHS[1]),
        help="0 keeps the groups apart. 1 is the full weight that the texts give.",
        key="lab-strength",
        persist_state="session",
    )


def choose_vector(sweep: Sweep) -> int:
    """Opens on the group's first vector that ends up the furthest outside its group."""
    names = [sweep.blend.groups.name(home) for home in sweep.homes]
    return st.selectbox(
        "Vector to watch",
        range(1, len(sweep) + 1),
        max(sweep.leaders, key=lambda number: leak(sweep, number, 1.0)) - 1,
        lambda number: f"{number}: {names[number - 1]}",
        width=210,
        key=f"lab-vector-{hash(sweep.digest)}",
        persist_state="session",
    )


def note_accuracy(sweep: Sweep, number: int, strength: float) -> None:
    if (residual := cached(Sweep.residual)(sweep, number, strength)) > 0.01:
        display.note(
            f"Vector {number} has sunk among those that are not computed in full, so it is only "
            f"approximate here (residual {residual:.0%})."
        )
