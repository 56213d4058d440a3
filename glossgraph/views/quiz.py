"""A question, its feedback, and the report on a sitting."""

from glossgraph.markup.terminal import Line, Span, Terminal, indent, styled, wrap
from glossgraph.model import Nodes, topic_title
from glossgraph.quiz.answers import RATINGS
from glossgraph.quiz.feedback import Feedback
from glossgraph.quiz.question import Question
from glossgraph.study.events import STAR
from glossgraph.study.sitting import Sitting
from glossgraph.study.student import Student
from glossgraph.views.pieces import Meter, linked, meters, own_note, section, shown
from glossgraph.views.progress import outlook, topic_meters


def blocks(nodes: Nodes, width: int) -> list[Line]:
    return Terminal().lines(nodes, width)


def progress(sitting: Sitting) -> str:
    parts = [f"Question {sitting.position} of {sitting.length}"]
    if sitting.is_repeat:
        parts.append("once more")
    if sitting.put_off:
        parts.append(f"{sitting.put_off} left for later")
    if (seconds := sitting.seconds_left) is not None:
        parts.append(f"{int(seconds // 60)}:{int(seconds % 60):02} left")
    return " · ".join(parts)


def toggled(title: str, kind: str, is_on: bool) -> str:
    if kind == STAR:
        return f"{title} is starred, and comes sooner." if is_on else f"{title} is not starred."
    return f"{title} is skipped, as known." if is_on else f"{title} will be asked again."


def question(asked: Question, width: int, marked: Feedback | None = None) -> list[Line]:
    """Each choice leads to its own number, so that it can be clicked."""
    lines = [*blocks(asked.blocks, width), *([[]] if asked.options else [])]
    for number, option in enumerate(asked.options, 1):
        sign, styles = " ", list[str]()
        if marked and option.text == asked.answer:
            sign, styles = "✓", ["good"]
        elif marked:
            sign, styles = ("✗", ["bad"]) if option.text == marked.given else (" ", ["muted"])
        words = shown(option.shown, *styles, target="" if marked else str(number))
        lines += indent(
            wrap(words, width - 5), styled(f"{sign} {number}. ", *styles or ["heading"])
        )
    return lines


def attempt(given: str, width: int) -> list[Line]:
    return wrap([styled("You answered: ", "muted"), Span(given)], width)


def self_grading(asked: Question, width: int) -> list[Line]:
    """The model answer, and the ratings, each of which leads to its own number."""
    ratings = [
        [Span(f"  {rating}. "), Span(name, ("link",), str(rating))]
        for rating, name in RATINGS.items()
    ]
    return [*blocks(asked.explanation, width), [], [styled("How did you do? ", "strong")], *ratings]


def feedback(result: Feedback, width: int, note: str = "") -> list[Line]:
    if result.question.self_graded:
        return own_note(note, width)
    words, style = ("✓ Right.", "good") if result.correct else ("✗ Wrong.", "bad")
    verdict = [styled(words, style, "strong")]
    if not result.correct or not result.question.choices:
        verdict += [Span(" The answer: "), *shown(result.question.key.shown, "strong")]
    return [*wrap(verdict, width), [], *blocks(result.blocks, width), *own_note(note, width)]


def report(
    student: Student, sitting: Sitting, width: int, overrule_links: bool = False
) -> list[Line]:
    """The score; for a mock exam the feedback that was held back, with the misses first."""
    results = sitting.first_tries()
    if not results:
        return [[Span("No answers were given.")]]
    right = sum(result.correct for result in results)
    first_time = " first time" * (len(results) < len(sitting.results))
    score = f"{right} of {len(results)} right{first_time} ({right / len(results):.0%})"
    lines = [[styled(score, "title")]]
    is_late = sitting.seconds_left == 0
    if sitting.mock and len(results) < sitting.length and (sitting.question or is_late):
        unanswered = f", and {sitting.length - len(results)} not answered"
        lines[0].append(styled(unanswered + " in time" * is_late, "bad"))
    if sitting.mock:
        misses = _marked(sitting, width, were_right=False, overrule_links=overrule_links)
        rest = _marked(sitting, width, were_right=True, overrule_links=overrule_links)
        return lines + misses + section("By topic", _by_topic(sitting, width)) + rest
    missed = dict.fromkeys(result.question.entry for result in results if not result.correct)
    titles = [linked(student.glossary.term(each).title, each) for each in missed]
    if sitting.purpose == "place":
        lines += section("What you are likely to know", topic_meters(student.stats(), width))
    else:
        lines += [[], *_by_topic(sitting, width)]
    lines += section("To read again", [line for title in titles for line in wrap(title, width)])
    return lines + ([[], *outlook(plan, width)] if (plan := student.plan()) else [])


def _by_topic(sitting: Sitting, width: int) -> list[Line]:
    rows = [
        Meter(topic_title(each.topic), each.right / each.asked, f"{each.right} of {each.asked}")
        for each in sitting.report()
    ]
    return meters(rows, width)


def _marked(sitting: Sitting, width: int, were_right: bool, overrule_links: bool) -> list[Line]:
    lines: list[Line] = []
    for number, result in enumerate(sitting.results, 1):
        if result.correct != were_right:
            continue
        asked = [*question(result.question, width, result), []]
        if not result.question.choices:
            asked += attempt(result.given or "nothing", width)
        asked += feedback(result, width)
        if overrule_links and sitting.can_overrule(number):
            asked += [[], [Span("Overrule this verdict", ("link",), f"!{number}")]]
        lines += section(f"Question {number}", asked)
    return lines
