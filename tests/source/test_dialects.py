"""Notes as the authors of other tools write them."""

import pytest

from glossgraph.markup.html import Html
from glossgraph.markup.maths.layout import one_line, two_dimensional
from glossgraph.markup.maths.tex import TexReader, read_macros
from glossgraph.markup.parser import parse
from glossgraph.markup.tree import plain
from tests.glossaries import SCRIPTS, entry


def html_of(source):
    return Html(link=str, image=str, maths=lambda tex, _: f"${tex}$").render(parse(source).blocks)


def note(title, text, kind="callout"):
    return f'<div class="{kind}" role="note"><p><strong>{title}</strong></p><p>{text}</p></div>'


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("> [!lab-rule] Mind $x$\n> Care.", note("Mind $x$", "Care.")),
        ("> [!WARNING]-\n> Care.", note("Warning", "Care.", "callout warning")),
        ("::: {.callout-tip}\n## Hint\nOn $x$.\n:::", note("Hint", "On $x$.")),
        ('::: {.callout-note title="T"}\nText.\n:::', note("T", "Text.")),
        (":::tip Hint\nText.\n:::", note("Hint", "Text.")),
        ("```{note}\nOn $x$.\n```", note("Note", "On $x$.")),
        (":::{admonition} T\n:class: tip\nText.\n:::", note("T", "Text.")),
        ('??? note "T"\n\n    On $x$.\n\nAfter.', note("T", "On $x$.") + "<p>After.</p>"),
        ("::: {.columns}\n::: {.column}\nOne.\n:::\n:::\nTwo.", "<p>One.</p><p>Two.</p>"),
        ("```{math}\n:label: a\nx\n```\n\n$$y$$ {#eq-y}", "$x$$y$"),
        ("(target)=\n## Head {#id}", "<h2>Head</h2>"),
        (
            "{term}`words <Pore>` {math}`x` {sub}`2`",
            '<p><a href="Pore">words</a> $x$ <sub>2</sub></p>',
        ),
        ("[words]{.smallcaps} ![a](p.png){width=50%}", '<p>words <img src="p.png" alt="a"></p>'),
        (
            "==See [[a]]== [[a|one\ntwo]]",
            '<p><mark>See <a href="a">a</a></mark> <a href="a">one two</a></p>',
        ),
        (
            "![[p.png#icon|20]] ![[s.pdf#page=3]]",
            '<p><img src="p.png#icon" alt="" width="20"> <a href="s.pdf#page=3">s.pdf</a></p>',
        ),
        (
            '[a]({{< ref "b.md" >}}) [c]({{ site.baseurl }}/d/)',
            '<p><a href="b.md">a</a> <a href="/d/">c</a></p>',
        ),
        (
            '{{Glossary("HTTP", "it")}} {{domxref("Node")}}',
            '<p><a href="HTTP">it</a> <code>Node</code></p>',
        ),
        ("{% raw %}{{ kept }}{% endraw %} {{1, 2}, {3}}", "<p>{{ kept }} {{1, 2}, {3}}</p>"),
        (
            "{% highlight text %}\na *b*\n{% endhighlight %}",
            '<pre tabindex="0"><code>a *b*</code></pre>',
        ),
        ("Term\n: Meaning.", "<dl><dt>Term</dt><dd><p>Meaning.</p></dd></dl>"),
        ("- [x] done\n- [ ] not", "<ul><li><p>☑ done</p></li><li><p>☐ not</p></li></ul>"),
        ('<div><span class="a">x</span> <i>y</i></div> a<b>c', "<p>x <em>y</em> a&lt;b&gt;c</p>"),
        ("<ul>\n  <li>One $x$</li>\n</ul>", "<ul><li><p>One $x$</p></li></ul>"),
        ("[open](obsidian://open?a=b)", "<p>open</p>"),
        (
            "Text.\n\n    %%time\n    f() <!-- a -->",
            '<p>Text.</p><pre tabindex="0"><code>%%time\nf() &lt;!-- a --&gt;</code></pre>',
        ),
    ],
)
def test_markup(source, html):
    assert html_of(source) == html


