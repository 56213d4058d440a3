"""Papers, and the banks for Canvas and Moodle."""

import json
import re
import warnings
import zipfile
from collections import Counter
from itertools import permutations
from xml.etree.ElementTree import fromstring

import pytest

from glossgraph.export.assessment.bank import Bank, typed_forms
from glossgraph.export.assessment.setting import Setter
from glossgraph.export.edition import Edition
from glossgraph.markup.html import unlinked_html
from glossgraph.source.names import fold
from tests.glossaries import SMALL, entry

SET = "\n\n## Exam questions\n\n### A secret one?\n\n"
SET += "- [x] Yes, [[mean]][^1]\n- [ ] No\n\n## Notes\n\nOpen."


@pytest.fixture(scope="module")
def examiner(course):
    return Edition(course, audience="examiner")


@pytest.mark.parametrize("seed", [0, 7])
def test_versions_are_alike_and_no_question_gives_another_away(examiner, seed):
    papers = Setter(examiner, Bank(examiner), versions=3, seed=seed).fill(30)
    make_ups = [Counter((examiner.term(i.question.entry).topic, i.form) for i in p) for p in papers]
    assert make_ups[0] == make_ups[1] == make_ups[2] and make_ups[0].total() == 30
    assert set(Counter(item.form for item in papers[0]).values()) <= {5, 6, 7}
    assert len({topic for topic, _ in make_ups[0]}) == 12
    assert len({item.question.prompt for paper in papers for item in paper}) > 85
    for paper in papers:
        for one, other in permutations((item.question for item in paper), 2):
            assert one.entry not in (other.entry, *(option.entry for option in other.options))
            if one.kind == "typed":
                assert f" {fold(one.answer)} " not in f" {fold(other.prompt)} "


def test_no_calculation_is_one_that_the_site_shows(examiner, course_site):
    bank, found = Bank(examiner), 0
    for each in (each for each in examiner.entries() if each.exercise):
        text = (course_site / f"data/{each.id}.js").read_text()
        public = json.loads(text[text.index("{") : text.rindex("}") + 1])["questions"]
        for question in bank.with_new_numbers(each, seed=0):
            assert unlinked_html(question.blocks) not in [shown["prompt"] for shown in public]
            found += 1
    assert found > 150 and bank.notes == []


@pytest.mark.parametrize(
    ("kind", "name"), [("gift", "bank"), ("qti", "bank"), ("paper", "bank/a.html")]
)
def test_a_fresh_seed_is_printed_and_repeats_the_export(make, cli, tmp_path, kind, name):
    make(SMALL).trust()
    seeds = [
        re.search(r"--seed (\d+)", cli("export", kind, tmp_path / "bank").output)[1] for _ in "ab"
    ]
    last = (tmp_path / name).read_bytes()
    cli("export", kind, tmp_path / "bank", "--seed", seeds[1])
    assert seeds[0] != seeds[1] and (tmp_path / name).read_bytes() == last


def test_exam_questions_reach_only_assessments(make, cli, tmp_path):
    glossary = make(SMALL | {"odd.md": entry("Odd", "Not even[^1]." + SET + "\n\n[^1]: A note.")})
    assert "Open." in cli("show", "odd").output and "A note." in cli("show", "odd").output
    assert glossary.search("secret") == [] and glossary.links("odd") == []
    for kind in ("html", "json", "questions", "anki", "course", "gift", "qti", "paper"):
        out = tmp_path / f"{kind}.zip"
        assert cli("export", kind, out).exit_code == 0
        files = [each for each in (out, *out.glob("**/*")) if each.is_file()]
        archives = [zipfile.ZipFile(each) for each in files if zipfile.is_zipfile(each)]
        texts = [f.read_bytes() for f in files] + [
            a.read(n) for a in archives for n in a.namelist()
        ]
        assert any(b"A secret one" in each for each in texts) == (kind in ("gift", "qti", "paper"))


