"""Each export is read back by an independent reader."""

import html
import json
import os
import re
import shutil
import sqlite3
import subprocess
import zipfile
from contextlib import closing

import networkx as nx
import pytest

from glossgraph.authoring.rename import rename
from glossgraph.export.assessment.bank import Bank
from glossgraph.export.assessment.gift import write_gift
from glossgraph.export.edition import Edition
from glossgraph.export.mathjax import as_tex, portable_html
from glossgraph.markup.maths.dialects import BEYOND_MATHJAX
from tests.glossaries import AWKWARD, SMALL, entry, formulas_in
from tests.optional import missing


def test_json_is_what_show_gives(small, cli, tmp_path):
    cli("export", "json", tmp_path / "out")
    entries = json.loads((tmp_path / "out").read_bytes())["entries"]
    assert entries == [json.loads(cli("show", term.id, "--json").stdout) for term in small.terms()]


def test_graphml_is_the_graph(make, cli, tmp_path):
    glossary = make(SMALL | {"odd.md": AWKWARD["odd.md"]})
    cli("export", "graphml", tmp_path / "out")
    read = nx.read_graphml(tmp_path / "out")
    assert dict(read.nodes(data="title")) == dict(glossary.graph.nodes(data="title"))
    assert sorted(read.edges(data="kind")) == sorted(glossary.graph.edges(data="kind"))


def test_questions_repeat_with_their_seed(small, cli, tmp_path):
    def bank(seed):
        cli("export", "questions", tmp_path / "out", "--seed", seed)
        return json.loads((tmp_path / "out").read_bytes())

    assert bank(1) == bank(1) != bank(2)
    assert all(each["answer"] in each["choices"] for each in bank(1) if each["choices"])
    assert list(bank(1)[0]) == ["entry", "kind", "prompt", "choices", "answer"]


@pytest.mark.parametrize("kind", ["json", "graphml", "questions", "gift"])
def test_drafts_and_comments_are_not_published(make, cli, tmp_path, kind):
    make(SMALL | AWKWARD)
    assert "Withheld 1 entry (unready.md)" in cli("export", kind, tmp_path / "out").stderr
    assert b"secret" not in (tmp_path / "out").read_bytes().lower()


def test_anki_updates_in_place_through_an_edit_and_a_rename(make, cli, tmp_path):
    try:
        from anki.collection import Collection, ImportAnkiPackageRequest
    except ImportError:
        missing("the anki package is not installed")
    collection = Collection(str(tmp_path / "collection.anki2"))

    def bring(timestamp):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("time.time", lambda: timestamp)
            cli("export", "anki", tmp_path / "deck.apkg")
        collection.import_anki_package(
            ImportAnkiPackageRequest(package_path=str(tmp_path / "deck.apkg"))
        )
        return {number: collection.get_note(number) for number in collection.find_notes("")}

    make(SMALL | AWKWARD)
    first = bring(1_800_000_000)
    rename(make({"spatial/sill.md": entry("Sill", "Reworded, with $x < y$.")}), "sill", "plateau")
    second = bring(1_800_000_100)
    text = " ".join(field for note in second.values() for field in note.fields)
    assert len(first) > 15 and first.keys() == second.keys()
    assert r"Reworded, with \(x &lt; y\)." in text and "flattens" not in text
    assert "<script>" not in text and "secret" not in text.lower()
    assert len(collection.find_notes("tag:spatial")) == 10
    collection.close()


def parse_gift(file):
    script = "const bank = require('fs').readFileSync(0, 'utf8');"
    script += "console.log(JSON.stringify(require('gift-pegjs').parse(bank)))"
    if not shutil.which("node") or "gift-pegjs" not in str(
        [os.listdir(each) for each in os.environ.get("NODE_PATH", "").split(os.pathsep) if each]
    ):
        missing("NODE_PATH has no gift-pegjs")
    parsed = subprocess.run(
        ["node", "-e", script], input=file.read_bytes(), capture_output=True, check=True
    )
    return [each for each in json.loads(parsed.stdout) if each["type"] != "Category"]


@pytest.mark.parametrize("which", ["awkward", "course"])
def test_an_independent_parser_reads_the_gift_back(make, course, tmp_path, which):
    glossary = course if which == "course" else make(SMALL | AWKWARD)
    edition = Edition(glossary)
    write_gift(edition, tmp_path / "bank.gift", seed=0)
    terms, bank = sorted(edition.terms(), key=lambda term: term.topic), Bank(edition)
    asked = [
        each
        for term in terms
        for each in bank.questions(edition.entry(term.id), 0)
        if not each.self_graded
    ]

    def same(read, written):
        return html.unescape(read["text"]).split() == html.unescape(written).split()

    for question, read in zip(asked, parse_gift(tmp_path / "bank.gift"), strict=True):
        blocks_html = portable_html(edition, edition.term(question.entry), str).render
        assert same(read["stem"], blocks_html(question.blocks))
        assert same(read["globalFeedback"], blocks_html(question.explanation) or "<p></p>")
        if question.kind == "calculation":
            assert read["type"] == "Numerical"
            key, choices = question.key, read["choices"]
            ranges = [each["text"] for each in choices] if key.traps else [choices]
            assert [(each["number"], each["range"]) for each in ranges] == [
                pytest.approx((each.value, each.tolerance)) for each in (key, *key.traps)
            ]
            if key.traps:
                assert [each["weight"] or 0 for each in choices] == [100] + [0] * len(key.traps)
        elif question.choices:
            assert read["type"] == "MC"
            for choice, option in zip(question.choices, read["choices"], strict=True):
                assert same(
                    option["text"],
                    blocks_html(question.options[question.choices.index(choice)].shown),
                ) and option["isCorrect"] == (choice == question.answer)
        else:
            assert read["type"] == "Short"
            assert glossary.grade(question.entry, read["choices"][0]["text"]["text"]).correct


