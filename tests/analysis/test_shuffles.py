import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import sparse

import lsa_core as lsa
from lsa_core.analysis.groups import by_value
from lsa_core.analysis.shuffles import shuffle_counts, shuffle_groups, shuffle_occurrences
from lsa_core.analysis.significance import (
    Partition,
    Verdict,
    group_test,
    shuffled_shares,
    structure_test,
)

RAW = lsa.Recipe(stopwords=(), min_count=1, weighting="count", scaling="none")
seeds = st.integers(0, 9_999).map(np.random.default_rng)


def test_equation_3_by_hand():
    space = lsa.analyze(lsa.Corpus.from_texts(["oak elm", "oak oak ash ash ash ash"]), RAW)
    # "oak" is 1/2 of the first part and 1/3 of the second, so p is 3/5 and 2/5.
    oak = -(0.6 * np.log(0.6) + 0.4 * np.log(0.4)) / np.log(2)
    assert lsa.entropy(space, ["a", "b"]).to_dict() == pytest.approx(
        {"ash": 0, "elm": 0, "oak": oak}
    )


def test_words_of_separate_topics_have_no_entropy(titles):
    assert (lsa.entropy(titles, titles.corpus.labels) == 0).all()


@pytest.mark.parametrize("partition", [["a"] * 25, ["a", "b"], None])
def test_a_partition_needs_two_parts_and_a_label_for_each_document(titles, partition):
    with pytest.raises(lsa.LsaError):
        lsa.entropy(titles, partition)


@given(rng=seeds)
def test_each_shuffle_keeps_what_it_promises(titles, rng):
    counts = lsa.analyze(titles.corpus, RAW).counts
    scattered = shuffle_occurrences(counts, rng)
    assert np.array_equal(scattered.sum(axis=1), counts.sum(axis=1))
    assert scattered.sum(axis=0).all()
    moved = shuffle_counts(counts, rng)
    for axis in (0, 1):
        assert np.array_equal(np.sort(moved.toarray(), axis), np.sort(counts.toarray(), axis))
    assert (moved != counts).nnz
    codes = np.array([0, 0, -1, 1, 2, -1])
    dealt = shuffle_groups(codes, rng)
    assert sorted(dealt) == sorted(codes) and dealt[2] == dealt[5] == -1


def test_a_large_table_is_shuffled_in_halves_to_the_same_effect():
    counts = sparse.csc_array(np.random.default_rng(0).poisson(0.1, (1500, 1500)))
    moved = shuffle_counts(counts, np.random.default_rng(1))
    for axis in (0, 1):
        assert np.array_equal(np.sort(moved.toarray(), axis), np.sort(counts.toarray(), axis))
    assert (moved * counts).nnz < 0.2 * counts.nnz  # chance alone gives a tenth
    assert not (moved != shuffle_counts(counts, np.random.default_rng(1))).nnz


def test_a_verdict_by_hand():
    verdict = Verdict(6.0, np.array([9.0, 8.0, 7.0, 6.0, 10.0]), structure_raises=False)
    assert_allclose([verdict.size, verdict.p_value], [0.25, 2 / 6])
    assert not verdict.is_real


def judge(counts, codes, first_seed=0):
    partition = Partition(counts, codes)
    return group_test(partition.spread(), [partition.spread(first_seed + n) for n in range(19)])


def test_true_labels_are_real_and_random_ones_are_not(speeches):
    counts, codes = speeches.counts[:, ::4], by_value(speeches.corpus.labels[::4]).codes
    assert judge(counts, codes).is_real
    rng = np.random.default_rng(0)
    false_alarms = sum(judge(counts, rng.permutation(codes), 19 * n).is_real for n in range(200))
    assert false_alarms <= 20


def test_real_text_has_structure(speeches):
    assert structure_test(speeches, [shuffled_shares(speeches, n) for n in range(19)]).is_real


def test_uneven_lengths_alone_are_no_structure(speeches):
    rng, chances = np.random.default_rng(0), speeches.term_counts / speeches.term_counts.sum()
    verdicts = []
    for _ in range(10):
        lengths = rng.lognormal(3, 1, 100).astype(int)
        texts = [
            " ".join(speeches.term_index[rng.choice(len(chances), n, p=chances)]) for n in lengths
        ]
        verdicts.append(structure_test(lsa.analyze(lsa.Corpus.from_texts(texts), k=11)).is_real)
    assert sum(verdicts) <= 2
