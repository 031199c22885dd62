"""Singular values, one vector and the cosines, as a word or every link comes back."""

from __future__ import annotations

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lsa_core import LsaError, Space
from lsa_core.analysis.axes import Axis
from lsa_core.analysis.likeness import contrast, documents_using
from lsa_core.analysis.perturbation import Sweep
from lsa_core.figures.perturbation import movement
from lsa_core.space.selection import format_triplets
from pages._lab import bench, cosines
from pages._shared import charts, display
from pages._shared.cache import cached

_view = cached(Sweep.view)

_HEIGHT = 430
_READING = """
    **Vectors keep the numbers that they had at e = 0**, even where their lines cross, and the
    colour of the group that they started in. Grey lines are the other vectors. Below the lines,
    bars show the watched vector's entries now, and dashes where they started. Small bars outside
    its own group are **pseudo-zeros**, and the sentence gives their part of its squared length.
    A vector spreads far when another has nearly its value. Where two such vectors trade shapes,
    each number goes with its shape, and its line jumps.

    The heatmap opens on each group's first vector, its Perron vector, if that is among the first
    20. Type other numbers to see what they add, and click a cell or a bar to read its texts.
    """


def one_word(headline: DeltaGenerator) -> None:
    setup = bench.settle()
    controls = st.container(horizontal=True, gap="medium")
    with controls:
        word = setup.choose_word()
    sweep = setup.sweep(word)
    _show(sweep, f"“{word}” moves", headline, controls)
    taken_out = len(bench.shared_words(setup.space, setup.groups))
    display.label(f"{display.counted(taken_out, 'shared word')} taken out, and “{word}” put back")
    display.passages(setup.space.corpus, _using(setup.space, word), [word], 200)
    display.how_to_read(
        """
    Every word that two of the sidebar's groups share is taken out, which leaves exact blocks.
    Then one comes back at **strength e**: its row of the table is multiplied by √e, so the
    documents' dot products are D + eB (equation 7 of Valle-Lisboa and Mizraji). If you have left
    the shared words out yourself, as the first sample does, the lab fetches them back.
    """
        + _READING
    )


@cached
def _using(space: Space, word: str) -> np.ndarray:
    return documents_using(space, np.array([space.term_index.get_loc(word)]), at_most=3)


def all_links(headline: DeltaGenerator) -> None:
    sweep = bench.settle().sweep(None)
    controls = st.container(horizontal=True, gap="medium")
    _show(sweep, "the links move", headline, controls)
    display.how_to_read(
        """
    Any corpus with groups can be written **D + eB** (equation 7 of Valle-Lisboa and Mizraji).
    D holds the dot products of documents in the same group, and B those between groups. At e = 0
    the sidebar's groups are exact blocks. At e = 1 this is the corpus with all its shared words.
    """
        + _READING
    )


def _show(sweep: Sweep, subject: str, headline: DeltaGenerator, controls: DeltaGenerator) -> None:
    with controls:
        strength, number = bench.choose_strength(), bench.choose_vector(sweep)
        typed = st.text_input(
            "Heatmap's vectors",
            format_triplets(sweep.leaders),
            width=140,
            key=f"lab-heatmap-{hash(sweep.digest)}",
        )
    try:
        view = _view(sweep, typed, strength)
    except LsaError as error:
        display.problem(str(error))
        view = _view(sweep, sweep.leaders, strength)
    means = cached(contrast)(view, "documents", sweep.blend.groups)
    rank, leak = sweep.rank(number, strength), bench.leak(sweep, number, strength)
    with headline:
        display.answer(
            f"At strength {strength:.2f}, {subject} {leak:.1%} of vector {number} out of "
            f"“{sweep.blend.groups.name(sweep.homes[number - 1])}”"
            + f", and it ranks as triplet {rank}" * (rank != number)
            + "."
        )
    documents = bench.document_axis(sweep)
    drawn = sorted({*range(1, min(5, len(sweep)) + 1), *(view.triplets or ()), number})
    left, right = st.columns(2)
    with left, st.container(gap=None):
        if sweep.is_overtaken(strength):
            display.note("A large change: it makes a new triplet 1, the top grey line.")
        _movement(sweep, drawn, documents, number, strength)
    with right, st.container(gap="xxsmall"):
        if np.isfinite(means.within + means.between):
            display.note(
                f"Mean cosine: {means.within:z.2f} within a group, {means.between:z.2f} between."
            )
        cosines.show(view, documents, "lab-cosines", _HEIGHT - 25)
    bench.note_accuracy(sweep, number, strength)


def _movement(
    sweep: Sweep, drawn: list[int], documents: Axis, number: int, strength: float
) -> None:
    key = f"lab-bar-{documents.digest}"

    def keep(selection: charts.Selection) -> None:
        st.session_state[key] = [int(point["x"]) for point in selection["points"]]

    figure = cached(movement)(sweep, drawn, documents, number, strength, _HEIGHT)
    description = "Singular values as the strength grows, and the watched vector's entries"
    charts.chart(figure, "lab-movement", description, keep)
    if clicked := st.session_state.get(key):
        members = documents.members(clicked[0])
        largest = members[np.abs(sweep.vector(number, strength)[members]).argmax()]
        display.passages(sweep.blend.space.corpus, [largest], length=200)
