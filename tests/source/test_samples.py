"""Real glossaries, unedited."""

import json
import re
import shutil

import pytest

from glossgraph import Glossary
from glossgraph.markup.maths.layout import one_line
from tests.glossaries import formulas_in


@pytest.mark.parametrize(
    ("name", "size", "source", "link"),
    [
        ("ml-glossary", 381, "triplet-loss", ("also_see", "loss-function")),
        ("ml-glossary", 381, "triplet-loss", ("mentions", "margin")),
        ("cncf", 90, "kubernetes", ("mentions", "container")),
    ],
)
def test_they_open_whole_with_their_links(samples, name, size, source, link):
    with Glossary.open(samples / name) as glossary:
        assert (len(glossary.terms()), glossary.left_out) == (size, [])
        assert link in [each[:2] for each in glossary.links(source)]


@pytest.mark.parametrize("name", ["ml-glossary", "cncf"])
def test_they_quiz_and_export(samples, cli, tmp_path, name):
    quiz = cli(
        "quiz", "--plain", "--kind", "choice", "--count", 5, typed="1\n" * 5, on=samples / name
    )
    assert "Question 5 of 5" in quiz.stdout and re.search(r"\d of \d right", quiz.stdout)
    assert cli("export", "html", tmp_path / "site", on=samples / name).exit_code == 0
    cli("export", "questions", tmp_path / "bank.json", on=samples / name)
    asked = {each["entry"] for each in json.loads((tmp_path / "bank.json").read_bytes())}
    empty = {
        each["id"]
        for each in json.loads(cli("list", "--json", on=samples / name).stdout)
        if not each["summary"]
    }
    assert len(asked) > 70 and not asked & empty


def test_nearly_all_their_formulas_are_laid_out(samples):
    with Glossary.open(samples / "ml-glossary") as glossary:
        laid = ["$" not in one_line(*formula) for formula in formulas_in(glossary)]
    print(f"{sum(laid)} of {len(laid)}")
    assert sum(laid) / len(laid) >= 0.97


@pytest.mark.parametrize(("settings", "published"), [("", 54), ('publish = "all"', 173)])
def test_obsidians_own_vault(samples, cli, folder, tmp_path, settings, published):
    shutil.copytree(samples / "obsidian-help", folder, copy_function=shutil.copyfile)
    folder.chmod(0o755)
    (folder / "glossary.toml").write_text(settings)
    errors = [
        each for each in json.loads(cli("check", "--json").stdout) if each["severity"] == "error"
    ]
    # Its page on links has four to a note called Example, which it does not have.
    assert [("“Example" in each["message"]) for each in errors] == [True] * 4
    assert f"Wrote {published} entries" in cli("export", "html", tmp_path / "site").stdout
