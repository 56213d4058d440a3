"""An export replaces only its own earlier self, and always shows what is there now."""

import shutil
import sqlite3
import tempfile
import zipfile
from contextlib import closing

import pytest

from glossgraph.authoring.rename import rename
from glossgraph.export.site.folder import SiteFolder
from tests.glossaries import SMALL, entry, write_files

KINDS = ["json", "graphml", "questions", "anki", "gift"]


@pytest.mark.parametrize(
    ("kind", "name", "content"),
    [
        ("gift", "bank.gift", "$CATEGORY: Week 1\n\n::Q1:: Is it so? {T}"),
        ("gift", "notes.txt", "Remember $CATEGORY."),
        ("json", "data.json", '{"entries": [1, 2]}'),
        ("questions", "list.json", '[{"question": "Why?"}]'),
        ("graphml", "mine.graphml", "<graphml><graph/></graphml>"),
        ("anki", "mine.apkg", "PK"),
    ],
)
def test_someone_elses_file_is_left_alone(small, cli, tmp_path, kind, name, content):
    (tmp_path / name).write_text(content)
    assert cli("export", kind, tmp_path / name).exit_code == 1
    assert (tmp_path / name).read_text() == content


def test_each_kind_replaces_itself_and_no_other(small, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(scratch := tmp_path / "scratch"))
    scratch.mkdir()
    commands = [*(["export", kind] for kind in KINDS), ["history", "export"]]
    for first in commands:
        cli(*first, file := tmp_path / "".join(first))
        assert [each for each in commands if not cli(*each, file).exit_code] == [first]
    assert list(scratch.iterdir()) == []


def test_a_second_export_to_one_folder_leaves_the_first_alone(small, cli, tmp_path):
    with SiteFolder(tmp_path / "site") as first:
        first.staging.write({"index.html": "First."})
        assert "Another export" in cli("export", "html", tmp_path / "site").stderr
        assert [each.read_text() for each in tmp_path.glob("site/*/index.html")] == ["First."]


def test_a_figure_follows_its_data_file(make, cli, folder, tmp_path):
    reads = '__import__("pathlib").Path(__file__).with_name("title.txt").read_text()'
    code = SMALL["sums.py"].replace('"It settles"', reads)
    make(SMALL | {"sums.py": code}).trust()
    for title in ("Earlier data", "Later data"):
        write_files(folder, {"title.txt": title})
        cli("export", "html", tmp_path / "site")
        assert title in (tmp_path / "site/entries/mean.html").read_text("utf-8")


@pytest.mark.parametrize("on_another_machine", [False, True])
def test_anki_notes_stay_with_their_concept(make, cli, tmp_path, home, on_another_machine):
    def guids():
        if on_another_machine:
            shutil.rmtree(home / "data", ignore_errors=True)
        cli("export", "anki", tmp_path / "deck.apkg")
        file = zipfile.ZipFile(tmp_path / "deck.apkg").extract("collection.anki2", tmp_path)
        with closing(sqlite3.connect(file)) as deck:
            notes = deck.execute("SELECT guid, flds FROM notes").fetchall()
        return {
            word: {guid for guid, fields in notes if word in fields}
            for word in ("similarity", "total", "nullspace", "stingy")
        }

    files = {
        "svm/kernel.md": "A similarity of two samples.",
        "mean.md": "The total over the count.",
    }
    make(files | {"glossary.toml": 'id = "small"'})
    before = guids()
    rename(make({"algebra/kernel.md": "The nullspace of a map."}), "mean", "average")
    make({"mean.md": entry("Mean", "Unkind or stingy.")})
    after = guids()
    assert all(before[word] == after[word] != set() for word in ("similarity", "total"))
    assert after["nullspace"] and after["stingy"]
    assert not (after["nullspace"] | after["stingy"]) & (before["similarity"] | before["total"])
