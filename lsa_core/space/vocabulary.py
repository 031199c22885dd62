"""Which words become terms, and an account of all the others."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csc_array

from lsa_core.errors import LsaError
from lsa_core.space.counts import count_terms
from lsa_core.space.recipe import Recipe
from lsa_core.space.word_fates import Fate, Ledger, explain
from lsa_core.space.word_rules import Forms, WordRules, word_rules
from lsa_core.text.words.strings import encode
from lsa_core.text.words.tokens import Tokens, tokenize


@dataclass(frozen=True, eq=False, repr=False)
class Vocabulary:
    """The terms in code-point order, with the rules that read any new text in the same way."""

    terms: tuple[str, ...]
    families: pa.StringArray  # of the terms
    rules: WordRules
    ledger: Ledger

    def __len__(self) -> int:
        return len(self.terms)

    def __repr__(self) -> str:
        return f"<Vocabulary: {len(self):,} terms, language {self.language}>"

    @property
    def language(self) -> str:
        return self.rules.language

    @property
    def stopwords(self) -> tuple[str, ...]:
        """The list in force, with the recipe's extra words."""
        return self.rules.stopwords

    @property
    def nbytes(self) -> int:
        python_strings = self.families.nbytes + 57 * len(self)
        return python_strings + self.families.nbytes + self.ledger.forms.nbytes

    def count(self, texts: Sequence[str]) -> csc_array:
        """Terms x texts, for queries or new documents."""
        forms = self.rules.apply(tokenize(texts))
        return count_terms(forms.tokens, self._terms_of(forms)[forms.form_of_word], len(self))

    def unknown(self, text: str) -> list[str]:
        """The text's words that are neither stopped nor terms, so that a search cannot use them."""
        forms = self.rules.apply(tokenize([text]))
        lacking = (self._terms_of(forms) < 0) & ~forms.stopped & (forms.totals > 0)
        return forms.spellings.filter(lacking).to_pylist()

    def explain(self, word: str) -> str:
        """What became of a word, in a plain sentence."""
        return explain(word, self.rules, self.ledger, self.terms)

    def dropped(self) -> pd.DataFrame:
        """The `word`, `count` and `reason` of each word that was left out, commonest first."""
        return self.ledger.dropped()

    def _terms_of(self, forms: Forms) -> np.ndarray:
        families, terms = self._sorted
        places = pc.search_sorted(families, forms.families).to_numpy().clip(max=len(self) - 1)
        is_term = np.asarray(pc.equal(families.take(places), forms.families)) & ~forms.stopped
        return np.where(is_term, terms[places], -1)

    @cached_property
    def _sorted(self) -> tuple[pa.StringArray, np.ndarray]:
        """The families in order, with their terms, so that a query need not read them all."""
        order = pc.sort_indices(self.families)
        return self.families.take(order), order.to_numpy().astype(np.int32)


def build_vocabulary(tokens: Tokens, recipe: Recipe) -> tuple[Vocabulary, csc_array]:
    """Apply the recipe's choices about words. The counts are int32, terms x documents."""
    rules = word_rules(tokens, recipe)
    forms = rules.apply(tokens)
    families, family_of = encode(forms.families)
    totals = np.bincount(family_of, np.where(forms.stopped, 0, forms.totals))
    frequent = totals >= recipe.min_count

    names, kept = _name_families(forms, family_of, frequent, rules)
    order = pc.sort_indices(names).to_numpy()
    names, kept = names.take(order), kept[order]

    def terms_of_forms() -> np.ndarray:
        term_of_family = np.full(len(families), -1, np.int32)
        term_of_family[kept] = np.arange(len(kept))
        return np.where(forms.stopped, -1, term_of_family[family_of])

    counts = count_terms(forms.tokens, terms_of_forms()[forms.form_of_word], len(kept))
    if recipe.max_share < 1:
        rare_enough = (
            np.bincount(counts.indices, minlength=len(kept)) / len(tokens) <= recipe.max_share
        )
        names, kept, counts = names.filter(rare_enough), kept[rare_enough], counts[rare_enough]

    term_of = terms_of_forms()
    fates = np.select(
        [forms.numbers, forms.stopped, ~frequent[family_of], term_of < 0],
        [Fate.NUMBER, Fate.STOPPED, Fate.RARE, Fate.COMMON],
        Fate.KEPT,
    )
    columns = {"word": forms.spellings, "count": forms.totals, "family": forms.families}
    ledger = Ledger(pa.table({**columns, "term": term_of, "fate": fates.astype(np.int8)}), recipe)
    if not len(kept):
        raise LsaError(ledger.why_nothing_is_left())
    return Vocabulary(tuple(names.to_pylist()), families.take(kept), rules, ledger), counts


def _name_families(
    forms: Forms, family_of: np.ndarray, wanted: np.ndarray, rules: WordRules
) -> tuple[pa.StringArray, np.ndarray]:
    """The wanted families' names and numbers. A name is the commonest spelling, or as merged."""
    members = np.flatnonzero(wanted[family_of] & ~forms.stopped)
    alone = np.bincount(family_of[members])[family_of[members]] == 1
    rivals = members[~alone]
    spelled = forms.spellings.take(rivals)
    # Ties go to the shorter spelling, then to the one with its accents.
    table = pa.table({"n": forms.totals[rivals], "short": pc.utf8_length(spelled), "word": spelled})
    order = [("n", "descending"), ("short", "ascending"), ("word", "descending")]
    rivals = rivals[pc.sort_indices(table, order).to_numpy()]
    chosen = np.append(members[alone], rivals[np.unique(family_of[rivals], return_index=True)[1]])
    names = forms.spellings.take(chosen)
    if rules.merges:
        targets = pa.array(sorted({target for _, target in rules.merges}))
        named = pc.index_in(forms.families.take(chosen), rules.families(targets))
        names = pc.coalesce(targets.take(named), names)
    return names, family_of[chosen]
