"""Aggregates against the full tables that they stand for."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lsa_core.analysis import grids, likeness, plane
from lsa_core.analysis.axes import BANDS, line_up, triplet_axis
from lsa_core.analysis.groups import by_value
from lsa_core.analysis.ordering import likeness_order, term_grouping


@pytest.fixture(scope="module")
def eras(speeches):
    return by_value(speeches.corpus.labels)


@pytest.fixture(scope="module")
def documents(speeches, eras):
    return line_up(speeches, "documents", likeness_order(speeches, "documents"), eras)


def band_means(table, rows, columns):
    cell = lambda i, j: np.nanmean(table[np.ix_(rows.members(i), columns.members(j))])  # noqa: E731
    return [[cell(i, j) for j in range(len(columns))] for i in range(len(rows))]


def test_bands_hold_every_document_once_and_never_mix_groups(documents, eras):
    assert sorted(documents.positions) == list(range(1_200))
    assert abs(len(documents) - BANDS) <= len(eras)
    assert all(len(set(eras.codes[documents.members(b)])) == 1 for b in range(len(documents)))


@pytest.mark.parametrize("triplets", [[2, 3, 7], None])
@pytest.mark.parametrize("zoom", [False, True])
def test_a_cell_is_the_mean_cosine_of_its_distinct_pairs(speeches, documents, triplets, zoom):
    view = speeches.select(triplets) if triplets else speeches.unreduced()
    rows, columns = (documents.zoom(0, 9), documents.zoom(5, 20)) if zoom else [documents] * 2
    full = view.document_cosines().to_numpy(copy=True)
    np.fill_diagonal(full, np.nan)
    grid = grids.cosine_grid(view, "documents", rows, columns)
    assert_allclose(grid.values, band_means(full, rows, columns), atol=1e-5)


def test_a_small_grid_is_the_table_itself(titles):
    axis, view = line_up(titles, "documents"), titles.select([1, 2, 3])
    assert_allclose(
        grids.cosine_grid(view, "documents", axis, axis).table(),
        view.document_cosines(),
        atol=1e-12,
    )


def test_weighted_and_rebuilt_means(speeches, documents):
    terms, view = line_up(speeches, "terms"), speeches.select([1, 4])
    weighted = grids.matrix_grid(speeches.matrix, terms, documents).values
    assert_allclose(weighted, band_means(speeches.matrix.toarray(), terms, documents), atol=1e-9)
    rebuilt = grids.rebuilt_grid(view, terms, documents).values
    assert_allclose(rebuilt, band_means(view.reconstruct().to_numpy(), terms, documents), atol=1e-7)


def test_pseudo_zeros_are_blanked(titles):
    axes = line_up(titles, "documents"), triplet_axis(titles, [5])
    signs = grids.signed_grid(titles, "documents", *axes, threshold=0.1).values[:6, 0]
    assert_allclose(signs, np.array([0.1924, 0.4927, 0, 0.5991, 0.5991, 0]) / 0.5991, atol=2e-4)


def test_cosines_within_and_between_groups(speeches, eras):
    view = speeches.select(range(1, 11))
    full, same = view.document_cosines().to_numpy(copy=True), eras.codes[:, None] == eras.codes
    np.fill_diagonal(full, np.nan)
    expected = [np.nanmean(full), np.nanmean(full[same]), np.nanmean(full[~same]), 0]
    assert_allclose(likeness.contrast(view, "documents", eras), expected, atol=1e-5)


def test_the_parts_of_a_cosine_add_up_to_it(titles):
    assert likeness.cosine_parts(titles.select("1-5"), "documents", 13, 17).sum() == pytest.approx(
        -0.268, abs=1e-3
    )
    shared = likeness.cosine_parts(titles.unreduced(), "documents", 3, 4)
    assert shared.to_dict() == pytest.approx({"brownian": 0.5, "motion": 0.5})


def test_ordering_brings_each_topic_together(titles):
    labels = by_value(titles.corpus.labels)
    assert np.count_nonzero(np.diff(labels.codes[likeness_order(titles, "documents")])) == 2
    homes, _ = term_grouping(titles, labels)
    assert homes.codes[titles.terms.index("brownian")] == labels.codes[0]


def test_gathered_marks_hold_every_term(speeches):
    marks = plane.marks(speeches, "terms", 2, 3)
    assert len(marks.x) <= 600 < len(speeches.terms) == marks.sizes.sum()
    members = marks.members([marks.sizes.argmax()])
    assert (speeches.u[members, 1] * speeches.s[1]).mean() == pytest.approx(
        marks.x[marks.sizes.argmax()], abs=1e-6
    )
