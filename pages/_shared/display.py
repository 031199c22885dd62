"""Text on a page. Streamlit runs Markdown in most elements, so users' text goes through here."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lsa_core import Corpus
from lsa_core.text.prose.chapters import CHAPTER

_EXCERPT = 320
_LONGEST = 50_000  # characters of one document that are sent to the browser
_MOST_MARKS = 200  # in one document: thousands hold the page up for seconds


def add_styles() -> None:
    st.html(Path(__file__).with_name("styles.css"))


def question(text: str) -> None:
    """A page's heading, in our own words."""
    st.title(text, anchor=False)


def answer(text: str) -> None:
    st.html(f'<p class="answer">{escape(text)}</p>')


def note(text: str) -> None:
    st.html(f'<p class="note">{escape(text)}</p>')


def label(text: str) -> None:
    st.html(f'<p class="label">{escape(text)}</p>')


def problem(text: str) -> None:
    st.html(f'<p class="problem" role="alert">{escape(text)}</p>')


def unexpected(error: Exception) -> bool:
    """In place of a traceback, which goes to the terminal."""
    logging.getLogger("lsa_explorer").error("A page failed", exc_info=error)
    problem(
        "This page could not be drawn, and the fault is ours. Your texts are still loaded: "
        "try another page or setting. The details are in the window where the app was started."
    )
    return True


def how_to_read(markdown: str) -> None:
    """Our own words, folded away under the chart."""
    with st.expander("How to read this"):
        st.markdown(markdown)


def choose_view(page: str, names: Iterable[str]) -> str:
    """The switch between a page's views, which stays as it was left."""
    first, *others = names
    st.session_state.setdefault(f"view-{page}", first)
    shown = st.segmented_control(
        "View",
        [first, *others],
        required=True,
        label_visibility="collapsed",
        key=f"view-{page}",
        persist_state="session",
    )
    return shown or first


def popover(label: str, key: str, **options: Any) -> DeltaGenerator | None:
    """The popover's body while it is open, and else None.

    Widgets in a closed one keep stale values, and would later report them as edits.
    Keep the label fixed: a new one closes the popover.
    """
    body = st.popover(label, key=key, on_change="rerun", **options)
    return body if body.open else None


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * int(count != 1)}"


def listed(items: Iterable[object]) -> str:
    *others, last = [*map(str, items)] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def weighted_words(weights: pd.Series) -> None:
    """Words in a line, the heavier ones larger."""
    sizes = 0.95 + 0.55 * weights / weights.max()
    spans = (
        f'<span style="font-size:{size:.2f}rem" title="{weight:.3f}">{escape(str(word))}</span>'
        for (word, weight), size in zip(weights.items(), sizes, strict=True)
    )
    st.html(f'<p class="words">{" ".join(spans)}</p>')


def passages(
    corpus: Corpus, positions: Iterable[int], marked: Sequence[str] = (), length: int = _EXCERPT
) -> None:
    """Documents with their ids and sources. A long one opens on a click."""
    words = "|".join(map(_whole_word, sorted(marked, key=len, reverse=True))) or "(?!)"
    pattern = re.compile(f"({words})", re.IGNORECASE)
    cards = [
        f'<article class="passage"><header>{escape(_caption(corpus, position))}</header>'
        f"{_body(corpus.texts[position], pattern, length)}</article>"
        for position in positions
    ]
    if cards:
        st.html("".join(cards))


def _whole_word(word: str) -> str:
    is_spaced = word[:1] < "\u0e00"  # Thai and the scripts after it may run their words together
    return rf"\b{re.escape(word)}\b" if is_spaced else re.escape(word)


def _caption(corpus: Corpus, position: int) -> str:
    parts = [corpus.ids[position], corpus.labels[position] if corpus.labels else ""]
    if CHAPTER in corpus.metadata:
        parts.append(str(corpus.metadata[CHAPTER].iloc[position])[:36])
    files = corpus.origins.get("file")
    if files is not None and files.iloc[0] != files.iloc[-1]:
        parts.append(files.iloc[position] * (files.iloc[position] not in parts[0]))
    return " · ".join(filter(None, parts))


def _body(text: str, pattern: re.Pattern[str], length: int) -> str:
    def marked(part: str) -> str:
        pieces = map(escape, pattern.split(part, _MOST_MARKS))
        return "".join(f"<mark>{p}</mark>" if i % 2 else p for i, p in enumerate(pieces))

    if len(text) <= length:
        return f'<p dir="auto">{marked(text.strip()) or "(blank)"}</p>'
    hit = pattern.search(text, endpos=_LONGEST)
    start = text.rfind(" ", 0, max(0, hit.start() - 40)) + 1 if hit and hit.end() > length else 0
    words = text[start : start + length].split()
    excerpt = "… " * (start > 0) + " ".join(words[:-1] if len(words) > 8 else words)
    rest = f"\n\n[{len(text) - _LONGEST:,} more characters]" * (len(text) > _LONGEST)
    return (
        f'<details><summary dir="auto"><span>{marked(excerpt)}…</span></summary>'
        f'<p dir="auto">{marked(text[:_LONGEST].strip())}{rest}</p></details>'
    )
