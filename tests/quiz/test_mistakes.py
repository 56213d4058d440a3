"""An exercise's usual mistakes never pass, and a student who makes one is told which."""

import pytest

from glossgraph import Glossary, GlossgraphError, Student
from glossgraph.model import Exercise, Mistake

CODE = """
def square(rng):
    n = int(rng.integers(1, 4))
    mistakes = [{"answer": 2 * n, "why": "You doubled $n$."}]
    return {"prompt": f"Square {n}.", "answer": n * n, "mistakes": mistakes}

def hopeless(rng):
    return {"prompt": "One?", "answer": 1, "mistakes": [{"answer": 1.001, "why": "No."}]}
"""


@pytest.fixture
def sums(tmp_path):
    (tmp_path / "sums.py").write_text(CODE)
    for name in ("square", "hopeless"):
        (tmp_path / f"{name}.md").write_text(f"---\nexercise: sums.py::{name}\n---\nA sum.")
    with Glossary.open(tmp_path) as glossary:
        glossary.trust()
        yield glossary


def test_numbers_are_drawn_again_until_no_mistake_passes(sums):
    drawn = [sums.exercise(sums.entry("square"), seed) for seed in range(40)]
    assert {each.answer for each in drawn} == {1, 9}
    assert drawn == [sums.exercise(sums.entry("square"), seed) for seed in range(40)]


def test_a_mistake_that_always_passes_is_reported(sums):
    with pytest.raises(GlossgraphError, match="gives the right answer in all of 40 draws"):
        sums.exercise(sums.entry("hopeless"), 0)


def test_a_mistake_that_would_pass_once_rounded_counts_as_passing():
    assert Exercise("", 0.100, mistakes=[Mistake(0.109, "")]).passes_a_mistake()
    assert not Exercise("", 0.100, mistakes=[Mistake(0.112, "")]).passes_a_mistake()


@pytest.mark.parametrize("is_the_usual_one", [True, False])
def test_the_student_is_told_which_mistake_it_was(sums, is_the_usual_one):
    quiz = Student(sums).quiz(terms=["square"], kinds=["calculation"])
    question = quiz.next()
    doubled = {1: "2", 9: "6"}[question.key.value]
    feedback = quiz.answer(doubled if is_the_usual_one else "77")
    assert not feedback.correct
    assert ("You doubled" in feedback.explanation) == is_the_usual_one
