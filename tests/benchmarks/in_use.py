"""What a class waits for: a save in the preview, the quiz and Python on the site, the report."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from random import Random
from statistics import median

from playwright.sync_api import Error, sync_playwright

from glossgraph import Glossary
from glossgraph.export.site.python.runtime import WHEEL, runtime_files
from glossgraph.source.editable import example_script
from tests.benchmarks.project import BUNDLED, GLOSSGRAPH, write_answers
from tests.benchmarks.timing import once, report

PATIENCE = 300_000


def compare(label, seconds, floor=None, target=None):
    line = f"  {label:<44}{seconds * 1000:8.0f} ms"
    if floor:
        verdict = "met" if seconds / floor <= target else "MISSED"
        line += f"  {seconds / floor:6.2f} x  (target {target}: {verdict})"
    print(line, flush=True)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def serving(command, cwd):
    """`command` is given a free port. Yields the address, once something listens there."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    filled = [str(each).replace("PORT", str(port)) for each in command]
    with subprocess.Popen(filled, cwd=cwd, start_new_session=True, **quiet) as server:
        try:
            while server.poll() is None and socket.socket().connect_ex(("127.0.0.1", port)):
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/"
        finally:
            os.killpg(server.pid, signal.SIGKILL)


def saves(project, programs):
    """From a save until its words are in the open page."""
    page_path = project.middle.relative_to(project.docs).with_suffix("").as_posix()
    servers = {
        "mkdocs serve": (
            [programs / "mkdocs", "serve", "--livereload", "-a", "127.0.0.1:PORT"],
            f"{page_path}/",
        ),
        "zensical serve": (
            [programs / "zensical", "serve", "-a", "127.0.0.1:PORT"],
            f"{page_path}/",
        ),
        "serve": (
            [GLOSSGRAPH, "-g", project.docs, "serve", "--port", "PORT"],
            f"entries/{project.middle.stem}.html",
        ),
    }
    times = {}
    for name, (command, path) in servers.items():
        with serving(command, project.root) as address, chromium() as browser:
            page = browser.new_page()
            # The peers' themes ask for web fonts, which is not what is being timed.
            page.route("https://**", lambda route: route.abort())
            while not opens(page, address + path):
                time.sleep(1)
            times[name] = median(a_save(project, page) for _ in range(3))
    ours = times.pop("serve")
    for name, seconds in times.items():
        compare(f"{name}, a save", seconds)
    compare("serve, a save", ours, min(times.values()), 0.25)


def opens(page, address):
    try:
        return page.goto(address).ok
    except Error as error:  # A peer reloads the page while it is still building.
        if "interrupted" not in str(error):
            raise
        return False


def a_save(project, page):
    time.sleep(3 + project.size / 500)  # Until the server has finished with the last one.
    word = f"saved{time.time_ns()}"
    started = time.perf_counter()
    with project.middle.open("a") as file:
        file.write(f"\n{word}\n")
    while True:
        try:
            page.wait_for_function(
                "(word) => document.body?.textContent.includes(word)",
                arg=word,
                polling=5,
                timeout=PATIENCE,
            )
            return time.perf_counter() - started
        except Error as error:
            if "Timeout" in str(error):
                raise


# Each gives the milliseconds since the page was asked for.
SHOWN = """(selector) => new Promise((resolve) => {
  const isThere = () => document.querySelector(selector);
  const look = () => (isThere() ? resolve(performance.now()) : setTimeout(look, 2));
  look();
})"""
LOADED = "performance.getEntriesByType('navigation')[0].loadEventStart"
BARE = """<script type="module">
import { loadPyodide } from "./pyodide.mjs";
window.ready = async () => {
  const pyodide = await loadPyodide();
  const wheel = await (await fetch("WHEEL")).arrayBuffer();
  pyodide.unpackArchive(wheel, "zip");
  pyodide.runPython("import numpy");
};
</script>"""


def page(work, seed):
    print("\nthe bundled course's site")
    files = runtime_files(None, print) | {"bare.html": BARE.replace("WHEEL", WHEEL).encode()}
    for name, content in files.items():
        (work / name).write_bytes(content)
    once([GLOSSGRAPH, "-g", BUNDLED, "export", "html", work / "plain"])
    once([GLOSSGRAPH, "-g", BUNDLED, "export", "html", work / "running", "--python"])
    answers = write_answers(work / "site-answers", BUNDLED, 5000, Random(seed))
    command = [sys.executable, "-m", "http.server", "-b", "127.0.0.1", "PORT"]
    with serving(command, work) as address, chromium() as browser:
        on_a_slow_phone(browser, address, answers)
        first_run(browser, address)
    running_again()


def on_a_slow_phone(browser, address, answers):
    tab = browser.new_page(viewport={"width": 390, "height": 780})
    tab.context.new_cdp_session(tab).send("Emulation.setCPUThrottlingRate", {"rate": 4})

    def timed(path, measure, *argument):
        tab.goto("about:blank")
        tab.goto(address + path, wait_until="load" if measure == LOADED else "commit")
        milliseconds = tab.evaluate(measure, *argument)
        tab.wait_for_timeout(700)
        return milliseconds / 1000

    entry = partial(timed, measure=LOADED)
    rounds = [
        [entry(f"{site}/entries/kriging.html") for site in ("plain", "running")] for _ in range(9)
    ]
    plain, running = map(median, zip(*rounds, strict=True))
    compare("an entry's load, CPU slowed 4 times", plain)
    compare("the same, exported with --python", running, plain, 1.1)
    tab.goto(address + "plain/quiz.html")
    tab.wait_for_selector("#begin")
    tab.set_input_files("#file", answers)
    tab.wait_for_selector("#loaded:has-text('Added 5,000')")
    first = median(timed("plain/quiz.html#start", SHOWN, "#round .prompt") for _ in range(9))
    compare("first question, with 5,000 answers", first, plain, 2)


def first_run(browser, address):
    def timed(path, act):
        tab = browser.new_page()
        tab.goto(address + path)
        started = time.perf_counter()
        act(tab)
        seconds = time.perf_counter() - started
        tab.close()
        return seconds

    def run(tab):
        tab.evaluate("document.querySelector('pre.example + .actions button').click()")
        tab.evaluate(SHOWN, ".outputs pre")

    rounds = [
        (
            timed("bare.html", lambda tab: tab.evaluate("ready()")),
            timed("running/entries/kriging.html", run),
        )
        for _ in range(5)
    ]
    bare, ours = map(median, zip(*rounds, strict=True))
    compare("bare Pyodide importing numpy", bare)
    compare("the first Run", ours, bare, 1.25)


def running_again():
    floor = median(once([sys.executable, "-c", "import numpy"]).wall for _ in range(7))
    with Glossary.open(BUNDLED) as course:
        times = []
        for term in course.terms():
            script = example_script(course.entry(term.id).example)
            course.runner.scratch(script)
            started = time.perf_counter()
            course.runner.scratch(script)
            times.append(time.perf_counter() - started)
    compare("starting Python and importing numpy", floor)
    compare("terminal: running again, the median example", median(times), floor, 0.5)
    print(f"  examples over the target: {sum(each > floor / 2 for each in times)} of {len(times)}")


def handins(work, seed):
    print("\nclass: 500 students with 2,000 answers each, against 50")
    rng = Random(seed)
    files = [write_answers(work / "handed" / str(n), BUNDLED, 2000, rng) for n in range(500)]
    few, many = (once([GLOSSGRAPH, "-g", BUNDLED, "class", *each]) for each in (files[:50], files))
    report("class", many, few, 12)