@pytest.mark.parametrize(
    "kind", [["json"], ["graphml"], ["questions"], ["anki"], ["gift"], ["html", "--single-file"]]
)
def test_only_an_earlier_export_is_replaced(make, cli, tmp_path, kind):
    make({"a.md": "First thing.", "b.md": "Second thing."})
    file = tmp_path / "mine.html"
    assert [cli("export", *kind, file).exit_code for _ in range(2)] == [0, 0]
    file.write_text("Mine.")
    assert "not an earlier export" in cli("export", *kind, file).stderr
    assert file.read_text() == "Mine."


def test_a_comment_in_a_formula_and_a_path_on_the_disk_are_not_published(make, cli, tmp_path):
    make(
        {
            "a.md": "A [file](file:///home/secret/a.pdf) ![b](C:\\secret\\b.png).",
            "b.md": "$$\nx % secret\n$$",
        }
    )
    cli("export", "html", tmp_path / "site")
    assert [
        each for each in (tmp_path / "site").rglob("*.*") if b"secret" in each.read_bytes()
    ] == []
    assert json.loads(cli("show", "b", "--json").stdout)["body"] == "$$\nx\n$$"


TYPESET = """
const { mathjax } = require("mathjax-full/js/mathjax.js");
const { TeX } = require("mathjax-full/js/input/tex.js");
const { liteAdaptor } = require("mathjax-full/js/adaptors/liteAdaptor.js");
require("mathjax-full/js/input/tex/AllPackages.js");
require("mathjax-full/js/handlers/html.js").RegisterHTMLHandler(liteAdaptor());
const packages = ["base", "ams", "boldsymbol", "cancel", "color"];
const InputJax = new TeX({ packages, formatError(_, error) { throw error; } });
const page = mathjax.document("", { InputJax });
for (const [kind, tex] of JSON.parse(require("fs").readFileSync(0))) {
  try { page.convert(tex, { display: kind === "[", end: 20 }); }
  catch (error) { console.log(tex, error.message); }
}
"""


def test_mathjax_reads_every_formula_of_the_decks(make, course, cli, tmp_path):
    if (
        not shutil.which("node")
        or subprocess.run(
            ["node", "-e", "require.resolve('mathjax-full')"], capture_output=True
        ).returncode
    ):
        missing("mathjax-full is not on NODE_PATH")
    odd = [
        r"\Var(x) = \left< x \right> \tag{1.1}",
        r"\frac{\cancel{x}}{\bm{x}} \in \R, \boxed{\argmax_y \mathbbm{1}}",
        r"a &= b \\ &= c \label{d}",
        *(f"a \\{name} b" for name in BEYOND_MATHJAX),
    ]
    question = "\n\n## Questions\n\n### Why?\n\n" + "".join(f"$${tex}$$\n\n" for tex in odd)
    files = {"glossary.toml": 'macros = "m.tex"', "m.tex": r"\DeclareMathOperator{\Var}{Var}"}
    assert make(files | {"a.md": "One." + question}).check() == []
    formulas = set()
    for root in (course.root, tmp_path / "glossary"):
        cli("export", "anki", tmp_path / "deck.apkg", on=root)
        for fields in notes_of(tmp_path / "deck.apkg"):
            formulas.update(re.findall(r"\\([(\[])(.*?)\\[)\]]", html.unescape(fields), re.S))
    for tex, is_display in formulas_in(course):  # Any of them may be in a question one day.
        formulas.add(("[" if is_display else "(", html.unescape(as_tex(tex, is_display)[2:-2])))
    assert len(formulas) > 1000
    typeset = subprocess.run(
        ["node", "-e", TYPESET],
        input=json.dumps(list(formulas)),
        capture_output=True,
        text=True,
        check=True,
    )
    assert typeset.stdout == ""


def notes_of(deck):
    with zipfile.ZipFile(deck) as package, closing(sqlite3.connect(":memory:")) as collection:
        collection.deserialize(package.read("collection.anki2"))
        return [fields for (fields,) in collection.execute("SELECT flds FROM notes")]


def test_a_question_takes_its_images_along(make, cli, tmp_path):
    question = "### Which?\n\n![](a.png)\n\n- [x] ![up](b.png)\n- [ ] 10<sup>2</sup>\n"
    make(
        {
            "a.md": f"One. ![](c.png)\n\n## Questions\n\n{question}",
            "a.png": "A",
            "b.png": "B",
            "c.png": "C",
        }
    )
    cli("export", "anki", tmp_path / "deck.apkg")
    with zipfile.ZipFile(tmp_path / "deck.apkg") as package:
        media = {name: package.read(key) for key, name in json.loads(package.read("media")).items()}
    shown = re.findall('src="(.*?)"', notes_of(tmp_path / "deck.apkg")[-1])
    assert [media[name] for name in shown] == [b"A", b"B", b"B"] and len(media) == 2
    cli("export", "gift", tmp_path / "bank.gift")
    written = parse_gift(tmp_path / "bank.gift")[-1]
    assert 'src="data:image/png;base64,QQ=="' in written["stem"]["text"]
    assert "10<sup>2</sup>" in [each["text"]["text"] for each in written["choices"]]
