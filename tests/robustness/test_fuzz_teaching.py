"""What an instructor types or is handed gives a result or a message, never a traceback."""

import contextlib
import json
import math
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st

from glossgraph import Glossary, GlossgraphError
from glossgraph.errors import BadInput
from glossgraph.export.edition import Edition
from glossgraph.markup.tree import plain
from glossgraph.quiz.arithmetic import evaluate
from glossgraph.source.reader import read_entry
from glossgraph.teaching.report import ClassReport
from glossgraph.teaching.tables import tables
from tests.glossaries import SMALL, write_files

HANDED_IN = Path(__file__).parents[1] / "study/released/0002.jsonl"
KEYS = [
    "title",
    "id",
    "intro",
    "publish",
    "opens",
    "open",
    "entries",
    "unit",
    "units",
    "logo",
    "x.y",
]
VALUES = [
    *('"a"', '""', '"tag:spatial"', '"unit:1"', '"not unit:..9"', '"(("', '"is:weak"', '"../x"'),
    *("2090-01-01", '"2090-13-01"', "2001-01-01T10:00:00Z", "10:00:00", "7", "true", "nan"),
    *("[]", '["mean", "no"]', "[[1]]", "{}", "[{opens = 2090-01-01}]", '"\\u0000"'),
]
SETTING = st.tuples(st.sampled_from(KEYS), st.sampled_from(VALUES)).map(" = ".join)
TABLE = st.sampled_from(["[[unit]]", '[[unit]]\nentries = "tag:spatial"', "[unit]", "[[units]]"])


@given(st.lists(SETTING | TABLE, max_size=7))
def test_settings(lines):
    with TemporaryDirectory() as folder, contextlib.suppress(GlossgraphError):
        write_files(Path(folder), SMALL | {"glossary.toml": "\n".join(lines)})
        with Glossary.open(folder) as glossary:
            assert all(problem.line >= 1 for problem in glossary.check())
            assert set(Edition(glossary).by_id) <= {term.id for term in glossary.terms()}


SUM = st.recursive(
    st.integers(1, 99).map(str),
    lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map(lambda e: f"({''.join(e)})"),
    max_leaves=8,
)


@given(SUM, st.text("0123456789.+-*/^()e sqrtlnπ%k", max_size=30))
def test_arithmetic(sound, noise):
    assert math.isclose(evaluate(sound), eval(sound), abs_tol=1e-3)
    assert (value := evaluate(noise)) is None or math.isfinite(value)


BLOCKS = [
    "Text.",
    "# Top",
    "## Other",
    "### Q?\n\nA.",
    "- item",
    "```\n## Exam questions\n```",
    "---",
]


@given(st.lists(st.sampled_from(BLOCKS), max_size=4), st.lists(st.sampled_from(BLOCKS), max_size=4))
def test_exam_questions_stay_out_of_what_is_public(before, after):
    text = "\n\n".join(["A thing.", *before, "## Exam questions", "### Secret?\n\nSecret.", *after])
    with contextlib.suppress(BadInput):
        read = read_entry("a.md", text.encode())
        public = read.document["body"] + plain(read.document["blocks"]) + read.words
        assert "Secret" not in public + repr(read.document["questions"])
        assert "Secret?" in repr(read.document["exam questions"])


@given(st.data())
def test_handed_in_files(tmp_path_factory, data):
    lines = list(map(json.loads, HANDED_IN.read_text().splitlines()))
    changed = data.draw(st.sampled_from(lines))
    value = (
        st.none()
        | st.integers(-2, 9)
        | st.text(max_size=9)
        | st.sampled_from(lines[1]["uuid"].split("\n"))
    )
    changed[data.draw(st.sampled_from(sorted(changed)))] = data.draw(value)
    content = "\n".join(map(json.dumps, lines)).encode()
    folder = tmp_path_factory.mktemp("handed")
    write_files(folder, SMALL | {"changed": content[: data.draw(st.integers(0, 2 * len(content)))]})
    with Glossary.open(folder) as glossary:
        report = ClassReport(glossary, [folder / "changed", HANDED_IN])
        assert report.students in (1, 2) and tables(glossary, report, 5)
        assert json.dumps(report.as_json())