@pytest.mark.parametrize(
    "mark",
    [
        *("**Exam questions (do not publish)**", "> ## Exam questions", "### Exam Questions:"),
        *("## Final exam questions", "## Examination questions 2030", "## Exam_questions"),
        *("```\nopen\n\n## Exam questions", "### Exam questions\n\nFor the final."),
    ],
)
def test_a_slip_in_the_exam_section_publishes_none_of_it(make, mark):
    files = {"a.md": f"A.\n\n{mark}\n\n### Why?\n\nSecret.", "Exam questions.md": "Secret."}
    assert "Secret" not in repr(list(Edition(make(files | {"b.md": "B."})).entries()))


def test_exam_questions_have_their_entrys_macros_and_are_checked(make, cli, tmp_path):
    body = r"A $\newcommand{\foo}{x^2}\foo$[^n]." + "\n\n## Exam questions\n\n### Is $\\foo$ [[b]]?"
    glossary = make({"a.md": body + "\n\n![](no.png)\n\n[^n]: One\n    two.", "b.md": "B, [[a]]."})
    assert ["no.png" in problem.message for problem in glossary.check()] == [True]
    assert "One two." in cli("show", "a").output
    assert "no.png" in cli("export", "gift", tmp_path / "bank").output
    assert "foo" not in (tmp_path / "bank").read_text()
    cli("remove", "b")
    assert "[[b]]" not in (glossary.root / "a.md").read_text()


def test_keys_are_not_written_into_a_site(small, cli, tmp_path):
    cli("export", "html", tmp_path / "site")
    assert "would be published" in cli("export", "paper", tmp_path / "site/exam").output


def test_names_can_be_typed(make):
    term = make({"a.md": entry("R²", "Fit.", "aliases: [Q–Q plot, χ² test, Poincaré]")}).term("a")
    assert {"R2", "R^2", "Q-Q plot", "Q Q plot", "chi 2 test", "Poincare"} <= set(typed_forms(term))


@pytest.mark.filterwarnings("ignore:pyslet")
def test_an_independent_reader_finds_the_right_keys_in_the_canvas_bank(make, cli, tmp_path):
    with warnings.catch_warnings(action="ignore"):
        from pyslet.qtiv1 import common, item, xml
    make(SMALL).trust()
    cli("export", "qti", tmp_path / "bank.zip", "--seed", 3)
    archive = zipfile.ZipFile(tmp_path / "bank.zip")
    listed = [
        each.get("href")
        for each in fromstring(archive.read("imsmanifest.xml")).iterfind(".//{*}file")
    ]
    keys, kinds = [], set()
    for content in map(archive.read, listed):
        # This reader fails on any bank's own metadata, which Canvas takes its title from.
        document = xml.QTIDocument()
        document.read(src=re.sub(b"<qtimetadata>.*?</qtimetadata>", b"", content, count=1))
        for read in document.root.ObjectBank.ObjectMixin:
            labels = read.find_children_depth_first(item.ResponseLabel)
            texts = {
                label.ident: [*label.find_children_depth_first(common.MatText)] for label in labels
            }
            right = next(read.find_children_depth_first(common.VarEqual), None)
            if right:
                chosen = texts.get(right.get_value())
                keys.append(chosen[0].get_value() if chosen else right.get_value())
        kinds |= {each.text for each in fromstring(content).iterfind(".//{*}fieldentry")}
    edition = Edition(make(), audience="examiner")
    asked = [q for each in edition.entries() for q in Bank(edition).questions(each, 3)]
    assert sorted(keys) == sorted(each.answer for each in asked if not each.self_graded)
    assert {"numerical_question", "short_answer_question", "essay_question"} < kinds
    assert b"&lt;math" in b"".join(map(archive.read, listed))


def test_the_key_of_an_earlier_paper_is_kept(small, cli, tmp_path):
    folder = tmp_path / "papers"
    cli("export", "paper", folder, "--seed", 1, "--versions", 3)
    first = {file.name: file.read_bytes() for file in folder.iterdir()}
    assert "earlier-1" in cli("export", "paper", folder, "--seed", 2).output
    assert {file.name: file.read_bytes() for file in (folder / "earlier-1").iterdir()} == first
    cli("export", "paper", folder, "--seed", 2)
    names = sorted(file.name for file in folder.iterdir())
    assert names == ["a-key.html", "a.html", "b-key.html", "b.html", "earlier-1"]
