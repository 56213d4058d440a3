"""Entries as people really type and save them."""

import os
import shutil
import unicodedata

import pytest

from glossgraph import GlossgraphError
from glossgraph.markup.terminal import spoken
from glossgraph.markup.tree import plain, walk
from tests.glossaries import entry, write_files

TARGETS = {"sill.md": entry("Sill", "A plateau."), "Kriging.md": entry("Kriging", "An estimate.")}


def links_of(glossary, name="a"):
    return [(link.kind, link.target, link.reason) for link in glossary.links(name)]


def values(glossary, kind, name="a"):
    return [value for each, value, _ in walk(glossary.entry(name).blocks) if each == kind]


BOTH = [("also_see", "kriging", ""), ("also_see", "sill", "")]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("also_see: [sill, kriging]", BOTH),
        ("Also See: sill, KRIGING", BOTH),
        ("related-terms:\n- sill\n- kriging", BOTH),
        ("see_also:\n\t- sill\n\t- kriging", BOTH),
        ("also_see: [[sill]], [[kriging]]", BOTH),
        ("also_see: [[sill]] [[kriging]]", BOTH),
        ("also_see: [[[sill]], [[kriging|it]]]", BOTH),
        ('also_see:\n  - "[[sill#Top]]"\n  - [[Kriging]]', BOTH),
        ("also_see: [sill]\nalso_see: [kriging]", BOTH),
        ("also_see: [sill, kriging, sill]  # a comment", BOTH),
        ("also_see:\nrequires: null", []),
        ("used in: kriging", [("used_in", "kriging", "")]),
        (
            "prerequisites:\n  - [[kriging]]: It is first.",
            [("requires", "kriging", "It is first.")],
        ),
        ("requires: sill: It is first.", [("requires", "sill", "It is first.")]),
        ("requires:\n  sill: It is first.", [("requires", "sill", "It is first.")]),
        ("requires:\n  - sill: It is\n      first.", [("requires", "sill", "It is first.")]),
        (
            "requires:\n  - sill: >\n      One: two #3\n      four",
            [("requires", "sill", "One: two #3 four")],
        ),
        (
            "compare_with:\n  - sill: One thing: height.",
            [("contrast_with", "sill", "One thing: height.")],
        ),
        ("contrast_with:\n  - sill: See lab #4.", [("contrast_with", "sill", "See lab #4.")]),
        ("contrast_with:\n  - sill: *Not* a lag.", [("contrast_with", "sill", "*Not* a lag.")]),
        (
            'contrast_with:\n  - sill: "$\\nu$ and $\\\\tau$"',
            [("contrast_with", "sill", "$\\nu$ and $\\tau$")],
        ),
        ("used_in:\n  - [Lab](https://example.org/a)", [("used_in", "https://example.org/a", "")]),
        ("used_in: https://example.org/a", [("used_in", "https://example.org/a", "")]),
    ],
)
def test_links_are_read_as_meant(make, header, expected):
    glossary = make(TARGETS | {"a.md": entry("A", "Text.", header)})
    assert glossary.left_out == []
    assert links_of(glossary) == expected


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("0.632", "0.632"),
        ("Bias: the steady part", "Bias: the steady part"),
        ('"$\\beta$ weight"', "$\\beta$ weight"),
        ("E[x] and [/y] and <b>z</b>", "E[x] and [/y] and <b>z</b>"),
        ("[draft] idea", "[draft] idea"),
        ("Lab #4", "Lab #4"),
        ("'It''s quoted'", "It's quoted"),
        ('"Big" data', '"Big" data'),
    ],
)
def test_titles_stay_as_typed(make, typed, title):
    assert make({"a.md": entry(typed, "Text.")}).entry("a").title == title


@pytest.mark.parametrize(
    ("header", "aliases"),
    [
        ("aliases: [no, null, 1:20, 010]", ["no", "null", "1:20", "010"]),
        ("aliases: one", ["one"]),
        ("alias: one, two", ["one", "two"]),
        ("aliases: null", []),
        ("aliases:", []),
        ("aliases:\n  - one: two\n  -", ["one: two"]),
    ],
)
def test_aliases_stay_text(make, header, aliases):
    assert make({"a.md": entry("A", "Text.", header)}).entry("a").aliases == aliases


def test_tags_and_drafts(make):
    glossary = make(
        {
            "a.md": entry("A", "Text.", 'draft: "false"', "tags: #one #two"),
            "b.md": entry("B", "Text.", "Draft: yes", 'tags: ["one", ""]'),
            "topic/c.md": entry("C", "Text.", "published: false"),
        }
    )
    found = [(term.draft, term.tags, term.topic) for term in glossary.terms()]
    assert found == [(False, ["one", "two"], "one"), (True, ["one"], "one"), (True, [], "topic")]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n\n" + text.replace("---\n", "--- \n"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_how_a_file_is_saved_changes_nothing(make, tmp_path, save):
    text = entry("Matérn", "A smooth [[sill]],\nà la carte.\n\n$$\nx\n$$", "also_see:", "  - sill")
    clean = make(TARGETS | {"a.md": text}, tmp_path / "clean").entry("Matérn")
    assert make(TARGETS | {"a.md": save(text)}).entry("Matérn") == clean


