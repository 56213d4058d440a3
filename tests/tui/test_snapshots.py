"""Each screen, as text. To accept a change, set GLOSSGRAPH_UPDATE_SNAPSHOTS=1 and read the diff."""

import os
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from glossgraph import Student
from glossgraph.tui.app import GlossgraphApp
from tests.tui.screens import on_screen, until

# The keys that lead from each screen to the next, and words that show it has arrived.
TOUR = {
    "entry": ([], "· Median"),
    "preview": (["right"], "Median: The middle"),
    "map": (["m"], "NEEDED FOR"),
    "code": (["c"], "Reference implementation"),
    "run": (["r"], "3.0"),
    "figure": (["escape", "d"], "It settles"),
    "picker": (["v"], "Compare Mean with"),
    "compare": (["enter"], "contrast with"),
    "path": (["w", *"kriging", "enter"], "From Mean to Kriging"),
    "search": (["/", *"krig"], "2 entries"),
    "prerequisites": (["enter", "p"], "What it builds on"),
    "topics": (["t"], "All topics"),
    "help": (["escape", "question_mark"], "Moving"),
    "question": (["escape", "Z"], "Question 1"),
    "model answer": (["enter"], "How did you do?"),
    "next question": (["1"], "Question 2"),
    "feedback": (["enter"], "Question 2"),
    "report": (["escape"], "Results"),
    "progress": (["escape", "s"], "Readiness"),
    "exam": (["escape", "E"], "Questions a day"),
    "shape": (["escape", "i"], "entries,"),
}


@pytest.mark.parametrize("size", [(80, 24), (200, 60)], ids=str)
async def test_every_screen(small, size, monkeypatch):
    monkeypatch.setattr("glossgraph.study.student.Random", lambda _: Random(0))
    small.trust()
    app = GlossgraphApp(small, "mean")
    app.student = Student(small, lambda: datetime(2030, 5, 1, 12, tzinfo=UTC))
    shown = ""
    async with app.run_test(size=size) as pilot:
        for name, (keys, words) in TOUR.items():
            await pilot.press(*keys)
            await until(pilot, words)
            await pilot.pause()
            shown += f"=== {name}\n{on_screen(app)}"
    snapshot = Path(__file__).with_name("snapshots") / "{}x{}.txt".format(*size)
    if os.environ.get("GLOSSGRAPH_UPDATE_SNAPSHOTS"):
        snapshot.write_text(shown, "utf-8")
    assert shown == snapshot.read_text("utf-8")
