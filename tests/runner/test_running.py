import json
import os
import select
import shutil
import signal
import subprocess
import sys
import time

import pytest

from glossgraph import GlossgraphError
from glossgraph.tui.editor import command_for
from tests.glossaries import SMALL, entry


def example(*lines):
    return {"a.md": entry("A", "Text.\n\n```pycon\n" + "\n".join(lines) + "\n```")}


def test_run_prints_the_true_output_and_verify_compares(make, cli):
    make(example(">>> for n in (1, 2):", "...     print(n)", "1", "3"))
    assert cli("run", "a").stdout == ">>> for n in (1, 2):\n...     print(n)\n1\n2\n"
    verified = cli("verify")
    assert (
        verified.exit_code == 1
        and "expected:\n    1\n    3\n    got:\n    1\n    2" in verified.stdout
    )


def test_an_expected_exception_passes(make):
    assert (
        make(
            example(
                ">>> 1 / 0",
                "Traceback (most recent call last):",
                "ZeroDivisionError: division by zero",
            )
        )
        .run("a")
        .verified
    )


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("missing", "NameError"),
        ("input()", "EOFError"),
        ("raise SystemExit", "SystemExit"),
        ("import os; os._exit(3)", "ended before"),
        ("print('x' * 2_000_000)", "more than 1,000,000 characters"),
        pytest.param(
            "x = bytearray(5 * 1024**3)",
            "MemoryError",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces it"),
        ),
    ],
)
def test_a_failing_example_is_explained_and_the_next_still_runs(make, line, error):
    glossary = make(SMALL | example(f">>> {line}"))
    assert error in glossary.run("a").error
    assert glossary.run("mean").verified


def test_an_endless_example_is_stopped(make):
    glossary = make(SMALL | example(">>> while True: pass"))
    assert glossary.run("a", seconds=0.5).error == "it was stopped after 0.5 seconds"
    assert glossary.run("mean").verified


def test_output_cannot_carry_escape_codes(make):
    assert "\x1b" not in make(example(r">>> print('\x1b[2J')")).run("a").transcript


def test_code_runs_unasked_only_when_trusted(make, cli, tmp_path):
    witness = tmp_path / "ran"
    make(SMALL | {"sums.py": f"open({str(witness)!r}, 'w').close()\n" + SMALL["sums.py"]})
    commands = [
        ("show", "mean", "--figure", "--code"),
        ("search", "mean"),
        ("check",),
        ("export", "questions", tmp_path / "q"),
    ]
    assert all(cli(*command).exit_code == 0 for command in commands)
    assert "glossgraph trust" in cli("export", "html", tmp_path / "site").stderr
    assert "glossgraph trust" in cli("quiz", "--plain", typed="").stderr
    assert not witness.exists()
    cli("trust")
    assert "It settles" in cli("show", "mean", "--figure").stdout and witness.exists()
    cli("export", "questions", tmp_path / "q")
    assert "calculation" in [each["kind"] for each in json.loads((tmp_path / "q").read_bytes())]
    cli("trust", "--revoke")
    assert "It settles" not in cli("show", "mean", "--figure").stdout


@pytest.mark.parametrize(
    ("returned", "fault"),
    [
        ("{'series': [{'x': [1], 'y': [1, 2]}]}", "differ in length"),
        ("{'serie': []}", "series"),
        ("1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_faulty_figure_says_what_is_wrong(make, returned, fault):
    glossary = make(
        {"a.md": entry("A", "Text.", "figure: f.py::f"), "f.py": f"def f():\n    return {returned}"}
    )
    glossary.trust()
    with pytest.raises(GlossgraphError, match=f"f.py::f .*{fault}"):
        glossary.figure(glossary.entry("a"))


def test_interactive_leaves_the_examples_names(small, folder):
    command = [sys.executable, "-m", "glossgraph", "-g", folder, "run", "-i", "mean"]
    assert (
        "15.0"
        in subprocess.run(command, input="mean([10, 20])\n", capture_output=True, text=True).stdout
    )


def test_trust_outlasts_edits_but_not_the_folder(small, make, folder, cli):
    small.trust()
    assert make({"new.md": "New.", "sums.py": "# Edited"}).trusted
    shutil.rmtree(folder)
    assert not make(SMALL).trusted
    make().trust()
    shutil.rmtree(folder)
    assert cli("trust", folder, "--revoke", on=None).exit_code == 0


@pytest.mark.parametrize("function", ["mean_figure()", "mean_exercise(rng)"])
def test_verify_runs_figures_and_exercises(make, cli, function):
    make(SMALL | {"sums.py": SMALL["sums.py"] + f"\ndef {function}:\n    1 / 0"})
    verified = cli("verify")
    assert verified.exit_code == 1 and "ZeroDivisionError" in verified.stdout


def test_a_figures_points_are_counted_over_all_its_series(make, cli):
    series = "[{'kind': 'line', 'x': [0] * 11_000, 'y': [0] * 11_000, 'label': 'a'}] * 2"
    make(SMALL | {"sums.py": SMALL["sums.py"].replace("[series]", series)})
    assert "20,000" in cli("verify").stdout


def test_an_editors_path_keeps_its_backslashes_on_windows():
    assert command_for(r"C:\Windows\notepad.exe", is_windows=True) == [r"C:\Windows\notepad.exe"]
    assert command_for(r'"C:\A B\code.cmd" -w', is_windows=True) == [r"C:\A B\code.cmd", "-w"]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_ctrl_c_at_the_prompt_keeps_the_variables(small, folder):
    import pty

    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "glossgraph", "-g", folder, "run", "-i", "mean"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(command, start_new_session=True, **pipes) as running:

        def after(awaited):
            seen = b""
            while awaited not in seen:
                assert select.select([ours], [], [], 20)[0], seen
                seen += os.read(ours, 1000)

        os.write(ours, b"kept = 6; print(kept + 100)\n")
        after(b"106\r\n>>> ")
        time.sleep(0.2)  # Until readline waits for a key, it would miss the signal.
        os.killpg(running.pid, signal.SIGINT)
        after(b"KeyboardInterrupt")
        os.write(ours, b"kept * 7\nraise SystemExit\n")
        after(b"42")
    assert running.returncode == 0
