"""The page marks, estimates, chooses and orders exactly as Python does."""

import json
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from glossgraph import Student
from glossgraph.export.edition import Edition
from glossgraph.export.reading import Facts, Reading
from glossgraph.quiz.numbers import read_number
from glossgraph.study import selector, student
from tests.answering import reply
from tests.glossaries import NUMBERS, SUMS

START = datetime(2030, 3, 1, 9, tzinfo=UTC)
OPEN = """async ({ history, now, exam }) => {
  await glossgraph.student();
  const student = glossgraph.openStudent(await glossgraph.studyCourse(), () => now);
  student.history.add(glossgraph.exchange.readHistory(history).events);
  student.history.setSetting("exam", exam);
  window.student = student;
}"""


@pytest.fixture
def page(visit, course_site):
    page = visit((course_site / "index.html").as_uri(), timezone_id="UTC")
    page.evaluate("glossgraph.student().then(() => null)")
    return page


def slipped(name, rng):
    at = rng.randrange(len(name))
    words = name.split()
    return rng.choice(
        [
            name[:at] + name[at + 1 :],
            name[:at] + rng.choice("aeiostn-") + name[at:],
            name[:at] + name[at : at + 2][::-1] + name[at + 2 :],
            name.upper() + "s",
            rng.choice(words),
            " ".join(rng.sample(words, len(words))),
            f"the {name} method",
            name.replace("iz", "is").replace(" ", "-"),
            f"{name} ({''.join(word[0] for word in words)})",
        ]
    )


def test_names_get_the_same_verdicts(page, course):
    rng, cases = Random(3), []
    for term in course.terms():
        other = course.term(rng.choice(course.links(term.id)).target)
        names = [rng.choice(term.names), other.title]
        cases += [[term.id, each] for each in [*names, *(slipped(n, rng) for n in names * 3)]]
    graded = page.evaluate(
        """async (cases) => {
          const { grade } = await glossgraph.studyCourse();
          return Promise.all(cases.map(async (each) => Object.values(await grade(...each))));
        }""",
        cases,
    )
    assert {tuple(case): tuple(grade) for case, grade in zip(cases, graded, strict=True)} == {
        tuple(case): tuple(course.grade(*case)) for case in cases
    }
    assert len({(correct, is_near) for correct, _, is_near in graded}) == 3


def test_numbers_get_the_same_readings(page):
    rng = Random(5)
    pieces = [*"0123456789" * 3, *".,()+-*/^% e", "sqrt", "ln", "π", " m", "k", "²", "½", "x = "]
    typed = ["".join(rng.choices(pieces, k=rng.randint(1, 7))) for _ in range(4000)]
    cases = [[each, expected] for each, expected, _ in NUMBERS]
    cases += [[each, rng.choice([0.5, 50])] for each in [*(each for each, *_ in SUMS), *typed]]
    read = page.evaluate(
        "(all) => all.map((each) => glossgraph.numbers.readNumber(...each))", cases
    )
    differing = [
        (case, values)
        for case, values in zip(cases, read, strict=True)
        if values != pytest.approx(read_number(*case), rel=1e-12)
    ]
    assert differing == [] and sum(map(bool, read)) > 1000


def studied(course, rng, skill=0.6):
    """A student after some days of mixed answers, marks and second thoughts."""
    clock = [START]
    learner = Student(course, clock=lambda: clock[0])
    for _ in range(6):
        sitting = learner.quiz(count=25, seed=rng.random(), tags=rng.choice([[], ["statistics"]]))
        while question := sitting.next():
            clock[0] += timedelta(seconds=20)
            if question.self_graded:
                sitting.answer("", rng.randint(1, 4))
            else:
                reply(sitting, rng.random() < skill)
            if rng.random() < 0.05:
                sitting.undo()
            elif rng.random() < 0.1 and sitting.can_overrule():
                sitting.overrule()
            elif rng.random() < 0.1:
                learner.toggle(question.entry, rng.choice(["star", "skip"]))
        clock[0] += timedelta(hours=rng.choice([2, 17, 24, 80]))
    return learner, clock[0]


def open_twin(page, learner, now, tmp_path, has_exam):
    exam = None
    if has_exam:
        day = now.date() + timedelta(days=9)
        learner.set_exam(day, tags=["models", "statistics"], budget=30)
        exam = {"date": day.isoformat(), "budget": 30, "topics": ["models", "statistics"]}
    learner.export_history(tmp_path / "history")
    history = (tmp_path / "history").read_text()
    page.evaluate(OPEN, {"history": history, "now": now.timestamp() * 1000, "exam": exam})


