"""Simulated learners before an exam: python -m tests.benchmarks.exam_simulation

They study the bundled course through `Student`. Their minds are deliberately not the plan's model:
each concept has a strength that grows with spaced practice and with knowing its prerequisites, and
fades exponentially. Every question counts against the budget. No real student is measured here.
"""

import math
import os
from datetime import UTC, datetime, timedelta
from itertools import cycle
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from glossgraph import Glossary, Student, locations
from tests.answering import reply

LEARNERS = 6
PLANS = [(7, 60), (14, 40), (28, 20)]
START = datetime(2030, 1, 1, 12, tzinfo=UTC)
# What a question teaches, as a share of what is not yet known.
NAMING_TEACHES, WORK_TEACHES = 0.25, 0.45


class Learner:
    def __init__(self, glossary, seed):
        self.rng = rng = Random(seed)
        self.glossary, self.day = glossary, 0
        level = {term.topic: rng.uniform(0.05, 0.75) for term in glossary.terms()}
        self.lasting = {
            term.id: rng.uniform(0.8, 0.97) if rng.random() < level[term.topic] else 0.1
            for term in glossary.terms()
        }
        # By concept: what has been learned, on which day, and in how many days it halves.
        self.fresh = {}

    def chance(self, entry_id):
        learned, day, half_life = self.fresh.get(entry_id, (0, 0, 1))
        left = learned * math.pow(0.5, (self.day - day) / half_life)
        return self.lasting[entry_id] + (0.97 - self.lasting[entry_id]) * left

    def practise(self, entry_id, only_names, options=0):
        chance = self.chance(entry_id)
        is_right = self.rng.random() < chance + (1 - chance) / (options or math.inf)
        learned, day, half_life = self.fresh.get(entry_id, (0, -3, 8))
        gap = self.day - day
        learned *= math.pow(0.5, gap / half_life)
        footing = mean([*map(self.chance, self.glossary.place(entry_id).requires), 1])
        taught = (NAMING_TEACHES if only_names else WORK_TEACHES) * (0.6 + 0.6 * footing)
        taught *= 1 if gap else 0.3
        self.fresh[entry_id] = (learned + taught * (1 - learned), self.day, half_life + 3 * gap)
        return is_right

    def score(self):
        return mean(map(self.chance, self.lasting))


def with_the_plan(glossary, seed, days, budget):
    """The true score on exam day, and what the student was told."""
    learner, clock = Learner(glossary, seed), [START]

    def now():
        clock[0] += timedelta(seconds=20)
        return clock[0]

    student = Student(glossary, now)
    student.set_exam((START + timedelta(days)).date(), budget=budget)
    for learner.day in range(days):
        clock[0] = START + timedelta(learner.day)
        sitting = student.quiz(count=budget, seed=seed + learner.day)
        while question := sitting.next():
            only_names = question.kind in ("choice", "formula", "typed")
            reply(sitting, learner.practise(question.entry, only_names, len(question.choices)))
    learner.day = days
    return learner.score(), student.plan().work.readiness


def with_a_deck(glossary, seed, days, budget):
    """Every card of the course, shuffled once."""
    learner = Learner(glossary, seed)
    cards = [
        (term.id, only_names)
        for term in glossary.terms()
        for only_names in [True, True, *[False] * (len(term.written) + ("exercise" in term.parts))]
    ]
    deck = cycle(Random(seed).sample(cards, len(cards)))
    for learner.day in range(days):
        for _ in range(budget):
            learner.practise(*next(deck))
    learner.day = days
    return learner.score()


def one_learner(glossary, seed, days, budget):
    with TemporaryDirectory() as home:
        os.environ["GLOSSGRAPH_HOME"] = home
        planned, told = with_the_plan(glossary, seed, days, budget)
    return Learner(glossary, seed).score(), with_a_deck(glossary, seed, days, budget), planned, told


if __name__ == "__main__":
    print("days  budget  no study  deck   plan   readiness shown")
    with Glossary.open(locations.shipped("content")) as course:
        for days, budget in PLANS:
            results = [one_learner(course, seed, days, budget) for seed in range(LEARNERS)]
            print(
                f"{days:4}  {budget:6}  ",
                *(f"{mean(each):6.3f}" for each in zip(*results, strict=True)),
            )
