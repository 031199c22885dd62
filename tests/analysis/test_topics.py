"""The search: what it finds, and what it refuses to find."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.metrics import adjusted_rand_score

import lsa_core as lsa
from lsa_core.analysis.shuffles import shuffle_counts
from lsa_core.analysis.topics import find_topics, label_documents
from lsa_core.analysis.topics.assignment import Centroids
from lsa_core.analysis.topics.coupling import Links
from lsa_core.analysis.topics.documents import reweighted, unit_documents
from lsa_core.analysis.topics.partition import partition
from lsa_core.analysis.topics.pieces import topicality

PLAIN = lsa.Recipe(stopwords=(), min_count=1, weighting="count", scaling="none")


def planted(sizes, length=30, own_share=0.4, seed=0):
    """Texts that mix their topic's 60 words with 400 common ones, and each text's topic."""
    rng = np.random.default_rng(seed)
    truth = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    shape = (len(truth), length)
    own, common = (rng.choice(n, shape, p=zipf(n)) for n in (60, 400))
    words = np.where(rng.random(shape) < own_share, 400 + 60 * truth[:, None] + own, common)
    return [" ".join(f"w{word}" for word in row) for row in words], truth


def zipf(n):
    weights = 1 / np.arange(3, n + 3)
    return weights / weights.sum()


def space_of(texts, recipe=None):
    return lsa.analyze(lsa.Corpus.from_texts(texts), recipe, k=20)


@pytest.mark.parametrize("name", ["three-topics", "three-topics-kinetic", "three-topics-shared"])
@pytest.mark.parametrize("seed", range(5))
def test_the_papers_three_topics_are_found_in_any_row_order(name, seed):
    corpus, recipe = lsa.sample(name)
    order = np.random.default_rng(seed).permutation(len(corpus))
    topics = find_topics(space_of(np.array(corpus.texts)[order], recipe))
    assert adjusted_rand_score(np.array(corpus.labels)[order], topics.labels) == 1


def test_the_papers_leading_triplets(titles):
    topics = find_topics(titles)
    assert topics.triplets == [1, 2, 5]
    assert topics.sizes.tolist() == [8, 12, 5]
    assert topics.bridges().empty


def test_kinetic_is_the_bridge():
    topics = find_topics(lsa.analyze(*lsa.sample("three-topics-kinetic")))
    (bridge,) = topics.bridges().itertuples()
    assert bridge.word == "kinetic"
    assert {bridge.topic, bridge.other} == {topics.labels[0], topics.labels[7]}


@pytest.mark.parametrize("recipe", [PLAIN, None, lsa.Recipe()])
def test_three_repeated_texts_are_three_topics(recipe):
    texts = ["oak elm ash"] * 6 + ["cod eel ray"] * 5 + ["jam bun pie"] * 4
    labels = find_topics(space_of(texts, recipe)).labels
    assert adjusted_rand_score([0] * 6 + [1] * 5 + [2] * 4, labels) == 1
    assert labels.min() == 0


@pytest.mark.parametrize("sizes", [[600, 200, 40, 12], [900, 60, 20], [1500, 100], [150, 150]])
def test_small_topics_survive_and_large_ones_stay_whole(sizes):
    texts, truth = planted(sizes)
    topics = find_topics(space_of(texts))
    assert len(topics) == len(sizes)
    assert adjusted_rand_score(truth, topics.labels) > 0.98


def test_long_documents_that_all_resemble_each_other_keep_their_topics():
    texts, truth = planted([30, 20, 15, 10, 10], length=1500, own_share=0.01)
    assert adjusted_rand_score(truth, find_topics(space_of(texts)).labels) > 0.98


def test_documents_beyond_the_samples_are_placed(monkeypatch):
    monkeypatch.setattr("lsa_core.analysis.topics.partition._MAX_SEARCHED", 400)
    monkeypatch.setattr("lsa_core.analysis.topics.pieces._MAX_SEEDS", 200)
    monkeypatch.setattr("lsa_core.analysis.topics.leaves._BATCH", 300)
    texts, truth = planted([700, 400, 100])
    assert adjusted_rand_score(truth, find_topics(space_of(texts)).labels) > 0.98


def test_neither_weighting_nor_labels_nor_a_second_run_change_the_groups():
    texts, truth = planted([50, 30, 20], own_share=0.2)
    first = find_topics(space_of(texts)).labels
    mislabelled = lsa.Corpus.from_texts(texts, labels=np.sort(truth))
    assert np.array_equal(find_topics(lsa.analyze(mislabelled, k=20)).labels, first)
    raw = space_of(texts, lsa.Recipe(weighting="count", scaling="none"))
    assert adjusted_rand_score(find_topics(raw).labels, first) == 1
    assert adjusted_rand_score(label_documents(raw.counts), first) == 1


def test_stock_answers_and_blanks_are_in_no_topic():
    texts, truth = planted([40, 30, 20])
    texts[0] += " idea"
    stock = ["no idea"] * 50 + ["great stuff"] * 30 + [""] * 5
    labels = find_topics(space_of(texts + stock)).labels
    assert adjusted_rand_score(truth, labels[:90]) == 1
    assert set(labels[90:]) == {-1}


def test_copies_follow_their_original():
    texts, _ = planted([40, 30, 20])
    labels = find_topics(space_of(texts + texts[:1] * 60)).labels
    assert labels.max() == 2
    assert set(labels[90:]) == {labels[0]} != {-1}


def test_survey_topics_keep_to_one_theme_each():
    corpus, recipe = lsa.sample("survey")
    labels, themes = find_topics(lsa.analyze(corpus, recipe)).labels, np.array(corpus.labels)
    commonest = [
        np.unique_counts(themes[labels == topic]).counts.max() for topic in range(labels.max() + 1)
    ]
    assert sum(commonest) / np.sum(labels >= 0) > 0.75
    assert np.mean(labels[themes == "No answer"] == -1) > 0.9


def test_shuffled_text_has_no_topics(speeches):
    rng, counts = np.random.default_rng(0), speeches.counts[:, ::8]
    assert len(partition(counts)) > 1
    assert sum(len(partition(shuffle_counts(counts, rng))) == 0 for _ in range(20)) >= 19


def test_the_search_alone_gives_groups_even_in_shuffled_text(speeches):
    shuffled = shuffle_counts(speeches.counts[:, ::8], np.random.default_rng(0))
    assert label_documents(shuffled).max() >= 1


def test_short_texts_are_linked_through_inflections():
    texts = ["exam result", "exam mark", "exams marked", "exams results", "results marked"]
    texts += ["train ticket", "train delay", "trains delayed", "trains tickets", "tickets delayed"]
    topics = find_topics(space_of(texts, lsa.Recipe("en", min_count=1)))
    assert adjusted_rand_score([0] * 5 + [1] * 5, topics.labels) == 1
    assert [len(words) for words in topics.telling] == [3, 3]


def test_uneven_lengths_and_repeats_are_not_topics():
    rng = np.random.default_rng(0)
    lengths = rng.lognormal(3, 1, 200).astype(int) + 1
    texts = [" ".join(f"w{word}" for word in rng.choice(900, n, p=zipf(900))) for n in lengths]
    topics = find_topics(space_of(texts * 2))
    assert (len(topics), topics.triplets, set(topics.labels)) == (0, [], {-1})
    assert topics.table().empty and topics.bridges().empty and topics.themes() is topics


@pytest.mark.parametrize("n", [1, 2, 3, 7, 40])
@pytest.mark.parametrize("own_share", [0, 0.4])
def test_a_given_number_is_met_with_structure_or_without(n, own_share):
    topics = find_topics(space_of(planted([30, 20, 10], own_share=own_share)[0]), n)
    assert len(topics) == n and topics.sizes.min() > 0


@pytest.mark.parametrize("n", [0, -1, 2.5, "3", True, 26, 10_000])
def test_a_bad_number_is_refused(titles, n):
    with pytest.raises(lsa.LsaError, match="Ask for"):
        find_topics(titles, n)


@settings(max_examples=200)
@given(
    st.lists(st.lists(st.sampled_from("abcdefghij"), max_size=4), min_size=2, max_size=16),
    st.none() | st.integers(1, 4),
    st.sampled_from(["count", "log-entropy"]),
)
def test_any_tiny_corpus_gives_whole_topics_or_a_message(documents, n, weighting):
    recipe = lsa.Recipe("en", stopwords=(), min_count=1, weighting=weighting)
    try:
        topics = find_topics(space_of(map(" ".join, documents), recipe), n)
    except lsa.LsaError:
        return
    assert len(topics) == n if n else len(topics) != 1
    assert set(topics.labels) - {-1} == set(range(len(topics)))
    assert set(topics.labels[topics.space.empty]) <= {-1}
    assert len(set(topics.names)) == len(topics.table()) == len(topics)
    assert all(len(topics.typical(topic)) for topic in range(len(topics)))
    assert np.isfinite(topics.strengths).all()


def test_scores_equal_those_with_the_document_really_left_out():
    matrix = unit_documents(space_of(planted([8, 6, 5])[0]).counts)
    labels = np.arange(19) % 3
    centroids = Centroids.of(matrix, labels, 0.4)
    cosines = (matrix.T @ matrix).toarray()
    weights = np.bincount(labels)[labels] ** -0.5
    degrees = cosines @ weights - weights
    excess = cosines - np.outer(degrees, degrees) / (degrees @ weights)
    for (document, group), score in np.ndenumerate(centroids.scores(matrix, labels)):
        others = (labels == group) & (np.arange(19) != document)
        norm = np.sqrt(cosines[np.ix_(others, others)].sum())
        expected = excess[document, others].sum() / norm * others.sum() ** centroids.pull
        assert score == pytest.approx(expected, abs=1e-5)


def test_a_word_of_one_topic_outweighs_an_equally_rare_one_of_both():
    matrix = sparse.csc_array(np.array([[1.0, 1, 0, 0], [1, 0, 1, 0], [0, 0, 0, 0]]))
    weights = topicality(matrix, np.array([[1.0, 0], [1, 0], [0, 1], [0, 1]]))
    assert weights[:2] ** 2 == pytest.approx([2 / 5, 0.1 / 5])
    lengths = np.linalg.norm(reweighted(matrix, weights).toarray(), axis=0)
    assert lengths == pytest.approx([1, 1, 1, 0])


def test_coupling_of_two_pairs_worked_by_hand():
    # Cosines are 0.6 and 0.8 within the pairs, and 0, 0, 0.48 and 0 between them.
    columns = [[1, 0, 0], [0.6, 0.8, 0], [0, 0.6, 0.8], [0, 0, 1]]
    links = Links.of(sparse.csc_array(np.transpose(columns)), np.array([0, 0, 1, 1]))
    assert links.couplings()[0, 1] == pytest.approx(0.12 / np.sqrt(0.6 * 0.8))


def test_five_sentences_on_two_subjects_are_two_topics():
    texts = ["The cat chased the mouse.", "My cat sleeps all day.", "A dog chased the cat."]
    texts += ["Interest rates rose at the bank.", "The bank cut interest rates."]
    labels = lsa.find_topics(lsa.analyze(lsa.Corpus.from_texts(texts))).labels
    assert labels.tolist() == [labels[0]] * 3 + [1 - labels[0]] * 2


def test_the_search_tells_its_progress():
    space, told = lsa.analyze(lsa.Corpus.from_texts(planted([30, 30])[0])), []
    assert len(find_topics(space, progress=lambda stage, done: told.append(done))) == 2
    assert len(told) > 2 and told == sorted(told) and 0 < told[0] < told[-1] < 1
