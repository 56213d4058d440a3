import json

import pytest

from glossgraph import GlossgraphError
from glossgraph.authoring import rename as renaming
from glossgraph.authoring.rename import rename
from tests.glossaries import SMALL, entry

# Each @ is a link to the entry, and must change; no other “sill” may. At %, it keeps its words.
LINKING = (
    "\ufeff---\r\ntitle: Sill height  \r\nalso_see: [partial sill, @, sill-height]\r\nrequires:\r\n"
    '  - @: sill\r\nused in: "[[@|the sill]]"\r\ncontrast_with: [[@]]\r\n---\r\n'
    "A sill: [[@%]], [[@#Top]], [[sill-height]], [[plateau]], [sill](@.md#top), [x](/terms/@/).\r\n"
    "`[[sill]]` $[[sill]]$ <!-- [[sill]] --> [y][sill]\r\n\r\n| a |\r\n|---|\r\n"
    "| [[@\\|flat]] |\r\n\r\n"
    "```\r\n[[sill]]\r\n```\r\n\r\n    [[sill]]\r\n\r\n[sill]: @.md"
)
FILES = {
    "sill.md": entry("Sill", "Flat. [[sill]]", "aliases: [plateau]"),
    "sill-height.md": "Another.",
    "partial sill.md": "Another.",
    "user.md": LINKING.replace("@", "sill").replace("%", ""),
}


def contents(folder):
    return {file.name: file.read_bytes().decode() for file in folder.rglob("*.md")}


def test_every_link_changes_and_nothing_else(make, folder):
    glossary = make(FILES)
    assert rename(glossary, "sill", "Upper Level") == (
        "sill",
        "upper-level",
        "upper-level.md",
        11,
        2,
    )
    renamed = entry(
        "Sill", "Flat. [[upper-level|sill]]", "aliases: [plateau]", "former_ids: [sill]"
    )
    expected = FILES | {
        "user.md": LINKING.replace("@", "upper-level").replace("%", "|sill"),
        "upper-level.md": renamed,
    }
    del expected["sill.md"]
    assert contents(folder) == expected
    assert glossary.term("sill").id == "upper-level"


def test_an_entry_that_links_to_itself_in_its_header(make, folder):
    rename(
        make({"a.md": entry("First", "Text.", "former_ids:", "  - x", "  - y", "also_see: [a]")}),
        "a",
        "b",
    )
    assert contents(folder) == {
        "b.md": entry("First", "Text.", "also_see: [b]", "former_ids: [x, 'y', a]")
    }


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"old.md": "Bare.\r\n"}, {"new.md": "---\r\nformer_ids: [old]\r\n---\r\nBare.\r\n"}),
        (
            {"Old/index.md": "Text.\n"},
            {"index.md": "---\nformer_ids: [old]\nid: new\n---\nText.\n"},
        ),
        (
            {"a.md": "---\nid: old\nformer_ids:\n  - older\n---\n"},
            {"a.md": "---\nformer_ids: [older, old]\nid: new\n---\n"},
        ),
    ],
)
def test_however_the_id_was_given(make, folder, files, expected):
    assert (
        rename(make(files), "old", "new").new_id
        == make().term("older" if "a.md" in files else "old").id
        == "new"
    )
    assert contents(folder) == expected


@pytest.mark.parametrize("new", ["median", "Semivariogram", "../out", "a|b", "con", "x.md", ""])
def test_a_taken_or_unsafe_id_changes_nothing(small, folder, new):
    before = contents(folder)
    with pytest.raises(GlossgraphError):
        rename(small, "mean", new)
    assert contents(folder) == before


@pytest.mark.parametrize("writes", range(4))
def test_cut_short_it_breaks_no_link_and_can_be_finished(
    make, tmp_path, folder, monkeypatch, writes
):
    files = SMALL | {"extra.md": "[[kriging#Top]]", "more.md": "[x](spatial/kriging.md)"}
    rename(make(files, tmp_path / "whole"), "kriging", "blue")
    allowed, write = iter(range(writes)), renaming.write_whole
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(
            renaming, "write_whole", lambda *arguments: (next(allowed), write(*arguments))
        )
        rename(make(files), "kriging", "blue")
    assert make().check() == []
    rename(make(), "kriging", "blue")
    assert contents(folder) == contents(tmp_path / "whole")


@pytest.mark.parametrize("options", [[], ["--course"]])
def test_init_makes_a_sound_trusted_glossary(cli, folder, options):
    assert cli("init", folder, *options, on=None).exit_code == 0
    name = "kriging" if options else "mean"
    assert (cli("check").stdout, cli("verify", name).exit_code) == ("", 0)
    assert "↑" in cli("show", name, "--figure").stdout
    assert "not empty" in cli("init", folder, on=None).stderr


def test_new_starts_an_entry_beside_its_topic(small, cli, folder):
    assert cli("new", "C++: a 'start'", "--tag", "spatial").stdout.strip() == str(
        folder / "spatial/c-plus-plus-a-start.md"
    )
    assert json.loads(cli("show", "C++: a 'start'", "--json").stdout)["tags"] == ["spatial"]
    assert "already names statistics/mean.md" in cli("new", "arithmetic average").stderr


@pytest.mark.parametrize("command", [["new", "X"], ["rename", "kriging", "x"]])
def test_the_bundled_course_is_not_edited_by_default(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    refused = cli(*command, on=None)
    assert refused.exit_code == 1 and "read-only" in refused.stderr


@pytest.mark.parametrize("header", ["", "---\ntitle: Sample Size\n---\n"])
def test_a_title_that_is_also_the_name_of_the_file_stays(make, header):
    glossary = make({"Sample Size.md": header + "A count.", "mean.md": "Over the [[sample size]]."})
    rename(glossary, "sample size", "n")
    assert glossary.term("n").title == "Sample Size"
    assert glossary.term("mean").summary == "Over the sample size."


@pytest.mark.parametrize(
    "header",
    [
        'id: old\n"draft": true\n2024: x\ndc.creator: y',
        "  id: old\n  draft: true\n  dc.creator: y",
        "{id: old, draft: true, dc.creator: y}",
    ],
)
def test_the_rest_of_a_header_is_kept(make, folder, header):
    glossary = make({"a.md": f"---\n{header}\n---\nText."})
    rename(glossary, "old", "new")
    [term] = make().terms()
    assert (term.id, term.draft) == ("new", True)
    assert "dc.creator: y" in (folder / term.path).read_text()
