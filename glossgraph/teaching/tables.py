"""The report in words, the same for the terminal and for the page."""

from typing import NamedTuple

from glossgraph.glossary import Glossary
from glossgraph.model import counted
from glossgraph.teaching.handins import Asked
from glossgraph.teaching.report import ClassReport, Score, hardest


class Row(NamedTuple):
    figure: str
    subject: str
    detail: str = ""
    share: float | None = None


class Table(NamedTuple):
    title: str
    method: str
    rows: list[Row]


def summary(report: ClassReport) -> str:
    entries = counted(len(report.entries), "entry", "entries")
    skipped = f" {counted(len(report.skipped), 'file')} skipped." if report.skipped else ""
    return f"{counted(report.students, 'student')} answered on {entries}.{skipped}"


def tables(glossary: Glossary, report: ClassReport, most: int) -> list[Table]:
    def title(entry_id: str) -> str:
        return glossary.term(entry_id).title

    def scored(score: Score, subject: str, detail: str = "") -> Row:
        return Row(f"{score.share:.0%} of {score.students}", subject, detail, score.share)

    def question(asked: Asked) -> str:
        return report.wording(asked) or f"its {asked.kind} question"

    def compared(without: Score, others: Score) -> str:
        said = f"Of the {without.students} who missed the first, "
        said += f"{without.share:.0%} had the second right"
        return said + (f", against {others.share:.0%} of the others." if others.students else ".")

    entries = [(each, score) for each, score in hardest(report.entries) if score.share < 1]
    questions = [(asked, score) for asked, score in hardest(report.questions) if score.share < 1]
    made = [
        Table(
            "Hardest concepts",
            "The share of students who were right at their first question on it.",
            [scored(score, title(each)) for each, score in entries[:most]],
        ),
        Table(
            "Hardest questions",
            "The share of students who were right at their first attempt.",
            [
                scored(score, title(asked.entry), question(asked))
                for asked, score in questions[:most]
            ],
        ),
        Table(
            "Confused",
            "How many students gave one for the other.",
            [
                Row(counted(students, "student"), f"{title(first)} and {title(second)}")
                for (first, second), students in report.confusions.most_common(most)
            ],
        ),
        Table(
            "Prerequisites behind the misses",
            "How many students missed both a prerequisite and what builds on it.",
            [
                Row(
                    counted(gap.missed_both, "student"),
                    f"{title(gap.prerequisite)} → {title(gap.entry)}",
                    compared(gap.without, gap.others),
                )
                for gap in report.behind_the_misses()[:most]
            ],
        ),
        Table(
            "Flagged as wrong or unfair",
            "How many students flagged it.",
            [
                Row(counted(students, "student"), title(asked.entry), question(asked))
                for asked, students in report.flagged.most_common()
            ],
        ),
    ]
    return [table for table in made if table.rows]
