"""`link`, `remove` and `import --update`."""

import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossgraph import Glossary
from glossgraph.authoring.link import link
from glossgraph.authoring.remove import remove
from glossgraph.authoring.scaffold import init
from tests.glossaries import entry, write_files

NAMED = {
    "nugget-effect.md": entry("Nugget effect", "A jump."),
    "sample.md": entry("Sample", "A subset."),
    "map.md": entry("MAP", "A mode."),
}
UNLINKED = re.compile(rb"\[\[nugget-effect\\?\|([^\]]+)\]\]")


def test_only_good_mentions_in_prose_are_linked(make, folder):
    text = (
        "\ufeff---\r\ntitle: A nugget effect\r\n---\r\n# Nugget effect here\r\n\r\n"
        "`nugget effect`, $nugget effect$, <!-- nugget effect --> [nugget effect](https://x.org/)\r\n"
        "and a sample on a map.\r\n\r\n| a |\r\n|---|\r\n| Nugget Effects |\r\n\r\nA nugget effect."
    )
    glossary = make(NAMED | {"a.md": text.encode()})
    assert [each.words for each in link(glossary, dry_run=True)] == ["Nugget Effects"]
    assert (folder / "a.md").read_bytes() == text.encode()
    link(glossary)
    linked = text.replace("Nugget Effects", "[[nugget-effect\\|Nugget Effects]]")
    assert (folder / "a.md").read_bytes() == linked.encode() and link(glossary) == []


PIECES = [
    "nugget effect",
    "nugget effect",
    *"*_`$[]()|#>\\",
    " ",
    " ",
    "\n",
    "\r\n",
    "\n\n",
    "- ",
    "é",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_linking_changes_no_other_byte_and_no_word(tmp_path_factory, pieces):
    folder, content = tmp_path_factory.mktemp("linking"), ("Text. " + "".join(pieces)).encode()
    write_files(folder, NAMED | {"a.md": content})
    with Glossary.open(folder) as glossary:
        summary = glossary.term("a").summary
        link(glossary)
        assert glossary.term("a").summary == summary
    assert UNLINKED.sub(rb"\1", (folder / "a.md").read_bytes()) == content


@pytest.mark.parametrize(
    "text",
    [
        "---\nrequires: [gone, b]\nalso_see: gone\n---\nA [[gone|word]], [[gone]] and ![[gone]].",
        "---\nrequires: [b, Gone]\n---\nA [word](gone.md) and `[[gone]]`.",
        "---\r\nrequires:\r\n  - gone: A long\r\n      reason.\r\n  - b: Kept.\r\n---\r\nText.",
        '---\nrequires: ["[[gone]]", "[[b]]"]\ncontrast_with: [gone: It differs.]\n---\nText.',
        "---\nrequires: gone, b\n---\nA [word][g].\n\n[g]: gone.md\n",
        '+++\nrequires = ["b",\n  "gone"]\n+++\nText.',
        '{"requires": ["b", {"gone": "Why."}]}\nText.',
        "---\nrequires: b\n---\n[x](gone.md 'title'), <a href=\"gone.md\">y</a>, [[gone#Part]].",
        '---\nrequires: b\n---\n[x]({{< ref "gone.md" >}}) and {term}`y <gone>`.',
        "requires:: [[gone]], [[b]]\n\nText.",
    ],
)
def test_removing_mends_a_link_however_it_is_written(make, folder, text):
    glossary = make({"a.md": text.encode(), "b.md": "B.", "gone.md": "Gone."})
    done = remove(glossary, [glossary.term("gone")])
    assert glossary.check() == []
    assert glossary.place("a").requires == ["b"]
    shutil.copytree(done.copies, folder, dirs_exist_ok=True)
    assert (folder / "a.md").read_bytes() == text.encode() and (folder / "gone.md").exists()


def test_dropping_two_topics_of_the_course_leaves_no_error(cli, folder):
    init(folder, course=True)
    assert cli("remove", "--where", "tag:geostatistics or tag:networks").exit_code == 0
    assert cli("check").exit_code == 0 and not list(folder.glob("networks/*.md"))


def test_an_update_respects_edits_and_removals(cli, folder, tmp_path):
    sheet = tmp_path / "terms.csv"
    sheet.write_text("Term,Definition\nAa,One.\nBb,Two.\nCc,Three.\nDd,Four.\n")
    cli("import", sheet, folder, on=None)
    (folder / "bb.md").write_text("My own.")
    cli("remove", "cc")
    sheet.write_text("Term,Definition\nAa,First.\nBb,Second.\nCc,Third.\nEe,Fifth.\n")
    said = cli("import", sheet, folder, "--update", on=None).output
    with Glossary.open(folder) as glossary:
        summaries = [term.summary for term in glossary.terms()]
    assert summaries == ["First.", "My own.", "Four.", "Fifth."]
    assert all(name in said for name in ("bb.md", "cc.md", "dd.md"))


def test_an_update_does_not_double_a_term_that_has_another_file_name(make, cli, folder, tmp_path):
    make({"alpha.md": entry("Alpha (XYZ)", "One.")})
    sheet = tmp_path / "terms.csv"
    sheet.write_text("Term,Definition\nAlpha (XYZ),First.\nBeta,Second.\n")
    assert "alpha.md is not updated" in cli("import", sheet, folder, "--update", on=None).output
    assert sorted(file.name for file in folder.glob("*.md")) == ["alpha.md", "beta.md"]
