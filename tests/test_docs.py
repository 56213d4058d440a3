"""The manual names every command, and its examples run."""

import doctest
import re
import shlex
from pathlib import Path

import click
import pytest

from glossgraph import limits
from glossgraph.cli import glossgraph
from tests.glossaries import write_files

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(text, language):
    return [body for _, body in re.findall(rf"^(```+){language}\n(.*?)^\1$", text, re.S | re.M)]


def commands(group, prefix=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{name} ")
        else:
            yield prefix + name, command


def test_every_command_and_option_is_documented():
    for name, command in commands(glossgraph):
        [usage] = re.findall(rf"(?:^\| |, )`({name}\b[^`]*)`", page("commands.md"), re.M)
        options = {
            max(each.opts, key=len) for each in command.params if isinstance(each, click.Option)
        }
        assert set(re.findall(r"--[\w-]+", usage)) == options - {"--glossary"}, name


@pytest.mark.parametrize(
    "file",
    [each for each in PAGES if "\nglossgraph " in each.read_text("utf-8")],
    ids=lambda file: file.name,
)
def test_the_commands_run(file, cli, tmp_path, monkeypatch):
    text = file.read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path, {"terms.csv": "".join(blocks(text, "csv"))})
    lines = [
        line
        for block in blocks(text, "sh")
        for line in block.splitlines()
        if line.startswith("glossgraph ")
    ]
    assert lines
    for line in lines:
        if "rocks check" in line:  # By then, the page has had its reader add the units.
            with open("rocks/glossary.toml", "a", encoding="utf-8") as settings:
                settings.write("".join(blocks(text, "toml")))
        assert cli(*shlex.split(line, comments=True)[1:], typed="1\n", on=None).exit_code == 0, line
    if file.name == "teaching.md":
        assert [
            (tmp_path / site / "entries/viscosity.html").exists() for site in ("site", "next-week")
        ] == [False, True]


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page("python.md"), "pycon")), {}, "python.md", None, 0
    )
    assert doctest.DocTestRunner().run(test) == (0, len(test.examples)) and test.examples


def test_the_sample_entry_is_sound(cli, folder):
    cli("init", folder, on=None)
    write_files(folder, {"mean.md": blocks(page("entry-format.md"), "markdown")[0]})
    assert (cli("check").stdout, cli("verify", "mean").exit_code) == ("", 0)


def test_the_limits_are_as_stated():
    stated = page("performance.md")
    for value in (
        limits.ENTRY_BYTES >> 10,
        limits.HEADER_DEPTH,
        limits.FORMULA_CHARACTERS,
        limits.FORMULA_DEPTH,
        limits.RUN_OUTPUT_CHARACTERS,
    ):
        assert f" {value:,} " in stated.partition("## Limits")[2]


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_links_lead_somewhere(file):
    prose = re.sub(r"(`+).*?\1", "", file.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [each for each in targets if not (file.parent / each).exists()] == []
