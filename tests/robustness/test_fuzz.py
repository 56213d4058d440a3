"""No input gives a traceback or a hang. For a long run: pytest --hypothesis-profile long"""

import contextlib
import json
import time
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossgraph import Glossary, GlossgraphError
from glossgraph.authoring.entry_text import entry_text
from glossgraph.authoring.importers.found import Options
from glossgraph.authoring.importers.run import import_file
from glossgraph.errors import BadInput
from glossgraph.markup.html import Html
from glossgraph.markup.terminal import Terminal
from glossgraph.markup.tree import printable
from glossgraph.quiz.kinds import every_question
from glossgraph.quiz.materials import Materials
from glossgraph.quiz.numbers import read_number
from glossgraph.source.names import composed
from glossgraph.source.reader import read_entry
from glossgraph.study.exchange import read_history
from glossgraph.views.entry import body, connections
from tests.glossaries import SMALL, write_files

MARKDOWN = [
    *"[]()*_`$|<>!#-:&\"'\\^{}~=,;@/.\t\n\n   aσ1\x1b",
    "[[",
    "]]",
    "$$",
    "\\(",
    "\\)",
    "\\[",
    "\\]",
    "<!--",
    "-->",
    "%%",
    "```",
    "```pycon\n",
    "\n\n",
    "\n- ",
    "\n> ",
    "\n# ",
    "\n### ",
    "\n## Questions\n\n### ",
    "- [x] ",
    "- [ ] ",
    "|-|-|\n",
    "[^1]",
    "\n[^1]: ",
    "[!note]",
    "<sub>",
    "</sub>",
    "![",
    "](",
    "https://a.org",
    "sill",
    "\\begin{align}",
    "\\end{align}",
]
KEYS = [
    "title",
    "id",
    "aliases",
    "tags",
    "requires",
    "also_see",
    "references",
    "code",
    "draft",
    "former_ids",
]
HEADER = [*MARKDOWN[:32], "\n  - ", "\n  ", ": ", "[[sill]]", *(f"\n{key}: " for key in KEYS)]
TEX = [
    *"{}^_&'()[]|x1+= ",
    "\\\\",
    "{}",
    *(
        "\\" + name + " "
        for name in [
            "frac",
            "sqrt",
            "sum",
            "int",
            "left",
            "right",
            "hat",
            "overline",
            "underbrace",
            "binom",
            "text",
            "mathbf",
            "color",
            "not",
            "limits",
            "big",
            "middle",
            "overset",
            "phantom",
            "quad",
            "tag",
            "substack",
            "boxed",
            "xrightarrow",
            "prescript",
            "sideset",
            "operatorname",
            "!",
            ",",
            "hspace{9em}",
        ]
    ),
    *(
        f"\\{end}{{{name}}}"
        for end in ("begin", "end")
        for name in ("matrix", "cases", "align", "array")
    ),
]
IMPORTED = [
    *MARKDOWN,
    "term",
    "definition",
    "\n## ",
    "\nAlso see: ",
    "\n.. glossary::\n\n   ",
    "\n      ",
    ":term:`",
    "```{glossary}\n",
    "\n: ",
    "- slug: ",
    "\n  en: ",
    "{term: x}",
    "#separator:",
    "#tags column:",
    "sep=",
]


def soup(pieces, most=40):
    return st.lists(st.sampled_from(pieces) | st.characters(codec="utf-8"), max_size=most).map(
        "".join
    ) | st.lists(st.sampled_from(pieces), max_size=most).map("".join)


def render(content):
    with contextlib.suppress(BadInput):
        blocks = json.loads(json.dumps(read_entry("a.md", content).document["blocks"]))
        return Html().render(blocks), Terminal().lines(blocks, 30)
    return "", []


@given(soup(HEADER, 14), soup(MARKDOWN))
def test_entries(header, text):
    for content in (text, f"---\n{header}\n---\n{text}"):
        html, lines = render(content.encode())
        assert "\x1b" not in html and not any(
            "\x1b" in span.text or "\n" in span.text for line in lines for span in line
        )


@given(st.lists(soup(HEADER[:32], 8), min_size=3, max_size=3))
def test_what_we_write_reads_back(texts):
    title, alias, reason = (composed(printable(" ".join(each.split()))) or "x" for each in texts)
    read = read_entry(
        "a.md",
        entry_text(title, "Text.", {"aliases": [alias]}, {"requires": [("b", reason)]}).encode(),
    )
    assert (read.naming.title, read.naming.aliases, read.links[0].reason) == (
        title,
        [alias],
        reason,
    )


@given(soup(TEX, 14))
def test_tex(tex):
    for node in (
        ("display", printable(tex), ()),
        ("paragraph", "", [("math", printable(tex), ())]),
    ):
        assert Terminal().lines([node], 20) and "<script" not in Html().render([node])


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    root = tmp_path_factory.mktemp("fuzz")
    write_files(root / "glossary", SMALL)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GLOSSGRAPH_HOME", str(root / "home"))
        glossary = Glossary.open(root / "glossary")
    with glossary:
        yield glossary


