"""What a person waits for in Chromium, beside a bare Streamlit page."""

import contextlib
import statistics
import sys
import time
from pathlib import Path

import pandas as pd
from playwright.sync_api import sync_playwright

from app import PAGES
from tests.browser.driver import COMMAND, Tab, launch_chromium, served

BARE = [sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("bare.py"))]
BARE += ["--server.headless=true", "--server.address=127.0.0.1", "--server.port"]
TITLES = [title for titles in PAGES.values() for title in titles]
QUERIES = ["music", "bank loan", "football match", "law court", "sea fish", "red wine", "horse"]
QUERIES += ["ship and sail", "king", "gold coin", "war"]

# From the key or the click to the frame after the last change to a chart, or else to the page.
STOPWATCH = """() => {
    const start = () => { window.began = performance.now(); window.chart = window.other = 0; };
    addEventListener('keydown', start, true);
    addEventListener('click', start, true);
    new MutationObserver(changes => {
        const within = selector => changes.some(change => change.target.closest?.(selector));
        if (within('canvas')) return;  // a table's copy for screen readers, which comes late
        const name = within('.js-plotly-plot') ? 'chart' : within('.stMain') && 'other';
        if (name) requestAnimationFrame(() => { window[name] = performance.now(); });
    }).observe(document.body, {childList: true, subtree: true});
}"""


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@contextlib.contextmanager
def visiting(browser, *files, command=COMMAND):
    with served(*files, command=command) as url, contextlib.closing(Tab(browser)) as tab:
        tab.visit(url).page.evaluate(STOPWATCH)
        yield tab


def waited(tab):
    assert not tab.problem.filter(has_text="the fault is ours").count()
    return tab.page.evaluate(
        "(document.querySelector('.js-plotly-plot') ? window.chart : window.other) - window.began"
    )


def retyping(tab, turn):
    """Each turn has a new set, so that no figure comes from the cache."""
    return waited(tab.type_triplets(f"1-{5 + turn}"))


def searching(tab, query):
    box = tab.page.get_by_role("textbox", name="A word or a passage")
    box.fill(query)
    box.press("Enter")
    return waited(tab.settle())


def one_round(tab, bare_tab, turn):
    waits, bare = {}, []
    for place, title in enumerate(TITLES):
        waits[f"open again: {title}"] = waited(tab.open(title))
        if title in ("Singular values", "Similarity"):
            waits[f"new triplets: {title}"] = retyping(tab, 2 * turn + (title == "Similarity"))
        if title == "Search":
            waits["a new query"] = searching(tab, QUERIES[turn])
        if place % 4 == 0:  # in between, as a machine's speed drifts
            bare.append(retyping(bare_tab, place))
    return {"the bare page": statistics.median(bare)} | waits


def clicks(folder):
    """Milliseconds from the key or click to the drawn chart: medians of eleven rounds."""
    table = {}
    with chromium() as browser, visiting(browser, command=BARE) as bare_tab:
        for name in ["bbc", "large_gcide"]:
            with visiting(browser, folder / f"{name}.jsonl.gz") as tab:
                for title in TITLES:
                    tab.open(title)
                rounds = [one_round(tab, bare_tab, turn) for turn in range(len(QUERIES))]
            table[name] = pd.DataFrame(rounds).median()
            table[f"{name} / bare"] = table[name] / table[name]["the bare page"]
    return pd.DataFrame(table | {"large_gcide / bbc": table["large_gcide"] / table["bbc"]})


def launch(folder):
    """Seconds from the command to the first chart: medians of five, taken in turn."""

    def seconds(command):
        with contextlib.closing(Tab(browser)) as tab:
            start = time.perf_counter()
            with served(command=command) as url:
                tab.page.goto(url, wait_until="commit")
                tab.page.wait_for_function("document.querySelector('.js-plotly-plot .point')")
                return time.perf_counter() - start

    with chromium() as browser:
        runs = [{"bare": seconds(BARE), "ours": seconds(COMMAND)} for _ in range(5)]
    medians = pd.DataFrame(runs).median()
    return pd.DataFrame([{**medians, "ratio": medians["ours"] / medians["bare"]}])


def other_views(tab, title):
    buttons = tab.page.locator("[class*=st-key-view-] button").all()
    times = {}
    for button in buttons[1:]:
        button.click()
        times[f"{title}: {button.inner_text()}"] = waited(tab.settle()) / 1000
    for button in buttons[:1]:
        button.click()
        tab.settle()
    return times


def first_visits(folder):
    """Seconds to a finished page on a first visit, shuffles included, and the largest chart."""
    table = {}
    with chromium() as browser:
        for name in ["federalist", "es_quijote", "zh_thucnews_titles", "20ng", "large_gcide"]:
            start = time.perf_counter()
            with visiting(browser, folder / f"{name}.jsonl.gz") as tab:
                times, sizes = {"command to Topics": time.perf_counter() - start}, []
                for title in TITLES:
                    times[title] = waited(tab.open(title)) / 1000
                    sizes += tab.page.evaluate(
                        """[...document.querySelectorAll('.js-plotly-plot')].map(
                            chart => JSON.stringify([chart.data, chart.layout],
                                (key, value) => key.startsWith('_') ? undefined : value).length)"""
                    )
                    times |= other_views(tab, title)
                tab.open("Similarity").pick("Stoplist", "None")
                times["another stoplist"] = waited(tab) / 1000
                table[name] = times | {"largest chart, MB": max(sizes) / 1e6}
    return pd.DataFrame(table)
