"""The sidebar of every page: the corpus, its words and weights, the triplets and the groups."""

from __future__ import annotations

from functools import partial
from html import escape

import streamlit as st

from lsa_core import LsaError
from lsa_core.analysis.leading import leading_triplets
from lsa_core.samples import SAMPLES
from lsa_core.space.analyze import MAX_TRIPLETS
from lsa_core.space.selection import format_triplets, triplet_set
from lsa_core.space.weights import weighting_parts
from lsa_core.text.content import distinct
from lsa_core.text.words.language import LANGUAGES
from pages._shared import display, groupings, loading, state, word_settings
from pages._shared.workspace import Workspace, change_recipe

# Each choice's name, and the line that explains it.
_LOCAL = {
    "count": ("Count", "A word weighs as many times as it occurs."),
    "binary": ("Binary", "Only whether the word occurs matters."),
    "log": ("Log", "Each repeat adds less: log(1 + count)."),
}
_GLOBAL = {
    "none": ("None", "All words weigh the same."),
    "idf": ("IDF", "Words in fewer documents weigh more."),
    "entropy": ("Entropy", "The more evenly spread, the less weight."),
    "gfidf": ("GF-IDF", "Words that come in bursts weigh more."),
    "normal": ("Normal", "Rare and common words get equal say."),
}
_SCALING = {
    "balanced": ("Balanced", "Long or repeated texts cannot take over."),
    "unit": ("Unit length", "Every document has an equal say."),
    "none": ("None", "Longer documents have more say."),
}
# In a lesson the settings would not apply, and give answers away. They are only hidden, because
# building them afresh would hold up the next page.
_STAND_BY = """<p class="note">The lessons bring their own texts. “{}” and your settings wait on the
other pages.</p><style>
.stSidebar .stVerticalBlock > :not(:first-child, .st-key-load) {{ display: none; }}</style>"""

_mirror = partial(state.mirror, is_on_show=True)


def show(current: Workspace, stands_by: bool) -> None:
    with st.sidebar:
        top = st.empty()
        if stands_by:
            top.html(_STAND_BY.format(escape(current.choices.title)))
        _corpus(current)
        _stoplist(current)
        _weighting(current)
        _triplets(current)
        st.selectbox(
            "Order and colour documents by",
            groupings.options(current.space),
            **_mirror("group-by", current.group_by, lambda by: state.change(group_by=by)),
        )


def _corpus(current: Workspace) -> None:
    samples = {name: state.sample_choices(name) for name in SAMPLES}
    offered = {key: own for key, own in state.shelf().items() if key not in samples}
    offered |= samples | state.shelf()
    titles = distinct([choices.title for choices in offered.values()])
    by_title = dict(zip(titles, offered.values(), strict=True))
    shown = titles[list(offered).index(current.choices.source_key)]
    st.selectbox(
        "Corpus", titles, **_mirror("corpus", shown, lambda title: state.want(by_title[title]))
    )
    sizes = len(current.space.corpus), len(current.space.terms)
    st.caption("{:,} documents × {:,} words".format(*sizes))
    if st.button(
        "Load your own texts", "load", icon=":material/upload:", type="primary", width="stretch"
    ):
        loading.dialog()


def _stoplist(current: Workspace) -> None:
    recipe, vocabulary = current.space.recipe, current.space.vocabulary
    own = f"{LANGUAGES.get(vocabulary.language, 'Built-in')} function words"
    lists = {own: None, "None": ()}
    # An edited list is remembered, so that trying another does not lose it.
    memory = f"stoplist-{current.choices.source_key}"
    if recipe.stopwords:
        st.session_state[memory] = recipe.stopwords
    if memory in st.session_state:
        lists[f"Edited list ({len(st.session_state[memory]):,} words)"] = st.session_state[memory]
    shown = next(name for name, words in lists.items() if words == recipe.stopwords)
    st.selectbox(
        "Stoplist",
        lists,
        help="Words that are left out before counting.",
        **_mirror("stoplist", shown, lambda name: change_recipe(stopwords=lists[name])),
    )
    if st.button("Stoplist, merges, language…", icon=":material/edit:", width="stretch"):
        word_settings.dialog()


def _weighting(current: Workspace) -> None:
    recipe = current.space.recipe
    local, across = weighting_parts(recipe.weighting)
    parts = [
        ("In a document", _LOCAL, local, lambda new: change_recipe(weighting=f"{new}-{across}")),
        (
            "Across the corpus",
            _GLOBAL,
            across,
            lambda new: change_recipe(weighting=f"{local}-{new}"),
        ),
        ("Document length", _SCALING, recipe.scaling, lambda new: change_recipe(scaling=new)),
    ]
    summary = recipe.weighting + f", {recipe.scaling}" * (recipe.scaling != "none")
    st.html(f'<p class="setting">Weighting: {summary}</p>')
    if not (body := display.popover("Change the weighting", "weighting", width="stretch")):
        return
    with body:
        columns = st.columns(3, width=900)
        for column, (label, kinds, shown, commit) in zip(columns, parts, strict=True):
            column.radio(
                f"**{label}**",
                kinds,
                format_func={key: name for key, (name, _) in kinds.items()}.get,
                captions=[line for _, line in kinds.values()],
                **state.mirror(label, shown, commit),
            )
        columns[2].number_input(
            "Triplets to compute",
            1,
            MAX_TRIPLETS,
            step=50,
            width=200,
            **state.mirror("k", current.choices.k, lambda k: state.change(k=k)),
        )


def _triplets(current: Workspace) -> None:
    computed, chosen = len(current.space.s), current.triplets

    def commit(typed: str) -> None:
        try:
            state.change(triplets=triplet_set(typed, computed))
        except LsaError as error:
            st.session_state.triplet_problem = str(error)

    st.text_input(
        f"Chosen triplets (of {computed})",
        help="A triplet is one pattern that LSA finds: a weight for each word, a weight for each "
        "document, and a strength. Type any set of them, such as 1-2, 5.",
        **_mirror("triplets", format_triplets(chosen), commit),
    )
    # Beside any other set, the first triplets in equal number are the ones to compare it with.
    first = len(chosen) if chosen[-1] > len(chosen) else min(10, computed)
    with st.container(horizontal=True, gap="xsmall"):
        st.button(f"First {first}", width="stretch", on_click=_choose_first, args=(first,))
        is_leading = st.button("Leading", width="stretch", help="The one that leads each group.")
        st.button("All", width="stretch", on_click=_choose_first, args=(computed,))
    if is_leading:
        _choose_leading(current)
    if message := st.session_state.pop("triplet_problem", None):
        display.problem(message)


def _choose_first(count: int) -> None:
    state.change(triplets=tuple(range(1, count + 1)))


def _choose_leading(current: Workspace) -> None:
    groups = current.groups or current.grouping(groupings.TOPICS)
    leaders = leading_triplets(current.space, groups.codes) if groups else []
    if triplets := sorted(leader.triplet for leader in leaders if leader.triplet):
        state.change(triplets=tuple(triplets))
        st.rerun()
    display.problem("No topics were found, so no triplet leads one. Group by something else.")
