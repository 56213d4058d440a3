import asyncio
import sys

import pytest

from glossgraph import Student
from glossgraph.tui.app import GlossgraphApp
from glossgraph.tui.places import Place
from glossgraph.tui.screens.quiz import QuizScreen
from glossgraph.tui.widgets.bars import KeyBar
from glossgraph.tui.widgets.page import Page
from tests.glossaries import AWKWARD, HOSTILE, SMALL, entry
from tests.tui.screens import on_screen, until


async def test_search_read_follow_back_and_forward(small):
    app = GlossgraphApp(small)
    async with app.run_test() as pilot:
        reader = app.browser.reader
        await pilot.press("/", *"krigging v")
        assert reader.place == Place("kriging-variance")
        await pilot.press("enter", "right")
        await until(pilot, "Kriging: The best linear unbiased")
        await pilot.press("enter")
        assert reader.place == Place("kriging")
        await pilot.press("b")
        assert reader.place == Place("kriging-variance")
        await pilot.press("f", "escape", "escape")
        assert reader.place == Place("kriging") and len(app.browser.finder.terms.rows) == 7
        await pilot.press("j", "j", "k")
        assert reader.place == Place("kriging-variance")


async def test_the_keyboard_reaches_every_link(course):
    app = GlossgraphApp(course, "kriging")
    async with app.run_test() as pilot:
        reader, reached = app.browser.reader, set()
        await pilot.pause()
        for _ in range(200):
            reader.action_step(1)
            if not reader.target:
                break
            reached.add(reader.target)
        assert reached == {link.target for link in course.links("kriging")}


async def test_the_mouse_previews_follows_and_switches_tabs(small):
    app = GlossgraphApp(small, "variance")
    async with app.run_test(size=(100, 40)) as pilot:

        def spot(words):
            rows = on_screen(app).splitlines()
            return next(
                (row.rindex(words), number) for number, row in enumerate(rows) if words in row
            )

        await until(pilot, "Mean: It is")
        await pilot.hover(offset=spot("Mean: It is"))
        await until(pilot, "Mean: The sum of")
        await pilot.click(offset=spot("Mean: It is"))
        await pilot.click(offset=spot("Prereqs  Code"))
        assert app.browser.reader.place == Place("mean", "prereqs")
        await pilot.click(offset=spot("Sill"))
        assert app.browser.reader.place == Place("sill")


async def test_filter_by_topic_and_quiz_on_it(small):
    app = GlossgraphApp(small)
    async with app.run_test() as pilot:
        await pilot.press("t", "down", "down", "enter")
        assert [row[0] for row in app.browser.finder.terms.rows] == ["mean", "median", "variance"]
        await pilot.press("z")
        await until(pilot, "Question 1 of 5")


async def test_map_prerequisites_path_and_comparison(small):
    app = GlossgraphApp(small, "kriging")
    async with app.run_test() as pilot:
        reader = app.browser.reader
        await pilot.press("m", "right", "enter")
        assert reader.place == Place("variogram", "map") and "NEEDED FOR" in reader.text
        await pilot.press("p")
        assert "╰ Variance\n  ╰ Mean" in reader.text
        await pilot.press("w", *"median", "enter")
        assert (
            reader.place == Place("variogram", "path", "median") and "contrast with" in reader.text
        )
        await pilot.press("v", *"sill", "enter")
        assert reader.place == Place("variogram", "compare", "sill")
        await pilot.press("escape")
        assert reader.place == Place("variogram")


async def test_code_runs_and_a_figure_needs_trust(small):
    app = GlossgraphApp(small, "mean")
    async with app.run_test() as pilot:
        await pilot.press("c")
        await until(pilot, "return sum(values) / len(values)")
        await pilot.press("r")
        await until(pilot, "Reset")
        await app.workers.wait_for_complete()
        assert app.screen.output.text == "3.0"
        await pilot.press("escape", "d")
        await until(pilot, "glossgraph trust")
        small.trust()
        await pilot.press("d", "d")
        await until(pilot, "It settles")


