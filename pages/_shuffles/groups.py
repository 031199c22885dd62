"""Do the groups differ? Whole documents are dealt among them."""

from __future__ import annotations

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lsa_core import Space
from lsa_core.analysis.groups import Grouping
from lsa_core.analysis.shuffle_test import partition_to_test
from lsa_core.analysis.significance import Spread, group_test, rounds
from lsa_core.figures.shuffles import entropy_by_frequency, verdict_strip
from pages._shared import charts, display, groupings, jobs
from pages._shared.cache import cached
from pages._shared.workspace import Workspace
from pages._shuffles import paper
from pages._shuffles.common import WAITING, choose_groups, worded

_partition = cached(lambda space, given: partition_to_test(space, given, jobs.report))


def show(current: Workspace, controls: DeltaGenerator) -> tuple[str, jobs.Series]:
    space = current.space
    with controls:
        group_by, groups = choose_groups(current)
    if group_by == groupings.BLOCKS:
        answer = (
            f"The {len(groups):,} exact blocks share no word, so every word's entropy is 0 by "
            "construction, and there is nothing to test."
        )
        return answer, paper.draw(space, groups)
    given = None if group_by == groupings.TOPICS else groups
    real = jobs.result("Measuring the groups", _real_spread, space, given)
    series = jobs.Series(rounds(space), _shuffled_spread, space, given)
    if not series.so_far:
        return WAITING, series
    verdict = group_test(real, series.so_far)
    left, right = st.columns([3, 1])
    with left:
        figure = entropy_by_frequency(real, series.so_far)
        charts.chart(figure, "entropies", "Entropy by word frequency, real and shuffled")
    with right:
        figure = verdict_strip(verdict, "Mean entropy of all words", ".2f")
        charts.chart(figure, "groups", "The real mean entropy beside each shuffle's")
    if group_by == groupings.PARTS:
        display.note("This tests only the order of the documents: apt for a book, not a survey.")
    finding = (
        f"{'words' if given else 'words that the search never saw'} are spread "
        f"{abs(verdict.size):.1%} {'less' if verdict.size > 0 else 'more'} evenly over them than "
        "over random groups"
    )
    yes, no = "Yes, these groups differ", "No sign that these groups differ"
    if given is None:
        yes, no = "Yes, the topics are real", "No sign that the topics are real"
    return worded(verdict, series, yes, no, finding), series


@cached
def _real_spread(space: Space, groups: Grouping | None) -> Spread:
    return _partition(space, groups).spread()


def _shuffled_spread(space: Space, groups: Grouping | None, seed: int) -> Spread:
    return _partition(space, groups).spread(seed)
