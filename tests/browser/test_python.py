"""Python in the page."""

import doctest
import re
import shutil

import pytest
from playwright.sync_api import expect

from glossgraph import GlossgraphError
from glossgraph.export.edition import Edition
from glossgraph.export.site.build import write_site
from glossgraph.export.site.python import runtime
from glossgraph.markup.plots.svg import figure
from tests.browser.studying import PHONE, press
from tests.glossaries import SMALL, entry
from tests.optional import missing

SLOWLY = {"timeout": 90_000}


@pytest.fixture(scope="module")
def fetched(tmp_path_factory):
    """A folder with the runtime, as the first export gets it."""
    if not shutil.which("npm"):
        missing("npm is not on PATH")
    home, said = tmp_path_factory.mktemp("runtime"), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GLOSSGRAPH_HOME", str(home))
        try:
            runtime.runtime_files(None, said.append)
        except GlossgraphError as error:
            missing(str(error))
        patch.setenv("PATH", "")
        assert runtime.runtime_files(None, said.append) and len(said) == 2
    return home


def test_every_bundled_example_prints_what_its_entry_shows(course, fetched, visit, tmp_path):
    write_site(Edition(course), tmp_path / "site", runtime=runtime.runtime_files(fetched, print))
    page = visit((tmp_path / "site/index.html").as_uri())
    run = """async ([page, part]) => {
      await glossgraph.load("assets/python");
      const { python } = await glossgraph.details({ page });
      const source = [python[part]].flat().join("\\n");
      return glossgraph.python.run({ source, typeset: python.typeset });
    }"""
    wrong = {}
    for each in map(course.entry, (term.id for term in course.terms())):
        outputs = page.evaluate(run, [each.id, "examples"])
        shown = "".join(step.want for step in doctest.DocTestParser().get_examples(each.example))
        if "".join(output.get("text", str(output)) for output in outputs).split() != shown.split():
            wrong[each.id] = outputs
    assert wrong == {}
    for name in ("kriging", "decision-tree", "confusion-matrix", "transformer"):
        drawn = "".join(map(figure, course.figure(course.entry(name))))
        [output] = page.evaluate(run, [name, "figure"])
        assert re.sub(' aria-label="[^"]*"', "", output["figure"]) == re.sub(
            ' aria-label="[^"]*"', "", drawn
        )


def run(page, code):
    page.get_by_label("Python code").fill(code)
    press(page, "Run")
    expect(page.get_by_role("button", name="Stop")).to_be_hidden(**SLOWLY)
    return page.locator(".outputs")


def test_a_student_edits_runs_stops_and_resets(publish, fetched, serve, visit, tmp_path):
    publish(SMALL, "site", "--python", fetched)
    page, asked = visit("about:blank", **PHONE), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(serve(tmp_path) + "site/entries/mean.html")
    page.evaluate("localStorage.secret = 'progress'")
    assert not [each for each in asked if re.search("python|code", each)]
    press(page, "Run")
    expect(page.locator(".outputs pre")).to_be_visible(**SLOWLY)
    original = page.get_by_label("Python code").input_value()

    expect(run(page, "x = 1\nx / 0")).to_have_text(
        "Line 2: x / 0ZeroDivisionError: division by zero"
    )
    plot = "{'title': '<img src=x>', 'series': [{'x': [1, 2], 'y': [3, 5]}]}"
    expect(run(page, plot).locator("figcaption")).to_have_text("<img src=x>")
    expect(run(page, "import js\njs.origin, hasattr(js, 'localStorage')")).to_have_text(
        "('null', False)"
    )
    markup = '<img src=x onerror="window.ran=1"><svg onload="window.ran=1">'
    forged = f"json.dumps([{{'figure': {markup!r}}}])"
    run(
        page, f"import js, json\njs.postMessage(js.JSON.parse(json.dumps({{'outputs': {forged}}})))"
    )
    assert page.locator(".outputs svg:not([onload])").count() == 1 and not page.evaluate(
        "window.ran"
    )

    page.get_by_label("Python code").fill("while True: pass")
    press(page, "Run")
    press(page, "Stop")
    expect(page.locator(".outputs")).to_have_text("Stopped.")
    expect(run(page, "6 * 7")).to_have_text("42")
    page.reload()
    press(page, "Edit")
    expect(page.get_by_label("Python code")).to_have_value("6 * 7")
    press(page, "Reset")
    expect(page.get_by_label("Python code")).to_have_value(original)


def test_a_calculation_has_a_scratchpad(publish, fetched, visit):
    code = "def sum(rng):\n    return {'prompt': 'Add.', 'answer': 3}"
    files = {"a.md": "---\nexercise: a.py::sum\n---\n", "a.py": code}
    page = visit(publish(files, "site", "--python", fetched) + "quiz.html#start")
    press(page, "Scratchpad")
    expect(run(page, "import numpy as np\nint(np.sum([1, 2]))")).to_have_text("3")


def test_what_needs_another_package_is_reported_and_has_no_button(make, cli, fetched, tmp_path):
    files = {"a.md": entry("A", "A.\n\n```pycon\n>>> from fit import line\n```")}
    make(files | {"fit.py": "import scipy\n\ndef line():\n    pass"})
    said = cli("export", "html", tmp_path / "site", "--python", fetched).output
    assert "a.md: the example has no Run button: it needs scipy" in said
    assert "data-runs" not in (tmp_path / "site/entries/a.html").read_text()


def test_a_changed_runtime_is_refused_and_a_missing_npm_is_named(
    small, cli, fetched, tmp_path, monkeypatch
):
    shutil.copytree(fetched, tmp_path / "copy")
    next((tmp_path / "copy").rglob("pyodide.mjs")).write_text("changed")
    refused = cli("export", "html", tmp_path / "site", "--python", tmp_path / "copy")
    assert "lacks a sound copy of pyodide.mjs" in refused.output
    monkeypatch.setenv("PATH", "")
    assert "needs npm" in cli("export", "html", tmp_path / "site", "--python").output
    assert cli("export", "html", tmp_path / "site").exit_code == 0
