"""Many small groups of documents, each of which should lie within one topic."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from lsa_core.analysis.topics.documents import degrees, draw
from lsa_core.space.svd import decompose
from lsa_core.space.view import unit

_MAX_TRIPLETS = 100
_MAX_PIECES = 100
_MAX_SEEDS = 3_000  # Ward's method compares all pairs of these
_DOUBT = 3  # documents of no direction, added to each term's: two or three may agree by chance


def embed(matrix: sparse.csc_array) -> np.ndarray:
    """documents x triplets, at unit length.

    Dividing a document by the root of its degree brings every block's Perron root near 1, so a
    small topic gets a triplet as early as a large one.
    """
    degree = degrees(matrix)
    balanced = matrix @ sparse.diags_array((degree + degree.mean() / 10) ** -0.5)
    triplets = min(_MAX_TRIPLETS, max(2, int(np.sqrt(matrix.shape[1]))))
    _, s, v = decompose(balanced, triplets)
    return unit(v * s)


def topicality(matrix: sparse.csc_array, points: np.ndarray) -> np.ndarray:
    """For each term, how far its documents lie in one direction from the centre: 0 to 1.

    Entropy cannot tell “however” from “goalkeeper” if they are equally rare. This can. The root
    is caution: at full strength, chance words split a topic that fills the corpus.
    """
    presence = matrix.sign()
    directions = unit(points - points.mean(axis=0)).astype(np.float32)
    agreement = np.linalg.norm(presence @ directions, axis=1)
    return np.sqrt(np.maximum(agreement, 0.1) / (presence.sum(axis=1) + _DOUBT))


def piece_count(documents: int) -> int:
    """Several times the likely number of topics, yet with enough documents to a piece."""
    fewest = 5 if documents < 60 else 3.5  # among few, a whole topic could crumble away
    return min(_MAX_PIECES, int(2.4 * np.sqrt(documents)), max(3, int(documents / fewest)))


def split(points: np.ndarray, pieces: int) -> np.ndarray:
    """Exactly this many groups, by Ward's method. Points outside its sample get -1."""
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import

    seeds = draw(len(points), _MAX_SEEDS)
    merges = linkage(points[seeds], "ward")
    merges[:, 2] = np.arange(len(merges))  # tied heights would give fewer groups
    labels = np.full(len(points), -1)
    labels[seeds] = fcluster(merges, pieces, "maxclust") - 1
    return labels
