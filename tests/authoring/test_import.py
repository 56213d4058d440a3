import json

import pytest

from glossgraph.markup.html import Html
from glossgraph.markup.tree import plain
from tests.glossaries import write_files

PAGE = """# Course glossary

A preamble, which is no term.

## A

### **Addition rule** (also sum rule, or-rule)

Adds $P(A)$ and more; see [inertia](#inertia-clustering) and [a chapter](ch2.md).

#### Example

```
## not a heading
```

**Used in:** [Lab 1](https://example.org/1), Chapter 3

Also see:
* [$L^2$ norm](#l2-norm)
* Inertia

Contrast with: Inertia (clustering): One adds, one spreads.

## I

### Inertia (clustering)

Spread, in the [norm][n].

### $L^2$ norm

Length.

### Bias

Of a model.

### Bias

Of a neuron.

[n]: #l2-norm
"""


def summaries(glossary):
    return {term.title: term.summary for term in glossary.terms()}


def as_notebook(page):
    cells = [
        {"cell_type": "markdown", "source": part.splitlines(True)}
        for part in page.replace("\n### ", "\0### ").split("\0")
    ]
    return json.dumps({"cells": cells})


@pytest.mark.parametrize(
    ("name", "content"),
    [("g.md", PAGE), ("g.md", PAGE.replace("\n", "\r\n")), ("g.ipynb", as_notebook(PAGE))],
    ids=["page", "crlf", "notebook"],
)
def test_a_page_with_a_heading_for_each_term(bring, name, content):
    result, glossary = bring(name, content)
    assert list(summaries(glossary)) == [
        "Addition rule",
        "Bias",
        "Bias (2)",
        "Inertia (clustering)",
        "$L^2$ norm",
    ]
    rule = glossary.entry("sum rule")
    assert {(each.kind, each.target, each.reason) for each in rule.links} == {
        ("used_in", "https://example.org/1", ""),
        ("also_see", "l-2-norm", ""),
        ("also_see", "inertia-clustering", ""),
        ("contrast_with", "inertia-clustering", "One adds, one spreads."),
        ("mentions", "inertia-clustering", ""),
    }
    assert rule.summary == "Adds $P(A)$ and more; see inertia and a chapter."
    assert "## not a heading" in rule.body and rule.body.endswith("Used in: Chapter 3")
    assert glossary.entry("inertia").targets == {"l-2-norm": "l-2-norm"}
    assert glossary.settings.title == "Course glossary"
    assert all(
        each in result.stderr
        for each in ("skipped the text under “Course glossary”", "defined again", "ch2.md")
    )
    assert [each for each in glossary.check() if each.severity == "error"] == []


def test_sphinx(bring):
    _, glossary = bring(
        "g.rst",
        "Title\n=====\n\n.. glossary::\n   :sorted:\n\n   ``y``\n   target\n"
        "      The :math:`y_i` of :term:`samples <sample>`, "
        "as in :func:`~a.b`::\n\n         y = 1\n\n      * one\n"
        "      * `two <https://a.org>`_\n\n   sample\n      A row.\n",
    )
    body = "The $y_i$ of [[sample|samples]], as in `b`:\n\n```\ny = 1\n```\n\n- one\n\n- [two](<https://a.org>)"
    assert (glossary.entry("target").title, glossary.entry("y").body) == ("y", body)


def test_myst(bring):
    _, glossary = bring(
        "g.md",
        "# G\n\n```{glossary}\nMachine learning (ML)\n: Fits a {term}`model`.\n"
        "  More.\n\nModel\n  A rule.\n```\n",
    )
    assert summaries(glossary) == {"Machine learning": "Fits a model. More.", "Model": "A rule."}
    assert glossary.entry("ML").targets == {"model": "model"}


