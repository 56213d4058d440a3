"""The exam plan, and a student's progress."""

from glossgraph.glossary import Glossary
from glossgraph.markup.terminal import Line, Span, indent, styled, wrap
from glossgraph.model import counted, topic_title
from glossgraph.study.plan import ExamPlan
from glossgraph.study.stats import Stats, TopicStats
from glossgraph.views.pieces import Meter, linked, meters, section

_NOT_MEASURED = "not yet measured"


def _with_margin(value: float, margin: float) -> str:
    return f"{value:.0%} ± {max(round(100 * margin), 1)}"


def _sentences(sentences: list[str], width: int, *styles: str) -> list[Line]:
    return [line for each in sentences for line in wrap([styled(each, *styles)], width)]


def plan(exam_plan: ExamPlan, width: int) -> list[Line]:
    exam, work = exam_plan.exam, exam_plan.work
    scope = " where ".join(filter(None, [", ".join([*exam.tags, *exam.terms]), exam.where]))
    scope = f"{scope}, with prerequisites" if scope else "the whole glossary"
    sentences = [
        f"Scope: {scope} ({counted(exam_plan.entries, 'entry', 'entries')}).",
        f"{counted(work.days, 'day')} to study at {counted(exam.budget, 'question')} a day; "
        f"{exam_plan.done_today} done today.",
    ]
    return [
        [styled(f"Exam on {exam.date:%A} {exam.date.day} {exam.date:%B %Y}", "title")],
        *_sentences(sentences, width),
        *_sentences(list(exam_plan.notes), width, "bad"),
        *outlook(exam_plan, width),
    ]


def outlook(exam_plan: ExamPlan, width: int) -> list[Line]:
    """What score to expect."""
    work = exam_plan.work
    if not work.measured:
        advice = "Start the day's quiz, or map what you know first with a placement test."
        return _sentences([f"Readiness: {_NOT_MEASURED}. {advice}"], width)
    readiness = _with_margin(work.readiness, work.margin)
    as_it_stands = f"Readiness: {readiness} on the day, with no more study."
    more = round(100 * work.with_ten_more) - round(100 * work.expected)
    gain = f"add about {counted(more, 'point')}" if more else "add little"
    advice = f"Ten more questions a day would {gain}."
    if work.available:
        advice = f"Follow the plan and expect about {work.expected:.0%}. {advice}"
    return _sentences([as_it_stands, advice], width)


def topic_meters(figures: Stats, width: int) -> list[Line]:
    return meters([_topic_meter(topic) for topic in figures.topics], width)


def _topic_meter(topic: TopicStats) -> Meter:
    title = topic_title(topic.topic)
    if not topic.measured:
        return Meter(title, 0, _NOT_MEASURED)
    figure = _with_margin(topic.readiness, topic.margin)
    return Meter(title, topic.readiness, f"{figure:>9}  {topic.seen} of {topic.entries} asked")


def stats(glossary: Glossary, figures: Stats, exam_plan: ExamPlan | None, width: int) -> list[Line]:
    lines = [*plan(exam_plan, width), []] if exam_plan else []
    practised = counted(len(figures.entries), "entry", "entries")
    lines.append([styled(f"{counted(figures.reviews, 'answer')} on {practised}", "title")])
    if figures.orphaned:
        kept = f"{figures.orphaned:,} of them are on entries that have gone, and are kept."
        lines += wrap([styled(kept, "muted")], width)
    if not exam_plan:
        whole = (
            _with_margin(figures.readiness, figures.margin) if figures.measured else _NOT_MEASURED
        )
        lines.append([Span(f"Readiness: {whole}.")])
    heading = "The chance of a right answer " + ("on exam day" if exam_plan else "today")
    lines += section(heading, topic_meters(figures, width))

    def title(entry_id: str) -> Line:
        return linked(glossary.term(entry_id).title, entry_id)

    weakest = [
        [styled(f"{figures.entries[each].recall:4.0%}  ", "muted"), *title(each)]
        for each in figures.weakest
    ]
    confused = [
        line
        for first, second, times in figures.confusions
        for line in indent(
            wrap([*title(first), Span(" and "), *title(second)], width - 6),
            styled(f"{times:3}×  ", "muted"),
        )
    ]
    lines += section("Weakest today", weakest) + section("Confused", confused)
    return lines + section("Right first time, each day", _chart(figures, width))


def _chart(figures: Stats, width: int) -> list[Line]:
    most = max((day.answers for day in figures.days), default=0) or 1
    room = min(width - 30, 50)
    return [
        [
            styled(f"{day.date:%a %d %b}  ", "muted"),
            styled("█" * round(room * day.right / most), "good"),
            styled("▒" * round(room * (day.answers - day.right) / most), "bad"),
            Span(f" {day.right} of {day.answers}" if day.answers else ""),
        ]
        for day in figures.days
    ]