@pytest.mark.parametrize(
    "header",
    [
        '+++\ntitle = "Pore"\ntags = ["rock"]\nrequires = ["b"]\n+++',
        '{\n"title": "Pore", "tags": ["rock"],\n"requires": ["b"]\n}',
        "<!-- lint: off -->\n---\ntitle: Pore\ntags: rock\nrequires: b\n---",
        "----\ntitle: Pore\ntags: rock\nrequires: b\n----",
        "title:: Pore\ntags:: #rock\nrequires:: [[b]]\n",
    ],
)
def test_every_kind_of_front_matter(make, header):
    read = make({"a.md": f"{header}\nA gap.", "b.md": "B."}).entry("a")
    assert (read.title, read.tags, read.summary, read.draft) == ("Pore", ["rock"], "A gap.", False)
    assert read.links[0][:2] == ("requires", "b")


@pytest.mark.parametrize(
    ("content", "line"),
    [('+++\ntitle = "A"\ntags = one\n+++\n', 3), ('{\n"title": "A",\n"tags": [one]}\n', 3)],
)
def test_a_fault_in_toml_or_json_has_its_line(make, content, line):
    assert [each.line for each in make({"a.md": content}).left_out] == [line]


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("Trap", "# Definition:\nA seal.\n\n# Notes:\nMore.", "Trap"),
        ("Trap", "# Overview\nA seal.", "Trap"),
        ("Trap", "# Where found\nA seal.\n\n# Kinds\nMore.", "Trap"),
        ("Trap", "## Where found\nA seal.", "Trap"),
        ("trap", "## Structural trap\nA seal.", "Structural trap"),
        ("07", "## Trap\nA seal.", "Trap"),
        ("var", "# Variance\nA seal.", "Variance"),
        ("definition", "# Definition\nA seal.", "Definition"),
    ],
)
def test_a_section_heading_is_no_title(make, name, text, title):
    [term] = make({f"{name}.md": text}).terms()
    assert (term.title, term.summary) == (title, "A seal.")


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("> [!definition]\n> Often 0.25[^1].\n\nSlides.\n\n[^1]: In sand.", "Often 0.25."),
        ("10<sup>-3</sup> of \\$5 or \\$6.^[A note.]", "10⁻³ of $5 or $6."),
        ("{{Sidebar}}\n\nA gap.", "A gap."),
        ("[[b]] | [[c]]\n\nA gap.", "A gap."),
        ("up:: [[b]]\n#3d #week1\n\n**Definition:** A gap.", "A gap."),
        ("## Example\nSand.\n\n## Definition\nA gap.", "A gap."),
        ("Dropped because,\n\n* one\n* two\n\nMore.", "Dropped because, one; two"),
        ("It is\n$$a + b$$\nwhere $a$ is first.\n\nMore.", "It is $a + b$ where $a$ is first."),
        ("It is whole.\n\n$$a$$", "It is whole."),
        ("---\ndescription: A gap.\n---\n", "A gap."),
    ],
)
def test_the_definition(make, text, summary):
    assert make({"a.md": text}).term("a").summary == summary


def test_a_definition_is_the_same_wherever_it_is_shown(make, cli, tmp_path):
    text = "About 10<sup>-12</sup>; costs \\$x or y\\$[^1].\n\n[^1]: Note."
    make({"a.md": text, "b.md": "Other.\n\n![[a]]"})
    cli("export", "html", tmp_path / "site")
    for page in ("revision.html", "topics/u_.html", "data/a.js", "entries/b.html"):
        assert "About 10<sup>-12</sup>; costs $x or y$." in (tmp_path / "site" / page).read_text()
    for command in (["show", "b"], ["compare", "a", "b"], ["quiz", "a", "--kind", "typed"]):
        assert "About 10⁻¹²; costs $x or y$." in cli(*command, typed="\n").stdout


def test_templates_and_drawings_are_not_entries(make):
    files = {"a.md": "A.", "Forms/t.md": "{{title}}", "s.excalidraw.md": "", "q.qmd": "Q."}
    files |= {".obsidian/templates.json": '{"folder": "Forms"}'}
    files |= {"d.md": "---\nexcalidraw-plugin: parsed\n---\n"}
    assert [term.id for term in make(files).terms()] == ["a", "q"]


