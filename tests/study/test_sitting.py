import json
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from random import Random

import pytest
from fsrs import Card, Rating, Scheduler

from glossgraph import GlossgraphError, Student
from glossgraph.authoring.rename import rename
from glossgraph.study.memory import retention, reviewed
from tests.answering import finish, reply


def test_a_miss_returns_after_other_questions_until_it_is_right(student):
    sitting = student.quiz(kinds=["choice"], seed=0)
    missed = reply(sitting, right=False).question.entry
    asked = [question.entry for question in finish(sitting)]
    assert len(asked) == 8 and asked.count(missed) == 2 and asked.index(missed, 1) >= 4


@pytest.mark.parametrize("seed", range(6))
def test_questions_on_one_entry_never_meet_or_give_each_other_away(student, seed):
    rng = Random(seed)
    student.glossary.trust()
    for _ in range(3):
        asked = finish(student.quiz(count=25, seed=seed), lambda: rng.random() < 0.7)
        assert len(asked) == 25
        assert not any(one.entry == other.entry for one, other in pairwise(asked))
        cards = defaultdict(set)
        for question in asked:
            cards[question.entry].add(question.card)
        assert not any({"recognise", "recall"} <= each for each in cards.values())


def test_feedback_on_a_wrong_choice_says_what_it_is_and_how_they_differ(student):
    for seed in range(30):
        sitting = student.quiz(["mean"], kinds=["choice"], seed=seed)
        if "Median" in sitting.next().choices:
            break
    feedback = sitting.answer("Median")
    assert (feedback.correct, feedback.confused_with) == (False, "median")
    assert (
        "Median: The middle one" in feedback.explanation
        and "The difference: The mean uses" in feedback.explanation
    )
    assert student.stats().confusions == [("mean", "median", 1)]


def test_an_unreadable_answer_is_not_recorded(student):
    sitting = student.quiz(kinds=["choice"])
    sitting.next()
    with pytest.raises(GlossgraphError, match="number from 1 to 4"):
        sitting.answer("9")
    assert student.stats().reviews == 0


def test_an_overrule_changes_the_rating_and_is_not_another_review(student):
    sitting = student.quiz(["mean"], kinds=["typed"], seed=0)
    sitting.next()
    assert not sitting.answer("centre of mass").correct
    assert [(day.answers, day.right) for day in student.stats().days] == [(1, 0)]
    assert sitting.overrule().correct
    assert [(day.answers, day.right) for day in student.stats().days] == [(1, 1)]
    assert [question.entry for question in finish(sitting)].count("mean") == 1


def test_a_mock_exam_has_its_length_no_repeats_and_a_report_by_topic(student):
    sitting = student.quiz(mock=True, count=6, seed=1)
    asked = finish(sitting, lambda: False)
    assert len({(each.entry, each.card) for each in asked}) == len(asked) == 6
    assert not any(each.self_graded for each in asked)
    assert {(each.topic, each.right) for each in sitting.report()} == {
        ("spatial", 0),
        ("statistics", 0),
    }


def test_a_student_can_always_go_on_weakest_first(student, clock):
    sitting = student.quiz(kinds=["choice"], seed=0)
    hard = reply(sitting, right=False).question.entry
    finish(sitting)
    clock.wait(days=1)
    sitting.extend(3)
    assert sitting.next().entry == hard


def test_the_exam_sets_scope_and_daily_length(student, clock):
    plan = student.set_exam(date(2030, 5, 3), terms=["kriging"], budget=3)
    assert (plan.entries, plan.work.days, plan.work.available, plan.work.fits) == (4, 2, 6, True)
    first_day = [each.entry for each in finish(student.quiz())]
    assert len(set(first_day)) == student.plan().done_today == 3
    clock.wait(days=1)
    second_day = [each.entry for each in finish(student.quiz())]
    assert set(first_day + second_day) == {"mean", "variance", "variogram", "kriging"}
    clock.wait(days=40)
    assert student.plan() is None
    with pytest.raises(GlossgraphError, match="has passed"):
        student.set_exam(date(2030, 6, 1))


