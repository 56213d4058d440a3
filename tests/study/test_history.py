import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import NullPool, create_engine

from glossgraph import GlossgraphError, Student, locations
from glossgraph.authoring.rename import rename
from glossgraph.study.events import Telling
from glossgraph.study.history import History
from glossgraph.study.stats import charted_since
from glossgraph.study.tables import HistoryTable
from tests.answering import finish, reply
from tests.glossaries import SMALL, entry

UNNAMED = {name: text for name, text in SMALL.items() if name != "glossary.toml"}
RELEASED = sorted(Path(__file__).with_name("released").glob("*.sqlite3"))


def execute(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


def reviews(glossary):
    return {name: each.reviews for name, each in Student(glossary).stats().entries.items()}


def practise(glossary, name="mean", kind="typed"):
    reply(Student(glossary).quiz([name], kinds=[kind], seed=0))


def test_reading_creates_no_history(student):
    assert student.stats().reviews == 0 and student.quiz().next()
    assert not student.history_file.exists()


def test_the_migrations_make_the_tables_that_the_code_describes(student):
    reply(student.quiz())
    with create_engine(
        f"sqlite:///{student.history_file}", poolclass=NullPool
    ).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), HistoryTable.metadata) == []


@pytest.mark.parametrize("released", RELEASED, ids=lambda file: file.stem)
def test_the_history_of_each_release_opens_whole(small, clock, tmp_path, released):
    locations.data_folder().mkdir(parents=True)
    shutil.copyfile(released, locations.data_folder() / "history.sqlite3")
    student = Student(small, clock)
    student.export_history(tmp_path / "now.jsonl")
    now, then = (
        [json.loads(line) for line in file.read_text().splitlines()[1:]]
        for file in (tmp_path / "now.jsonl", released.with_suffix(".jsonl"))
    )
    assert (
        len(then) > 30
        and [{key: new[key] for key in old} for new, old in zip(now, then, strict=True)] == then
    )
    assert (student.exam().tags, student.exam().budget) == (["spatial"], 25)
    assert student.merge_history(released.with_suffix(".jsonl")) == 0


def test_a_later_schema_is_reached_after_a_backup_or_not_at_all(student, tmp_path, monkeypatch):
    reply(student.quiz())
    shutil.copytree(locations.shipped("migrations"), tmp_path / "migrations")
    shipped = locations.shipped
    monkeypatch.setattr(
        locations,
        "shipped",
        lambda name: tmp_path / name if name == "migrations" else shipped(name),
    )
    script = tmp_path / "migrations/versions/9999_next.py"
    head = execute(student.history_file, "SELECT * FROM alembic_version")[0][0]
    start = (
        f"from alembic import op\nrevision, down_revision = '9999', '{head}'\n"
        f"def upgrade():\n    op.execute('ALTER TABLE event ADD note')\n"
    )
    script.write_text(start + "    op.execute('DELETE FROM event')\n    raise RuntimeError")
    with pytest.raises(RuntimeError):
        Student(student.glossary)
    script.write_text(start)
    assert Student(student.glossary).stats().reviews == 1
    assert execute(student.history_file, "SELECT count(*), note FROM event") == [(1, None)]
    assert execute(
        student.history_file.parent / f"backups/schema-{head}.sqlite3", "SELECT count(*) FROM event"
    ) == [(1,)]


def test_there_is_a_backup_each_day_for_a_fortnight(student, clock):
    for _ in range(17):
        reply(student.quiz())
        clock.wait(days=1)
    copies = sorted(student.history_file.parent.glob("backups/*"))
    assert [execute(copy, "SELECT count(*) FROM event")[0][0] for copy in copies] == list(
        range(3, 17)
    )


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda file: file.write_bytes(b"rubbish" * 999), "is damaged .* history restore"),
        (lambda file: file.write_bytes(b""), "is damaged .* history restore"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "is damaged"),
        (
            lambda file: execute(file, "UPDATE alembic_version SET version_num = '9999'"),
            "newer glossgraph",
        ),
    ],
)
def test_a_damaged_or_newer_history_is_refused_and_left_alone(student, damage, message):
    finish(student.quiz(count=2))
    damage(student.history_file)
    before = student.history_file.read_bytes()
    with pytest.raises(GlossgraphError, match=message):
        practise(student.glossary)
    assert student.history_file.read_bytes() == before
    shutil.copyfile(next(student.history_file.parent.glob("backups/*")), student.history_file)
    assert sum(reviews(student.glossary).values()) == 1


def test_progress_follows_edits_and_renames(small, make, folder, home):
    practise(small)
    assert reviews(make({"statistics/mean.md": entry("Average", "Reworded.")})) == {"mean": 1}
    rename(make(SMALL), "mean", "first-moment")
    assert reviews(make()) == {"first-moment": 1}
    (folder / "statistics/first-moment.md").unlink()
    assert Student(make()).stats().orphaned == 1
    assert reviews(make({"moved-by-hand.md": entry("Mean", "Back.")})) == {"moved-by-hand": 1}
    shutil.rmtree(home / "cache", ignore_errors=True)
    assert reviews(make()) == {"moved-by-hand": 1}


