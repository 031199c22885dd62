"""From a space to its topics."""

from __future__ import annotations

from numbers import Integral

import numpy as np

from lsa_core.analysis.topics.documents import searched_counts
from lsa_core.analysis.topics.partition import partition
from lsa_core.analysis.topics.topics import Topics
from lsa_core.analysis.topics.tree import Tree
from lsa_core.analysis.topics.words import leaf_spreads
from lsa_core.errors import LsaError
from lsa_core.space.analyze import Progress, unwatched
from lsa_core.space.space import Space

MAX_TOPICS = 200


def find_topics(space: Space, n: int | None = None, *, progress: Progress = unwatched) -> Topics:
    """Find the topics from the words alone: n of them, or as many as the texts show.

    Left to decide, it finds none in text without structure. The same space gives the same result.
    """
    if not isinstance(space, Space):
        raise LsaError("Topics are found in a space. Make one with analyze(corpus).")
    is_count = isinstance(n, Integral) and not isinstance(n, bool) and 1 <= int(n) <= MAX_TOPICS
    if n is not None and not is_count:
        raise LsaError(
            f"{n!r} topics cannot be found. Ask for 1 to {MAX_TOPICS}, or leave it open."
        )
    found = partition(searched_counts(space), n or 0, progress)
    if n is not None and n > len(found):
        advice = f"Ask for at most {len(found)}" if len(found) else "Add texts that share words"
        raise LsaError(f"Too few distinct documents share words to make {n} topics. {advice}.")
    topics = topics_from(space, found.of_document, found.topics)
    return topics if n is None else topics.cut(n)


def topics_from(space: Space, leaves: np.ndarray, groups: np.ndarray) -> Topics:
    """Topics that are already known, from each document's leaf and each leaf's topic."""
    return Topics(
        space, leaves, leaf_spreads(space, leaves), Tree.of(space, leaves, groups), groups
    )
