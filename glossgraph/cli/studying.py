"""Commands for a student."""

import sys
from collections.abc import Sequence
from datetime import datetime

import click

from glossgraph.cli.context import (
    glossary_option,
    json_option,
    name_argument,
    open_glossary,
    tag_option,
    term_argument,
    where_option,
)
from glossgraph.cli.output import note, print_json, print_lines, say, width
from glossgraph.markup.terminal import spoken
from glossgraph.quiz.kinds import KINDS
from glossgraph.study.events import Exam
from glossgraph.study.student import DAILY_BUDGET, REDOS, Student
from glossgraph.views import progress as views


def open_student() -> Student:
    student = Student(open_glossary())
    for notice in student.notices():
        note(notice)
    return student


def _as_names(student: Student, words: Sequence[str]) -> Sequence[str]:
    """Words that are not all terms may be one name, typed without quotation marks."""
    find, whole = student.glossary.find, " ".join(words)
    return [whole] if not all(map(find, words)) and find(whole) else words


@click.command("quiz")
@term_argument("terms", nargs=-1)
@tag_option
@where_option
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(list(KINDS)),
    multiple=True,
    help="Only this kind of question. May be repeated.",
)
@click.option("--count", type=click.IntRange(1), help="Ask this many questions, repeats included.")
@click.option("--seed", type=int, help="Make the same questions again.")
@click.option("--mock", is_flag=True, help="A mock exam: no feedback until the end.")
@click.option(
    "--minutes",
    type=click.FloatRange(0, 1440, min_open=True),
    help="A time limit. A mock exam's is 2 a question.",
)
@click.option("--place", is_flag=True, help="A placement test: map what you know already.")
@click.option(
    "--redo",
    type=click.Choice(REDOS),
    help="Only the misses, the weak entries or the confused pairs.",
)
@click.option("--plain", is_flag=True, help="Read one answer a line, without the browser.")
@glossary_option
def quiz_command(
    terms: tuple[str, ...],
    tags: tuple[str, ...],
    kinds: tuple[str, ...],
    count: int | None,
    seed: int | None,
    mock: bool,
    plain: bool,
    where: str | None,
    minutes: float | None,
    place: bool,
    redo: str | None,
) -> None:
    """Quiz yourself. One term alone is joined by a few of the entries that it links to."""
    student = open_student()
    sitting = student.quiz(
        _as_names(student, terms),
        tags,
        kinds,
        count,
        seed,
        mock,
        where=where,
        place=place,
        redo=redo,
        minutes=minutes,
    )
    if plain or not (sys.stdin.isatty() and sys.stdout.isatty()):
        from glossgraph.cli.plain_quiz import PlainQuiz

        PlainQuiz(student, sitting).run(
            offer_more=count is None and not (mock or place) and sys.stdin.isatty()
        )
    else:
        from glossgraph.tui.app import GlossgraphApp

        GlossgraphApp(student.glossary, quiz=(student, sitting)).run()


@click.command("exam")
@click.argument("date", type=click.DateTime(["%Y-%m-%d"]), metavar="[YYYY-MM-DD]", required=False)
@term_argument("terms", nargs=-1)
@tag_option
@where_option
@click.option(
    "--budget",
    type=click.IntRange(1, 100_000),
    help=f"Questions a day, not counting repeats.  [default: {DAILY_BUDGET}]",
)
@click.option("--clear", is_flag=True, help="Forget the exam.")
@json_option
@glossary_option
def exam_command(
    date: datetime | None,
    terms: tuple[str, ...],
    tags: tuple[str, ...],
    where: str | None,
    budget: int | None,
    clear: bool,
    as_json: bool,
) -> None:
    """Set an exam's date, scope and daily budget, or show the plan.

    The scope is the terms and tags given, with their prerequisites; without any, everything.
    If an exam is set, whatever is not given stays as it is.
    """
    student = open_student()
    if clear:
        student.clear_exam()
    elif date or tags or budget or where is not None:
        exam = student.exam() or (Exam(date.date(), [], [], DAILY_BUDGET) if date else None)
        if exam is None:
            raise click.UsageError("Give the exam's date, as YYYY-MM-DD.")
        day, budget = date.date() if date else exam.date, budget or exam.budget
        if tags or terms or where is not None:
            student.set_exam(day, tags, _as_names(student, terms), budget, where or "")
        else:
            student.move_exam(day, budget, exam)
    plan = student.plan()
    if as_json:
        print_json(plan and plan.as_json())
    elif plan:
        print_lines(views.plan(plan, width()))
    else:
        say("No exam is set. To set one: glossgraph exam YYYY-MM-DD")


@click.command("stats")
@json_option
@glossary_option
def stats_command(as_json: bool) -> None:
    """Show readiness, weak spots, confusions and progress."""
    student = open_student()
    if as_json:
        print_json(student.stats().as_json())
    else:
        print_lines(views.stats(student.glossary, student.stats(), student.plan(), width()))


@click.command("mark")
@name_argument()
@click.option("--star", is_flag=True, help="Ask about it sooner.")
@click.option("--skip", is_flag=True, help="I know this; do not ask about it.")
@click.option(
    "--clear", is_flag=True, help="Take off its star or skip, its flags and kept wordings."
)
@glossary_option
def mark_command(term: str, star: bool, skip: bool, clear: bool) -> None:
    """Star an entry, or skip it."""
    flags = {"starred": star, "skipped": skip, "unmarked": clear}
    states = [state for state, is_given in flags.items() if is_given]
    if len(states) != 1:
        raise click.UsageError("Give one of --star, --skip and --clear.")
    student = open_student()
    student.mark(term, star, skip, clear)
    say(f"{spoken(student.glossary.term(term).title)} is {states[0]}.")


@click.command("note")
@term_argument()
@click.argument("text", nargs=-1)
@glossary_option
def note_command(term: str, text: tuple[str, ...]) -> None:
    """Keep a note on an entry, or print it. An empty text removes it."""
    student = open_student()
    if text and student.glossary.find(whole := " ".join([term, *text])) and text != ("",):
        term, text = whole, ()  # A name of several words, typed without quotation marks.
    kept = student.note(term, " ".join(text) if text else None)
    title = spoken(student.glossary.term(term).title)
    if kept and not text:
        say(kept)
    else:
        note(f"The note on {title} is saved." if kept else f"There is no note on {title}.")
