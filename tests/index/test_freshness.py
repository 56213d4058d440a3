import os
import sqlite3
from contextlib import closing
from random import Random

import pytest

from glossgraph import Glossary, GlossgraphError, locations
from glossgraph.index import store
from tests.glossaries import SMALL, entry, write_files


def everything(glossary):
    terms = glossary.terms()
    return (
        [glossary.entry(term.id) for term in terms],
        glossary.check(),
        {each.id for each in glossary.search("text", 99)},
    )


def test_any_run_of_edits_leaves_what_a_fresh_index_would_hold(make, folder):
    rng = Random(0)
    names = ["a", "b", "c", "x/a", "x/d", "y/d"]
    glossary = make()
    for _ in range(60):
        name = rng.choice(names) + ".md"
        other = rng.choice([*names, "Title 1", "old"])
        header = rng.choice(
            ["", f"requires: [{other}]", "former_ids: old", "id: b", "tags: [broken"]
        )
        if rng.random() < 0.25:
            (folder / name).unlink(missing_ok=True)
        else:
            write_files(
                folder, {name: entry(f"Title {rng.randrange(4)}", f"Text [[{other}]].", header)}
            )
        glossary.refresh()
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("GLOSSGRAPH_HOME", str(folder.parent / f"home-{rng.random()}"))
            with Glossary.open(folder) as fresh:
                assert everything(glossary) == everything(fresh)


def test_an_edit_that_leaves_the_same_stamp_is_seen(make, folder, monkeypatch):
    write_files(folder, {"a.md": "Old."})
    look = store.look_at(folder, "")
    monkeypatch.setattr(store, "look_at", lambda *_: look)
    make()
    assert make({"a.md": "New."}).entry("a").summary == "New."


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps no time of change")
def test_an_edit_with_its_time_put_back_is_seen(make, folder, monkeypatch):
    monkeypatch.setattr("glossgraph.index.store.RACY_NANOSECONDS", -(10**12))
    make({"a.md": "Old."})
    before = (folder / "a.md").stat()
    (folder / "a.md").write_text("New.")
    os.utime(folder / "a.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert make().entry("a").summary == "New."


def overwrite_the_middle(file):
    content = file.read_bytes()
    file.write_bytes(content[:8192] + b"\xff" * (len(content) - 8192))


def execute(statement):
    def damage(file):
        with closing(sqlite3.connect(file)) as connection, connection:
            connection.execute(statement)

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.write_bytes(b"not a database"),
        lambda file: file.write_bytes(file.read_bytes()[:5000]),
        overwrite_the_middle,
        execute("DROP TABLE link"),
        execute("UPDATE document SET content = '{broken'"),
        execute("PRAGMA user_version = 1"),
    ],
)
def test_a_damaged_or_stale_index_is_rebuilt(make, folder, damage):
    with make(SMALL) as glossary:
        expected = everything(glossary)
    damage(locations.cache_file(folder.resolve(), ".index"))
    assert everything(make()) == expected


def test_reading_and_running_write_nothing_into_the_folder(small, folder):
    before = sorted(folder.rglob("*"))
    assert small.check() == [] and small.run("mean").verified
    assert sorted(folder.rglob("*")) == before


def test_several_processes_read_what_one_would(folder, monkeypatch):
    write_files(folder, {f"e{number}.md": f"Text [[e{number // 2}]]." for number in range(40)})
    monkeypatch.setattr("glossgraph.workers.WORTH_FORKING", 20)
    monkeypatch.setattr("glossgraph.workers._WORTH_SPAWNING", 20)
    with Glossary.open(folder, parallel=True) as glossary:
        assert [link.target for link in glossary.links("e7")] == ["e3", "e14", "e15"]


def test_a_reader_keeps_its_snapshot_until_it_refreshes(make):
    reader = make({"a.md": "Old."})
    revision = reader.revision
    assert make({"a.md": "New."}).entry("a").summary == "New."
    assert (reader.entry("a").summary, reader.revision) == ("Old.", revision)
    reader.refresh()
    assert reader.entry("a").summary == "New." and reader.revision != revision


def test_an_old_sqlite_is_named_as_the_cause(make, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 31, 1))
    with pytest.raises(GlossgraphError, match=r"3\.33"):
        make({"a.md": "Text."})


@pytest.mark.parametrize(("depth", "left_out"), [(16, 0), (17, 1)])
def test_the_depth_of_a_header_is_as_stated(make, depth, left_out):
    nested = "[" * (depth - 1) + "]" * (depth - 1)
    assert len(make({"a.md": f"---\nx: {nested}\n---\nText."}).left_out) == left_out
