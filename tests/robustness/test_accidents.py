"""Real processes, killed, crowded and starved. GLOSSGRAPH_KILLS=200 makes a long run."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from glossgraph import Student, locations
from tests.benchmarks.generate import generate
from tests.glossaries import write_files

KILLS_OF_EACH = int(os.environ.get("GLOSSGRAPH_KILLS", 20)) // 5
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's limits or signals")


def start(folder, *arguments, before="", **options):
    program = f"{before}\nfrom glossgraph.cli import main\nmain()"
    streams = {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
    } | options
    return subprocess.Popen(
        [sys.executable, "-c", program, "-g", folder, *map(str, arguments)], **streams
    )


def moments(run):
    """Random delays within the time that a whole run takes, more of them late, when it writes."""
    started = time.monotonic()
    run()
    whole, rng = time.monotonic() - started, Random(0)
    return [whole * rng.random() ** 0.5 for _ in range(KILLS_OF_EACH)]


def killed(process, delay, typed=b""):
    try:
        return process.communicate(typed, timeout=delay)[0]
    except subprocess.TimeoutExpired:
        process.kill()
        return process.communicate()[0]


def quiz(folder, count, **options):
    return start(folder, "quiz", "--plain", "--kind", "choice", "--count", count, **options)


def acknowledged(printed):
    return printed.count("✓ Right".encode()) + printed.count("✗ Wrong".encode())


def test_killing_a_quiz_loses_no_acknowledged_answer(small, folder):
    for delay in moments(lambda: quiz(folder, 150).communicate(b"1\n" * 150)):
        before = Student(small).stats().reviews
        seen = acknowledged(killed(quiz(folder, 150), delay, b"1\n" * 150))
        assert Student(small).stats().reviews - before in (seen, seen + 1)


def test_killing_a_migration_loses_nothing(small, folder, tmp_path, monkeypatch):
    later = tmp_path / "migrations"
    shutil.copytree(locations.shipped("migrations"), later)
    slow = (
        "import time\nfrom alembic import op\n"
        "revision, down_revision = '0003', '0002'\ndef upgrade():\n"
    )
    slow += (
        "    with op.batch_alter_table('event', recreate='always'):\n        pass\n"
        "    time.sleep(0.4)\n"
    )
    write_files(later, {"versions/0003_copy.py": slow})
    redirect = (
        f"import pathlib, glossgraph.locations as l; s = l.shipped; l.shipped = lambda "
        f"n: pathlib.Path({str(later)!r}) if n == 'migrations' else s(n)"
    )
    history = locations.data_folder() / "history.sqlite3"
    history.parent.mkdir(parents=True)

    def migrate(delay=None):
        shutil.copyfile(Path(__file__).parents[1] / "study/released/0001.sqlite3", history)
        killed(start(folder, "stats", before=redirect), delay)

    for delay in moments(migrate):
        migrate(delay)
        assert (
            json.loads(start(folder, "stats", "--json", before=redirect).communicate()[0])[
                "reviews"
            ]
            == 44
        )


def test_killing_the_indexer_leaves_the_next_command_working(folder, cli, home):
    generate(folder, 300)
    for delay in moments(lambda: start(folder, "list").communicate()):
        shutil.rmtree(home / "cache")
        killed(start(folder, "list"), delay)
        assert len(cli("list").stdout.splitlines()) == 300


def test_killing_an_export_leaves_a_whole_site(folder, cli, tmp_path):
    generate(folder, 200)
    site = tmp_path / "site"
    cli("list")
    for number, delay in enumerate(
        moments(lambda: start(folder, "export", "html", site).communicate())
    ):
        write_files(folder, {"glossary.toml": f'title = "Edition {number}"'})
        killed(start(folder, "export", "html", site), delay)
        assert [page.read_bytes()[-7:] for page in site.glob("entries/*")] == [b"</html>"] * 200
        assert cli("export", "html", site).exit_code == 0
        assert all(
            f"Edition {number}".encode() in page.read_bytes() for page in site.glob("entries/*")
        )


def test_killing_a_rename_loses_no_text_and_no_link(folder, make, cli):
    def texts():
        return {file.name: file.read_bytes() for file in folder.glob("*.md")}

    def rename(delay=None):
        shutil.rmtree(folder, ignore_errors=True)
        make(
            {"old.md": "The hub."}
            | {f"e{number}.md": f"Text {number}, on [[old]]." for number in range(300)}
        )
        killed(start(folder, "rename", "old", "new"), delay)

    delays, whole = moments(rename), texts()
    for delay in delays:
        rename(delay)
        assert len(make().links("old")) == 300
        cli("rename", "old", "new")
        assert texts() == whole


def test_eight_processes_on_one_cold_index(folder):
    generate(folder, 300)
    processes = [start(folder, "list") for _ in range(8)]
    assert [
        (len(out.splitlines()), err) for out, err in (each.communicate() for each in processes)
    ] == [(300, b"")] * 8


def test_two_first_quizzes_at_once(small, folder):
    quizzes = [quiz(folder, 40) for _ in range(2)]
    for process in quizzes:
        process.stdin.write(b"1\n" * 40)
        process.stdin.flush()
    assert (
        sum(acknowledged(process.communicate()[0]) for process in quizzes)
        == Student(small).stats().reviews
        == 80
    )


@posix
def test_a_full_disk_is_a_clear_error_and_loses_nothing(small, folder, tmp_path):
    def no_file_over(size):
        return f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"

    quiz(folder, 2).communicate(b"1\n1\n")
    history = Student(small).history_file
    process = quiz(folder, 900, before=no_file_over(history.stat().st_size))
    printed, errors = process.communicate(b"1\n" * 900)
    assert (
        process.returncode == 1
        and b"earlier answers are safe" in errors
        and b"Traceback" not in errors
    )
    assert Student(small).stats().reviews == 2 + acknowledged(printed)
    with closing(sqlite3.connect(history)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    generate(tmp_path / "other", 20)
    for command in ([tmp_path / "other", "list"], [folder, "export", "html", tmp_path / "site"]):
        errors = start(*command, before=no_file_over(9000)).communicate()[1]
        assert errors.startswith(b"Error: ") and errors.count(b"\n") == 1


def test_a_read_only_glossary(small, folder, cli, tmp_path):
    def stamps():
        return {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]}

    # Root may write anywhere, so the times are compared as well.
    before = stamps()
    for path in before:
        path.chmod(0o555)
    commands = [
        ["trust"],
        ["verify"],
        ["quiz", "--plain", "--count", 1],
        ["export", "html", tmp_path / "site"],
    ]
    assert [cli(*command, typed="1\n").exit_code for command in commands] == [0] * 4
    assert stamps() == before


@posix
def test_a_closed_pipe_and_an_interrupt_are_quiet(small, folder):
    process = start(folder, "show", "mean")
    process.stdout.close()
    assert process.stderr.read() == b""
    process = quiz(
        folder, 5, before="import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    )
    process.stdout.read(20)
    process.send_signal(signal.SIGINT)
    assert b"Traceback" not in process.communicate()[1]


@posix
@pytest.mark.parametrize(
    ("name", "settings"),
    [("matérn", {}), ("matern", {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})],
)
def test_an_ascii_locale(folder, tmp_path, name, settings):
    write_files(
        folder,
        {
            f"{name}.md": "A $\\nu$ model, naïvely.\n\n```pycon\n>>> 'é'\n'é'\n```",
            "b.md": "Like [[Matérn]].",
        },
    )
    ascii_only = os.environ | {"LC_ALL": "C"} | settings
    assert (
        "A ν model, naïvely.".encode()
        in start(folder, "show", "matern", env=ascii_only).communicate()[0]
    )
    for command in (
        ["verify"],
        ["check"],
        ["export", "html", tmp_path / "site"],
        ["export", "gift", tmp_path / "g"],
    ):
        assert start(folder, *command, env=ascii_only).wait() == 0
