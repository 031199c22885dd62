from playwright.sync_api import expect

LESSONS = STEPS = 5
OFF_SCREEN = """() => [...document.querySelectorAll(
        'h1, .answer, .js-plotly-plot, [data-testid=stMain] [data-testid=stButton]')]
    .map(element => element.getBoundingClientRect())
    .filter(box => box.top < 0 || box.bottom > innerHeight || box.right > innerWidth).length"""


def fits(tab):
    """The question, the charts and the buttons are all on the screen at once."""
    expect(tab.page.locator(".js-plotly-plot .main-svg").first).to_be_visible()
    tab.page.wait_for_function(f"({OFF_SCREEN})() === 0", timeout=5_000)
    expect(tab.problem).to_have_count(0)


def test_every_lesson_can_be_walked_to_its_end_without_scrolling(new_tab, address):
    tab = new_tab(f"{address}/lessons")
    page = tab.page

    def press(name):
        button = page.get_by_role("button", name=name, exact=True)
        button.click()
        expect(button).to_have_count(0)

    for lesson in range(1, LESSONS + 1):
        for _ in range(STEPS):
            expect(page.get_by_text("(predict first)")).to_be_visible()
            page.get_by_test_id("stMain").get_by_test_id("stRadio").locator("label").last.click()
            expect(page.get_by_text("Try it:")).to_be_visible()
            fits(tab)
            before = tab.answer.inner_text()
            press("Show me")
            expect(tab.answer).not_to_have_text(before)
            expect(page.get_by_text("ou predicted")).to_be_visible()
            fits(tab)
            press("Next")
        expect(tab.answer).to_contain_text(f"You tried {STEPS} of this lesson's {STEPS} steps")
        if lesson < LESSONS:
            press("Next lesson")
    expect(tab.open("Similarity").triplets).to_have_value("1, 2, 5")


def test_a_step_can_be_taken_with_the_keyboard_alone(new_tab, address):
    tab = new_tab(f"{address}/lessons")
    tab.page.get_by_role("radio", name="Near 0").focus()
    for keys in (["ArrowDown"], ["Tab", "Enter"]):
        for key in keys:
            tab.page.keyboard.press(key)
        tab.settle()
    expect(tab.page.get_by_text("As you predicted")).to_be_visible()
    expect(tab.page.get_by_role("button", name="Next")).to_be_focused()


def test_a_lessons_slider_moves_the_chart_and_a_cell_gives_its_texts(new_tab, address):
    tab = new_tab(f"{address}/lessons").pick("Lesson", "Lesson 4")
    tab.page.get_by_text("Three solid squares").click()
    tab.settle().page.get_by_role("slider").press("ArrowLeft")
    expect(tab.answer).to_contain_text("triplets 1-18")
    tab.settle().drag((13.5 / 25, 17.5 / 25))
    expect(tab.passages).to_contain_text(["Adaptive pattern", "The perceptron"])


def test_the_labs_views_fit_the_screen_and_follow_their_controls(new_tab, address):
    tab = new_tab(f"{address}/perturbation_lab")
    tab.page.get_by_role("slider").press("ArrowLeft")
    expect(tab.answer).to_contain_text("At strength 0.98")
    tab.settle().drag((0.5 / 25, 9.5 / 25), chart=2)
    expect(tab.passages.first).to_contain_text("nicotinic")
    tab.settle().drag((3.5 / 25, 0.5), chart=0)
    expect(tab.passages.first).to_contain_text("Theoretical observations")
    for name in ["Predict the change", "All the links", "Chain of words", "Plant topics"]:
        fits(tab.view(name))
    tab.press("Use this corpus on every page")
    expect(tab.open("Texts").answer).to_contain_text("98 documents")


def test_settings_are_hidden_in_a_lesson_and_back_after_it(new_tab, address):
    tab = new_tab(address).type_triplets("2, 7").open("Lessons")
    expect(tab.page.get_by_label("Chosen triplets", exact=False).last).to_be_hidden()
    expect(tab.page.get_by_role("button", name="Load your own texts")).to_be_visible()
    expect(tab.open("Map").triplets).to_have_value("2, 7")


def test_a_chart_keeps_its_scale_when_handed_a_copy_from_before_its_drawing(new_tab, address):
    tab = new_tab(f"{address}/perturbation_lab").view("Predict the change")
    ticks = tab.page.locator(".ytick")
    before = ticks.all_text_contents()
    tab.page.locator(".js-plotly-plot").first.evaluate(
        """plot => {
            const { range, autorange, ...yaxis } = plot.layout.yaxis;
            return Plotly.react(plot, plot.data, { ...plot.layout, yaxis });
        }"""
    )
    tab.drag((3.5 / 25, 0.5))
    assert ticks.all_text_contents() == before


def test_a_hover_label_of_several_lines_is_light_on_dark(new_tab, address):
    tab = new_tab(f"{address}/perturbation_lab").view("Predict the change").drag((3.5 / 25, 0.5))
    line = tab.page.locator(".hoverlayer .legendtext").first
    expect(line).to_have_css("fill", "rgb(255, 255, 255)")
