"""Readiness against real students: python -m tests.benchmarks.real_students STATICS.csv

The file has first attempts from OLI Engineering Statics (Carnegie Mellon, PSLC DataShop), as
prepared by Gervet et al. (2020), in the columns student, question, skill and right. Each skill is
a concept. The estimate is given 30 of a student's answers, drawn at random, and judged on the rest.
Its constants were chosen with the even-numbered students in view, and not the odd.
"""

import csv
import sys
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import mean

from glossgraph.study.estimate import Concept, estimate
from glossgraph.study.events import Event, timestamp
from glossgraph.study.records import record_of

SEEN = 30
START = datetime(2030, 1, 1, 12, tzinfo=UTC)


def judged(file, parity, seed=0):
    with open(file, newline="") as stream:
        rows = list(csv.DictReader(stream))
    concepts = [Concept(skill, "", ()) for skill in sorted({row["skill"] for row in rows})]
    students = defaultdict(list)
    for row in rows:
        students[int(row["student"])].append((row["skill"], row["question"], int(row["right"])))
    rng, scores = Random(seed), defaultdict(list)
    for number, answers in students.items():
        if number % 2 != parity or len(answers) < 2 * SEEN:
            continue
        rng.shuffle(answers)
        seen, rest = answers[:SEEN], answers[SEEN:]
        events = defaultdict(list)
        for place, (skill, question, right) in enumerate(seen):
            at = timestamp(START + timedelta(minutes=place))
            answer = (f"written:{question}", "written", "", 3 if right else 1)
            events[skill].append(Event(str(place), at, 0, skill, skill, *answer, options=0))
        found = estimate(concepts, {skill: record_of(each, []) for skill, each in events.items()})
        chances = {skill: found.chance(skill, START.toordinal()) for skill in found.beliefs}
        truth, own_average = (mean(right for *_, right in each) for each in (rest, seen))
        scores["readiness, error"].append(abs(mean(chances.values()) - truth))
        scores["readiness, bias"].append(mean(chances.values()) - truth)
        scores["own average, error"].append(abs(own_average - truth))
        scores["Brier"].append(mean((chances[skill] - right) ** 2 for skill, _, right in rest))
        scores["own average, Brier"].append(mean((own_average - right) ** 2 for *_, right in rest))
    return {name: round(mean(values), 4) for name, values in scores.items()}


if __name__ == "__main__":
    for name, parity in (("tuned on", 0), ("set aside", 1)):
        print(name, judged(sys.argv[1], parity))