@given(soup(MARKDOWN, 6), soup(MARKDOWN, 6), soup(MARKDOWN, 20))
def test_an_entry_in_a_glossary(scratch, title, target, text):
    write_files(
        scratch.root,
        {
            "a.md": entry_text(
                title, f"{text} [[{target}]]", {}, {"contrast_with": [("mean", text), (target, "")]}
            )
        },
    )
    scratch.refresh()
    assert bool(scratch.get("a")) != bool(scratch.left_out)
    assert all(problem.line >= 1 for problem in scratch.check(suggest=True))
    for entry in map(scratch.entry, ["mean", *["a"] * (not scratch.left_out)]):
        assert body(entry, 40) + connections(entry, 40)
        assert all(question.prompt for question in every_question(Materials(scratch), entry, 0))


@given(soup([*MARKDOWN, "AND", "NEAR", "1,", "e9", "%", "\0"], 10))
def test_searches_and_answers(course, typed):
    assert len(course.search(typed, 5)) <= 5
    assert not course.grade("sequential-gaussian-simulation", typed).correct
    assert all(isinstance(each, float) for each in read_number(typed, 1))
    with contextlib.suppress(GlossgraphError):
        course.term(typed)


@given(st.sampled_from([".md", ".csv", ".rst", ".yml", ".ipynb"]), soup(IMPORTED))
def test_importers(suffix, text):
    if suffix == ".ipynb":
        text = json.dumps({"cells": [{"cell_type": "markdown", "source": text}]})
    with TemporaryDirectory() as name, contextlib.suppress(GlossgraphError):
        write_files(Path(name), {f"in{suffix}": text})
        report = import_file(Path(name, f"in{suffix}"), Path(name, "out"), Options())
        assert (
            len(
                [
                    read_entry(file.name, file.read_bytes())
                    for file in Path(name, "out").glob("*.md")
                ]
            )
            == report.entries
        )


@given(st.data())
def test_history_files(data):
    lines = (Path(__file__).parents[1] / "study/released/0001.jsonl").read_text().splitlines()[:2]
    changed = data.draw(st.sampled_from([0, 1]))
    fields = json.loads(lines[changed])
    value = (
        st.none()
        | st.integers()
        | st.floats()
        | st.text()
        | st.lists(st.text())
        | st.datetimes().map(lambda at: f"{at}+14:00")
    )
    lines[changed] = json.dumps(
        fields | {data.draw(st.sampled_from(sorted(fields))): data.draw(value)}
    )
    with TemporaryDirectory() as name, contextlib.suppress(GlossgraphError):
        write_files(Path(name), {"file": "\n".join(lines)})
        [event] = read_history(Path(name, "file"))[1]
        assert event.day > 0 and 1 <= event.rating <= 4


REPEATED = [
    "[",
    "[[a",
    "![",
    "*a ",
    "_",
    "> ",
    "- ",
    "\\(",
    "\\[",
    "$a ",
    "$$\n",
    "` ``",
    "%%`",
    "<!--`",
    "|a",
    "\\begin{align}",
    "[^1]",
    "# a\n",
    "a: [",
    " ",
    "#",
    "\n",
    *("::: a\n", ":::\n", "```{note}\n", "!!! a\n ", "a:: b\n", "a\n: b\n", "^[", "==a ", "#a "),
    *(
        "{{a ",
        "{% if ",
        "{% raw %}",
        "{% highlight %}\n",
        "<% ",
        "{# ",
        "{.a}",
        "]{.hidden}",
        "{a}`",
    ),
    *("<b>", "<ul>\n", "<p hidden>", "<a ", "](/Users/", "file:/", "http://a(", "% a\n", "<!---->"),
]


@pytest.mark.parametrize("piece", REPEATED)
def test_the_largest_entry_of_one_piece_does_not_hang(piece):
    run = piece * (60_000 // len(piece))
    started = time.process_time()
    for content in (
        f"{run}x",
        f"a|b\n-|-\n{run}x",
        f"---\ntitle: a{run}x\nrequires:\n  - a{run}x\n---\n",
    ):
        render(content.encode())
    assert (
        time.process_time() - started < 30
    )  # Not a speed target: quadratic work would take minutes.


@pytest.mark.parametrize("piece", ["(a) ", "$a$ ", "<img ", "<p ", "<!--", "{{c1::", "\n", "a, "])
def test_an_import_of_one_piece_does_not_hang(piece, tmp_path):
    run = piece * (60_000 // len(piece)) + "["
    files = {
        "page.md": f"## A\n\nx {run}\n\nAlso see: {run}\n\n## B\n\ny\n",
        "anki.txt": f"#separator:tab\n#html:true\nA {run}\tx\nB\ty\n",
    }
    write_files(tmp_path, files)
    started = time.process_time()
    for name in files:
        assert import_file(tmp_path / name, tmp_path / f"from-{name}", Options()).entries == 2
    assert time.process_time() - started < 30


def test_thousands_of_macros_do_not_hang():
    names = ["".join(letters) for letters in product("abcdefghijklmnopqrst", repeat=3)]
    started = time.process_time()
    render(" ".join(f"$\\def\\m{name}{{x}}$" for name in names).encode())
    assert time.process_time() - started < 30