@pytest.mark.parametrize("seed", range(2))
def test_the_same_history_gives_the_same_estimate_and_plan(page, course, tmp_path, seed):
    learner, now = studied(course, Random(seed))
    open_twin(page, learner, now, tmp_path, has_exam=True)
    chances = page.evaluate("student.course.terms.map((term) => [term.id, student.chance(term)])")
    assert dict(chances) == pytest.approx(learner.chances(), abs=1e-9)
    shown, plan = page.evaluate("student.plan()"), learner.plan()
    assert [shown["entries"], shown["days"], shown["doneToday"]] == [
        *(plan.entries, plan.work.days, plan.done_today)
    ]
    figures = [shown["expected"], shown["withTenMore"], *shown["readiness"].values()]
    work = plan.work
    assert figures == pytest.approx(
        [work.expected, work.with_ten_more, work.readiness, work.margin, True], abs=1e-9
    )
    stats = page.evaluate("student.stats()")
    assert [term["id"] for term in stats["weakest"]] == learner.stats().weakest
    confusions = [(*each["pair"], each["times"]) for each in stats["confusions"]]
    assert confusions == learner.stats().confusions


class Scripted(Random):
    def __init__(self, draws):
        self.draws = iter(draws)

    def __new__(cls, *_):
        return super().__new__(cls)

    def random(self):
        return next(self.draws)


SITTING = """async ({ options, draws, verdicts }) => {
  if (options.term) options.term = student.course.byId.get(options.term);
  const next = draws.values();
  const sitting = await student.quiz(options, () => next.next().value), asked = [];
  for (let question; (question = await sitting.next());) {
    const { entry, kind, card } = question, name = student.course.byId.get(entry).names[0];
    const right = { choice: question.right + 1, number: question.value, name };
    const isRight = verdicts[asked.length];
    asked.push([entry, kind, card, sitting.position()]);
    await sitting.answer(isRight ? right[question.type] ?? "" : "", isRight ? 3 : 1);
  }
  return asked;
}"""
SITTINGS = [
    ({}, {}),
    ({"place": True}, {"place": True}),
    ({"mock": True}, {"mock": True}),
    ({"redo": "missed"}, {"redo": "missed"}),
    ({"redo": "weak"}, {"redo": "weak"}),
    ({"topics": ["networks"]}, {"tags": ["networks"]}),
    ({"term": "kriging"}, {"terms": ["kriging"]}),
]


@pytest.mark.parametrize("has_exam", [False, True])
def test_the_same_questions_come_next(page, course, tmp_path, monkeypatch, has_exam):
    rng = Random(has_exam)
    learner, now = studied(course, rng, skill=0.35)  # So that there are weak entries to redo.
    open_twin(page, learner, now, tmp_path, has_exam)
    # Python makes each question afresh. Here it is given the ones that the site was given.
    reading = Reading(Facts(Edition(course)))

    def as_exported(_, entry, kind, card):
        made = [each for each in reading.questions(entry, 0, [kind]) if each.card == card]
        return made[0] if made else None

    monkeypatch.setattr(selector.Selector, "_make", as_exported)
    for in_page, in_python in SITTINGS:
        draws = [rng.random() for _ in range(5000)]
        verdicts = [rng.random() < 0.7 for _ in range(200)]
        monkeypatch.setattr(student, "Random", lambda _, draws=draws: Scripted(draws))
        sitting, asked = learner.quiz(**in_python), []
        while question := sitting.next():
            is_right = verdicts[len(asked)]
            asked.append([question.entry, question.kind, question.card, sitting.position])
            reply(sitting) if is_right else sitting.answer("", 1)
        given = {"options": in_page, "draws": draws, "verdicts": verdicts}
        assert page.evaluate(SITTING, given) == asked and asked, json.dumps(in_page)


def test_the_order_of_learning_is_the_same(visit, course_site, course):
    orders = visit((course_site / "graph.html").as_uri()).evaluate(
        """glossgraph.graph.then(({ model }) => model.nodes.map(
          (node) => [node.id, model.prerequisites(node).nodes.map(({ id }) => id)]))"""
    )
    assert dict(orders) == {
        term.id: [each.id for each in course.prereqs(term.id)] for term in course.terms()
    }


def test_names_and_their_slips_get_the_same_ranking(page, course):
    rng = Random(8)
    names = [name for term in course.terms() for name in term.names]
    starts = [name[: rng.randint(2, 9)] for name in rng.sample(names, 150)]
    queries = [*names, *starts, *(slipped(name, rng) for name in rng.sample(names, 200))]
    found = page.evaluate(
        """(queries) => Promise.all(queries.map(
          async (each) => (await glossgraph.search(each, 5)).map(({ id }) => id)))""",
        queries,
    )
    assert dict(zip(queries, found, strict=True)) == {
        query: [term.id for term in course.search(query, 5)] for query in queries
    }
