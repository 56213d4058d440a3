"""What is timed within one process: Python calls, the browser's screens, and the site's scripts.

Run as: python -m tests.benchmarks.inside GLOSSARY SITE
"""

import asyncio
import gc
import shutil
import sys
import time
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright
from textual.app import App
from textual.widgets import Markdown

from glossgraph import Glossary, Student
from glossgraph.cli import COLLECTING
from glossgraph.model import LINK_LABELS, by_kind
from glossgraph.tui.app import GlossgraphApp
from glossgraph.tui.places import Place


def report(label, seconds):
    print(f"  {label:<44}{seconds * 1000:8.1f} ms", flush=True)


def timed(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def python_calls(folder, terms):
    report("Glossary.open", timed(Glossary.open, folder))
    calls = {
        "search": lambda glossary, term: glossary.search(term.title[:7]),
        "entry": lambda glossary, term: glossary.entry(term.id),
        "related": lambda glossary, term: glossary.related(term.id, 2),
        "prereqs": lambda glossary, term: glossary.prereqs(term.id),
        "path": lambda glossary, term: glossary.path(term.id, terms[0].id),
        "grade": lambda glossary, term: glossary.grade(term.id, term.title + "x"),
    }
    for name, call in calls.items():
        with Glossary.open(folder) as glossary:
            report(name, median(timed(call, glossary, term) for term in terms))
    with Glossary.open(folder) as glossary:
        report("grade, the first time", timed(glossary.grade, terms[0].id, "x"))
        report("graph, the first time", timed(lambda: glossary.graph))
        sitting = Student(glossary).quiz(kinds=["choice"], count=20)
        report(
            "next question and saved answer",
            median(timed(lambda: sitting.next() and sitting.answer("1")) for _ in terms),
        )


async def drawn(app, change):
    """CPU seconds to lay out and paint a change. Wall time would show only the frame timer."""
    started = time.process_time()
    if (pending := change()) is not None:
        await pending
    for _ in range(3):  # Each refresh may ask for another.
        done = asyncio.Event()
        app.screen.call_after_refresh(done.set)
        await done.wait()
    return time.process_time() - started


def as_markdown(entry):
    """The text that the browser shows: the title, the body, and the links by kind."""
    parts = [f"# {entry.title}", entry.body]
    for kind, links in by_kind(entry.links).items():
        items = (f"- [{link.title}]({link.target}) {link.reason}" for link in links)
        parts += [f"## {LINK_LABELS[kind]}", "\n".join(items)]
    return "\n\n".join(parts)


async def screens(folder, terms):
    glossary = Glossary.open(folder)
    app = GlossgraphApp(glossary, terms[-1].id)
    ours = {}
    async with app.run_test(size=(120, 40)) as pilot:
        await pilot.pause(1)
        browser = app.browser
        for view in ("entry", "map", "prereqs", "code", "path", "compare"):
            places = [Place(term.id, view, terms[-1].id) for term in terms[:-1]]
            ours[view] = median(
                [await drawn(app, lambda each=each: browser.reader.go(each)) for each in places]
            )
            report(f"browser: {view}", ours[view])
        typing = [
            lambda each=each: browser.finder.box.insert_text_at_cursor(each)
            for each in terms[0].title
        ]
        report(
            "browser: a key in the search box", median([await drawn(app, key) for key in typing])
        )
        browser.reader.go(Place(terms[0].id))
        for name, action in (
            ("help", app.action_help),
            ("progress", app.action_stats),
            ("quiz", app.action_study),
            ("exam form", app.action_exam),
            ("editor", browser.action_run),
        ):
            first = await drawn(app, action)
            await pilot.press("escape")
            times = []
            for _ in range(5):
                times.append(await drawn(app, action))
                await pilot.press("escape")
            again = median(times)
            report(f"browser: {name}, the first time ({first / ours['entry']:.1f} x)", first)
            report(f"browser: {name}, again ({again / ours['entry']:.1f} x, target 3)", again)

    peer = App()
    async with peer.run_test(size=(120, 40)):
        widget = Markdown()
        await peer.mount(widget)
        bodies = [as_markdown(glossary.entry(term.id)) for term in terms[:-1]]
        theirs = median(
            [await drawn(peer, lambda each=each: widget.update(each)) for each in bodies]
        )
    report("Textual's Markdown widget", theirs)
    print(f"  opening an entry: {ours['entry'] / theirs:.2f} x (target 0.25)")


SEARCH = """async (queries) => {
  const times = [];
  for (const query of queries) {
    const started = performance.now();
    await glossgraph.search(query);
    times.push(performance.now() - started);
  }
  return times;
}"""
FRAMES = """async (factor) => {
  const { canvas } = await glossgraph.graph;
  canvas.zoom(factor);
  const started = performance.now();
  for (let frame = 0; frame < 30; frame++) {
    canvas.pan(3, 1);
    await new Promise(requestAnimationFrame);
  }
  return (performance.now() - started) / 30;
}"""


def site(folder, terms):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((folder / "index.html").as_uri())
        first, *rest = page.evaluate(SEARCH, [term.title[:7] for term in terms])
        report("site: first search", first / 1000)
        report("site: later searches", median(rest) / 1000)
        report(
            "site: graph ready",
            timed(
                lambda: (
                    page.goto((folder / "graph.html").as_uri()),
                    page.evaluate("glossgraph.graph.then(() => 0)"),
                )
            ),
        )
        for zoom, factor in (("whole", 1), ("3 x", 3), ("9 x", 3)):
            report(f"site: a frame while panning, {zoom}", page.evaluate(FRAMES, factor) / 1000)


if __name__ == "__main__":
    source = Path(sys.argv[1])
    chosen = Random(0).sample(Glossary.open(source).terms(), 15)
    python_calls(source, chosen)
    gc.set_threshold(*COLLECTING)  # As the command does.
    asyncio.run(screens(source, chosen))
    site(Path(sys.argv[2]), chosen)
