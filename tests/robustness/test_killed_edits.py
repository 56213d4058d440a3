"""The commands that edit many files, killed part of the way. The same command finishes the work."""

import shutil

from glossgraph import Glossary
from tests.robustness.test_accidents import killed, moments, start

NUMBERS = range(200)


def summaries(folder):
    with Glossary.open(folder) as glossary:
        assert [each for each in glossary.check() if each.severity == "error"] == []
        return {term.id: term.summary for term in glossary.terms()}


def test_killing_link_or_remove_loses_no_word_and_breaks_no_link(folder, make, cli):
    texts = {f"e{number}": f"Text {number}, on the big hub." for number in NUMBERS}

    def edit(command, delay=None):
        shutil.rmtree(folder, ignore_errors=True)
        written = "[[big hub|big hub]]" if "remove" in command else "big hub"
        files = {f"{name}.md": text.replace("big hub", written) for name, text in texts.items()}
        make(files | {"big hub.md": "The centre."})
        killed(start(folder, *command), delay)

    for command in (["link"], ["remove", "big-hub"]):
        for delay in moments(lambda command=command: edit(command)):
            edit(command, delay)
            assert texts.items() <= summaries(folder).items()
            assert any(b"The centre." in each.read_bytes() for each in folder.rglob("big hub.md"))


def test_killing_an_update_leaves_each_entry_old_or_new(folder, cli, tmp_path):
    sheet = tmp_path / "terms.csv"

    def update(delay=None):
        shutil.rmtree(folder, ignore_errors=True)
        sheet.write_text("Term,Definition\n" + "".join(f"T{n},Old.\n" for n in NUMBERS))
        cli("import", sheet, folder)
        sheet.write_text(sheet.read_text().replace("Old", "New"))
        killed(start(folder, "import", sheet, folder, "--update"), delay)

    for delay in moments(update):
        update(delay)
        assert set(summaries(folder).values()) <= {"Old.", "New."}
        assert "edited" not in cli("import", sheet, folder, "--update").output
        assert list(summaries(folder).values()) == ["New."] * len(NUMBERS)


def test_killing_the_unpacking_of_an_edition_leaves_it_able_to_open(make, cli, tmp_path):
    make({f"e{number}.md": "Text." for number in NUMBERS})
    file = tmp_path / "course.zip"

    def unpack(delay=None):
        make({"changing.md": f"Edition {delay}."})
        cli("export", "course", file)
        killed(start(file, "list"), delay)

    for delay in moments(unpack):
        unpack(delay)
        assert len(summaries(file)) == len(NUMBERS) + 1
