import pytest

from glossgraph import GlossgraphError, Student
from glossgraph.export.edition import Edition
from tests.glossaries import entry

CHAIN = {
    "a.md": entry("Alpha", "The first."),
    "b.md": entry("Beta", "The second.", "requires: a"),
    "c.md": entry("Gamma", "The third.", "requires: b"),
    "d.md": entry("Delta", "The fourth.", "also_see: a"),
}


def units(*tables):
    return CHAIN | {"glossary.toml": "".join(f"[[unit]]\n{table}\n" for table in tables)}


def test_an_entry_is_in_the_first_unit_that_picks_it(make):
    glossary = make(units('entries = ["Alpha"]', 'entries = "before:c"', 'entries = "term:c"'))
    picked = {
        each: "".join(sorted(term.id for term in glossary.query(f"unit:{each}")))
        for each in ("2", "..2", "2..3", "3..")
    }
    assert picked == {"2": "b", "..2": "ab", "2..3": "bc", "3..": "c"}
    with pytest.raises(GlossgraphError, match="Units go from 1 to 3"):
        glossary.query("unit:4")


def test_an_exam_up_to_a_unit_follows_the_settings(make):
    first = make(units('entries = ["a"]', 'entries = ["b"]'))
    assert Student(first).set_exam("2090-01-01", where="unit:..1").entries == 1
    assert Student(make(units('entries = ["a", "d"]'))).plan().entries == 2


@pytest.mark.parametrize("middle", ['entries = ["b"]', "entries = []"])
def test_a_concept_taught_before_its_prerequisite_is_reported(make, middle):
    problems = make(units('entries = ["c"]', middle, 'entries = ["a"]')).check()
    assert any("c.md" in str(each) and "prerequisite “b”" in str(each) for each in problems)


@pytest.mark.parametrize(
    "table",
    [
        'opens = 2090-01-01\nentries = ["gama ray"]',
        'opens = 2090-01-01\nentries = "tag:nope"',
        'open = 2090-01-01\nentries = ["c"]',
        'opens = "next week"\nentries = ["c"]',
        "opens = 2090-01-01",
        'opens = 2090-01-01\nentries = "term:c term:d"',
        'Opens = "11 Jan 2090"\nentries = ["c"]',
        'draft = true\nentries = ["c"]',
    ],
)
def test_a_slip_in_a_closed_unit_publishes_nothing(make, table):
    with pytest.raises(GlossgraphError, match=r"glossary\.toml:\d"):
        Edition(make(units(table)))


def test_an_unknown_key_is_a_warning(make):
    [problem] = make(CHAIN | {"glossary.toml": 'title = "T"\nlgo = "x"'}).check()
    assert (problem.line, problem.severity) == (2, "warning") and "logo" in problem.message


def test_the_bundled_course_is_all_in_undated_units(course):
    assert len(course.syllabus.numbers) == len(course.terms())
    assert not any(unit.opens for unit in course.settings.units)


def test_an_export_names_what_no_unit_keeps_back(make):
    closed = Edition(make(units('entries = ["a", "b"]', 'opens = 2999-01-01\nentries = ["c"]')))
    assert "Published 1 entry (d.md) that no unit picks" in closed.report()[-1]
    assert Edition(make(units('entries = ["a", "b"]'))).report() == []
