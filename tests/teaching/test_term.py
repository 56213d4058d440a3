"""A whole term, as docs/teaching.md tells it."""

import json
import re
import zipfile

from glossgraph import Glossary, Student
from tests.answering import finish

SHEET = """Term,Definition,Topic
Heron,A tall wading bird that stands still in an estuary.,birds
Egret,A white relative of the heron.,birds
Plover,A small shore bird that runs and stops.,birds
Curlew,A brown wader with a long curved bill.,birds
Estuary,The tidal mouth of a river.,places
Saltmarsh,Grassland that the tide floods beside an estuary.,places
Mudflat,Bare silt that shows at low water.,places
Lagoon,Shallow water cut off by a sandbar.,places
"""
UNITS = """
[[unit]]
title = "Places"
entries = "tag:places"

[[unit]]
title = "Birds"
opens = 2040-02-01
entries = "tag:birds"
"""
EXAM = "\n## Exam questions\n\n### Why does it stand still?\n\nFish do not notice it.\n"


def test_a_term(cli, folder, tmp_path, monkeypatch):
    def run(*arguments):
        result = cli(*arguments)
        assert result.exit_code == 0, result.output
        return result

    sheet, site = tmp_path / "terms.csv", tmp_path / "site"
    sheet.write_text(SHEET)
    assert cli("import", sheet, folder, on=None).exit_code == 0
    assert "Added 3 links" in run("link").output
    with (folder / "glossary.toml").open("a") as settings:
        settings.write(UNITS)
    with (folder / "heron.md").open("a") as heron:
        heron.write(EXAM)
    assert "error" not in run("check").stdout

    assert "“Birds” opens on 2040-02-01" in run("export", "html", site).output
    assert not (site / "entries/heron.html").exists()
    handed = tmp_path / "handed"
    for name, knows in (("a", True), ("b", False), ("c", False)):
        with monkeypatch.context() as laptop:
            laptop.setenv("GLOSSGRAPH_HOME", str(tmp_path / name))
            with Glossary.open(site / "course.zip") as edition:
                student = Student(edition)
                student.note("lagoon", "a private thought")
                finish(student.quiz(kinds=["typed"], count=4), lambda knows=knows: knows)
                student.export_history(handed / f"{name}.jsonl", hand_in=True)
    assert "private" not in (handed / "a.jsonl").read_text()
    report = json.loads(run("class", handed, "--json").stdout)
    assert report["students"] == 3
    assert report["entries"]["lagoon"] == {"students": 3, "first_try": 0.3333}

    run("export", "paper", tmp_path / "midterm", "--count", 4)
    assert "Why does it stand still?" in (tmp_path / "midterm/a.html").read_text()

    sheet.write_text(SHEET.replace("Grassland", "Low grassland").replace("A tall", "A grey"))
    updated = cli("import", sheet, folder, "--update", on=None)
    assert "updated 1" in updated.output and re.search("heron.md .* you edited", updated.output)
    run("link")
    run("export", "html", site, "--on", "2040-02-01")
    packed = zipfile.ZipFile(site / "course.zip")
    assert b"Low grassland" in packed.read("saltmarsh.md")
    assert b"notice" not in packed.read("heron.md") + (site / "data/heron.js").read_bytes()
    monkeypatch.setenv("GLOSSGRAPH_HOME", str(tmp_path / "a"))
    with Glossary.open(site / "course.zip") as edition:
        assert (len(edition.terms()), Student(edition).stats().reviews) == (8, 4)
        assert edition.check() == [each for each in edition.check() if each.severity == "warning"]