def test_glosario(bring):
    source = (
        "- slug: a_b\n  ref: [c]\n  en: {term: One, def: x}\n"
        "  de: {term: Eins, def: 'Vor [zwei](#c).'}\n- slug: c\n"
        "  de: {term: Zwei, def: y}\n- slug: d\n  en: {term: Three, def: z}\n"
    )
    assert (
        "choose with --language from: de, en"
        in bring("g.yml", source, "--language", "fr")[0].stderr
    )
    result, glossary = bring("g.yml", source, "--language", "de")
    assert (
        summaries(glossary) == {"Eins": "Vor zwei.", "Zwei": "y"}
        and "g.yml:7: skipped “d”" in result.stderr
    )
    assert [each.kind for each in glossary.links("eins")] == ["also_see", "mentions"]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ('Term,Definition\nSill,"Flat, high."\nMatérn,Smooth.\n', []),
        ("\ufeffTERM ; definition\r\nSill;Flat, high.\r\n;\r\n\r\nMatérn;Smooth.", []),
        ("Sill\tFlat, high.\nMatérn\tSmooth.\n", []),
        ("Sill,Flat, high.\nMatérn,Smooth.\n", []),
        ("My course, 2030\n\nDefinitions|Terms\nFlat, high.|Sill\nSmooth.|Matérn\n", []),
        ("My course;\nSill;Flat, high.\nMatérn;Smooth.\n", []),
        ("sep=;\nterm;definition\nSill;Flat, high.\nterm;definition\nMatérn;Smooth.\n", []),
        (
            "#separator:tab\n#html:true\n#guid column:1\n#tags column:4\n"
            "q1\tSill\t<b>Flat</b>,&nbsp;high.<br>More\tx y\nq2\tMatérn\tSmooth.\t\n",
            [],
        ),
        (
            "Nr;Begriff;Erklärung\n1;Sill;Flat, high.\n2;Matérn;Smooth.\n",
            ["--term-column", "begriff", "--definition-column", "Erklärung"],
        ),
        (
            "1;Sill;Flat, high.\n2;Matérn;Smooth.\n",
            ["--term-column", "2", "--definition-column", "3"],
        ),
        ("Sill;Flat, high.\nMatérn;Smooth.\n".encode("cp1252"), ["--encoding", "cp1252"]),
        ("Sill\tFlat, high.\nMatérn\tSmooth.\n".encode("utf-16"), ["--encoding", "utf-16"]),
    ],
    ids=range(12),
)
def test_tables_as_they_are_saved(bring, content, options):
    assert summaries(bring("g.csv", content, *options)[1]) == {
        "Matérn": "Smooth.",
        "Sill": "Flat, high.",
    }


def test_a_table_keeps_every_column_and_its_text(bring):
    _, glossary = bring(
        "g.csv", "term,definition,tags,see also,unit\nA,# of wells %% hit,x; y,B,m\nB,Two,,,\n"
    )
    first = glossary.entry("a")
    assert (first.summary, first.tags, first.links[0].target) == (
        "# of wells %% hit",
        ["x", "y"],
        "b",
    )
    assert first.body.endswith("unit: m")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("g.csv", "1;Sill;Flat\n2;Lag;Gap\n", "g.csv:1: there are 3 columns and no header"),
        (
            "g.csv",
            "a,b\nMatérn,c".encode("cp1252"),
            "g.csv:2: this is not utf-8 text; name its encoding",
        ),
        ("g.csv", 'a,b\nc,"open\nd,e\n', "g.csv:2: a quotation mark is never closed"),
        ("g.csv", "", "no row has both"),
        ("g.md", "Only text.", "give each a heading"),
        ("g.ipynb", "{", "not a notebook"),
        ("g.xlsx", "PK", "as CSV"),
        ("g.docx", "PK", "does not read .docx files. Save or export it as one of: .md, "),
        ("g.json", "{}", "does not read .json files"),
    ],
)
def test_an_unclear_file_is_refused_with_the_way_out(bring, folder, name, content, message):
    result, _ = bring(name, content)
    assert result.exit_code == 1 and message in result.stderr and not folder.exists()


def test_nothing_is_overwritten(bring, folder):
    write_files(folder, {"Sill.md": "Mine."})
    assert "Nothing was written" in bring("g.csv", "Lag,Gap\nSill,Flat\n")[0].stderr
    assert [file.read_text() for file in folder.iterdir()] == ["Mine."]


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("glosario.yml", 633),
        ("scikit-learn.rst", 131),
        ("turing-way.md", 161),
        ("rust.md", 44),
        ("geophysics.csv", 24),
    ],
)
def test_real_files_import_whole_then_check_quiz_and_export(
    samples, bring, cli, tmp_path, name, count
):
    _, glossary = bring(name, (samples / "single-files" / name).read_bytes())
    assert len(glossary.terms()) == count and cli("check").exit_code == 0
    assert (
        "of 3 right"
        in cli("quiz", "--plain", "--kind", "choice", "--count", 3, typed="1\n" * 3).stdout
    )
    assert cli("export", "html", tmp_path / "site").exit_code == 0


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "g.rst",
            ".. glossary::\n\n   a\n      One.\n\n   .. b\n      Hidden.\n\n   c\n      Two.\n",
        ),
        ("g.csv", "Term,Definition,Draft\na,One.,\nb,Hidden.,TRUE\nc,Two.,no\n"),
        (
            "g.ipynb",
            json.dumps(
                {
                    "cells": [
                        {"cell_type": "markdown", "source": "## a\nOne.\n\n<h2>c</h2>\n\nTwo."},
                        {
                            "cell_type": "markdown",
                            "source": "Hidden.",
                            "metadata": {"tags": ["remove-cell"]},
                        },
                    ]
                }
            ),
        ),
    ],
    ids=["comment", "draft", "cell"],
)
def test_what_the_source_hides_stays_hidden(bring, name, content):
    glossary = bring(name, content)[1]
    assert [glossary.entry(term.id).body for term in glossary.terms() if not term.draft] == [
        "One.",
        "Two.",
    ]


