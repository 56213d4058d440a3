"""The bundled course keeps to its own standard."""

import ast
import re
from collections import Counter
from pathlib import Path

import networkx as nx
import pytest

from glossgraph.markup.maths.layout import one_line, two_dimensional
from glossgraph.markup.parser import parse
from glossgraph.markup.plots.characters import draw
from glossgraph.markup.plots.svg import figure
from glossgraph.markup.terminal import spoken, width_of
from glossgraph.markup.tree import plain
from glossgraph.quiz.numbers import is_close, read_number
from glossgraph.source.editable import figure_script
from tests.glossaries import formulas_in

REFERENCE_TESTS = Path(__file__).parents[1] / "reference"


@pytest.fixture(scope="module")
def entries(course):
    return [course.entry(term.id) for term in course.terms()]


def of_kind(course, *kinds):
    return [
        (source, target) for source, target, kind in course.graph.edges(keys=True) if kind in kinds
    ]


def test_check_finds_nothing(course):
    assert course.check() == []
    assert len(course.terms()) == 307


def test_every_example_prints_what_it_shows(course, entries):
    runs = {entry.id: course.run(entry.id) for entry in entries}
    assert {name: run for name, run in runs.items() if not run.verified} == {}


def test_every_entry_has_its_own_symbol_and_an_example_that_uses_it(entries):
    assert [
        entry.id for entry in entries if not entry.code or not entry.code.startswith("reference/")
    ] == []
    assert [
        code for code, uses in Counter(entry.code for entry in entries).items() if uses > 1
    ] == []
    assert [
        entry.id for entry in entries if entry.code.partition("::")[2] not in entry.example
    ] == []


def test_a_reference_test_reaches_every_symbol(entries):
    reached = set()
    for file in REFERENCE_TESTS.rglob("test_*.py"):
        nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        for node in nodes:
            if isinstance(node, ast.ImportFrom):
                path = node.module.replace(".", "/")
                reached |= {
                    f"{path}.py::{each.name}"
                    for each in node.names
                    if (each.asname or each.name) in used
                }
    assert [entry.code for entry in entries if entry.code not in reached] == []


def test_the_reference_code_needs_numpy_alone(course):
    import sys

    imported = set()
    for file in course.root.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = (
                    [node.module]
                    if isinstance(node, ast.ImportFrom)
                    else [each.name for each in node.names]
                )
                imported |= {name.partition(".")[0] for name in names}
    assert imported - set(sys.stdlib_module_names) == {"numpy", "reference", "figures", "exercises"}


def test_the_graph_is_one_piece_with_three_typed_links_an_entry(course):
    typed = nx.Graph(of_kind(course, "requires", "used_in", "also_see", "contrast_with"))
    assert len(typed) == len(course.terms()) and nx.is_connected(typed)
    assert [name for name, degree in typed.degree if degree < 3] == []


def test_prerequisites_and_contrasts_give_reasons(course):
    edges = course.graph.edges(keys=True, data="reason")
    assert [
        edge for edge in edges if edge[2] in ("requires", "contrast_with") and not edge[3]
    ] == []


def test_no_prerequisite_is_implied_by_the_others(course):
    requires = nx.DiGraph(of_kind(course, "requires"))
    assert sorted(set(requires.edges) - set(nx.transitive_reduction(requires).edges)) == []


def test_no_link_is_written_twice(course):
    for kinds in (("requires", "used_in", "also_see"), ("contrast_with", "also_see")):
        pairs = Counter(tuple(sorted(edge)) for edge in of_kind(course, *kinds))
        assert [pair for pair, count in pairs.items() if count > 1] == []


def test_every_entry_has_one_to_three_written_questions(entries):
    assert [entry.id for entry in entries if not 1 <= len(entry.questions) <= 3] == []


def test_every_formula_is_laid_out_with_no_tex_left(course):
    formulas = set(formulas_in(course))
    assert len(formulas) > 1000
    assert [tex for tex, display in formulas if re.search(r"[\\$]", one_line(tex, display))] == []
    assert [tex for tex, display in formulas if display and two_dimensional(tex, 72) is None] == []


def test_every_figure_has_labelled_axes_and_fits(course, entries):
    figures = {entry.id: course.figure(entry) for entry in entries if entry.figure}
    assert len(figures) >= 100
    for name, plots in figures.items():
        for plot in plots:
            assert plot.title and (not plot.axes or (plot.x_label and plot.y_label)), name
            lines = draw(plot, 70)
            assert max(map(width_of, lines)) <= 70 and len(lines) <= 21, name
            shown = "\n".join("".join(span.text for span in line) for line in lines)
            written = [each for series in plot.series for each in series.text]
            words = [spoken(line) for each in written for line in each.split("\n")]
            assert [each for each in words if each not in shown] == [], name
            assert not re.search(r'\bd="[^"]*(nan|inf)', figure(plot)), name


def test_every_exercise_varies_and_works_through_to_its_answer(course, entries):
    with_exercise = [entry for entry in entries if entry.exercise]
    assert len(with_exercise) >= 80
    for entry in with_exercise:
        exercises = [course.exercise(entry, seed) for seed in range(25)]
        assert len({exercise.answer for exercise in exercises}) > 2, entry.id
        for exercise in exercises:
            document = parse(f"{exercise.prompt}\n\n{exercise.solution}")
            assert not [mark for mark in document.marks if "\\" in one_line(mark.value, True)], (
                entry.id
            )
            shown = re.findall(
                r"-?\d+(?:\.\d+)?", plain(parse(exercise.solution).blocks).replace("−", "-")
            )
            values = [value for number in shown for value in read_number(number, exercise.answer)]
            assert pytest.approx(exercise.answer, rel=1e-3, abs=1e-9) in values, (
                entry.id,
                exercise,
            )


def test_no_named_mistake_passes(course, entries):
    for entry in (entry for entry in entries if entry.exercise):
        for exercise in (course.exercise(entry, seed) for seed in range(200)):
            right = exercise.answer, exercise.margin(exercise.answer)
            for mistake in exercise.mistakes:
                as_typed = [mistake.answer, float(f"{mistake.answer:.3g}")]
                assert not is_close(as_typed, *right), (entry.id, exercise)


def test_every_figure_can_be_changed_and_drawn_again(course, entries):
    for entry in (entry for entry in entries if entry.figure):
        [output] = course.runner.scratch(figure_script(course.root, entry.figure))
        assert repr(output.plots) == repr(course.figure(entry)), entry.id
