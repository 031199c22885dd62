"""The stages from files to a space, each cached by itself so that a change redoes the least."""

from __future__ import annotations

from dataclasses import replace

import lsa_core as lsa
from lsa_core import Corpus, Recipe, Space
from lsa_core.analysis.ordering import likeness_order
from lsa_core.export.study import filtered
from lsa_core.space.analyze import count_words
from lsa_core.text.read import ReadOptions, Upload, assemble
from lsa_core.text.subset import categories
from lsa_core.text.words.tokens import Tokens
from pages._shared import jobs
from pages._shared.cache import cached

categories_of = cached(categories)
part_of = cached(filtered)
order_of = cached(likeness_order)


@cached
def corpus_of(source: str | Upload, reading: ReadOptions) -> Corpus:
    return lsa.sample(source)[0] if isinstance(source, str) else assemble(source, reading)


@cached
def space_of(corpus: Corpus, recipe: Recipe | None, k: int) -> Space:
    return replace(_decomposed(_Texts(corpus), recipe, k), corpus=corpus)


def tokens_of(space: Space) -> Tokens:
    return _tokens(_Texts(space.corpus), space.recipe.drop_duplicates)


class _Texts:
    """A corpus known by its texts alone: other labels or ids need no new counting."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.digest = corpus, corpus.text_digest


@cached
def _decomposed(texts: _Texts, recipe: Recipe | None, k: int) -> Space:
    jobs.report("Counting words", 0.02)
    tokens = _tokens(texts, recipe is not None and recipe.drop_duplicates)
    return lsa.analyze(texts.corpus, recipe, k, tokens=tokens, progress=jobs.report)


_tokens = cached(lambda texts, drop_duplicates: count_words(texts.corpus, drop_duplicates))