async def test_an_endless_example_leaves_the_app_alive_and_is_cancelled(make):
    app = GlossgraphApp(make({"a.md": "Text.\n\n```pycon\n>>> while True: pass\n```"}), "a")
    async with app.run_test() as pilot:
        await pilot.press("r")
        await until(pilot, "Running")
        await pilot.press("ctrl+r")
        await until(pilot, "Stopped.")
        await asyncio.wait_for(app.workers.wait_for_complete(), 10)


async def test_a_choice_is_saved_explained_and_marks_the_term(small):
    student = Student(small)
    app = GlossgraphApp(small, "sill")
    async with app.run_test() as pilot:
        app.push_screen(QuizScreen(student, student.quiz("sill", kinds="choice", count=2)))
        await pilot.pause()
        question = app.screen.sitting.question
        await pilot.press(str((question.choices.index("Sill") + 1) % 4 + 1))
        await until(pilot, "✗ Wrong.")
        assert Student(small).stats().entries["sill"].reviews == 1
        await pilot.press("o")
        assert app.screen.query_one(Page).text.startswith("Sill\nSpatial")
        await pilot.press("escape", "enter")
        await until(pilot, "Question 2")
        await pilot.press("escape")
        await until(pilot, "0 of 1 right")
        await pilot.press("n")
        await until(pilot, "Choose")
        await pilot.press("escape", "escape")
        await until(pilot, "○ Sill")
        await pilot.press("s")
        await until(pilot, "1 answer on 1 entry")


@pytest.mark.parametrize(
    ("kind", "keys", "right"),
    [
        ("typed", [*"meen", "enter"], 0),
        ("typed", [*"meen", "enter", "exclamation_mark"], 1),
        ("explain", ["enter", "4"], 1),
        ("calculation", [*"x", "enter", "backspace", *"-1", "enter"], 0),
    ],
)
async def test_typed_overruled_self_graded_and_numeric_answers(small, kind, keys, right):
    small.trust()
    student = Student(small)
    app = GlossgraphApp(small, quiz=(student, student.quiz(["mean"], kinds=[kind], count=1)))
    async with app.run_test() as pilot:
        await pilot.press(*keys)
    assert [(day.answers, day.right) for day in student.stats().days] == [(1, right)]


async def test_a_mock_exam_withholds_feedback(small):
    student = Student(small)
    app = GlossgraphApp(small, quiz=(student, student.quiz(kinds=["choice"], count=2, mock=True)))
    async with app.run_test() as pilot:
        await pilot.press("0")
        await until(pilot, "Mock exam · Question 2 of 2")
        await pilot.press("0")
        assert app.screen.page.text.count("✗ Wrong.") == 2


async def test_editing_reloads(small, monkeypatch, tmp_path):
    (tmp_path / "editor.py").write_text(
        "import sys; open(sys.argv[1], 'a').write('\\nJust added.')"
    )
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{tmp_path / "editor.py"}"')
    app = GlossgraphApp(small, "sill")
    async with app.run_test() as pilot:
        await pilot.press("e")
        await until(pilot, "Just added.")


async def test_an_entry_that_an_edit_breaks_can_be_mended(small, monkeypatch, tmp_path):
    (tmp_path / "editor.py").write_text(
        "import sys, pathlib; file = pathlib.Path(sys.argv[1])\n"
        "file.write_text('Mended.' if file.read_text() == '---\\n' else '---\\n')"
    )
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{tmp_path / "editor.py"}"')
    app = GlossgraphApp(small, "sill")
    async with app.run_test() as pilot:
        await pilot.press("e", "v", "w", "m", "z", "escape")
        assert app.browser.reader.place.entry == "sill" and len(small.left_out) == 1
        await pilot.press("e")
        await until(pilot, "Mended.")


