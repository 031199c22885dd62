from dataclasses import replace

import pytest

import lsa_core.space.analyze
from lsa_core import Recipe
from lsa_core.text.read import load
from pages._shared.state import Choices


def test_a_mistyped_triplet_list_changes_nothing(visitor):
    assert "“too”" in visitor.set("text_input", "Chosen triplets", "1, too").said("problem")
    assert visitor.workspace.triplets == (1, 2, 5)


@pytest.mark.parametrize(("preset", "count"), [("First 3", 3), ("All", 19)])
def test_presets(visitor, preset, count):
    assert visitor.press(preset).workspace.triplets == tuple(range(1, count + 1))
    assert visitor.press("Leading").workspace.triplets == (1, 2, 5)


def test_one_document_gets_an_offer_to_split_it(visitor):
    visitor.choose(Choices(load([("note.txt", b"The cat sat. The cat ran.")])))
    assert "only one document" in visitor.said("problem")
    assert len(visitor.workspace.space.corpus) == 25
    assert len(visitor.press("Split it into sentences").workspace.space.corpus) == 2


def test_a_recipe_that_leaves_no_word_is_refused(visitor):
    before = visitor.workspace
    visitor.choose(replace(before.choices, recipe=Recipe(min_count=99)))
    assert "Nothing was changed" in visitor.said("problem")
    assert visitor.workspace is before


def test_a_look_at_a_sample_keeps_the_upload_and_its_settings(visitor):
    visitor.paste("oak elm\nelm ash\ncod eel").set("text_input", "Chosen triplets", "3")
    visitor.set("selectbox", "Corpus", "Eight sentences").set("selectbox", "Corpus", "Pasted text")
    assert (visitor.workspace.space.terms[0], visitor.workspace.triplets) == ("ash", (3,))


def test_each_change_redoes_only_its_own_stage(visitor, monkeypatch):
    visitor.paste("fig pea nut\nthe pea sun\nsun fig yam")
    monkeypatch.delattr(lsa_core.space.analyze, "tokenize")
    assert "the" in visitor.set("selectbox", "Stoplist", "None").workspace.space.terms
    visitor.unfold("weighting")
    assert visitor.set("radio", "**In a document", "log").workspace.space.recipe.weighting == "log"
    for page in ("words", "search", "evaluate"):
        assert visitor.open(page).said("answer")
    monkeypatch.delattr(lsa_core.space.analyze, "decompose")
    assert visitor.set("text_input", "Chosen triplets", "2-3").workspace.triplets == (2, 3)
