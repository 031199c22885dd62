"""The ways to group documents that the sidebar offers, which order and colour every chart."""

from __future__ import annotations

from typing import Any

import streamlit as st

from lsa_core import Space
from lsa_core.analysis.axes import BANDS
from lsa_core.analysis.groups import Grouping, by_block, by_value, consecutive
from lsa_core.analysis.likeness import contrast
from lsa_core.analysis.signs import opening_triplets
from lsa_core.analysis.topics import Topics, find_topics
from lsa_core.text.prose.chapters import CHAPTER
from lsa_core.text.subset import label_column
from pages._shared import jobs, results
from pages._shared.cache import cached

TOPICS, BLOCKS, PARTS, NOTHING = "Topics found", "Exact blocks", "Consecutive parts", "Nothing"
# The edits that are no methods of `Topics`: search again for so many, and take a project's.
SEARCH_FOR, RESTORE = "find", "restore"
_COLUMN = "Column: "
CHAPTERS = _COLUMN + CHAPTER
_PARTS = 20
_TELLING = 0.05  # by how much cosines within groups exceed those between

Edits = tuple[tuple[str, tuple[Any, ...]], ...]


def columns(space: Space) -> list[str]:
    return [_COLUMN + name for name in results.categories_of(space.corpus)]


def options(space: Space) -> list[str]:
    return [*columns(space), TOPICS, *[BLOCKS] * (len(space.blocks) > 1), PARTS, NOTHING]


def labels(space: Space) -> str:
    """The option for the corpus's labels, if it has any."""
    return option if (option := _COLUMN + label_column(space.corpus)) in columns(space) else ""


def default(space: Space) -> str:
    """The labels, unless they say as little about the words as a respondent's age does."""
    own = labels(space)
    return own if own and (_is_telling(space, own) or not len(topics(space, ()))) else TOPICS


@cached
def _is_telling(space: Space, group_by: str) -> bool:
    if len(space.corpus) <= BANDS:
        return True
    view = space.select(opening_triplets(space))
    groups = _plain_grouping(space, group_by).at_most(BANDS)
    means = contrast(view, "documents", groups)
    return means.within - means.between > _TELLING


def choose(options: list[str], key: str, first: str | None = None) -> str:
    """A page's own choice of groups. It opens on `first`, or else on a book's chapters."""
    first = first or (CHAPTERS if CHAPTERS in options else options[0])
    options = [first, *(option for option in options if option != first)]
    return st.selectbox(
        "Groups", options, label_visibility="collapsed", key=key, persist_state="session"
    )


def noun(group_by: str) -> str:
    """What one group is called in a sentence."""
    nouns = {TOPICS: "topic", BLOCKS: "exact block", PARTS: "part"}
    return nouns.get(group_by, f"“{group_by.removeprefix(_COLUMN)}”")


def grouping(space: Space, group_by: str, edits: Edits) -> Grouping | None:
    """None where there are no groups."""
    if group_by == TOPICS:
        return topics(space, edits).grouping or None
    return None if group_by == NOTHING else _plain_grouping(space, group_by)


def topics(space: Space, edits: Edits) -> Topics:
    return jobs.result("Finding topics", edited_topics, space, edits)


@cached
def edited_topics(space: Space, edits: Edits) -> Topics:
    if not edits:
        return find_topics(space, progress=jobs.report).themes()
    method, arguments = edits[-1]
    if method == SEARCH_FOR:
        return find_topics(space, *arguments, progress=jobs.report)
    if method == RESTORE:
        return arguments[0].restore(space)
    return getattr(edited_topics(space, edits[:-1]), method)(*arguments)


@cached
def _plain_grouping(space: Space, group_by: str) -> Grouping:
    documents = len(space.corpus)
    if group_by == BLOCKS:
        return by_block(space)
    if group_by == PARTS:
        return consecutive(documents, min(_PARTS, max(2, documents // 5)))
    return by_value(results.categories_of(space.corpus)[group_by.removeprefix(_COLUMN)])
