"""The forms in which a student sets the exam and keeps a note."""

from functools import partial

from glossgraph.errors import GlossgraphError
from glossgraph.markup.terminal import spoken
from glossgraph.study.events import Exam
from glossgraph.study.student import DAILY_BUDGET, Student
from glossgraph.tui.screens.forms import Form


def note_form(student: Student, entry_id: str) -> Form:
    title = spoken(student.glossary.term(entry_id).title)
    fields = {"Your note, which only you see": student.note(entry_id)}
    return Form(title, fields, partial(student.note, entry_id))


def exam_form(student: Student) -> Form:
    exam = student.exam()
    written_scope = _as_selection(exam) if exam else ""

    def submit(day: str, budget: str, scope: str) -> None:
        if not day:
            student.clear_exam()
        elif not budget.isdecimal():
            raise GlossgraphError("Give the questions a day as a whole number.")
        elif exam and scope == written_scope:
            student.move_exam(day, int(budget[:9]), exam)
        else:
            student.set_exam(day, budget=int(budget[:9]), where=scope)

    fields = {
        "Date, as YYYY-MM-DD; empty for no exam (Tab moves on)": str(exam.date) if exam else "",
        "Questions a day": str(exam.budget if exam else DAILY_BUDGET),
        "Scope, such as tag:probability or tag:statistics; empty for all": written_scope,
    }
    return Form("Exam", fields, submit)


def _as_selection(exam: Exam) -> str:
    named = [f'tag:"{tag}"' for tag in exam.tags] + [f'term:"{term}"' for term in exam.terms]
    either = " or ".join(named)
    return f"({either}) ({exam.where})" if either and exam.where else either or exam.where
