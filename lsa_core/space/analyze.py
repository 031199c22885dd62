"""The pipeline: texts, tokens, counts, weights, triplets."""

from __future__ import annotations

from collections.abc import Callable
from numbers import Integral

import numpy as np

from lsa_core.errors import LsaError
from lsa_core.space.blocks import find_blocks
from lsa_core.space.recipe import Recipe
from lsa_core.space.space import Space
from lsa_core.space.svd import decompose
from lsa_core.space.vocabulary import build_vocabulary
from lsa_core.space.weights import weigh
from lsa_core.text.corpus import Corpus
from lsa_core.text.duplicates import first_occurrences
from lsa_core.text.words.tokens import Tokens, tokenize

DEFAULT_TRIPLETS = 100
MAX_TRIPLETS = 500
_TINY_DOCUMENTS, _TINY_WORDS = 50, 1_000

Progress = Callable[[str, float], None]  # a stage's name, and how much of the whole is done


def unwatched(stage: str, done: float) -> None:
    """The `Progress` of work that nobody follows."""


def analyze(
    corpus: Corpus,
    recipe: Recipe | None = None,
    k: int = DEFAULT_TRIPLETS,
    *,
    tokens: Tokens | None = None,
    progress: Progress = unwatched,
) -> Space:
    """Decompose a corpus into min(k, rank) triplets.

    With no recipe it takes `Recipe()`, or every word and raw counts for a tiny corpus.
    Give `tokens`, from `count_words`, to try another recipe without reading the texts again.
    """
    if not isinstance(corpus, Corpus):
        raise LsaError("This is not a corpus. Make one with Corpus.from_texts or read.")
    if not isinstance(k, Integral) or not 1 <= k <= MAX_TRIPLETS:
        raise LsaError(f"{k!r} triplets cannot be computed. Ask for 1 to {MAX_TRIPLETS}.")
    if tokens is None:
        tokens = count_words(corpus, recipe is not None and recipe.drop_duplicates)
    recipe = recipe or default_recipe(corpus, tokens)
    n = _documents_with_words(tokens)
    progress("Weighing words", 0.1)
    vocabulary, counts = build_vocabulary(tokens, recipe)
    lengths = tokens.lengths
    del tokens  # often the largest thing alive, and the solver is about to need the room
    matrix, weights = weigh(counts, recipe.weighting, recipe.scaling, n)
    if matrix.nnz == 0:
        raise LsaError(
            "Nothing tells these documents apart: every word is spread evenly over them, so this "
            "weighting gives each the weight 0. Add texts that differ, or use raw counts."
        )
    blocks = find_blocks(matrix)
    u, s, v = decompose(
        matrix,
        k,
        blocks=blocks,
        progress=lambda done: progress("Finding triplets", 0.2 + done * 0.8),
    )
    for shared in (u, s, v):
        shared.flags.writeable = False
    return Space(corpus, recipe, vocabulary, weights, lengths, counts, matrix, blocks, u, s, v)


def count_words(corpus: Corpus, drop_duplicates: bool = False) -> Tokens:
    """The corpus's tokens. Dropped duplicates count as blank, so that every row stays."""
    if not drop_duplicates:
        return tokenize(corpus.texts)
    first = first_occurrences(corpus.texts)
    return tokenize([text if first[i] == i else "" for i, text in enumerate(corpus.texts)])


def is_tiny(lengths: np.ndarray) -> bool:
    """Whether documents of these lengths are too little text for word statistics."""
    return bool(np.count_nonzero(lengths) <= _TINY_DOCUMENTS and lengths.sum() <= _TINY_WORDS)


def default_recipe(corpus: Corpus, tokens: Tokens) -> Recipe:
    if not is_tiny(tokens.lengths):
        return Recipe()
    # Among a few sentences the short matter as much as the long, unless they are stock answers.
    has_repeats = len(set(first_occurrences(corpus.texts))) < len(corpus)
    return Recipe(min_count=1, weighting="count", scaling="balanced" if has_repeats else "unit")


def _documents_with_words(tokens: Tokens) -> int:
    n = int(np.count_nonzero(tokens.lengths))
    if n == 0:
        raise LsaError("There are no words in these texts. Check that the right column is chosen.")
    if n == 1:
        raise LsaError(
            "There is only one document, and LSA compares documents with each other. "
            "Split it into sentences or paragraphs, or add more texts."
        )
    return n
