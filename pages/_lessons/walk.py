"""A step on the page: predict, try it on the chart, read why. Then the lesson's summary."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lsa_core.analysis.likeness import documents_using
from pages._lessons.examples import example
from pages._lessons.lesson import Dial, Finding, Lesson, Scene, Step
from pages._shared import charts, display, state
from pages._shared.cache import cached

_SUMMARY = "Summary"


def show(lessons: Sequence[Lesson], headline: DeltaGenerator) -> None:
    number, place = st.session_state.get("lesson-place", (0, 0))
    lesson = lessons[number]
    titles = [f"Lesson {n}: {each.title}" for n, each in enumerate(lessons, 1)]
    places = [*(f"Step {n}" for n in range(1, len(lesson.steps) + 1)), _SUMMARY]
    with st.container(horizontal=True, vertical_alignment="center"):
        to_lesson = state.mirror("lesson", titles[number], lambda new: _go(titles.index(new), 0))
        st.selectbox("Lesson", titles, label_visibility="collapsed", **to_lesson)
        if texts := display.popover("Its texts", "lesson-texts"):
            with texts:
                corpus = example(lesson.sample).corpus
                display.passages(corpus, range(len(corpus)))
        to_step = state.mirror("step", places[place], lambda new: _go(number, places.index(new)))
        st.segmented_control(
            "Step", places, required=True, wrap=True, label_visibility="collapsed", **to_step
        )
    if places[place] == _SUMMARY:
        _summary(lesson, number, number + 1 < len(lessons), headline)
    else:
        _step(lesson.steps[place], number, place, headline)


def _go(number: int, place: int) -> None:
    st.session_state["lesson-place"] = (number, place)


def _record(number: int, place: int) -> dict[str, Any]:
    """The student's `prediction`, the `dial`'s value, and whether it has been `tried`."""
    return st.session_state.setdefault(f"lesson-{number}", {}).setdefault(place, {})


@cached
def _scene(step: Step, value: Any) -> Scene:
    return step.scene(value)


@cached
def _finding(step: Step) -> Finding:
    return step.finding()


def _step(step: Step, number: int, place: int, headline: DeltaGenerator) -> None:
    record, key = _record(number, place), f"lesson-{number}-{place}"
    value = record.get("dial", step.dial.start)

    def turn(value: Any) -> None:
        record.update(dial=value, tried=record.get("tried") or value == step.dial.goal)

    left, right = st.columns([4, 5], gap="medium")
    with left, st.container(gap="small"):
        display.label(step.title)
        st.markdown(_flowed(step.setting))
        body, foot = st.container(), st.container(horizontal=True, vertical_alignment="center")
        # With one key and type, both buttons are one element, which keeps the keyboard's focus.
        button = partial(foot.button, key=f"{key}-button", type="primary")
        if record.get("tried"):
            _explain(step, record["prediction"], body, foot)
            button("Next", on_click=_go, args=(number, place + 1))
        else:
            guess = state.mirror(
                f"{key}-guess", record.get("prediction"), lambda p: record.update(prediction=p)
            )
            question = f"**Predict:** {step.question}"
            body.markdown(question)  # a widget's own label is too small for a projector
            body.radio(question, step.predictions, None, label_visibility="collapsed", **guess)
            if "prediction" in record:
                foot.markdown(f"**Try it:** {step.task}", width="stretch")
                button("Show me", on_click=turn, args=(step.dial.goal,))
    scene = _scene(step, value)
    with headline:
        display.answer(scene.reading)
    with right, st.container(gap="xxsmall"):
        _dial(step.dial, "prediction" not in record, state.mirror(f"{key}-dial", value, turn))
        if scene.quotes:
            display.note(scene.quotes)
        _chart(scene, key)


def _dial(dial: Dial, is_locked: bool, mirror: dict[str, Any]) -> None:
    label = dial.label + " (predict first)" * is_locked
    if isinstance(dial.start, str):
        st.segmented_control(label, dial.values, required=True, disabled=is_locked, **mirror)
    else:
        st.select_slider(label, dial.values, disabled=is_locked, **mirror)


def _chart(scene: Scene, key: str) -> None:
    if scene.cells is None:
        charts.chart(scene.figure, key, scene.reading)
        return
    space, grid = scene.cells
    lens = charts.Lens(key, grid.rows, grid.columns)
    lens.show(scene.figure, key, scene.reading)
    if lens.clicked:
        axes = list(zip((grid.rows, grid.columns), lens.clicked, strict=True))
        documents = [members[0] for axis, members in axes if axis.noun == "documents"]
        words = [axis.names[members[0]] for axis, members in axes if axis.noun == "words"]
        if not documents:
            documents = [documents_using(space, terms, at_most=1)[0] for terms in lens.clicked]
        display.passages(space.corpus, dict.fromkeys(documents), words)


def _explain(step: Step, prediction: str, body: DeltaGenerator, foot: DeltaGenerator) -> None:
    finding = _finding(step)
    truth = step.predictions[finding.right]
    if prediction == truth:
        outcome = ":green[:material/check_circle: As you predicted.]"
    else:
        outcome = f":orange[You predicted “{prediction}”.]"
    body.markdown(f"{step.question} **{truth}.** {outcome}")
    body.markdown(_flowed(finding.why))
    foot.expander(f"**Go further:** {finding.further}").markdown(_flowed(finding.answer))


def _flowed(markdown: str) -> str:
    """Without the source's indentation, which Markdown would take for code."""
    return "\n".join(map(str.strip, markdown.splitlines()))


def _summary(lesson: Lesson, number: int, has_next: bool, headline: DeltaGenerator) -> None:
    records = [_record(number, place) for place in range(len(lesson.steps))]
    tried = [pair for pair in zip(lesson.steps, records, strict=True) if pair[1].get("tried")]
    truths = [step.predictions[_finding(step).right] for step, _ in tried]
    right = sum(own["prediction"] == truth for (_, own), truth in zip(tried, truths, strict=True))
    with headline:
        display.answer(
            f"You tried {len(tried)} of this lesson's {len(records)} steps, and predicted {right} "
            "correctly."
        )
    left, middle = st.columns(2, gap="large")
    with left:
        display.label("What to remember")
        st.markdown(lesson.summary)
        display.label("On your own texts")
        st.markdown(lesson.on_your_own)
    with middle:
        if tried:
            display.label("What you found")
        for (step, _), truth in zip(tried, truths, strict=True):
            st.markdown(f"{step.question} **{truth}.**")
    with st.container(horizontal=True):
        if has_next:
            st.button("Next lesson", type="primary", on_click=_go, args=(number + 1, 0))
        st.button("Start this lesson again", on_click=_restart, args=(number,))


def _restart(number: int) -> None:
    del st.session_state[f"lesson-{number}"]
    _go(number, 0)
