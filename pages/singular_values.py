"""The profile of singular values beside its shuffles, and what the chosen triplets keep."""

import streamlit as st

from lsa_core.analysis.significance import rounds_to_show, shuffled_shares
from lsa_core.analysis.spectrum import rebuilding_errors, undetermined_pairs
from lsa_core.figures.profiles import MEASURES, profile
from lsa_core.space.selection import format_triplets
from pages._shared import charts, display, jobs, workspace
from pages._shared.cache import cached

current = workspace.current()
space, chosen = current.space, current.triplets
errors = rebuilding_errors(space, chosen)
shuffles = jobs.Series(rounds_to_show(space, 39), shuffled_shares, space)

display.question("Does the profile tell me where to cut?")
best = (
    "the least possible at that rank"
    if errors.chosen - errors.best < 1e-9
    else f"where the best at that rank ({format_triplets(range(1, len(chosen) + 1))}) "
    f"loses {errors.best:.1%}"
)
display.answer(
    f"It ranks triplets by strength and does not count topics: with {current.view.name} you keep "
    f"{1 - errors.chosen:.1%} of the matrix and lose {errors.chosen:.1%}, {best}."
)
with st.container(horizontal=True, vertical_alignment="center"):
    measure = display.choose_view("profile", MEASURES)
    display.note("Click a bar to choose its triplet or to drop it. Drag to add several.")
charts.chart(
    profile(space, chosen, shuffles.so_far, measure),
    "profile",
    f"{measure} of each triplet, beside the range of shuffled texts",
    charts.toggle_triplet,
    drag="box",
)
if space.is_complete and len(space.s) < current.choices.k:
    display.note(
        f"The matrix has rank {len(space.s)}: {display.counted(len(space.s), 'triplet')} rebuild "
        "it exactly, so there are no more to compute."
    )
if close := [pair for pair in cached(undetermined_pairs)(space) if set(pair) & set(chosen)]:
    pairs = "; ".join(f"{first} and {second}" for first, second in close[:4])
    display.note(
        f"Nearly equal values: triplets {pairs}{', and others' * (len(close) > 4)}. Any mixture of "
        "such a pair fits as well, so choose both or neither, and do not read them one by one."
    )
display.how_to_read(
    """
    LSA takes the table of words by documents apart into **triplets**. Each has a weight for every
    word, a weight for every document, and a strength, its **singular value**. A triplet's *share*
    is its squared singular value as a part of the sum of all the squared cells.

    No set of *k* triplets rebuilds the table more closely than the first *k* (the theorem of
    Schmidt, Eckart and Young). But the closest copy is not always the one that shows the topics:
    a large topic can own several triplets before a small one gets its first.

    The orange band is the same profile after each word's counts are moved to random documents.
    Bars above it show that words keep company. **Their number is not the number of topics**,
    and is often many times larger. The Topics page finds that number.
    """
)
shuffles.carry_on()