def test_a_written_question_keeps_its_progress_when_reworded(small, make):
    finish(Student(small).quiz(["mean"], kinds=["written"]))
    edited = make(
        {
            "statistics/mean.md": SMALL["statistics/mean.md"].replace(
                "What happens", "What then happens"
            )
        }
    )
    assert {each.topic: each.seen for each in Student(edited).stats().topics}["statistics"] == 1


def test_progress_follows_an_id_to_any_folder(small, make, tmp_path):
    practise(small)
    assert reviews(make(SMALL, tmp_path / "another-clone")) == {"mean": 1}
    assert reviews(make(SMALL | {"glossary.toml": 'id = "other"'}, tmp_path / "other")) == {}


def test_without_an_id_progress_follows_a_move_but_not_a_copy(make, tmp_path):
    practise(make(UNNAMED, tmp_path / "a/notes"))
    assert reviews(make(UNNAMED, tmp_path / "b/notes")) == {}
    shutil.rmtree(tmp_path / "a")
    practise(make({}, tmp_path / "b/notes"))
    assert reviews(make(UNNAMED, tmp_path / "a/notes")) == {"mean": 1}
    assert reviews(make({"glossary.toml": 'id = "at-last"'}, tmp_path / "b/notes")) == {"mean": 2}


@pytest.mark.parametrize("seed", range(3))
def test_laptops_agree_after_merging_in_any_order_any_number_of_times(
    small, clock, tmp_path, monkeypatch, seed
):
    rng = Random(seed)

    def laptop(name):
        monkeypatch.setenv("GLOSSGRAPH_HOME", str(tmp_path / name))
        return Student(small, clock)

    def merge(source, target):
        laptop(source).export_history(tmp_path / "carried")
        return laptop(target).merge_history(tmp_path / "carried")

    for _ in range(10):
        sitting = laptop(rng.choice("abc")).quiz(kinds=["typed"], count=3, seed=seed)
        finish(sitting, lambda: rng.random() < 0.6)
        if rng.random() < 0.4:
            sitting.overrule()
        merge(*rng.sample("abc", 2))
        clock.wait(hours=rng.randrange(40))
    for pair in ("ab", "bc", "ca", "cb"):
        merge(*pair)
    assert merge("a", "b") == 0
    cached = [laptop(name).stats() for name in "abc"]
    shutil.rmtree(tmp_path / "a/cache")
    assert cached == [laptop("a").stats()] * 3 and cached[0].reviews == 30


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace('"rating": 3', '"rating": 7'), r"file:2: rating"),
        (lambda text: text[:-20], r"file:3: "),
        (lambda text: text.replace('"version": 1', '"version": 3'), "newer glossgraph"),
        (lambda text: text.replace('"small"', '"large"'), "history of “large”"),
        (lambda text: "term,definition", "file:1: this is not a history"),
    ],
)
def test_a_bad_history_file_merges_nothing(student, tmp_path, monkeypatch, change, message):
    finish(student.quiz(count=2))
    student.export_history(file := tmp_path / "file")
    file.write_text(change(file.read_text()))
    monkeypatch.setenv("GLOSSGRAPH_HOME", str(tmp_path / "elsewhere"))
    with pytest.raises(GlossgraphError, match=message):
        Student(student.glossary).merge_history(file)
    assert reviews(student.glossary) == {}


def test_answers_left_with_a_renamed_folder_are_offered_and_can_be_merged(make, folder, cli):
    finish(Student(make(UNNAMED)).quiz(count=3))
    renamed = folder.rename(folder.with_name("biology"))
    assert f'history merge "{folder}"' in cli("stats", on=renamed).stderr
    assert Student(make({"x.md": "Other."}, folder.with_name("other"))).notices() == []
    assert "3 new events" in cli("history", "merge", folder, on=renamed).stdout
    shown = cli("history", on=renamed)
    assert shown.stdout.startswith("3 answers") and shown.stderr == ""


def test_an_export_loses_nothing_that_its_file_held(small, tmp_path, monkeypatch):
    file, essay = tmp_path / "laptop.jsonl", tmp_path / "essay.txt"
    for home, total in (("one", 2), ("two", 4)):
        monkeypatch.setenv("GLOSSGRAPH_HOME", str(tmp_path / home))
        student = Student(small)
        finish(student.quiz(count=2))
        assert student.export_history(file) == total
    assert student.merge_history(file) == 2
    essay.write_text("Mine.")
    with pytest.raises(GlossgraphError, match="not an earlier export"):
        student.export_history(essay)
    assert essay.read_text() == "Mine."


@pytest.mark.parametrize("seed", range(3))
def test_progress_from_a_log_in_brief_is_that_from_all_of_it(student, clock, monkeypatch, seed):
    rng = Random(seed)
    for _ in range(8):
        sitting = student.quiz(count=6, kinds=["choice", "typed"], seed=rng.random())
        while question := sitting.next():
            sitting.answer(rng.choice(["1", "2"] if question.choices else [question.answer, ""]))
            if rng.random() < 0.2:
                sitting.undo()
            elif rng.random() < 0.3 and sitting.can_overrule():
                sitting.overrule()
            elif rng.random() < 0.2:
                student.toggle(question.entry, "star")
        clock.wait(days=rng.choice([1, 6, 13]))
    in_brief = student.stats()
    assert student._history.telling_events(charted_since(student.today.toordinal())).other_answers
    monkeypatch.setattr(History, "telling_events", lambda self, _: Telling(self.events(), 0))
    assert student.stats() == in_brief
