"""Near neighbours, a matrix of texts, sentence coherence, one text against many, and pairs."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lsa_core import LsaError, View
from lsa_core.analysis.axes import BANDS
from lsa_core.analysis.likeness import documents_using
from lsa_core.analysis.retrieval import compare
from lsa_core.analysis.retrieval.nearest import nearest_words, usual_min_count
from lsa_core.figures.heatmaps import heatmap
from lsa_core.figures.retrieval import cosine_bars, cosine_line
from pages._search import inputs
from pages._search.inputs import quoted
from pages._shared import charts, display
from pages._shared.workspace import Workspace

_HEIGHT, _NEIGHBOURS, _MAX_TEXTS = 440, 20, 200
_COSINES = """

A **cosine** is 1 for texts that point the same way under the triplets, and about 0 for unrelated
ones. Your texts are counted and weighted like the corpus and are not added to it, so a word that
the corpus lacks has no effect. If every entry is a single word, they are compared as words, as on
the Similarity page. **Plain word matching** uses no triplets."""


def neighbours(current: Workspace, headline: DeltaGenerator) -> None:
    space = current.space
    left, right = st.columns([2, 3])
    with left:
        query = inputs.text(current, "Word or phrase", inputs.examples_of(space).words[0])
        with st.container(horizontal=True):
            view = inputs.view(current)
            least = st.number_input("Used at least", 1, value=usual_min_count(space), width=130)
        inputs.name_unknown(space.vocabulary, [query])
    words = nearest_words(view, query, _NEIGHBOURS, least, inputs.directions_of(view, "terms"))
    with headline:
        found = display.listed(map(quoted, words.index[:3]))
        finding = f"is nearest to {found}" if found else "has no word near it"
        display.answer(f"Under {view.name}, {quoted(query)} {finding}.")
    if len(words):
        key = f"neighbour-{hash(tuple(words.index))}"

        def remember(selection: charts.Selection) -> None:
            st.session_state[key] = next((int(point["y"]) for point in selection["points"]), 0)

        with right:
            figure = cosine_bars(words, _HEIGHT)
            charts.chart(figure, "neighbours", "The nearest words", remember)
        with left:
            word = words.index[st.session_state.get(key, 0)]
            display.label(f"{quoted(word)} in use. Click any bar for another.")
            uses = documents_using(space, space.term_index.get_indexer([word]), at_most=2)
            display.passages(space.corpus, uses, [word], length=160)
    display.how_to_read(
        "Near words are used in the same kind of document. They may be synonyms, opposites, or "
        "only parts of one subject. A word that is used once or twice is placed by too little to "
        "trust: raise *Used at least* to leave such words out." + _COSINES
    )


def matrix(current: Workspace, headline: DeltaGenerator) -> None:
    left, right = st.columns([2, 3])
    with left:
        example = inputs.examples_of(current.space).texts
        texts = inputs.lines(current, "Words or texts, one on each line", example, gap="\n\n")
        inputs.check_count(texts, "lines", 2, BANDS)
        view = _view(current, texts)
    grid = compare.text_grid(view, texts)
    _check_placed(np.where(np.eye(len(texts)), np.nan, grid.values), view)
    first, second = grid.strongest()
    with headline:
        display.answer(
            f"Under {view.name}, the closest two are {quoted(texts[first], 35)} and "
            f"{quoted(texts[second], 35)}, at {grid.values[first, second]:z.2f}."
        )
    with right:
        figure = heatmap(grid, "cosine", limit=1, height=_HEIGHT, numbers=len(texts) <= 12)
        charts.chart(figure, "text-matrix", "The cosine of each text with each other")
    display.how_to_read(
        "Each text against each other. Dark grey marks one with no cosine." + _COSINES
    )


def coherence(current: Workspace, headline: DeltaGenerator) -> None:
    left, right = st.columns([2, 3])
    with left:
        example = "\n\n".join(inputs.examples_of(current.space).texts)
        texts = compare.sentences(inputs.text(current, "A passage", example, 290))
        inputs.check_count(texts, "sentences", 2, _MAX_TEXTS)
        view = _view(current, texts)
    steps = pd.Series(compare.text_cosines(view, texts).diagonal(1), range(2, len(texts) + 1))
    _check_placed(steps, view)
    with headline:
        display.answer(
            f"Under {view.name}, one sentence and the next have a mean cosine of "
            f"{steps.mean():z.2f}; the weakest link is into sentence {steps.idxmin()}, at "
            f"{steps.min():z.2f}."
        )
    with right:
        ticks = {"dtick": 1} if len(texts) <= 25 else {}
        figure = cosine_line(steps, "Sentence, against the one before it", 250, **ticks)
        charts.chart(figure, "coherence", "Each sentence's cosine with the one before")
        table = pd.DataFrame(
            {"Cosine": steps, "Sentence": pd.Series(texts, range(1, len(texts) + 1))}
        )
        cosine = st.column_config.NumberColumn(format="%.2f", width="small")
        st.dataframe(
            table, height=180, row_height=28, placeholder="", column_config={"Cosine": cosine}
        )
    display.how_to_read(
        "A text that keeps to its subject has high cosines from each sentence to the next, and a "
        "dip marks a change of subject. A gap is a sentence with no word that counts." + _COSINES
    )


def one_to_many(current: Workspace, headline: DeltaGenerator) -> None:
    left, right = st.columns([2, 3])
    with left:
        first, *rest = inputs.examples_of(current.space).words
        main = inputs.text(current, "The word or text to match", first)
        others = inputs.lines(current, "The choices, one on each line", rest or [first], 190)
        inputs.check_count(others, "lines", 1, BANDS)
        view = _view(current, [main, *others])
    found = pd.Series(compare.text_cosines(view, [main, *others])[0, 1:], others)
    found = _show_bars(found.sort_values(ascending=False, kind="stable"), view, right)
    with headline:
        display.answer(
            f"Under {view.name}, {quoted(found.index[0])} is closest to {quoted(main)}, at "
            f"{found.iloc[0]:z.2f}."
        )
    display.how_to_read(
        "This is how LSA sits a synonym test: give it the word and the four choices, and the "
        "longest bar is its answer. It also sets students' answers against a model answer."
        + _COSINES
    )


def pairs(current: Workspace, headline: DeltaGenerator) -> None:
    left, right = st.columns([2, 3])
    with left:
        alike = inputs.examples_of(current.space).pairs
        example = [*alike, (alike[0][0], alike[-1][-1])]
        label = "Pairs: the first two lines, the next two, and so on"
        texts = inputs.lines(current, label, map("\n".join, example), gap="\n\n")
        inputs.check_count(texts, "lines", 2, 2 * BANDS)
        if len(texts) % 2:
            raise LsaError(f"{quoted(texts[-1])} has no partner. Add a line, or take one out.")
        view = _view(current, texts)
    names = [f"{a[:14]} – {b[:14]}" for a, b in zip(texts[::2], texts[1::2], strict=True)]
    found = pd.Series(compare.text_cosines(view, texts).diagonal(1)[::2], names)
    found = _show_bars(found, view, right)
    with headline:
        spread = f"the pairs' cosines run from {found.min():z.2f} to {found.max():z.2f}"
        finding = spread if len(found) > 1 else f"the cosine is {found.max():z.2f}"
        display.answer(f"Under {view.name}, {finding}.")
    display.how_to_read("A bar for each pair, in the order that you typed them." + _COSINES)


def _view(current: Workspace, texts: Sequence[str]) -> View:
    view = inputs.view(current)
    inputs.name_unknown(current.space.vocabulary, texts)
    return view


def _check_placed(cosines: np.ndarray | pd.Series, view: View) -> None:
    if np.isnan(np.asarray(cosines)).all():
        raise LsaError(
            f"Under {view.name} there is no cosine to give: too few of these texts have a word "
            "that counts there. Try words that the corpus uses, or other triplets."
        )


def _show_bars(cosines: pd.Series, view: View, place: DeltaGenerator) -> pd.Series:
    """Gives back those that have a cosine."""
    _check_placed(cosines, view)
    placed = cosines.dropna()
    with place:
        figure = cosine_bars(placed, 100 + min(40 * len(placed), max(340, 17 * len(placed))))
        charts.chart(figure, "cosines", "Cosines")
        if missing := [quoted(name) for name in cosines.index[cosines.isna()]]:
            display.note(f"No cosine under {view.name}: {display.listed(missing)}.")
    return placed
