"""Pages as they are printed."""

import re
import shutil
import subprocess

import pytest

from tests.glossaries import entry
from tests.optional import missing


@pytest.fixture
def printed(visit, tmp_path):
    """The text of each sheet."""
    if not shutil.which("pdftotext"):
        missing("pdftotext, of poppler-utils, is not on PATH")

    def printed(address):
        visit(address).pdf(path=tmp_path / "page.pdf", format="A4")
        text = subprocess.check_output(["pdftotext", tmp_path / "page.pdf", "-"], text=True)
        return [" ".join(sheet.split()) for sheet in text.split("\f")]

    return printed


def test_answers_reasons_and_the_ends_of_wide_things_are_printed(publish, printed):
    wide = "| " + " | ".join(["unbreakable_column_heading"] * 7) + " | LAST |\n" + "|---" * 8 + "|"
    body = (
        f"A thing.\n\n```\n{'code ' * 60}END\n```\n\n{wide}\n\n## Questions\n\n### Why?\n\nBecause."
    )
    files = {
        "a.md": entry("A", body, "requires: [b: The stated reason.]"),
        "b.md": entry("B", "B."),
    }
    text = " ".join(printed(publish(files) + "entries/a.html"))
    assert all(each in text for each in ("END", "Because.", "The stated reason."))
    assert re.search(r"L ?A ?S ?T", text)


def test_a_figure_stays_with_its_title(course, course_site, printed):
    drawn = [term for term in course.terms() if "figure" in term.parts][::25]
    for term in drawn:
        sheets = printed((course_site / f"entries/{term.id}.html").as_uri())
        for plot in course.figure(course.entry(term.id)):
            words = [*re.findall("[A-Za-z]{4,}", f"{plot.title} {plot.x_label}".split("$")[0])]
            assert any(all(word in sheet for word in words) for sheet in sheets), term.id


def test_the_revision_sheet_has_no_side_formula(course_site):
    sheet = (course_site / "revision.html").read_text()
    items = dict(re.findall(r'<dt><a href="entries/([\w-]+)\.html">(.*?)</dd>', sheet, re.S))
    shown = {name for name in ("variance", "hard-data", "causation") if "formula" in items[name]}
    assert shown == {"variance"}
