"""The paper's figures 2 and 3: every occurrence goes to a random document."""

from __future__ import annotations

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lsa_core import Space
from lsa_core.analysis.entropies import word_entropies
from lsa_core.analysis.groups import Grouping
from lsa_core.analysis.shuffles import shuffle_occurrences
from lsa_core.analysis.significance import rounds_to_show, shuffled_shares
from lsa_core.figures.profiles import profile
from lsa_core.figures.shuffles import word_entropy_dots
from pages._shared import charts
from pages._shared.cache import cached
from pages._shared.jobs import Series
from pages._shared.workspace import Workspace
from pages._shuffles.common import choose_groups

_WORDS, _SHUFFLES = 30, 19


def show(current: Workspace, controls: DeltaGenerator) -> tuple[str, Series]:
    with controls:
        _, groups = choose_groups(current)
    series, real = draw(current.space, groups), _real(current.space, groups)
    shuffled = [entropies for entropies, _ in series.so_far]
    against = f", against {np.nanmean(shuffled):.2f} when scattered" if shuffled else ""
    answer = (
        f"The {len(real)} commonest words have a mean entropy of {np.nanmean(real):.2f} over these "
        f"groups{against}. This shuffle gives no verdict."
    )
    return answer, series


def draw(space: Space, groups: Grouping) -> Series:
    real = _real(space, groups)
    series = Series(rounds_to_show(space, _SHUFFLES), _shuffled, space, groups)
    entropies, shares = ([each[part] for each in series.so_far] for part in (0, 1))
    left, right = st.columns([3, 2])
    with left:
        figure = word_entropy_dots(space.term_index[_commonest(space)], real, np.array(entropies))
        charts.chart(figure, "word-entropies", "Each common word's entropy, real and shuffled")
    with right:
        figure = profile(space, (), shares)
        charts.chart(figure, "papers-profile", "Singular values, real and shuffled")
    return series


@cached
def _commonest(space: Space) -> np.ndarray:
    return np.argsort(-space.term_counts, kind="stable")[:_WORDS]


@cached
def _real(space: Space, groups: Grouping) -> np.ndarray:
    return word_entropies(space.counts, groups.codes)[_commonest(space)]


def _shuffled(space: Space, groups: Grouping, seed: int) -> tuple[np.ndarray, np.ndarray]:
    counts = shuffle_occurrences(space.counts, np.random.default_rng(seed))
    entropies = word_entropies(counts, groups.codes)[_commonest(space)]
    return entropies, shuffled_shares(space, seed, shuffle_occurrences)
