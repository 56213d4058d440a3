import json
from uuid import uuid4

import pytest

from glossgraph.study.events import Event
from glossgraph.study.exchange import write_history
from tests.glossaries import HOSTILE, entry

FILES = {
    "glossary.toml": 'id = "birds"',
    "wing.md": entry("Wing", "A limb."),
    "flight.md": entry("Flight", "Moving through air.", "requires: wing"),
    "odd.md": entry(json.dumps(HOSTILE), "Strange."),
}


def answers(*given):
    """Each is an entry and a rating, and perhaps more fields."""
    return [
        Event(
            str(uuid4()),
            f"2030-01-01T10:{n:02}:00.000000+00:00",
            0,
            name,
            name,
            "recall",
            "typed",
            "",
            rating,
        )._replace(**dict(*more))
        for n, (name, rating, *more) in enumerate(given)
    ]


@pytest.fixture
def report(make, cli, tmp_path):
    make(FILES)

    def report(histories, *options):
        for name, events in histories.items():
            write_history(tmp_path / "in" / name, "birds", "Birds", events)
        return cli("class", tmp_path / "in", *options)

    return report


def test_only_first_attempts_count_and_each_student_once(report):
    slow = [answers(*[("flight", 1)] * 4, ("flight", 3)) for _ in range(3)]
    histories = {"a": slow[0], "b": slow[1], "c": slow[2], "again": slow[0], "early": slow[1][:2]}
    read = json.loads(report(histories | {"d": answers(("flight", 3))}, "--json").stdout)
    assert read["students"] == 4
    assert read["entries"] == {"flight": {"students": 4, "first_try": 0.25}}
    assert [(each["entry"], each["first_try"]) for each in read["questions"]] == [("flight", 0.25)]


def test_confusions_prerequisites_and_flags(report, tmp_path):
    flag = ("odd", 0, {"kind": "flag", "answer": "typed"})
    lost = [("wing", 1), ("flight", 1, {"confused_with": "wing", "answer": "Wing"}), flag]
    histories = {"a": answers(*lost), "b": answers(*lost), "c": answers(("wing", 3), ("flight", 3))}
    read = json.loads(report(histories, "--json").stdout)
    assert read["confusions"] == [{"first": "flight", "second": "wing", "students": 2}]
    assert read["prerequisites"] == [{"entry": "flight", "requires": "wing", "missed_both": 2}]
    assert [(each["entry"], each["students"]) for each in read["flagged"]] == [("odd", 2)]
    assert "Wing → Flight" in report({}, "--html", tmp_path / "class.html").output
    page = (tmp_path / "class.html").read_text()
    assert "33% of 3" in page and "<img" not in page and "&lt;img" in page


def test_a_bad_file_is_named_and_skipped(report, tmp_path):
    write_history(tmp_path / "in/other", "fish", "Fish", answers(("gill", 3)))
    (tmp_path / "in/essay.docx").write_bytes(b"PK\3\4\0\xff")
    result = report({"a": answers(("wing", 3)), "empty": []})
    assert result.exit_code == 0 and "1 student answered" in result.stdout
    assert all(name in result.stderr for name in ("other", "essay.docx", "empty"))
