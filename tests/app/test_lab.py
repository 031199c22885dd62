import pytest

ODD_CORPORA = [
    "rain wind hail\nrain wind hail\nrain wind hail",
    "oak elm\ncod eel\njam bun",
    "oak elm\nthe of\nelm ash",
    "oak oak link\ncod cod link",
    "<b>oak</b> ![x](http://localhost:1/x) %{y}\n**oak** $elm$\n<i>elm ash",
]


@pytest.fixture
def lab(visitor):
    return visitor.open("perturbation_lab")


def view(lab, name):
    return lab.set("button_group", "View", name)


@pytest.mark.parametrize("name", ["three-topics", "eight-sentences", "survey"])
def test_every_view_answers_on_a_sample(lab, name):
    for _ in lab.sample(name).views():
        assert lab.said("answer") and " nan" not in lab.said("answer") + lab.said("note")


@pytest.mark.parametrize("text", ODD_CORPORA)
def test_odd_corpora_get_an_answer_or_a_reason(lab, text):
    for _ in lab.paste(text).views():
        assert lab.said("answer") or lab.said("problem")
        assert " nan" not in lab.said("answer") + lab.said("note")


def test_the_papers_word_comes_back_though_the_sample_leaves_it_out(lab):
    assert "“kinetic” moves 11.2% of vector 5" in lab.said("answer")
    assert "ranks as triplet 3" in lab.set("selectbox", "Vector", 4).said("answer")
    assert "moves 0.0%" in lab.set("slider", "Strength", 0.0).said("answer")
    assert "“theory”" in lab.set("selectbox", "Word", "theory").said("answer")
    assert len(lab.workspace.space.terms) == 21


def test_the_lab_says_when_it_takes_other_groups_than_the_sidebars(lab):
    assert "two groups" not in lab.said("note")
    assert "takes the topics found" in lab.set("selectbox", "Order", "Nothing").said("note")


def test_a_mistyped_set_of_vectors_is_named_and_the_charts_stay(lab):
    assert "no triplet 40" in lab.set("text_input", "Heatmap", "1, 40").said("problem")
    assert len(lab.app.get("plotly_chart")) == 2


def test_table_3_is_live_and_says_when_it_fails(lab):
    view(lab, "Predict the change").set("selectbox", "Vector", 4)
    assert "vectors 4 and 5 have nearly equal" in lab.said("answer")
    assert lab.app.dataframe[0].value["predicted"][11] == pytest.approx(-0.5843, abs=1e-4)
    assert "holds" in lab.set("slider", "Strength", 0.2).said("answer")
    assert "prediction" in lab.set("toggle", "All the links", True).said("answer")


def test_any_two_documents_get_a_chain_or_the_reason_for_none(lab):
    view(lab, "Chain of words").set("selectbox", "From", 2).set("selectbox", "To", 3)
    assert "“molecular” → “movement” → “brownian”" in lab.said("answer")
    assert "different exact blocks" in lab.set("selectbox", "To", 20).said("answer")


def test_with_no_gap_any_coupling_mixes_the_two_blocks(lab):
    assert "±0.71" in view(lab, "Two by two").set("slider", "Gap", 0.0).said("answer")


def test_planted_topics_reach_every_page_and_the_visitors_texts_stay(lab):
    own = view(lab.paste("oak elm\nelm ash\ncod eel"), "Plant topics").workspace.choices
    assert "set apart 2 of the 4 planted topics, and the leading triplets set apart 4" in (
        lab.said("answer")
    )
    for smallest in (5, 6, 7, 8, 9, 60):
        lab.set("slider", "Smallest", smallest).press("Use this corpus on every page")
    assert lab.workspace.groups.sizes.tolist() == [60] * 4
    assert "same “label”" in lab.open("similarity").said("answer")
    assert own in lab.app.session_state["visitor"].shelf.values()


def test_30_000_documents_are_drawn_as_bands(lab):
    rows = [f"a{row % 7}x b{row // 300}y c{row // 3000}z" for row in range(30_000)]
    lab.paste("\n".join(rows)).set("selectbox", "Order and colour", "Consecutive parts")
    charts = lab.app.get("plotly_chart")
    assert "30,000 documents, in" in charts[-1].proto.spec
    assert max(len(chart.proto.spec) for chart in charts) < 500_000
