"""The right shuffle for each question, in one call."""

from __future__ import annotations

from collections.abc import Iterable

from lsa_core.analysis.groups import Grouping, groups_of
from lsa_core.analysis.significance import (
    Partition,
    Verdict,
    group_test,
    held_out,
    rounds,
    structure_test,
)
from lsa_core.analysis.topics import Topics, label_documents
from lsa_core.errors import LsaError
from lsa_core.space.analyze import Progress, unwatched
from lsa_core.space.space import Space


def shuffle_test(
    space: Space, groups: Topics | str | Grouping | Iterable[object] | None = None
) -> Verdict:
    """Do these groups differ in their words? With none given: is there any structure at all?

    Groups are found topics, a column's name, or a label for each document.
    """
    if groups is None:
        return structure_test(space)
    given = None if isinstance(groups, Topics) else groups_of(space.corpus, groups)
    partition = partition_to_test(space, given)
    return group_test(partition.spread(), [partition.spread(n) for n in range(rounds(space))])


def partition_to_test(
    space: Space, given: Grouping | None, progress: Progress = unwatched
) -> Partition:
    """With no groups given, topics are found afresh from half of the words."""
    if given is not None:
        return Partition(space.counts, given.codes)
    partition = held_out(space, lambda seen: label_documents(seen, progress))
    if partition.codes.max() < 1:
        raise LsaError(
            "Found topics are tested by finding them again from half of the words, which takes "
            "more text than this. Choose other groups."
        )
    return partition