@pytest.mark.parametrize("code", ["`{}`", "\n\n```html\n{}\n```"])
def test_comment_marks_in_code_hide_no_term(bring, code):
    page = f"## A\nOpen: {code.format('<!--')}\n\n## B\nTwo.\n\n"
    page += f"## C\nClose: {code.format('-->')}\n\n<!--\n## Hidden\nNo.\n-->\n"
    assert [term.id for term in bring("g.md", page)[1].terms()] == ["a", "b", "c"]


@pytest.mark.parametrize("comment", ["<!--\n{}\n-->", "%%\n{}\n%%"])
def test_a_heading_in_a_comment_is_reported_and_is_no_term(bring, comment):
    hidden = comment.format("## Hidden\nNo.")
    result, glossary = bring("g.md", f"## A\nOne.\n\n{hidden}\n\n## B\nTwo.")
    assert summaries(glossary) == {"A": "One.", "B": "Two."}
    assert "g.md:5: skipped this heading, which is within a comment" in result.output


def test_closing_lines_lose_nothing(bring):
    closing = "Contrast with: [B](#b) (it is bigger)\nAlso see: B and C\nUsed in: [Lab](lab.html)"
    first = bring("g.md", f"## A\nOne.\n\n{closing}\n## B\nTwo.\n## C\nThree.")[1].entry("a")
    assert [(each.target, each.reason) for each in first.links] == [
        ("b", "it is bigger"),
        ("b", ""),
        ("c", ""),
    ]
    assert first.body == "One.\n\nUsed in: Lab (lab.html)"


def test_a_cell_is_not_emphasis_and_a_title_is_not_a_term(bring):
    assert "give each a heading" in bring("g.md", "# Glossary\n\nOf means.")[0].stderr
    assert summaries(bring("g.csv", "A,> 2*3*4 and $a*b$\n")[1]) == {"A": "> 2*3*4 and $a*b$"}


def test_a_name_with_commas_is_one_link_in_a_list(bring):
    terms = ["Kriging, simple", "Extract, transform, load", "Sill", "Kriging"]
    page = "".join(f"## {term}\n\nDefined.\n\n" for term in terms)
    page += "## Range\n\nA distance.\n\nAlso see: Sill, Kriging, simple, extract, transform, load\n"
    _, glossary = bring("page.md", page)
    assert {link.title for link in glossary.links("range")} == set(terms[:3])


@pytest.mark.parametrize(
    ("closing", "links", "kept"),
    [
        ("Also see: **Bagging** and **Boosting**", {"bagging": "", "boosting": ""}, ""),
        ("Also see: *Bagging*, *Boosting*.", {"bagging": "", "boosting": ""}, ""),
        ("**Also see:**\n\nBagging, Boosting", {"bagging": "", "boosting": ""}, ""),
        ("Also see:\nBagging\nBoosting", {"bagging": "", "boosting": ""}, ""),
        ("Also see:\n\n* Bagging, Boosting", {"bagging": "", "boosting": ""}, ""),
        ("Also see: Bagging<br>\nUsed in: Boosting", {"bagging": "", "boosting": ""}, ""),
        ("Used in:\n\nAlso see: Bagging", {"bagging": ""}, ""),
        ("> **See also:** Bagging", {"bagging": ""}, ""),
        ("More. Also see: Bagging.", {"bagging": ""}, "More."),
        ("Also see: Bagging - one; Boosting - two", {"bagging": "one", "boosting": "two"}, ""),
        (
            "Also see: Bagging: fast; unlike it and Boosting",
            {"bagging": "fast; unlike it and Boosting"},
            "",
        ),
        (
            "Also see: Bagging, which sums, and so is calm.",
            {"bagging": "which sums, and so is calm."},
            "",
        ),
        ("Also see: [it](#bagging) for more.", {"bagging": "for more."}, ""),
        ("Also see: Bagging and **Forests**", {"bagging": ""}, "Also see: **Forests**"),
        ("Requires: some luck, and enough data.", {}, "Requires: some luck, and enough data."),
    ],
)
def test_closing_lines_as_people_write_them(bring, closing, links, kept):
    page = f"## A\nOne.\n\n{closing}\n\n## Bagging\nTwo.\n## Boosting\nThree."
    first = bring("g.md", page)[1].entry("a")
    assert {each.target: each.reason for each in first.links} == links
    assert first.body == f"One.\n\n{kept}".strip()


