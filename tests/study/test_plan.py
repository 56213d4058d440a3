"""The estimate, and the plan that is made from it."""

from collections import Counter
from datetime import date
from random import Random

import pytest

from glossgraph import Student
from tests.answering import finish, reply
from tests.benchmarks.exam_simulation import with_a_deck, with_the_plan

EXAM = date(2030, 5, 11)


@pytest.fixture
def student(course, clock):
    return Student(course, clock)


def test_nothing_is_claimed_before_it_is_measured(student):
    assert not student.set_exam(EXAM).work.measured and not student.stats().measured
    assert student.mastery() == {} and len(student.chances()) == len(student.glossary.terms())


def test_a_student_who_is_never_right_first_time_is_told_so(student, clock):
    student.set_exam(EXAM, budget=60)
    for day in range(5):
        sitting = student.quiz(seed=day)
        while sitting.next():
            reply(sitting, right=sitting.is_repeat)
        clock.wait(days=1)
    assert student.plan().work.readiness < 0.2 and student.query("is:known") == []


def test_a_placement_finds_out_a_student_who_knows_the_course(student):
    asked = finish(student.quiz(place=True, seed=0))
    topics = {student.glossary.term(question.entry).topic for question in asked}
    assert len(asked) == 25 and topics == {term.topic for term in student.glossary.terms()}
    assert student.stats().measured and student.stats().readiness > 0.7


def test_one_lucky_choice_does_not_make_an_entry_known(student):
    reply(student.quiz("variogram", kinds="choice", count=1))
    assert student.query("is:known") == [] and list(student.mastery()) == ["variogram"]


def test_a_repeat_just_after_the_answer_is_no_evidence(student):
    sitting = student.quiz("variogram", kinds="typed", count=1)
    reply(sitting, right=False)
    before = student.chances()
    reply(student.quiz("variogram", kinds="typed", count=1))
    assert student.chances() == before


def test_every_day_mixes_kinds_and_few_questions_only_name(student, clock):
    rng = Random(0)
    student.set_exam(EXAM)
    for day in range(4):
        asked = finish(student.quiz(seed=day), lambda: rng.random() < 0.6)
        kinds = Counter(question.kind for question in asked)
        assert len(asked) == 40 and max(kinds.values()) <= 20
        assert kinds["choice"] + kinds["typed"] + kinds["formula"] <= 13
        clock.wait(days=1)


def test_a_quiz_on_one_concept_is_mostly_about_it(student):
    asked = [question.entry for question in finish(student.quiz("kriging", seed=0))]
    assert asked.count("kriging") > len(asked) / 2 > 1


def test_ten_more_a_day_add_something(student):
    work = student.set_exam(EXAM).work
    assert work.readiness < work.expected < work.with_ten_more and work.needed <= work.available


def test_a_missed_calculation_returns_with_new_numbers(student):
    sitting = student.quiz("variance", kinds="calculation", count=6, seed=0)
    missed = reply(sitting, right=False).question
    again = [each for each in finish(sitting)[1:] if each.entry == missed.entry]
    assert again and again[0].prompt != missed.prompt


def test_a_clock_that_was_a_year_ahead_does_not_hide_later_misses(student, clock):
    clock.wait(days=365)
    reply(student.quiz("variogram", kinds="typed", count=1))
    clock.wait(days=-365)
    for _ in range(3):
        reply(student.quiz("variogram", kinds="typed", count=1), right=False)
        clock.wait(days=1)
    assert student.query("is:weak") == [student.glossary.term("variogram")]


def test_in_simulation_the_plan_beats_a_shuffled_deck(course):
    planned, _ = with_the_plan(course, 0, 7, 60)
    assert planned > with_a_deck(course, 0, 7, 60) + 0.03
