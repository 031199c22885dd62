import pytest

from lsa_core.analysis import significance
from lsa_core.paths import APP_FOLDER
from lsa_core.samples import SAMPLES
from lsa_core.text.read import ReadOptions, load_paths
from pages._shared.state import Choices
from pages._shuffles import structure

PAGES = [
    "texts",
    "words",
    "topics",
    "singular_values",
    "sign_patterns",
    "shuffle_test",
    "similarity",
    "map",
]
ODD_CORPORA = {
    "rank 1": "rain wind hail\nrain wind hail\nrain wind hail",
    "no shared word": "oak elm\ncod eel\njam bun",
    "an empty document": "oak elm\nthe of\nelm ash",
    "markup": "<b>oak</b> ![x](http://localhost:1/x) %{y}\n**oak** $elm$\n<i>elm ash",
}


@pytest.mark.parametrize("name", SAMPLES)
def test_every_view_of_every_page_answers_on_every_sample(visitor, name):
    visitor.sample(name)
    for page in PAGES:
        for _ in visitor.open(page).views():
            assert visitor.said("answer") or (name == "eight-sentences" and visitor.said("problem"))
            assert " nan" not in visitor.said("answer")


@pytest.mark.parametrize("name", ODD_CORPORA)
def test_odd_corpora_get_an_answer_or_a_reason(visitor, name):
    assert len(visitor.paste(ODD_CORPORA[name]).workspace.space.corpus) == 3
    for page in PAGES:
        for _ in visitor.open(page).views():
            assert visitor.said("answer") or visitor.said("problem")
            assert " nan" not in visitor.said("answer")


def test_the_page_says_why_there_are_so_few_triplets(visitor):
    assert "rank 2" in visitor.paste("oak elm\noak elm\ncod eel").open("singular_values").said(
        "note"
    )


def test_the_page_says_when_no_word_is_shared(visitor):
    assert "No two documents share" in visitor.paste(ODD_CORPORA["no shared word"]).open(
        "similarity"
    ).said("note")


def test_all_pairs_of_30_000_rows_are_an_aggregate(visitor):
    rows = [f"w{row % 7}x w{row % 11}y w{row % 13}z" for row in range(30_000)]
    visitor.open("similarity").paste("\n".join(rows))
    (chart,) = visitor.app.get("plotly_chart")
    assert "30,000 documents, in" in chart.proto.spec
    assert len(chart.proto.spec) < 2_000_000


def test_found_topics_can_be_used_renamed_merged_and_restored(visitor):
    visitor.set("text_input", "Chosen triplets", "1-3").press("Use their leading triplets")
    assert visitor.workspace.triplets == (1, 2, 5)
    visitor.unfold("edit-topic")
    assert visitor.set("text_input", "Name", "Proteins").workspace.groups.names[0] == "Proteins"
    visitor.unfold("edit-topic")
    assert visitor.set("selectbox", "Merge with", 1).said("answer").startswith("2 topics")
    assert visitor.press("Undo").workspace.topics.names[0] == "Proteins"


def test_stock_answers_are_flagged_and_can_be_left_out(visitor):
    answers = ["no idea"] * 8 + ["bus is late", "late bus again", "cold food"]
    assert "7 duplicates are kept" in visitor.paste("\n".join(answers)).open("texts").said("answer")
    space = visitor.set("toggle", "Leave out duplicates", True).workspace.space
    assert (len(space.corpus), space.empty.sum()) == (11, 7)


def test_any_word_can_be_looked_up(visitor):
    visitor.open("words").set("button_group", "View", "Vocabulary")
    assert "stoplist" in visitor.set("text_input", "Word", "The").said("label")


def test_topics_lead_to_their_own_test(visitor):
    visitor.sample("survey").press("Are they real?")
    assert "the topics are real" in visitor.said("answer")


def test_a_book_is_compared_by_chapter(visitor):
    trees, fish = "The oak and the elm grow tall. " * 9, "A cod and an eel swim deep. " * 9
    chapters = enumerate([trees, fish, trees, fish + "Rain."], 1)
    visitor.paste("".join(f"Chapter {n}\n\n" + f"{text}\n\n" * 6 for n, text in chapters))
    visitor.open("similarity").set("button_group", "View", "Chapters")
    assert "“Chapter 1” and “Chapter 3”" in visitor.said("answer")


def test_a_page_keeps_its_view(visitor):
    visitor.open("words").set("button_group", "View", "Left out").open("map").open("words")
    assert visitor.app.get("button_group")[0].value == "Left out"


def test_any_cell_can_be_reached_without_a_mouse(visitor):
    visitor.open("similarity")
    (popover,) = (key for key in visitor.app.session_state if key.startswith("pick-"))
    visitor.unfold(popover).set("selectbox", "Column", 20)
    assert "Cosine 0.000" in visitor.said("label")


def test_labels_that_say_nothing_about_the_words_give_way_to_the_topics(visitor):
    survey = load_paths([APP_FOLDER / "sample_corpora" / "survey.csv"])
    for label, group_by in [("theme", "Column: theme"), ("lives", "Topics found")]:
        visitor.choose(Choices(survey, ReadOptions(label=label)))
        assert visitor.workspace.group_by == group_by


def test_a_word_used_thousands_of_times_is_marked_only_so_often_and_no_text_is_lost(visitor):
    visitor.paste("oak " * 3000 + "end\noak elm\nelm ash").open("words")
    visitor.set("button_group", "View", "Vocabulary")
    shown = next(h.proto.body for h in visitor.app.get("html") if "<details" in h.proto.body)
    assert 200 < shown.count("<mark>") < 300
    assert shown.count("oak") > 3000 and "oak end" in shown


def test_a_large_corpus_draws_five_shuffles_and_its_test_carries_on_from_them(visitor, monkeypatch):
    seeds, shares = [], significance.shuffled_shares
    monkeypatch.setattr(significance, "_LARGE", 0)
    monkeypatch.setattr(significance, "rounds", lambda space, most: 19)
    monkeypatch.setattr(structure, "rounds", significance.rounds)

    def noted(space, seed):
        seeds.append(seed)
        return shares(space, seed)

    for module in (significance, structure):
        monkeypatch.setattr(module, "shuffled_shares", noted)
    visitor.paste("fir yew box\nyew box ivy\nfir ivy rue\nrue box").open("singular_values")
    assert "Range of 5 shuffles" in visitor.app.get("plotly_chart")[0].proto.spec
    visitor.open("shuffle_test").set("button_group", "View", "Is there any structure?")
    assert "19 shuffles" in visitor.said("answer")
    assert seeds == list(range(19))