@pytest.mark.parametrize(
    "page",
    [
        "# G\n## Sill\n### Definition\nFlat.\n### Example\nx\n"
        "## Lag\n### Definition\nGap.\n### Example\ny",
        "# G\n### Motivation\nWhy.\n### Definitions\nA to Z.\n"
        "#### Sill\nFlat.\n#### Lag\nGap.\n### Comments\nBye.",
        "# G\n#### My links\nHere.\n## About this glossary\nWhy.\n"
        "## Sill\nFlat.\n## Lag\nGap.\n## The Author\nMe.",
    ],
    ids=["parts", "nested", "flat"],
)
def test_headings_around_and_within_terms_are_not_terms(bring, page):
    assert summaries(bring("g.md", page)[1]) == {"Lag": "Gap.", "Sill": "Flat."}


def test_a_term_may_be_called_what_a_closing_section_is(bring):
    glossary = bring(
        "g.md", "## Sinks\nOut.\n## Sources\nIn.\n## Wells\nHoles.\n## References\nA."
    )[1]
    assert list(summaries(glossary)) == ["Sinks", "Sources", "Wells"]


def test_html_images_and_links_come_along(bring, tmp_path, folder):
    (tmp_path / "fig.png").write_bytes(b"image")
    page = '## A\n<b>Big </b><a href="#B">b</a> `<b>x</b>`\n\n'
    page += '<figure>\n  <img alt="a < b > c" src="fig.png">\n</figure>\n## B\nTwo.'
    first = bring("g.md", page)[1].entry("a")
    assert Html(first.targets.get, str).render(first.blocks).split() == [
        *[
            "<p><strong>Big",
            "</strong><a",
            'href="b">b</a>',
            "<code>&lt;b&gt;x&lt;/b&gt;</code></p><p>",
        ],
        *["<img", 'src="images/fig.png"', 'alt="a', "&lt;", "b", "&gt;", 'c">', "</p>"],
    ]
    assert (folder / "images/fig.png").read_bytes() == b"image"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "g.rst",
            ".. glossary::\n\n   :math:`x` *test*\n      One.\n\n      .. todo:: Hidden.\n\n"
            "      .. only:: staff\n\n         Hidden.\n\n      .. math:: a = b\n\n"
            "      .. seealso:: :term:`c`\n\n   c\n      Two.\n",
        ),
        (
            "g.md",
            "````{glossary}\n{math}`x` **test**\n  One.\n  % Hidden.\n\n"
            "  :::{todo}\n  Hidden.\n  :::\n"
            "  ```{math}\n  a = b\n  ```\n  :::{seealso}\n  {term}`c`\n  :::\n\nc\n  Two.\n````\n",
        ),
    ],
    ids=["rst", "myst"],
)
def test_directives(bring, name, content):
    entry = bring(name, content)[1].entry("x-test")
    assert (entry.title, plain(entry.blocks)) == ("$x$ test", "One.\n\n$$a = b$$\n\n")
    assert "Hidden" not in entry.body
    assert [each[:2] for each in entry.links] == [("also_see", "c")]


@pytest.mark.parametrize(
    ("content", "options", "body"),
    [
        ("Vocabulary,Definition\nMean,Sum\n", [], "Sum"),
        ("Lemma,Definition\nMean,Sum\n", [], "Sum"),
        ("Key Term,Short definition\nMean,Sum\n", [], "Sum"),
        ("Begriff;Erklärung\nMean;Sum\n", [], "Sum"),
        (
            "Mean,Sum of 1,000, say\n",
            ["--term-column", "1", "--definition-column", "2"],
            "Sum of 1,000, say",
        ),
        (
            "1,Mean,Sum,note\n",
            ["--term-column", "2", "--definition-column", "3"],
            "Sum\n\n1\n\nnote",
        ),
        ("Week,A,Definition\n1,Mean,Sum\n", ["--term-column", "2"], "Sum\n\nWeek: 1"),
        ('Term,Definition,Topic\nMean,"(0,1",x)\n', [], "(0,1"),
        ("#html:true\n#separator:tab\n<i>Mean</i>\t<b>Sum </b>[$]x[/$]\n", [], "**Sum** $x$"),
        (
            "#html:true\n#separator:tab\nA {{c1::Mean::hint}} sums\tMore\n",
            [],
            "A Mean sums\n\nMore",
        ),
    ],
)
def test_no_header_becomes_a_term_and_no_cell_joins_another(bring, content, options, body):
    glossary = bring("g.csv", content, *options)[1]
    assert [(term.title, glossary.entry(term.id).body) for term in glossary.terms()] == [
        ("Mean", body)
    ]
