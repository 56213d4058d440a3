"""The students' edition, and the code that is handed out."""

import subprocess
import sys
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossgraph import Glossary, GlossgraphError, limits
from glossgraph.export.course import write_course
from glossgraph.export.edition import Edition
from tests.glossaries import AWKWARD, SMALL, entry

SHARED = '''"""Sums."""
from lib.tools import (
    double,  # twice
    secret_tool,
)
import lib.more as more

__all__ = ["shown", "secret"]
SECRET_ANSWER = 42


def shown(x):
    secret = double(x)
    return more.plus(secret) + len(open("table.csv").read())


# The secret trick.
def secret():
    return secret_tool(SECRET_ANSWER)


class Model:
    def fit(self):
        return 1

    def secret_fit(self):
        return 2


if __name__ == "__main__":
    print(secret())
'''
EXAMPLE = "Open.\n\n```pycon\n>>> from sums import (shown,  # both\n"
EXAMPLE += "...     Model)\n>>> shown(Model().fit())\n4\n```"
CODE = {
    "sums.py": SHARED,
    "table.csv": "1",
    "lib/tools.py": "def double(x):\n    return 2 * x\n\n\ndef secret_tool(x):\n    return x\n",
    "lib/more.py": "def plus(x):\n    return x + 1\n\n\ndef secret_minus(x):\n    return x - 1\n",
    "open.md": entry(
        "Open", EXAMPLE + "\n\nSee [[late|this]].", "code: sums.py::shown\nrequires: late"
    ),
    "late.md": entry("Late", "Not yet.", "draft: true\ncode: sums.py::secret"),
    "later.md": entry("Later", "Not yet.", "draft: true\ncode: sums.py::Model.secret_fit"),
}


def test_withheld_code_is_cut_from_shared_files_and_the_rest_runs(make, cli, tmp_path):
    make(CODE)
    cli("export", "html", tmp_path / "site")
    for name in ("reference-code.zip", "course.zip"):
        archive = zipfile.ZipFile(tmp_path / "site" / name)
        text = b"".join(map(archive.read, archive.namelist())).replace(b"secret = ", b"")
        assert b"secret" not in text.replace(b"(secret)", b"").lower()
        archive.extractall(tmp_path / name)
        program = "import sums; assert sums.shown(1) == 4"
        subprocess.run([sys.executable, "-c", program], cwd=tmp_path / name, check=True)
    with Glossary.open(tmp_path / "site/course.zip") as edition:
        assert edition.run("open").verified and "late" not in edition.entry("open").body


@pytest.mark.parametrize(
    "member",
    [
        "async def late(self):\n        return 'secret'",
        "class late:\n        answer = 'secret'",
        "late = 'secret'",
    ],
)
def test_a_withheld_member_of_any_kind_is_cut_from_a_published_class(make, cli, tmp_path, member):
    shown = "class Model:\n    _size = 1\n\n    def fit(self):\n        return 1\n"
    make(
        {
            "sums.py": f"{shown}\n    {member}\n",
            "open.md": entry("Open", "Open.", "code: sums.py::Model"),
            "late.md": entry("Late", "Not yet.", "draft: true\ncode: sums.py::Model.late"),
        }
    )
    cli("export", "html", tmp_path / "site")
    assert "secret" not in (tmp_path / "site/entries/open.html").read_text()
    for name in ("reference-code.zip", "course.zip"):
        assert zipfile.ZipFile(tmp_path / "site" / name).read("sums.py").decode() == shown


@pytest.mark.parametrize(
    "code",
    [
        "from functools import singledispatch\n@singledispatch\ndef g(x): return 0\n"
        "@g.register\ndef _(x: int): return 1\ndef f(): return g(1)",
        "A = 1; B = 2\ndef f(): return A",
        "R = {}\ndef reg(g): R['k'] = g\n@reg\ndef one(): return 1\ndef f(): return R['k']()",
        "def one(): return 1\ndef f(): return globals()['one']()",
        "from pathlib import Path\ndef f(): return int((Path('.') / 'data' / 'a.csv').read_text())",
        "A = {}\nA['q'] = 'SECRET'\ndef f(): return 1\n# SECRET\n\n"
        "def s():\n    return A\n    # SECRET\n"
        "assert s()",
        "def h(): return 'SECRET'\nclass f:\n    def __repr__(self): return self._one()\n"
        "    def _one(self): return '1'\n    def _h(self): return h(), 'SECRET'\n"
        "    def s(self): return self._h(), 'SECRET'",
    ],
)
def test_what_is_cut_is_neither_needed_nor_left_behind(make, cli, tmp_path, code):
    example = "One.\n\n```pycon\n>>> from m import f\n>>> f()\n1\n```"
    files = {"m.py": code, "data/a.csv": "1", "a.md": entry("A", example, "code: m.py::f")}
    make(files | {"d.md": entry("D", "Later.", "draft: true\ncode: m.py::f.s")})
    cli("export", "html", tmp_path / "site")
    assert cli("verify", on=tmp_path / "site/course.zip").exit_code == 0
    shipped = zipfile.ZipFile(tmp_path / "site/course.zip").read("m.py")
    assert b"SECRET" not in shipped + (tmp_path / "site/entries/a.html").read_bytes()


