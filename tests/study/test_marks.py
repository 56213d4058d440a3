"""What a student can do besides answering."""

import json
from datetime import date

import pytest

from glossgraph import GlossgraphError, Student
from tests.answering import finish, reply


def ids(terms):
    return [term.id for term in terms]


def test_a_star_comes_first_and_a_skip_never(student):
    student.mark("sill", star=True)
    student.mark("mean", skip=True)
    asked = [question.entry for question in finish(student.quiz(seed=0))]
    assert asked[0] == "sill" and "mean" not in asked
    student.mark("mean", clear=True)
    assert ids(student.query("is:starred or is:skipped")) == ["sill"]


def test_undo_leaves_no_trace_in_the_estimate(student):
    before = student.chances()
    sitting = student.quiz(kinds="choice", seed=0)
    question = reply(sitting, right=False).question
    assert sitting.undo() == question == sitting.next()
    assert (student.chances(), student.stats().reviews) == (before, 0)


def test_a_flagged_question_is_not_asked_again(student):
    sitting = student.quiz("mean", kinds="written")
    sitting.next()
    flagged = sitting.flag()
    asked = finish(student.quiz("mean", kinds="written", count=4))
    assert asked and flagged.card not in {question.card for question in asked}


def test_marks_notes_and_wordings_travel_with_the_history(student, tmp_path, monkeypatch):
    student.mark("sill", star=True)
    student.note("sill", "The plateau. 😀")
    sitting = student.quiz("sill", kinds="typed", count=1)
    sitting.next()
    assert not sitting.answer("plateau").correct and sitting.accept().correct
    student.export_history(tmp_path / "carried")
    monkeypatch.setenv("GLOSSGRAPH_HOME", str(tmp_path / "elsewhere"))
    other = Student(student.glossary)
    other.merge_history(tmp_path / "carried")
    assert (other.note("sill"), ids(other.query("is:starred"))) == ("The plateau. 😀", ["sill"])
    sitting = other.quiz("sill", kinds="typed", count=1)
    assert sitting.next() and sitting.answer("Plateau").correct


def test_redo_the_missed_and_the_confused(student):
    with pytest.raises(GlossgraphError, match="nothing to redo"):
        student.quiz(redo="missed")
    sitting = student.quiz("mean", kinds="typed", count=1)
    assert sitting.next() and sitting.answer("median").confused_with == "median"
    assert {each.entry for each in finish(student.quiz(redo="missed"))} == {"mean"}
    assert {each.entry for each in finish(student.quiz(redo="confused"))} == {"mean", "median"}


def test_a_mock_exam_has_a_clock_and_a_question_can_wait(student, clock):
    sitting = student.quiz(mock=True, count=3, minutes=5, seed=0)
    first = sitting.next()
    sitting.later()
    assert finish(sitting)[-1] == first
    sitting = student.quiz(mock=True, count=3, minutes=5)
    reply(sitting)
    clock.wait(minutes=5)
    assert sitting.next() is None and len(sitting.results) == 1


def test_the_same_from_the_command_line(small, cli):
    cli("mark", "sill", "--star")
    cli("note", "sill", "It levels off.")
    assert "It levels off." in cli("note", "sill").stdout
    typed = "wrong\n:undo\nmiddle thing\n:keep\n:star\n:q\n"
    cli("quiz", "median", "--plain", "--kind", "typed", "--count", 3, typed=typed)
    starred = json.loads(cli("query", "is:starred", "--json").stdout)
    assert [each["id"] for each in starred] == ["median", "sill"]
    assert [(day.answers, day.right) for day in Student(small).stats().days] == [(1, 1)]


def test_an_exam_keeps_its_entries_when_their_tag_is_renamed(student, make, folder, clock):
    before = student.set_exam(date(2030, 6, 1), tags=["spatial"]).entries
    (folder / "spatial").rename(folder / "geostatistics")
    plan = Student(make(), clock).plan()
    assert plan.entries == before and "spatial" in plan.notes[0]
