"""The solver against LAPACK, on the spectra that trouble Krylov methods."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import sparse

import lsa_core as lsa
from lsa_core.space.svd import decompose


def random_counts(terms, documents, density, seed=0):
    rng = np.random.default_rng(seed)
    return sparse.csc_array(rng.poisson(density, (terms, documents)).astype(float))


def steep():
    """Like raw counts with no stoplist, only more so."""
    return sparse.diags_array(1e4 / np.arange(1, 701) ** 2 + 1) @ random_counts(700, 900, 0.05)


def low_rank():
    return random_counts(600, 23, 0.3) @ random_counts(23, 700, 0.2, seed=1)


def repeated(copies):
    """One block, held together by a common word, in which one value occurs many times."""
    rest = random_counts(500, 600, 0.02)
    private = sparse.block_diag([9 * sparse.eye_array(copies), rest])
    return sparse.vstack([np.ones((1, private.shape[1])), private])


def star():
    """All values but the first are 1."""
    return sparse.vstack([np.ones((1, 600)), sparse.eye_array(600)])


def many_blocks():
    small = [random_counts(3, 4, 2.0, seed % 5) for seed in range(60)]
    return sparse.block_diag([*small, random_counts(500, 600, 0.03)])


def twins():
    """Two copies of a block, barely linked, so that values come in nearly equal pairs."""
    block = random_counts(350, 400, 0.03)
    return sparse.vstack([sparse.block_diag([block, block]), np.full((1, 800), 1e-3)])


def faint(k):
    """The k-th vector is spread over many very short columns, where the solver starts weakest."""
    rest = random_counts(900, 400, 0.02)
    kth = np.linalg.svd(rest.toarray(), compute_uv=False)[k - 1]
    hidden = sparse.block_diag([rest, np.full((1, 300), 1.0005 * kth / 300**0.5)])
    return sparse.vstack([hidden, np.full((1, 700), 1e-5)])


def real_text(**recipe):
    corpus, _ = lsa.sample("state-of-the-union")
    return lsa.analyze(corpus, lsa.Recipe(**recipe), k=1).matrix[:, :600]


HARD = {
    "flat": lambda: random_counts(900, 700, 0.02),
    "steep": steep,
    "low rank": low_rank,
    "12 copies": lambda: repeated(12),
    "45 copies": lambda: repeated(45),
    "star": star,
    "many blocks": many_blocks,
    "twins": twins,
    "long documents": lambda: random_counts(900, 500, 0.2),
    "real text": real_text,
    "raw counts": lambda: real_text(stopwords=(), weighting="count", scaling="none"),
}


def check(matrix, k):
    u, s, v = decompose(matrix, k)
    exact = np.linalg.svd(matrix.toarray(), compute_uv=False)
    assert_allclose(s, exact[exact > 1e-9 * exact[0]][:k], rtol=1e-5)
    assert (np.linalg.norm(matrix @ v - u * s, axis=0) <= 1e-4 * s).all()
    assert (np.linalg.norm(matrix.T @ u - v * s, axis=0) <= 1e-4 * s).all()
    for side in (u, v):
        assert_allclose(side.T @ side, np.eye(len(s)), atol=1e-4)
    assert (u.max(axis=0, initial=0) >= -u.min(axis=0, initial=0) * (1 - 1e-4)).all()


@pytest.mark.parametrize("k", [1, 12, 70])
@pytest.mark.parametrize("name", HARD)
def test_hard_spectra(name, k):
    check(sparse.csc_array(HARD[name]()), k)


@pytest.mark.parametrize("k", [2, 12, 70])
def test_a_faint_vector_at_the_edge_is_not_missed(k):
    check(sparse.csc_array(faint(k)), k)


@given(st.integers(1, 12), st.integers(1, 12), st.sampled_from([0.1, 0.4, 2]), st.integers(0, 999))
def test_small_matrices(terms, documents, density, seed):
    check(random_counts(terms, documents, density, seed), 6)


@pytest.mark.parametrize("boost", [3, 10, 30, 100, 300, 3000])
def test_every_steepness_from_single_precision_to_double(boost):
    """A few very common words, ever more so."""
    rows = np.r_[boost / np.arange(1, 4), np.ones(697)]
    check(sparse.csc_array(sparse.diags_array(rows) @ random_counts(700, 900, 0.1)), 40)


def test_the_result_repeats_exactly():
    first, second = (decompose(random_counts(900, 700, 0.02), 20) for _ in range(2))
    assert all(np.array_equal(a, b) for a, b in zip(first, second, strict=True))


def test_each_triplet_is_zero_outside_its_block_and_leaders_are_nonnegative():
    blocks = [random_counts(400, 450, 0.03, seed) for seed in (1, 2)]
    u, _, v = decompose(sparse.block_diag(blocks), 20)
    assert (u[:400].any(axis=0) != u[400:].any(axis=0)).all()
    assert (v[:450].any(axis=0) == u[:400].any(axis=0)).all()
    assert (u[:, :2] >= 0).all() and (v[:, :2] >= 0).all()