def test_private_files_and_unused_footnotes_stay_behind(make, cli, tmp_path):
    text = "See [this](private/s.pdf), ![](drafts/i.png), [o](/other/).\n\n[^u]: SECRET"
    other = entry("O", "Other.", "slug: other")
    make({"a.md": text, "o.md": other, "private/s.pdf": "SECRET", "drafts/i.png": "SECRET"})
    said = cli("export", "html", tmp_path / "site").output
    assert "Withheld 2 files (drafts/i.png, private/s.pdf)" in said
    archive = zipfile.ZipFile(tmp_path / "site/course.zip")
    assert b"SECRET" not in b"".join(map(archive.read, archive.namelist()))
    assert not (tmp_path / "site/files").exists()
    assert [each.target for each in Glossary.open(archive.filename).links("a")] == ["o"]


def test_the_edition_reads_as_the_course_does(course, tmp_path):
    write_course(Edition(course), tmp_path / "course.zip")
    with Glossary.open(tmp_path / "course.zip") as edition:
        assert edition.check() == [] and edition.syllabus == course.syllabus
        assert edition.terms() == course.terms()
        for term in course.terms():
            ours, theirs = course.entry(term.id), edition.entry(term.id)
            assert sorted(ours.links) == sorted(theirs.links)
            assert ours._replace(links=[]) == theirs._replace(links=[])


def test_a_part_of_the_course_still_runs(course, cli, tmp_path):
    write_course(Edition(course, where="unit:..5 or term:kriging"), tmp_path / "part.zip")
    assert cli("verify", on=tmp_path / "part.zip").exit_code == 0
    assert cli("check", on=tmp_path / "part.zip").exit_code == 0


def test_it_holds_nothing_private_and_each_one_must_be_trusted(make, cli, tmp_path):
    file = tmp_path / "course.zip"
    make(SMALL | AWKWARD).trust()
    cli("export", "course", file)
    archive = zipfile.ZipFile(file)
    assert not [name for name in archive.namelist() if b"secret" in archive.read(name).lower()]
    assert not Glossary.open(file).trusted
    assert cli("trust", file, on=None).exit_code == 0 and Glossary.open(file).trusted
    assert "read-only" in cli("new", "Thing", on=file).output
    make({"more.md": "More."})
    cli("export", "course", file)
    assert not Glossary.open(file).trusted


def packed(file, members):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in ({"glossary.toml": 'id = "x"'} | members).items():
            archive.writestr(name, content)
    return file


@pytest.mark.parametrize(
    "name", ["../out.md", "/out.md", "a/../../out.md", "..\\out.md", "C:out.md"]
)
def test_unpacking_stays_in_its_folder(tmp_path, home, name):
    with pytest.raises(GlossgraphError, match="no path within it"):
        Glossary.open(packed(tmp_path / "bad.zip", {name: "Out."}))
    assert not list(home.rglob("*out.md"))


def test_unpacking_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EDITION_BYTES", 10_000)
    with pytest.raises(GlossgraphError, match="too large"):
        Glossary.open(packed(tmp_path / "big.zip", {"a.md": "a" * 20_000}))


@given(st.data())
def test_a_damaged_edition_opens_or_is_refused(tmp_path_factory, data):
    file = packed(tmp_path_factory.mktemp("zip") / "a.zip", {"a/b.md": "Some words."})
    content = bytearray(file.read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    file.write_bytes(content)
    try:
        with Glossary.open(file) as edition:
            assert [term.summary for term in edition.terms()] in ([], ["Some words."])
    except GlossgraphError as error:
        assert str(file) in str(error)


@pytest.mark.parametrize(("kind", "name"), [("html", "site"), ("course", "course.zip")])
def test_an_export_names_its_data_files_and_code_it_cannot_trace(make, cli, tmp_path, kind, name):
    code = "def f(n): return globals()['g' + n](open('wells.csv'))"
    files = {"m.py": code, "wells.csv": "1", "a.md": entry("A", "One.", "code: m.py::f")}
    make(files | {"d.md": entry("D", "Later.", "draft: true")})
    said = cli("export", kind, tmp_path / name).output
    assert "Published with the code that reads it: wells.csv" in said
    assert "m.py looks up names as it runs" in said


def test_a_withheld_method_of_an_inner_class_and_a_file_in_draft_stay(make, cli, tmp_path):
    code = "class Model:\n    class Part:\n        def late(self):\n            return 'secret'\n"
    files = {"sums.py": code, "draft/notes.pdf": "secret"}
    files["open.md"] = entry("Open", "See [notes](draft/notes.pdf).", "code: sums.py::Model")
    make(files | {"late.md": entry("Late", "No.", "draft: true\ncode: sums.py::Model.Part.late")})
    cli("export", "html", tmp_path / "site")
    archive = zipfile.ZipFile(tmp_path / "site/course.zip")
    assert b"secret" not in b"".join(map(archive.read, archive.namelist()))
    assert archive.read("sums.py") == b"class Model:\n    class Part:\n        ...\n"
    assert "secret" not in (tmp_path / "site/entries/open.html").read_text()
