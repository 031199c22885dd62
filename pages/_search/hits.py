"""A query's best documents beside plain word matching, and what makes each score."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st
from plotly.graph_objects import Figure
from streamlit.delta_generator import DeltaGenerator

from lsa_core import Space, View
from lsa_core.analysis.groups import Grouping
from lsa_core.analysis.retrieval.blend import Blend, Searcher
from lsa_core.analysis.retrieval.nearest import Cosines, best_positions, nearest_words
from lsa_core.figures.retrieval import score_part_bars
from pages._search import inputs
from pages._shared import charts, display, jobs, results, tables
from pages._shared.cache import cached
from pages._shared.workspace import Workspace

HITS, ON_A_PAGE = 100, 5
TOPIC_AWARE, CHOSEN = "Topic-aware", "Chosen triplets"
_FIRST_HITS = 10


@cached
def searcher_of(space: Space) -> Searcher:
    return Searcher.of(space, results.tokens_of(space))


@cached
def _cosines_of(view: View) -> Cosines:
    return Cosines.under(view.space, view.triplets or ())


@cached
def _blend(space: Space, topics: Grouping, query: str) -> Blend:
    return searcher_of(space).blend(query, topics.codes)


@cached
def _matches(space: Space, query: str) -> np.ndarray:
    return searcher_of(space).words.stems.match(query).scores


@cached
def _shared_words(space: Space, query: str, documents: list[int]) -> list[str]:
    texts = [space.corpus.texts[document] for document in documents]
    return searcher_of(space).words.shared(query, texts) if texts else []


@dataclass(frozen=True, eq=False)
class Found:
    digest: str
    searcher: Searcher
    query: str
    cosines: Cosines
    blend: Blend | None  # None for the plain cosine
    scores: np.ndarray
    matches: np.ndarray  # the scores of plain word matching


def search(current: Workspace, headline: DeltaGenerator) -> None:
    space = current.space
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = inputs.text(current, "A word or a passage", inputs.examples_of(space).query)
        mode = st.segmented_control(
            "Search by",
            [TOPIC_AWARE, CHOSEN],
            default=TOPIC_AWARE,
            required=True,
            label_visibility="collapsed",
            key="search-by",
            persist_state="session",
        )
        only_unshared = st.toggle("Only hits with no shared word")
    searcher = jobs.result("Indexing words", searcher_of, space)
    is_blended = mode == TOPIC_AWARE
    inputs.name_unknown(
        searcher.words.stems.vocabulary if is_blended else space.vocabulary, [query]
    )
    found = _find(current, searcher, query, is_blended)
    with headline:
        display.answer(_sentence(found, "" if is_blended else f" under {current.view.name}"))
    view = current.view if space.is_complete or not is_blended else inputs.all_triplets(space)
    if near := _nearest_words(view, query):
        display.note(f"Nearest words: {near}")

    hits = best_positions(found.scores * (found.matches == 0 if only_unshared else 1), HITS)
    matches = best_positions(found.matches, HITS)
    left, middle, right = st.columns([5, 5, 4])
    key = f"hits-{hash((space.digest, query, is_blended or current.triplets, only_unshared))}"
    ranks = tables.page_of(np.arange(max(len(hits), len(matches))), key, ON_A_PAGE)
    own_ranks, match_ranks = ranks[ranks < len(hits)], ranks[ranks < len(matches)]
    marked = _shared_words(space, query, [*hits[own_ranks], *matches[match_ranks]])
    with left:
        display.label("Topic-aware search" if is_blended else f"Under {current.view.name}")
        _show_hits(found, hits, own_ranks, found.scores, marked)
    with middle:
        display.label("Plain word matching")
        _show_hits(found, matches, match_ranks, found.matches, marked)
    if len(own_ranks):
        with right:
            _explain(found, hits, own_ranks, key)
    display.how_to_read(
        """
        **Plain word matching** (BM25) finds only documents that hold a word of the query, in any
        of its forms. LSA also finds those that use *other* words of the same subject: they are
        marked *no shared word*.

        **Topic-aware** search adds up five things: how much of the query the document holds, the
        shared words' own score, the cosine under the triplets, how well the rest of its topic
        scores, and how well the hits most like it score. The less of the corpus the triplets
        keep, the more the words decide. **Chosen triplets** is the textbook method: the cosine
        under the triplets in the sidebar, and nothing else. The two lists' scores are on different
        scales.

        The triplets' part of a score can be split exactly, by triplet or by the document's words.
        Blue bars raise the score, and orange ones lower it.
        """
    )


def _find(current: Workspace, searcher: Searcher, query: str, is_blended: bool) -> Found:
    space, matches = current.space, _matches(current.space, query)
    if is_blended:
        topics = current.topics.grouping
        blend, digest = _blend(space, topics, query), f"{space.digest} {topics.digest} {query}"
        return Found(digest, searcher, query, searcher.cosines, blend, blend.scores, matches)
    cosines, digest = _cosines_of(current.view), f"{current.view.digest} {query}"
    return Found(digest, searcher, query, cosines, None, cosines.scores(query), matches)


def _sentence(found: Found, under: str) -> str:
    query, best = inputs.quoted(found.query), best_positions(found.scores, _FIRST_HITS)
    matched = display.counted(int(np.count_nonzero(found.matches)), "document")
    if not len(best):
        return f"Nothing is close to {query}{under}; word matching finds {matched}."
    unshared = np.count_nonzero(found.matches[best] == 0)
    if unshared:
        verb = "shares" if unshared == 1 else "share"
        finding = f"{unshared} of the {len(best)} closest{under} {verb} no word with it"
    else:
        finding = f"the closest{under} is “{found.searcher.space.corpus.ids[best[0]]}”"
    return f"Word matching finds {matched} for {query}; {finding}."


@cached
def _nearest_words(view: View, query: str) -> str:
    words = nearest_words(view, query, 8, terms=inputs.directions_of(view, "terms"))
    return " · ".join(f"{word} {cosine:.2f}" for word, cosine in words.items())


def _show_hits(
    found: Found, hits: np.ndarray, ranks: np.ndarray, scores: np.ndarray, marked: list[str]
) -> None:
    if not len(ranks):
        display.note("No more documents." if len(hits) else "No document.")
    for rank, hit in zip(ranks, hits[ranks], strict=True):
        badge = " :orange-badge[no shared word]" * bool(found.matches[hit] == 0)
        with st.container(gap=None):
            st.markdown(f":small[**{rank + 1}.** score {scores[hit]:.2f}]{badge}")
            display.passages(found.searcher.space.corpus, [hit], marked, length=130)


def _explain(found: Found, hits: np.ndarray, ranks: np.ndarray, key: str) -> None:
    """It opens on a hit that word matching misses, as that is the one to wonder about."""
    rank = st.segmented_control(
        "What makes the score of hit…",
        (ranks + 1).tolist(),
        default=int(ranks[(found.matches[hits[ranks]] == 0).argmax()]) + 1,
        required=True,
        key=f"why-{key}-{ranks[0]}",
    )
    hit = hits[rank - 1]
    for title, figure in _part_charts(found, hit).items():
        with st.container(gap=None):
            display.label(title)
            charts.chart(figure, f"parts-{title}", title)
    if found.blend and np.isclose(found.blend.held[hit], 0.5):
        display.note("This hit holds the whole query, so its words alone make its score.")


@cached
def _part_charts(found: Found, hit: int) -> dict[str, Figure]:
    blend = found.blend
    weight = blend.triplet_weight[hit] if blend else 1.0
    by_triplet, by_word = found.cosines.parts(found.query, hit)
    parts: dict[str, pd.Series] = {}
    if blend:
        shared = found.searcher.words.stems.match(found.query).parts(hit)
        parts["The whole score"] = blend.parts(hit)
        if np.count_nonzero(shared) > 1:
            parts["Shared words, one by one"] = shared * blend.words[hit] / shared.sum()
    parts["Triplets, by the hit's words"] = by_word * weight
    parts["Triplets, one by one"] = (by_triplet * weight).rename("Triplet {}".format)
    return {title: score_part_bars(own) for title, own in parts.items() if own.abs().sum() > 1e-4}