@pytest.mark.parametrize(
    ("content", "line", "advice"),
    [
        ("---\ntitle: A\nNo end.\n", 1, "add a line of ---"),
        ("---\ntitle: A\ntitle: B\n---\n", 3, "also given on line 2"),
        ("---\ntitle: A\ntags: [one\n---\n", 3, "not YAML"),
        ("---\ntitle:A\n---\n", 2, "space after the colon"),
        ("---\ntitle: A\ndraft: perhaps\n---\n", 3, "true or false"),
        ('---\ntitle: "\\beta"\n---\n', 2, "single quotes"),
        ("---\nrequires:\n  - a: [b]\n    c:\n      d: e\n---\n", 4, "- target: reason"),
        ("---\nx: &a [b]\ny: [*a, *a]\n---\n", 3, "write the value out"),
        ("---\nx: " + "[" * 300 + "\n---\n", 2, "nest 16 deep"),
        ("One.\nCaf\xe9.".encode("cp1252"), 2, "save it as UTF-8"),
        ("Text.".encode("utf-16-le"), 1, "save it as UTF-8"),
        ("x" * 300_000, 1, "256 KB at most"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_entry_is_named_with_line_and_fix_and_spares_the_rest(
    make, cli, content, line, advice
):
    glossary = make(TARGETS | {"a.md": content})
    [problem] = glossary.left_out
    assert (problem.path, problem.line, problem.severity) == ("a.md", line, "error")
    assert advice in problem.message
    shown = cli("show", "sill")
    assert shown.exit_code == 0 and "Left out: 1 file" in shown.stderr


def test_a_comment_that_cuts_a_reason_short_is_reported(make):
    glossary = make(TARGETS | {"a.md": entry("A", "Text.", "requires:", "  - sill: Lab # 4")})
    assert [each.line for each in glossary.check() if "starts a comment" in each.message] == [4]


def test_ids_and_titles_come_from_files_and_headings(make):
    glossary = make(
        {
            "Big Idea.md": "Text.",
            "folder/index.md": "# From a *heading*\n\nIts definition.",
            "one/mean.md": "One.",
            "two/mean.md": "Two, unlike [[mean]] and [that](../one/mean.md).",
            "named.md": entry("Named", "Text.", "id: other", "former_ids: [older]"),
            "README.md": "No.",
            "_template.md": "No.",
            ".obsidian/x.md": "No.",
        }
    )
    assert {term.id: term.title for term in glossary.terms()} == {
        "big-idea": "Big Idea",
        "folder": "From a heading",
        "one/mean": "mean",
        "two/mean": "mean",
        "other": "Named",
    }
    assert glossary.entry("folder").summary == "Its definition."
    assert glossary.entry("two/mean").targets == {"mean": "two/mean", "../one/mean.md": "one/mean"}
    assert glossary.term("OLDER").id == "other"


def test_names_that_differ_by_a_sign_or_by_case_are_different_entries(make):
    names = ["C", "C#", "C++", "95% interval"]
    files = {f"{name}.md": "Text." for name in names}
    files |= {
        "sum.md": entry("Σ", "Big."),
        "spread.md": entry("σ", "Small."),
        "i.md": entry("Moran’s I", "Index."),
    }
    glossary = make(files)
    for name in [*names, "Σ", "σ"]:
        assert glossary.term(name).title == glossary.search(name)[0].title == name
    assert glossary.term("Moran's I").id == "i"


def test_every_way_to_write_maths_and_prices_stay_text(make):
    body = (
        "Ore is $40/t or $55/t, \\$3 off. $a*b*c$, $a\\;b$ and \\(x_1 + y_1\\).\n$$\na\n- b\n$$\n"
        "then \\[ c \\] and $$d$$ too.\n\\begin{align}\ne &= f\n\\end{align}\n\n> $$\n> g\n> $$"
    )
    glossary = make({"a.md": body})
    assert values(glossary, "math") == ["a*b*c", "a\\;b", "x_1 + y_1"]
    assert values(glossary, "display") == [
        "a\n- b",
        "c",
        "d",
        "\\begin{align}\ne &= f\n\\end{align}",
        "g",
    ]
    assert glossary.entry("a").summary.startswith("Ore is $40/t or $55/t, $3 off.")


def test_pipes_in_maths_and_links_do_not_split_cells_and_code_has_no_links(make):
    body = (
        "| a | b |\n| - | - |\n| $p(z|x)$ | [[sill\\|flat]] |\n\n```python\n"
        'df[["kriging"]]\n```\n`[[kriging]]`'
    )
    glossary = make(TARGETS | {"a.md": body})
    cells = glossary.entry("a").blocks[0][2][1][2]
    assert [plain(cell[2]) for cell in cells] == ["$p(z|x)$", "flat"]
    assert links_of(glossary) == [("mentions", "sill", "")]


@pytest.mark.parametrize(
    "link",
    [
        "[x](/terms/sill/)",
        "[x](/sill)",
        "[x](sill.md#top)",
        "[x](./SILL.md)",
        "[[sill#Top|x]]",
        "[x][1]\n\n[1]: /sill/",
    ],
)
def test_body_links_resolve(make, link):
    assert links_of(make(TARGETS | {"a.md": link})) == [("mentions", "sill", "")]


def test_a_name_with_a_slash_or_a_sharp_is_not_taken_for_a_shorter_one(make):
    assert links_of(make({"a.md": "[[TCP/IP]] [[C#]]", "ip.md": "IP.", "c.md": "C."})) == []


def test_an_obsidian_note(make):
    body = (
        "![[plot.png|200]]\n\nThe %%secret%% definition.\n\n%%\nhidden\n\n[[kriging]]\n%%\n\n"
        "> [!tip]- Remember\n> This.\n\n![[sill]]\n\n[[nowhere]] `%%kept%%`"
    )
    glossary = make(TARGETS | {"notes/a.md": body, "attachments/plot.png": b"png"})
    note = glossary.entry("a")
    assert note.summary == "The definition."
    assert "Remember\n\nThis." in plain(note.blocks) and "sill: A plateau." in plain(note.blocks)
    assert "secret" not in note.body and "hidden" not in note.body and "%%kept%%" in note.body
    assert [(each.line, each.path) for each in glossary.check() if each.severity == "error"] == [
        (16, "notes/a.md")
    ]


def test_references_take_three_forms(make):
    header = (
        "references:\n- A book: second edition\n- [Site](https://a.org)\n"
        "- link_title: T\n  link_url: https://b.org"
    )
    expected = [("A book: second edition", ""), ("Site", "https://a.org"), ("T", "https://b.org")]
    assert make({"a.md": entry("A", "Text.", header)}).entry("a").references == expected


@pytest.mark.skipif(os.name == "nt", reason="making a symbolic link needs a privilege on Windows")
def test_no_path_reaches_outside_the_folder(make, folder, tmp_path):
    write_files(
        tmp_path / "outside", {"secret.md": "Secret.", "code.py": "def f(): pass", "x.png": "png"}
    )
    folder.mkdir()
    (folder / "linked.md").symlink_to(tmp_path / "outside/secret.md")
    (folder / "more").symlink_to(tmp_path / "outside")
    glossary = make(
        {"a.md": entry("A", "![](../outside/x.png) ![](more/x.png)", "code: ../outside/code.py::f")}
    )
    assert [term.id for term in glossary.terms()] == ["a"]
    assert [each.path for each in glossary.left_out] == ["linked.md", "more"]
    assert sum("no image" in each.message for each in glossary.check()) == 2
    with pytest.raises(GlossgraphError, match="outside the glossary"):
        glossary.code("a")


@pytest.mark.parametrize(
    "header", ["drafts: true", "draf: yes", "publised: false", "publish: false"]
)
def test_a_slip_in_a_draft_flag_does_not_publish(make, header):
    assert make({"a.md": entry("A", "Text.", header)}).term("a").draft


def test_other_tools_keys_are_ignored_quietly(make):
    header = ["created: 2024-01-01", "publisher: Us", "published_at: 2024", "summary: [a, b]"]
    glossary = make({"a.md": entry("A", "Text.", *header, "cover: {hidden: true}")})
    assert glossary.check() == [] and not glossary.term("a").draft


def test_obsidians_tags_highlights_and_block_ids_are_not_the_definition(make):
    term = make({"a.md": "#stats #week/3\n\nA ==key== idea, if a == b == x^2. ^def1"}).term("a")
    assert (term.summary, term.tags) == ("A key idea, if a == b == x^2.", ["stats", "week/3"])


def test_macros_hold_for_the_rest_of_an_entry_and_are_not_its_definition(make):
    glossary = make({"a.md": "$\\newcommand{\\place}{r}$\n\nOne over $\\place$, in $95% + x$."})
    assert spoken(glossary.term("a").summary).replace("\xa0", " ") == "One over r, in 95% + x."


def test_macros_use_each_other_in_any_order(make):
    macros = r"$\newcommand{\both}{\one + \two} \newcommand{\one}{a} \newcommand{\two}{\one^2}$"
    glossary = make({"a.md": macros + "\n\nIt is $\\both - \\two$."})
    assert spoken(glossary.term("a").summary).replace("\xa0", " ") == "It is a + a² − a²."


def test_a_section_is_not_a_title(make):
    assert make({"Osmosis.md": "## Definition\n\nWater moves."}).term("osmosis").title == "Osmosis"


def test_topics_that_differ_in_case_are_one(make, folder):
    files = {"Stats/a.md": "One.", "Stats/b.md": "Two.", "c.md": "---\ntags: stats\n---\n"}
    assert {term.topic for term in make(files).terms()} == {"Stats"}
    shutil.rmtree(folder / "Stats")
    assert make().term("c").topic == "stats"


def test_an_embedded_section_does_not_show_the_definition_instead(make, cli):
    make({"a.md": "One.\n\n![[b#Why]]", "b.md": "Defined.\n\n## Why\n\nBecause."})
    assert "b › Why" in cli("show", "a").stdout and "Defined" not in cli("show", "a").stdout