def test_the_study_day_turns_at_four_in_the_morning(student, clock):
    reply(student.quiz())
    clock.wait(hours=15, minutes=58)
    assert student.today == date(2030, 5, 1)
    reply(student.quiz())
    clock.wait(minutes=2)
    reply(student.quiz())
    assert [(day.date.day, day.answers) for day in student.stats().days] == [(1, 2), (2, 1)]


def test_memory_agrees_with_fsrs():
    rng, scheduler = (
        Random(0),
        Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False),
    )
    card, moment = Card(1), datetime(2030, 1, 1, tzinfo=UTC)
    stability = difficulty = gap = 0
    for _ in range(40):
        rating = rng.randint(1, 4)
        card, _ = scheduler.review_card(card, Rating(rating), moment)
        stability, difficulty = reviewed(stability, difficulty, gap, rating)
        moment += timedelta(days=(gap := rng.randrange(9)))
        expected = scheduler.get_card_retrievability(card, moment)
        assert retention(stability, gap) == pytest.approx(expected)


def test_nothing_to_ask_is_explained(make):
    with pytest.raises(GlossgraphError, match="needs a definition"):
        Student(make({"a.md": "# A"})).quiz()


def test_an_entry_may_go_or_be_renamed_during_a_sitting(student, make, folder, clock):
    finish(student.quiz(kinds="typed"))
    sitting = student.quiz(kinds="choice", seed=1)
    (folder / "spatial/kriging.md").unlink()
    rename(make(), "sill", "plateau")
    assert len(finish(sitting)) == 7
    student.close()
    stats = Student(make(), clock).stats()
    assert (stats.entries["plateau"].reviews, stats.orphaned) == (2, 2)


def test_a_typed_answer_in_a_mock_exam_can_be_overruled_by_its_number(student):
    sitting = student.quiz(kinds="typed", count=3, mock=True)
    finish(sitting, lambda: False)
    assert sitting.overrule(2).correct and not sitting.can_overrule(4)
    assert [result.correct for result in sitting.results] == [False, True, False]
    mastery = student.mastery()
    assert max(mastery, key=mastery.get) == sitting.results[1].question.entry


@pytest.mark.parametrize("seed", range(6))
def test_two_entries_are_contrasted_with_each_other(course, seed):
    question = Student(course).quiz(["lasso", "ridge"], kinds="contrast", seed=seed).next()
    assert {option.entry for option in question.options} == {"lasso-regression", "ridge-regression"}


@pytest.mark.parametrize("seed", range(6))
def test_an_option_that_is_a_small_number_has_that_number(make, seed):
    options = "- [ ] 2\n- [x] 3\n- [ ] 4\n- [ ] 5"
    glossary = make({"a.md": f"One.\n\n## Questions\n\n### How many?\n\n{options}"})
    sitting = Student(glossary).quiz(kinds="written", seed=seed)
    assert sitting.next().choices == ["5", "2", "3", "4"] and sitting.answer(3).correct


@pytest.mark.parametrize("seed", range(6))
def test_a_calculation_may_be_rounded_to_two_decimals(course, seed):
    sitting = Student(course).quiz("joint-probability", kinds="calculation", seed=seed)
    number = sitting.next().key.value
    assert sitting.answer(f"{number:.2f}" if number >= 0.1 else f"{number:.3g}").correct


def test_moving_an_exam_keeps_its_scope_and_budget(small, cli):
    cli("exam", "2099-01-09", "--tag", "spatial", "--budget", 20)
    plan = json.loads(cli("exam", "2099-01-20", "--json").stdout)
    assert (plan["date"], plan["tags"], plan["budget"]) == ("2099-01-20", ["spatial"], 20)
