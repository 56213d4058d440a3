"""Commands as transcripts."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from glossgraph.cli import glossgraph

TRANSCRIPTS = {
    "list --tag statistics": "mean      Mean\nmedian    Median\nvariance  Variance\n",
    "search semivariogram": (
        "variogram  Variogram: Half the expected squared difference, against separation.\n"
    ),
    "prereqs kriging": "1. Mean\n2. Variance\n3. Variogram\n",
    "path sill mean": (
        "Sill\n  ↓ also see\nVariogram\n  ↓ requires\nVariance\n"
        "  ↓ requires: It is measured from there.\nMean\n"
    ),
    "related sill --depth 2": (
        "Sill\n\nAlso see\n• Variogram\n\n2 links away\n"
        "Variance  via Variogram, requires\nKriging  via Variogram, needed for\n"
    ),
    "show kriging variance": (
        "Kriging variance\nSpatial\n\nThe doubt that is left in a best linear estimate.\n\n"
        "Requires\n• Kriging: It falls out of the same system.\n\nContrast with\n• Variance\n"
    ),
    "run mean": ">>> from sums import mean\n>>> mean([1, 2, 6])\n3.0\n",
    "verify": "1 entry run: 1 right, 0 wrong.\n",
    "exam": "No exam is set. To set one: glossgraph exam YYYY-MM-DD\n",
}


@pytest.mark.parametrize(("command", "printed"), TRANSCRIPTS.items())
def test_transcript(small, cli, command, printed):
    result = cli(*command.split())
    assert (result.exit_code, result.stdout, result.stderr) == (0, printed, "")


def test_json_shapes(small, cli):
    def read(*command):
        return json.loads(cli(*command, "--json").stdout)

    brief = ["id", "title", "summary", "tags", "aliases"]
    for command in (["list"], ["query", "tag:spatial"], ["prereqs", "kriging"]):
        assert list(read(*command)[0]) == brief
    assert list(read("search", "mean")[0]) == [*brief, "passage", "poor"]
    assert list(read("show", "mean")) == [*brief, "body", "code", "links"]
    assert {"kind": "used_in", "target": "https://example.org/lab1", "reason": None} in read(
        "show", "mean"
    )["links"]
    step = {
        "source": "sill",
        "kind": "also_see",
        "target": "variogram",
        "reason": None,
        "title": "Variogram",
        "depth": 1,
    }
    assert read("related", "sill") == read("path", "sill", "variogram") == [step]
    assert read("compare", "mean", "variogram")["shared"] == ["variance"]
    assert read("exam", "2100-01-01", "--tag", "spatial")["entries"] == 6
    assert read("exam", "--budget", 7)["tags"] == ["spatial"] and read("exam", "--clear") is None


def test_compare_is_side_by_side(small, cli):
    lines = cli("compare", "mean", "median").stdout.splitlines()
    assert lines[1].startswith("The mean uses every") and lines[3].split() == [
        "Mean",
        "│",
        "Median",
    ]


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("show krigin", 1, "No entry is called “krigin”. Nearest: Kriging"),
        ("list --tag none", 1, "There are: spatial, statistics"),
        ("run sill", 1, "add a pycon block"),
        ("history merge gone", 1, "gone is not a file"),
        ("browse", 1, "needs a terminal"),
        ("list -g nowhere", 1, "nowhere is not a folder"),
        ("show", 2, "Missing argument"),
        ("quiz --kind essay", 2, "is not one of"),
        ("exam 01/02/2030", 2, "%Y-%m-%d"),
    ],
)
def test_failures(small, cli, command, status, message):
    result = cli(*command.split())
    assert (result.exit_code, result.stdout) == (status, "") and message in result.stderr


def test_which_glossary_is_plain(small, cli, folder, tmp_path, monkeypatch):
    assert cli("show", "sill", "-g", folder, on=None).stderr == ""
    monkeypatch.chdir(folder / "spatial")
    assert cli("list", on=None).stderr == f"Using the glossary in {folder}.\n"
    monkeypatch.chdir(tmp_path)
    assert "bundled course" in cli("list", on=None).stderr


def test_a_plain_quiz(small, cli):
    typed = "middle\n!\n?\nmeen\n"
    shown = cli("quiz", "median", "--plain", "--kind", "typed", "--count", 2, typed=typed).stdout
    assert (
        "✗ Wrong. The answer: Median" in shown
        and "now counts as right" in shown
        and "Contrast with" in shown
    )
    assert "1 of 2 right" in shown
    stats = json.loads(cli("stats", "--json").stdout)
    median, mean = stats["entries"]["median"], stats["entries"]["mean"]
    assert (stats["reviews"], median["reviews"], mean["reviews"]) == (2, 1, 1)
    assert median["recall"] > mean["recall"]
    assert all(each in cli("stats").stdout for each in ("Readiness", "Weakest", "1 of 2"))


def test_self_graded_and_mock_questions(small, cli):
    assert (
        "1 of 1 right"
        in cli(
            "quiz", "sill", "--plain", "--kind", "explain", "--count", 1, typed="flat\n7\n4\n"
        ).stdout
    )
    during, _, after = cli(
        "quiz", "--plain", "--mock", "--count", 3, typed="\n\n\n"
    ).stdout.partition("0 of 3 right")
    assert "Wrong" not in during and after.count("✗ Wrong") == 3


def test_the_shell_completes_terms(small, folder):
    asking = {
        "_GLOSSGRAPH_COMPLETE": "bash_complete",
        "COMP_WORDS": f"glossgraph -g {folder.as_posix()} show kri",
        "COMP_CWORD": "4",
    }
    assert CliRunner().invoke(glossgraph, env=asking).stdout.split() == [
        "plain,kriging",
        "plain,kriging-variance",
    ]


@pytest.mark.parametrize("command", ["search krigging", "show mean"])
def test_looking_up_loads_no_heavy_library(small, folder, command):
    arguments = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "glossgraph",
        "-g",
        folder,
        *command.split(),
    ]
    log = subprocess.run(
        arguments, capture_output=True, text=True, encoding="utf-8", check=True
    ).stderr
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
    assert "click" in loaded
    assert not loaded & {
        "sqlmodel",
        "sqlalchemy",
        "networkx",
        "numpy",
        "textual",
        "pydantic",
        "markdown_it",
        "yaml",
    }


@pytest.mark.parametrize("command", ["export json", "history export"])
def test_an_export_never_replaces_an_entry(small, cli, folder, command):
    assert cli(*command.split(), folder / "spatial/sill.md").exit_code == 1
    assert "flattens" in (folder / "spatial/sill.md").read_text()


def test_a_mock_exam_left_early_says_so(small, cli):
    assert (
        "0 of 1 right (0%), and 4 not answered"
        in cli("quiz", "--mock", "--count", 5, typed="\n").stdout
    )


@pytest.mark.parametrize("command", ["show", "prereqs", "related"])
def test_a_name_needs_no_quotation_marks(small, cli, command):
    assert (
        cli(command, "kriging", "variance").stdout == cli(command, "kriging-variance").stdout != ""
    )
