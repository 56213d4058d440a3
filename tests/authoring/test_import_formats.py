"""Glossaries that are lists, tables, workbooks and books."""

import io

import openpyxl
import pytest

from glossgraph.markup.tree import plain

THREE = {"Lag": "A gap.", "Nugget": "A jump.", "Sill": "A plateau."}
BOOK = """# Glossary

#### Why a glossary

A preface.

#### **Burn-in** (MCMC)

[Sampling](book_sampling): the first draws, dropped because,

* they recall the start

#### **Thinning** (MCMC)

[Sampling](book_sampling): keeping some draws, as in [a lab](lab.html).

#### **Mean Squared Error** (MSE)

[Fitting](book_fitting): the average of

$$e^2$$

#### Thanks for reading?

An invitation.
"""


def summaries(glossary):
    return {term.title: term.summary for term in glossary.terms()}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.md", "# G\n\n[Sill]{#s}\n\n:   A plateau.\n\nLag\n: A gap.\n\n**Nugget**\n: A jump.\n"),
        ("g.md", "# G\n\n**Sill** A plateau.\n\n**Lag**: A gap.\n\n- **Nugget** – A jump.\n"),
        ("g.md", "## L\n**Lag:** A gap.\n**Nugget.** A jump.\n## S\n__Sill__\n\nA plateau."),
        (
            "g.md",
            "# G\n\n| Term | Definition |\n|-|-|\n| *Sill* | A plateau. |\n"
            "| Lag | A gap. |\n| Nugget | A jump. |",
        ),
        (
            "g.md",
            "| Wort | Sinn |\n|-|-|\n| Sill | A plateau. |\n| Lag | A gap. |\n| Nugget | A jump. |",
        ),
        (
            "g.html",
            "<dl><dt>Sill</dt><dd>A plateau.</dd><dt>Lag</dt>"
            "<dd>A gap.<p hidden>No.</p></dd><dt>Nugget</dt><dd>A jump.</dd></dl>",
        ),
    ],
    ids=["definitions", "bold", "bold-lines", "table", "unknown-header", "html"],
)
def test_terms_without_headings(bring, name, content):
    assert summaries(bring(name, content)[1]) == THREE


def test_bold_labels_within_terms_are_not_terms(bring):
    page = "".join(
        f"## {term}\n{text}\n\n**Use**: x.\n\n**Unit**: m.\n" for term, text in THREE.items()
    )
    assert summaries(bring("g.md", page)[1]) == THREE


def test_a_workbook(bring):
    book = openpyxl.Workbook()
    book.active.title = "Spatial"
    for row in [["My course"], [], ["Term", "Definition", "Key"], *THREE.items(), ["Old", "No."]]:
        book.active.append(row)
    book.active["C4"] = "No."
    book.active.row_dimensions[7].hidden = book.active.column_dimensions["C"].hidden = True
    book.create_sheet("Numbers").append([0.632, "A share."])
    book.create_sheet("Answers").append(["Hidden", "No."])
    book["Answers"].sheet_state = "hidden"
    book.save(content := io.BytesIO())
    result, glossary = bring("g.xlsx", content.getvalue())
    assert summaries(glossary) == THREE | {"0.632": "A share."}
    assert (glossary.entry("sill").body, glossary.term("sill").topic) == ("A plateau.", "Spatial")
    assert "hidden sheet “Answers”" in result.stderr and "g.xlsx:7: skipped" in result.stderr


@pytest.mark.parametrize("base", ["", "https://example.org/book"])
def test_a_books_glossary(bring, base):
    glossary = bring("g.md", BOOK, *["--base-url", base] * bool(base))[1]
    assert [(term.title, term.aliases, term.topic, term.summary) for term in glossary.terms()] == [
        (
            "Burn-in (MCMC)",
            [],
            "Sampling",
            "The first draws, dropped because, they recall the start",
        ),
        ("Mean Squared Error", ["MSE"], "Fitting", "The average of $e^2$"),
        ("Thinning (MCMC)", [], "Sampling", "Keeping some draws, as in a lab."),
    ]
    assert not glossary.grade("thinning", "MCMC").correct
    links = [link[:3] for link in glossary.links("thinning")]
    assert links == [("used_in", f"{base}/book_sampling", "Sampling")] * bool(base)
    assert (f"({base}/lab.html)" in glossary.entry("thinning").body) == bool(base)


def test_ankis_plain_export_has_no_header_and_may_have_clozes(bring):
    content = "#separator:tab\n#html:false\n#tags column:3\n"
    content += "Sill\tFlat.\tdefinition\nA {{c1::lag}} parts.\t\tx\n"
    assert summaries(bring("g.txt", content)[1]) == {"lag": "A lag parts.", "Sill": "Flat."}


def test_restructured_text_reads_as_sphinx_shows_it(bring, tmp_path):
    (tmp_path / "other.txt").write_text("Hidden.")
    source = f""".. |sym| replace:: phi

.. glossary::

   porosity
   .. between two names
   void fraction
      The |sym| in [0, 2*3] per m\\ :sup:`3` [1]_.

      .. only:: html or latex

         Kept.

      .. raw:: latex

         Hidden.

      .. include:: {tmp_path / "other.txt"}

.. [1] A note.
"""
    [term] = (glossary := bring("g.rst", source)[1]).terms()
    assert (term.names, term.summary) == (
        ["porosity", "void fraction"],
        "The phi in [0, 2*3] per m³ .",
    )
    assert plain(glossary.entry(term.id).blocks[1:]).split() == ["Kept.", "A", "note."]


def test_terms_after_an_open_comment_are_drafts(bring):
    result, glossary = bring("g.md", "## A\nOne.\n## B\nTwo. <!-- open\n## C\nThree.")
    assert [term.draft for term in glossary.terms()] == [False, True, True]
    assert "g.md:4: this comment never ends" in result.stderr


def test_a_first_row_with_no_definition_is_kept_under_a_header_of_unknown_words(bring):
    result, glossary = bring("g.md", "| Mot | Sens |\n|---|---|\n| Sill | |\n| Lag | A step. |\n")
    assert [term.title for term in glossary.terms()] == ["Lag", "Sill"]
    assert "skipped" not in result.stderr
