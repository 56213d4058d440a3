"""Selections, against set arithmetic on random graphs."""

import json
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossgraph import GlossgraphError
from tests.glossaries import entry

NAMES = [f"n{number}" for number in range(14)]


def reached(start, steps):
    found, pending = set(), [start]
    while pending:
        new = steps[pending.pop()] - found
        found |= new
        pending += new
    return found - {start}


def random_glossary(rng):
    """Its files, and what each part of a selection should pick. Prerequisites may form cycles."""
    requires = {name: set(rng.sample(NAMES, rng.randrange(3))) - {name} for name in NAMES}
    contrasts = {name: set(rng.sample(NAMES, rng.randrange(2))) - {name} for name in NAMES}
    needed_for = {name: {each for each in NAMES if name in requires[each]} for name in NAMES}
    tags = {name: {"abc"[number % 3], rng.choice("abc")} for number, name in enumerate(NAMES)}
    drafts = set(rng.sample(NAMES, 3))
    files = {
        f"{name}.md": entry(
            name,
            "Text.",
            f"requires: {sorted(requires[name])}",
            f"contrast_with: {sorted(contrasts[name])}",
            f"tags: {sorted(tags[name])}",
            f"draft: {name in drafts}",
        )
        for name in NAMES
    }
    parts = {"is:draft": drafts, "has:code": set()}
    parts |= {f"tag:{tag}": {name for name in NAMES if tag in tags[name]} for tag in "abc"}
    for name in NAMES:
        contrasted = contrasts[name] | {each for each in NAMES if name in contrasts[each]}
        parts |= {
            f'term:"{name}"': {name},
            f"before:{name}": reached(name, requires),
            f"after:{name}": reached(name, needed_for),
            f"requires:{name}": needed_for[name],
            f"contrast_with:{name}": contrasted,
            f"near:{name}": requires[name] | needed_for[name] | contrasted,
        }
    return files, parts


def random_selection(rng, parts, depth):
    if not depth or rng.random() < 0.2:
        return rng.choice(list(parts.items()))
    (a, in_a), (b, in_b), (c, in_c) = (random_selection(rng, parts, depth - 1) for _ in range(3))
    return rng.choice(
        [
            (f"({a} {b})", in_a & in_b),
            (f"({a} OR {b})", in_a | in_b),
            (f"not {a}", set(NAMES) - in_a),
            (f"({a} or {b} and not {c})", in_a | (in_b - in_c)),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_selections_agree_with_set_arithmetic(make, seed):
    rng = Random(seed)
    files, parts = random_glossary(rng)
    glossary = make(files)
    for selection, expected in [
        *parts.items(),
        *(random_selection(rng, parts, 3) for _ in range(100)),
    ]:
        assert {term.id for term in glossary.query(selection)} == expected, selection


PIECES = [
    *'()":*\x00\ud800 ',
    "tag:",
    "near:",
    "is:",
    "unit:",
    "kriging",
    " or ",
    "not ",
    "NEAR",
    "..",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=10).map("".join))
def test_any_selection_gives_entries_or_a_message(course, selection):
    try:
        assert set(map(type, course.query(selection))) <= {type(course.term("kriging"))}
    except GlossgraphError as error:
        assert str(error)


@pytest.mark.parametrize(
    ("selection", "message"),
    [
        ("befor:mean", "Did you mean before:?\n  befor:mean\n  ^^^^^^^^^^"),
        ("tag:spatail", "spatial"),
        ("near:krigin", "Kriging"),
        ("(tag:spatial", "never closed"),
        ("(" * 500 + "a", "nest 20 deep"),
        ("a " * 500, "100 parts"),
        ("a" * 10**6, "2,000 characters"),
    ],
    ids=lambda each: each[:12],
)
def test_a_mistake_is_pointed_at(small, cli, selection, message):
    result = cli("query", selection)
    assert result.exit_code == 1 and message in result.stderr


def test_an_export_takes_a_selection_but_not_a_students_history(small, cli, tmp_path):
    cli("export", "json", tmp_path / "out", "--where", "tag:statistics not has:code")
    written = json.loads((tmp_path / "out").read_bytes())["entries"]
    assert [each["id"] for each in written] == ["median", "variance"]
    assert "history" in cli("export", "json", tmp_path / "out", "--where", "is:weak").stderr


def test_the_shape_of_two_fields_a_bridge_and_an_island(make, cli):
    files = {"alone.md": "Text.", "bridge.md": entry("B", "Text.", "also_see: [a0, a1, b0, b1]")}
    for field in "ab":
        names = [f"{field}{number}" for number in range(5)]
        files |= {
            f"{name}.md": entry(name, "Text.", f"requires: {names[:place]}")
            for place, name in enumerate(names)
        }
    make(files | {"a5.md": entry("a5", "Text.", "requires: [a4]")})
    shape = json.loads(cli("graph", "--json").stdout)
    assert (shape["entries"], shape["links"], shape["islands"]) == (13, 25, [["alone"]])
    assert (shape["foundations"][0], shape["bridges"][0]) == (
        {"id": "a0", "dependants": 5},
        "bridge",
    )
    assert shape["longest_chain"] == [f"a{number}" for number in range(6)]
    fields = [{name[0] for name in cluster if name != "bridge"} for cluster in shape["clusters"]]
    assert fields == [{"a"}, {"b"}]


@pytest.mark.parametrize(
    "work",
    [
        "run(['search', 'mean'])",
        "run(['show', 'mean'])",
        "Student(Glossary.open(folder)).quiz().next()",
        "from glossgraph.tui.app import GlossgraphApp\n"
        "async def frame(pilot): await pilot.pause(); pilot.app.exit()\n"
        "GlossgraphApp(Glossary.open(folder), 'mean').run(headless=True, auto_pilot=frame)",
    ],
    ids=["search", "show", "question", "frame"],
)
def test_starting_imports_neither_networkx_nor_sqlmodel(small, folder, work):
    script = (
        f"import sys\nfrom glossgraph import Glossary, Student\nfolder = {str(folder)!r}\n"
        "from glossgraph.cli import glossgraph\n"
        "def run(words): glossgraph(['-g', folder, *words], standalone_mode=False)\n"
        f"{work}\nprint({{'networkx', 'sqlmodel'}} & set(sys.modules))"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert printed.endswith("set()\n")
