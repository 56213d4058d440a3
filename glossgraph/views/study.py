"""Questions, feedback, reports and progress."""

from collections.abc import Sequence

from glossgraph.glossary import Glossary
from glossgraph.markup.terminal import Line, Span, Terminal, indent, pad, styled, width_of, wrap
from glossgraph.model import Nodes, counted, topic_title
from glossgraph.quiz.feedback import Feedback
from glossgraph.quiz.question import Question
from glossgraph.study.sitting import Sitting
from glossgraph.study.stats import Stats
from glossgraph.study.student import ExamPlan
from glossgraph.views.pieces import linked, meter, section, shown


def blocks(nodes: Nodes, width: int) -> list[Line]:
    return Terminal().lines(nodes, width)


def progress(sitting: Sitting) -> str:
    again = " · once more" if sitting.is_repeat else ""
    return f"Question {sitting.position} of {sitting.length}{again}"


def question(asked: Question, width: int, marked: Feedback | None = None) -> list[Line]:
    """Each choice leads to its own number, so that it can be clicked."""
    lines = [*blocks(asked.blocks, width), *([[]] if asked.choices else [])]
    for number, choice in enumerate(asked.choices, 1):
        sign = " "
        styles: list[str] = []
        if marked:
            is_right = choice == asked.answer
            sign, styles = (
                ("✓", ["good"])
                if is_right
                else ("✗", ["bad"])
                if choice == marked.given
                else (" ", ["muted"])
            )
        option = shown(
            asked.shown_choices[number - 1], *styles, target="" if marked else str(number)
        )
        lines += indent(
            wrap(option, width - 5), styled(f"{sign} {number}. ", *styles or ["heading"])
        )
    return lines


def feedback(result: Feedback, width: int) -> list[Line]:
    if result.question.self_graded:
        return []
    verdict = (
        [styled("✓ Right.", "good", "strong")]
        if result.correct
        else [styled("✗ Wrong.", "bad", "strong")]
    )
    if not result.correct or not result.question.choices:
        verdict += [Span(" The answer: "), *shown(result.question.shown_answer, "strong")]
    return [*wrap(verdict, width), [], *blocks(result.blocks, width)]


def report(
    glossary: Glossary, sitting: Sitting, width: int, overrule_links: bool = False
) -> list[Line]:
    """The score by topic; for a mock exam, also the feedback that was held back."""
    results = sitting.results
    if not results:
        return [[Span("No answers were given.")]]
    right = sum(result.correct for result in results)
    lines = [[styled(f"{right} of {len(results)} right ({right / len(results):.0%})", "title")], []]
    if sitting.mock and sitting.question:
        lines[0].append(styled(f", and {sitting.length - len(results)} not answered", "bad"))
    rows = [
        (topic_title(each.topic), each.right / each.asked, f"{each.right} of {each.asked}")
        for each in sitting.report()
    ]
    lines += _meters(rows, width)
    missed = dict.fromkeys(result.question.entry for result in results if not result.correct)
    lines += section(
        "To read again",
        [line for each in missed for line in wrap(linked(glossary.term(each).title, each), width)],
    )
    for number, result in enumerate(results if sitting.mock else [], 1):
        asked = [*question(result.question, width, result), []]
        if not result.question.choices:
            asked += wrap(
                [styled("You answered: ", "muted"), Span(result.given or "nothing")], width
            )
        asked += feedback(result, width)
        if overrule_links and sitting.can_overrule(number):
            asked += [[], [Span("Overrule this verdict", ("link",), f"!{number}")]]
        lines += section(f"Question {number}", asked)
    return lines


def plan(exam_plan: ExamPlan, width: int) -> list[Line]:
    exam, entries, cards, done, work = exam_plan
    scope = ", ".join([*exam.tags, *exam.terms])
    sentences = [
        f"Scope: {f'{scope}, with prerequisites' if scope else 'the whole glossary'} "
        f"({counted(entries, 'entry', 'entries')}, {counted(cards, 'card')}).",
        f"{counted(work.days, 'day')} to study at {exam.budget} questions a day; "
        f"{done} done today.",
        f"{work.new:,} cards are new and {work.weak:,} will need review. "
        f"With no more study, recall on the day would be {work.readiness:.0%}.",
    ]
    lines = [[styled(f"Exam on {exam.date:%A} {exam.date.day} {exam.date:%B %Y}", "title")]]
    lines += [line for sentence in sentences for line in wrap([Span(sentence)], width)]
    sums = f"about {work.needed:,} questions are needed, and there is room for {work.available:,}."
    if work.fits:
        return lines + wrap([styled("The work fits: ", "good"), Span(sums)], width)
    advice = f" Raise the budget to {work.enough:,} a day, or narrow the scope."
    return lines + wrap([styled("The work will not fit: ", "bad"), Span(sums + advice)], width)


def stats(glossary: Glossary, figures: Stats, exam_plan: ExamPlan | None, width: int) -> list[Line]:
    lines = [*plan(exam_plan, width), []] if exam_plan else []
    practised = counted(len(figures.entries), "entry", "entries")
    lines.append([styled(f"{counted(figures.reviews, 'answer')} on {practised}", "title")])
    if figures.orphaned:
        kept = f"{figures.orphaned:,} of them are on entries that have gone, and are kept."
        lines += wrap([styled(kept, "muted")], width)
    topics = [
        (
            topic_title(each.topic),
            each.readiness,
            f"{each.readiness:4.0%}  {each.seen} of {each.cards} cards seen",
        )
        for each in figures.topics
    ]
    lines += section("Readiness on exam day" if exam_plan else "Readiness", _meters(topics, width))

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
    most = max((day.answers for day in figures.days), default=0) or 1
    room = min(width - 30, 50)
    chart = [
        [
            styled(f"{day.date:%a %d %b}  ", "muted"),
            styled("█" * round(room * day.right / most), "good"),
            styled("▒" * round(room * (day.answers - day.right) / most), "bad"),
            Span(f" {day.right} of {day.answers}" if day.answers else ""),
        ]
        for day in figures.days
    ]
    lines += section("Weakest, with recall today", weakest) + section("Confused", confused)
    return lines + section("Right answers each day", chart)


def _meters(rows: Sequence[tuple[str, float, str]], width: int) -> list[Line]:
    names = [wrap([Span(name)], 24)[0] for name, _, _ in rows]
    longest = max(map(width_of, names), default=0)
    room = max(min(width - longest - 32, 30), 6)
    return [
        [*pad(name, longest + 2), *meter(share, room), Span(f" {note}")]
        for name, (_, share, note) in zip(names, rows, strict=True)
    ]
