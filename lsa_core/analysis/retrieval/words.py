"""Plain word matching by BM25, over every word of the corpus, however rare."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse

from lsa_core.space.analyze import count_words
from lsa_core.space.counts import columns
from lsa_core.space.space import Space
from lsa_core.space.view import products
from lsa_core.space.vocabulary import Vocabulary, build_vocabulary
from lsa_core.text.words.tokens import Tokens, tokenize

_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75  # BM25's k1 and b, at their customary values


@dataclass(frozen=True, eq=False)
class Match:
    """A query's terms, and what each adds to each document's score."""

    terms: list[str]
    rows: sparse.csr_array  # terms x documents

    @property
    def scores(self) -> np.ndarray:
        return self.rows.T @ np.ones(len(self.terms))

    @property
    def coverage(self) -> np.ndarray:
        """How much of the query each document holds, from 0 to 1. Rare words count for more."""
        rarity = _rarity(np.diff(self.rows.indptr), self.rows.shape[1])
        return self.rows.sign().T @ (rarity / rarity.sum())

    def parts(self, document: int) -> pd.Series:
        return pd.Series(self.rows[:, [document]].toarray()[:, 0], self.terms)


@dataclass(frozen=True, eq=False)
class Postings:
    """A vocabulary's BM25 weights, stored by term, so that a query reads its own rows alone."""

    vocabulary: Vocabulary
    weights: sparse.csr_array  # terms x documents

    def match(self, query: str) -> Match:
        return next(self.matches([query]))

    def matches(self, queries: Sequence[str]) -> Iterator[Match]:
        for terms, counts in columns(self.vocabulary.count(queries)):
            rows = self.weights[terms]
            rows.data *= np.repeat(counts, np.diff(rows.indptr))
            yield Match([self.vocabulary.terms[term] for term in terms.tolist()], rows)


@dataclass(frozen=True, eq=False)
class WordIndex:
    stems: Postings  # where "lungs" finds "lung"
    spellings: Postings
    by_document: sparse.csc_array  # the weights of the stems again

    def cosines(self, documents: np.ndarray) -> np.ndarray:
        """documents x documents, for a few of them."""
        rows = self.by_document[:, documents].T
        table = products(rows, rows)
        lengths = np.sqrt(table.diagonal()).clip(1e-12)
        return table / np.outer(lengths, lengths)

    def shared(self, query: str, texts: Sequence[str]) -> list[str]:
        """The query's words, in the forms that these texts give them."""
        words = tokenize(texts).words.to_pylist()
        counts = self.stems.vocabulary.count([query, *words])
        return [words[word - 1] for word in (counts.T @ counts[:, [0]]).nonzero()[0] if word]


def index_words(space: Space, tokens: Tokens | None = None) -> WordIndex:
    """The space leaves out the rarest words, which are the surest guides to one document."""
    recipe = replace(space.recipe, min_count=1, max_share=1.0, phrases=False)
    if not recipe.stem:  # or a word that was struck out would take its inflections along
        recipe = replace(recipe, stopwords=space.vocabulary.stopwords, extra_stopwords=())
    counted = count_words(space.corpus, recipe.drop_duplicates) if tokens is None else tokens

    def postings(stem: bool) -> Postings:
        vocabulary, counts = build_vocabulary(counted, replace(recipe, stem=stem))
        return Postings(vocabulary, bm25(counts).tocsr())

    stems = postings(stem=True)
    return WordIndex(stems, postings(stem=False), stems.weights.tocsc())


def bm25(counts: sparse.csc_array) -> sparse.csc_array:
    lengths = counts.sum(axis=0)
    damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / lengths.mean())
    cells = counts.data.astype(np.float32)
    cells *= (_SATURATION + 1) / (cells + np.repeat(damping, np.diff(counts.indptr)))
    cells *= _rarity(np.bincount(counts.indices), counts.shape[1])[counts.indices]
    return sparse.csc_array((cells, counts.indices, counts.indptr), counts.shape)


def _rarity(spreads: np.ndarray, documents: int) -> np.ndarray:
    return np.log1p((documents - spreads + 0.5) / (spreads + 0.5))