async def test_a_mock_exam_is_overruled_from_its_results(small):
    student = Student(small)
    app = GlossgraphApp(small, quiz=(student, student.quiz(kinds="typed", count=1, mock=True)))
    async with app.run_test() as pilot:
        await pilot.press("x", "enter")
        await until(pilot, "0 of 1 right")
        await pilot.press("left", "enter")
        await until(pilot, "1 of 1 right")


async def test_the_palette_runs_commands_and_the_theme_is_remembered(small):
    app = GlossgraphApp(small, "sill")
    async with app.run_test() as pilot:
        await pilot.press("T", "ctrl+p", *"neighbourhood")
        await until(pilot, "Key: m")
        await pilot.press("enter")
        await until(pilot, "ALSO SEE")
    assert GlossgraphApp(small).theme == "glossgraph-light"


async def test_text_stays_text_without_colour_too(make, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    app = GlossgraphApp(
        make(SMALL | AWKWARD | {"bad.md": "---\n", "glossary.toml": 'title = "[/x]"'}), "odd"
    )
    async with app.run_test(size=(200, 40)) as pilot:
        await until(pilot, HOSTILE)
        assert all(each in on_screen(app) for each in ("[bold]a[/bold]", "[/x]", "1 left out"))
        await pilot.press("m", "p", "v", "enter", "z")
        await until(pilot, "Question 1")
        await pilot.press("enter", "1")
        await until(pilot, "Question 2")


@pytest.mark.parametrize("files", [{}, {"a.md": entry("A", "")}])
async def test_an_empty_glossary_takes_every_key(make, files):
    app = GlossgraphApp(make(files))
    async with app.run_test(size=(30, 8)) as pilot:
        await pilot.press(
            *"jmpcrdbfzZMs", "escape", "enter", "right", "t", "enter", "v", "enter", "escape"
        )
        assert app.screen is app.browser


async def test_marks_an_exam_and_a_selection_from_the_browser(small):
    app = GlossgraphApp(small, "sill")
    async with app.run_test() as pilot:
        await pilot.press("asterisk", "n", *"Flat", "enter", "E", *"2099-01-01", "enter")
        await until(pilot, "January 2099")
        await pilot.press("escape", "slash", *"is:starred or before:variance")
        await until(pilot, "2 entries")
        assert [row[0] for row in app.browser.finder.terms.rows] == ["mean", "sill"]
    assert Student(small).note("sill") == "Flat"


async def test_an_edit_made_elsewhere_appears(small, folder):
    app = GlossgraphApp(small, "sill")
    async with app.run_test() as pilot:
        await pilot.pause()
        (folder / "spatial/sill.md").write_text("Rewritten in another window.")
        await until(pilot, "Rewritten in another window.")


async def test_a_students_version_runs_is_kept_and_is_reset(small):
    app = GlossgraphApp(small, "mean")
    async with app.run_test() as pilot:
        await pilot.press("r")
        await app.workers.wait_for_complete()
        original = app.screen.editor.text
        app.screen.editor.text = "6 * 7\n{'title': 'Mine', 'series': [{'x': [1], 'y': [2]}]}\nnope"
        await pilot.press("ctrl+r")
        await until(pilot, "NameError")
        assert app.screen.output.text.startswith("42\nMine")
        assert "Line 3: nope" in app.screen.output.text
        await pilot.press("escape", "r")
        await until(pilot, "your version")
        await pilot.press("ctrl+t", "escape", "r")
        assert app.screen.editor.text == original


async def test_clicking_tab_in_the_key_bar_moves_to_the_output(small):
    app = GlossgraphApp(small, "mean")
    async with app.run_test() as pilot:
        await pilot.press("r")
        await until(pilot, "Reset")
        bar = app.screen.query_one(KeyBar)
        column = "".join(span.text for span in bar.lines[0]).index("Tab")
        await pilot.click(bar, offset=(column, 0))
        await pilot.pause()
        assert app.screen.output.has_focus
