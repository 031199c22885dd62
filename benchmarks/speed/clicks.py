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


def retyping(tab):
    """Each set is new, so that no figure comes from the cache."""
    return statistics.median(waited(tab.type_triplets(f"1-{last}")) for last in range(5, 16, 2))


def searching(tab):
    box, waits = tab.open("Search").page.get_by_role("textbox", name="A word or a passage"), []
    for query in ["music", "bank loan", "football match", "law court", "sea fish"]:
        box.fill(query)
        box.press("Enter")
        waits.append(waited(tab.settle()))
    return statistics.median(waits)


def clicks(folder):
    """Milliseconds from the key or click to the drawn chart."""
    table, yardsticks = {}, []
    with chromium() as browser, visiting(browser, command=BARE) as bare_tab:
        for name in ["bbc", "large_gcide"]:
            with visiting(browser, folder / f"{name}.jsonl.gz") as tab:
                for title in TITLES:
                    tab.open(title)
                rounds = []
                for _ in range(5):  # in turn, as a machine's speed drifts
                    rounds.append({title: waited(tab.open(title)) for title in TITLES})
                    yardsticks.append(retyping(bare_tab))
                table[name] = pd.DataFrame(rounds).median().add_prefix("open again: ")
                for title in ["Similarity", "Singular values"]:
                    table[name][f"new triplets: {title}"] = retyping(tab.open(title))
                table[name]["a new query"] = searching(tab)
    bare = statistics.median(yardsticks)
    table = pd.DataFrame(table).round().astype(int)
    table[f"bbc / bare ({bare:.0f})"] = table["bbc"] / bare
    table["large_gcide / bare"] = table["large_gcide"] / bare
    table["large_gcide / bbc"] = table["large_gcide"] / table["bbc"]
    return table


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
