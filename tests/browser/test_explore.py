import re

from playwright.sync_api import expect


def test_a_deep_link_opens_on_a_result(new_tab, address):
    tab = new_tab(f"{address}/similarity")
    expect(tab.answer).to_contain_text("1.00, and others 0.00")
    expect(tab.type_triplets("1-3").answer).to_contain_text("5 of the documents are missed")


def test_a_cell_gives_both_texts_and_the_parts_of_their_cosine(tab):
    tab.open("Similarity").type_triplets("1-5").drag((13.5 / 25, 17.5 / 25))
    expect(tab.passages).to_contain_text(["Adaptive pattern", "The perceptron"])
    expect(tab.page.locator(".label")).to_have_text("Cosine -0.268 under triplets 1-5")
    expect(tab.page.locator(".js-plotly-plot").nth(1)).to_contain_text("Triplet 3")


def test_bars_choose_and_drop_triplets(tab):
    expect(tab.open("Singular values").drag((2.6 / 19.2, 0.8)).triplets).to_have_value("1-3, 5")
    expect(tab.drag((0.6 / 19.2, 0.8)).triplets).to_have_value("2, 3, 5")


def test_a_lasso_reads_the_documents_inside_it(tab):
    tab.open("Map").drag((0.2, 0.8), (0.995, 0.8), (0.995, 0.995), (0.2, 0.995), (0.2, 0.8))
    expect(tab.page.locator(".label")).to_have_text("8 of the documents")
    expect(tab.passages.first).to_contain_text("Allosteric proteins")


def test_a_large_heatmap_zooms_down_to_single_documents(tab):
    tab.pick("Corpus", "State of the Union").open("Similarity")
    heatmap = tab.page.locator(".js-plotly-plot").first
    expect(heatmap).to_contain_text("1,200 documents, in")
    tab.drag((0.1, 0.1), (0.5, 0.5))
    expect(heatmap).to_contain_text(re.compile(r"[45]\d\d documents, in"))
    tab.drag((0.5, 0.5)).press("Zoom in")
    expect(heatmap).not_to_contain_text("bands")
    tab.press("Zoom out")
    expect(heatmap).to_contain_text("1,200 documents, in")


def test_a_click_sends_a_word_to_the_stoplist(tab):
    tab.open("Words").view("Vocabulary")
    table = tab.page.get_by_test_id("stDataFrame").bounding_box()
    spot = table["x"] + table["width"] - 70, table["y"] + 50
    tab.page.mouse.move(*spot)
    tab.page.mouse.click(*spot, delay=100)
    expect(tab.answer).to_contain_text("20 different words")
    expect(tab.answer).not_to_contain_text("allosteric")


def test_an_edited_stoplist_and_merges_apply(tab):
    tab.open("Words").press("Stoplist, merges")
    tab.page.get_by_role("textbox", name="Stoplist: words").fill("the, of, a, and, on, in, Memory")
    tab.page.get_by_role("textbox", name="Merges").fill("brownian -> neural")
    expect(tab.press("Apply").answer).to_contain_text("“neural”, “allosteric”")


def test_pasted_sentences_land_on_topics_and_stay_with_their_visitor(tab, new_tab, address):
    tab.open("Map").paste("oak elm ash\nelm ash yew\noak yew\ncod eel ray\neel ray")
    expect(tab.page.locator("h1")).to_have_text("What is in these texts?")
    expect(tab.open("Texts").answer).to_contain_text("5 documents")
    expect(new_tab(f"{address}/texts").answer).to_contain_text("25 documents")


def test_bad_input_gets_a_message_and_the_corpus_stays(tab, tmp_path):
    expect(tab.paste("  ").problem).to_contain_text("no text yet")
    tab.page.keyboard.press("Escape")
    (tmp_path / "broken.docx").write_bytes(b"PK\x03\x04 cut short")
    expect(tab.settle().upload(tmp_path / "broken.docx").problem).to_contain_text("broken.docx")
    tab.page.keyboard.press("Escape")
    expect(tab.settle().paste("the of\nand the").problem).to_contain_text("is still loaded")
    expect(tab.answer).to_contain_text("25 documents")


def test_markup_in_a_file_stays_text(tab, tmp_path):
    image = "![x](http://localhost:1/x) <img src=x>"
    rows = [
        f"{n}{image},<a href=x>{n % 2}</a>,{image} {'oak elm' if n % 2 else 'cod eel'} {n}"
        for n in range(12)
    ]
    (tmp_path / "__bold__.csv").write_text("\n".join([f"id,label,text {image}", *rows]))
    tab.upload(tmp_path / "__bold__.csv")
    for page in ["Texts", "Topics", "Sign patterns", "Similarity", "Map"]:
        expect(tab.open(page).answer).to_be_visible()
        expect(tab.page.locator("img[src$=x], a[href=x], svg a")).to_have_count(0)


def test_looking_at_the_weighting_changes_nothing(tab):
    tab.open("Map").press("Change the weighting")
    expect(tab.page.get_by_role("spinbutton", name="Triplets to compute")).to_have_value("100")
    expect(tab.page.get_by_role("radio", name="Balanced")).not_to_be_checked()
    tab.page.keyboard.press("Escape")
    tab.settle().pick("Corpus", "Student survey").open("Words")
    expect(tab.page.locator(".setting")).to_contain_text("log-entropy, balanced")


def test_a_finger_can_pick_a_cell(new_tab, address):
    tab = new_tab(f"{address}/similarity", has_touch=True)
    area = tab.page.locator(".nsewdrag").first.bounding_box()
    tab.page.touchscreen.tap(area["x"] + 0.1 * area["width"], area["y"] + 0.8 * area["height"])
    expect(tab.page.locator(".label")).to_contain_text("Cosine 0.000")


def test_other_groups_of_the_same_number_get_their_own_names(tab, tmp_path):
    rows = (f"oak{n % 3}x elm{n % 2}x,{'ab'[n % 2]},{'yz'[n > 5]}\n" for n in range(12))
    (tmp_path / "two.csv").write_text("text,colour,size\n" + "".join(rows))
    tab.upload(tmp_path / "two.csv").open("Similarity").view("Groups").drag((0.2, 0.8))
    expect(tab.pick("Groups", "size").page.locator(".ytick")).to_have_text(["y", "z"])


def test_the_sidebar_shows_each_corpus_its_own_choices(new_tab, address):
    tab = new_tab(address)

    def shows(label, value):
        expect(tab.page.get_by_role("combobox", name=label)).to_have_value(value)

    tab.pick("Order and colour", "Nothing").pick("Stoplist", "None")
    tab.pick("Corpus", "State of the Union").pick("Order and colour", "Nothing")
    shows("Stoplist", "English function words")
    tab.pick("Stoplist", "None").open("Lessons").open("Map").pick("Corpus", "Three topics")
    for label, value in [("Corpus", "Three topics"), ("Stoplist", "None"), ("Order", "Nothing")]:
        shows(label, value)
