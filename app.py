"""LSA Explorer: the list of pages, and the frame that they share."""

import streamlit as st

from lsa_core import LsaError
from lsa_core.paths import APP_FOLDER
from pages._shared import display, links, loading, server, sidebar, visitors, workspace

PAGES = {
    "Prepare": ["Texts", "Words"],
    "Explore": ["Topics", "Singular values", "Sign patterns", "Shuffle test", "Similarity", "Map"],
    "Use": ["Search", "Evaluate", "Export"],
    "Learn": ["Lessons", "Perturbation lab"],
}
HOME = "Topics"


def main() -> None:
    st.set_page_config("LSA Explorer", layout="wide")
    menu = {group: list(map(_page, titles)) for group, titles in PAGES.items()}
    page = st.navigation(menu, position="top")
    display.add_styles()
    links.arrive()
    with st.container():  # always there, so that a message never moves the page's own elements
        current = workspace.settle()
        loading.show_refusal()
    links.show_in_bar(current.choices, page.title)
    visitors.watch_for_expiry()
    sidebar.show(current, stands_by=page.title == "Lessons")
    try:
        page.run()
    except LsaError as error:
        display.problem(str(error))


def _page(title: str) -> st.Page:
    script = APP_FOLDER / "pages" / f"{title.lower().replace(' ', '_')}.py"
    return st.Page(script, title=title, default=title == HOME)


app = st.App(
    main,
    routes=server.ROUTES,
    middleware=server.MIDDLEWARE,
    lifespan=server.lifespan,
    on_script_error=display.unexpected,
)