def test_links_by_file_partial_path_and_address(make):
    glossary = make(
        {
            "a.md": "[[Variance]] [[rock/pore]] [x](/void/) [y](/old/gaps/)",
            "Spread.md": entry("Spread", "S.", "aliases: [Variance]"),
            "variance.md": "# Variance of a variable\nV.",
            "deep/rock/pore.md": entry("Gap", "G.", "slug: void", "aliases: [/old/gaps/, TCP/IP]"),
            "skin/pore.md": "P.",
        }
    )
    assert list(glossary.entry("a").targets.values()) == ["variance", *["deep/rock/pore"] * 3]
    assert glossary.term("Gap").aliases == ["TCP/IP"] and not glossary.grade("Gap", "void").correct


def test_embeds_show_what_they_name_with_its_own_links_and_images(make, cli, tmp_path):
    other = "B.\n\n## Why\nAs [[c]] ![](p.png).\n\n## Next\n- one\n- two ^item\n\n> Said.\n^quote"
    embeds = "A.\n\n![[b#Why]]\n![[b#^item]]\n\n> ![[b#^quote]]\n\n![[b#Nowhere]]"
    glossary = make({"a.md": embeds, "sub/b.md": other, "sub/p.png": "png", "c.md": "C."})
    shown = " ".join(plain(glossary.entry("a").blocks).split())
    assert shown == "A. b › Why As c . b two b Said. b › Nowhere"
    assert [each.line for each in glossary.check()] == [8]
    cli("export", "html", tmp_path / "site")
    page = (tmp_path / "site/entries/a.html").read_text()
    assert 'As <a href="c.html">c</a> <img src="../files/p-' in page and '"b.html#s-why"' in page
    make({"sub/b.md": other.replace("As ", "Since ")})
    cli("export", "html", tmp_path / "site")
    assert "Since <a" in (tmp_path / "site/entries/a.html").read_text()


def test_a_link_to_a_lectures_file(make, cli, tmp_path):
    glossary = make({"a.md": entry("A", "A.", 'used_in: ["[Lecture 5](l5.txt)"]'), "l5.txt": "x"})
    assert glossary.check() == [] and "Lecture 5" in cli("show", "a").stdout
    cli("export", "html", tmp_path / "site")
    [file] = (tmp_path / "site/files").iterdir()
    assert f'"../files/{file.name}">Lecture 5' in (tmp_path / "site/entries/a.html").read_text()


@pytest.mark.parametrize(
    ("preamble", "tex", "written_out"),
    [
        (r"\DeclareMathOperator*{\Var}{Var}", r"\Var x", r"\operatorname*{Var} x"),
        (r"\newcommand{\p}[2][n]{#2^#1}", r"\p{x} + \p[3]y", "x^n + y^3"),
        (r"\def\both{a+b} % \def\both{c}", r"x^\both \both", "x^{a+b} a+b"),
        (r"\renewcommand\R{\alpha}\def\f#1{#1x}", r"\f\R", r"\alpha x"),
        (r"\def\again{\again x}", r"\again", r"\again"),
    ],
)
def test_macros_are_written_out(preamble, tex, written_out):
    assert TexReader(read_macros(preamble)).standing_alone(tex) == written_out


def test_course_wide_macros_are_followed_when_they_change(make):
    files = {"glossary.toml": 'macros = "m.tex"', "a.md": entry("$\\x$", "It is $\\x$.")}
    assert "macros: there is no file m.tex" in make(files).check()[-1].message
    for letter in "pq":
        term = make({"m.tex": f"\\newcommand{{\\x}}{{{letter}}}"}).term("a")
        assert (term.title, term.summary) == (f"${letter}$", f"It is ${letter}$.")


def test_tags_angles_strokes_and_boxes_in_the_terminal():
    assert one_line(r"\left< x \right> \tag{1.1}").split() == ["⟨x⟩", "(1.1)"]
    assert two_dimensional(r"\cancel{x} = \boxed{y}", 40) == ["    ┌───┐", "x̸ = │ y │", "    └───┘"]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        *[(query, "孔隙度") for query in ("体积", "岩", "例", "孔隙体积", "隙度")],
        *[
            (query, "β")
            for query in ("свойство", "свойства", "ёмкость", "емкость", "공간", "공간의")
        ],
        ("合計", "平均"),
        ("データ", "平均"),
    ],
)
def test_search_within_other_scripts(make, query, found):
    assert [term.id for term in make(SCRIPTS).search(query)] == [found]
