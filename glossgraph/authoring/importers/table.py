"""A term for each row of a table, whether from delimited text, a workbook or a page."""

import re

from glossgraph.authoring.importers import anki
from glossgraph.authoring.importers.closing_lines import split_names
from glossgraph.authoring.importers.columns import (
    Layout,
    find_layout,
    is_complete,
    layout_by_position,
)
from glossgraph.authoring.importers.found import Found, Options, Reading, Row, as_title
from glossgraph.errors import BadInput
from glossgraph.markup.prose import substitute
from glossgraph.source.header_text import LINK_KEYS

_NO = ("false", "no", "n", "0")
_NOT_MARKUP = re.compile(r"^[#>%]|\{(?=[{%#])|(?<=[\w)])\*(?=[\w(])", re.M)


def read_rows(
    rows: list[Row],
    options: Options,
    declared: dict[str, str] | None = None,
    rejoins: bool = False,
    is_markdown: bool = False,
) -> Reading:
    """`declared` is what the lines at the top of Anki's export say of it."""
    declared = declared or {}
    is_anki = bool(declared.keys() - {"sep"})
    has_clozes = any(anki.CLOZE.search(row.cells[0]) for row in rows)
    if not any(map(is_complete, rows)):
        raise BadInput(
            1,
            "no row has both a term and a definition; separate them with a comma, semicolon or tab",
        )
    if is_anki and "columns" not in declared:
        layout = layout_by_position(rows, options, declared)
    else:
        layout = find_layout(rows, options, declared, has_header=is_markdown)
    first_row, header, columns = layout
    reading = Reading(f"a table with terms in column {columns['term'] + 1}")
    if not header:
        reading.format += " and no header"
    above = rows[: first_row - 1] if header else rows[:first_row]
    reading.notes += [(row.line, "skipped this row above the table") for row in above]
    last_column = max(len(header) - 1, *columns.values())
    for row in rows[first_row:]:
        line = row.line
        cells = _rejoined(row, last_column) if rejoins else row.cells
        if declared.get("html") == "true":
            cells = list(map(anki.from_field, cells))
        if is_anki or has_clozes:
            cells = anki.from_note(cells, columns)
        if header and cells == header:
            reading.notes.append((line, "skipped this repeat of the header"))
        elif term := _term(line, cells, layout, is_markdown):
            reading.terms.append(term)
        else:
            reading.notes.append((line, "skipped this row, which has no term"))
    return reading


def _rejoined(row: Row, last_column: int) -> list[str]:
    """A comma typed without quotation marks, within brackets or past the last column, is text."""
    joined: list[str] = []
    for cell in row.cells:
        before = joined[-1] if joined else ""
        is_open = before.count("(") > before.count(")") and cell.count(")") > cell.count("(")
        splits_thousands = re.match(r"\d\d{3}\b", before[-1:] + cell)
        # Spreadsheets put no space after the commas between cells.
        commas = [", ", ","] if is_open or splits_thousands else [", "]
        typed = [before + each + cell for each in commas if before + each + cell in row.source]
        if before and cell and typed and (is_open or len(joined) == last_column + 1):
            joined[-1] = typed[0]
        else:
            joined.append(cell)
    return joined


def _term(line: int, cells: list[str], layout: Layout, is_markdown: bool) -> Found | None:
    header, columns = layout.header, layout.columns
    values = {role: cells[place] if place < len(cells) else "" for role, place in columns.items()}
    if not values["term"]:
        return None
    expansion = values.get("expansion", "")
    paragraphs = [values.get("definition") or expansion]
    for place, cell in enumerate(cells):
        if place in columns.values() or cell in ("", "-"):
            continue
        label = header[place] if place < len(header) else ""
        paragraphs.append(f"{label}: {cell}" if label else cell)
    aliases = split_names(values.get("aliases", ""))
    if values.get("definition"):  # Otherwise the expansion is the definition.
        aliases.append(expansion)
    tags = values.get("tags", "")
    links = [(kind, values[kind]) for kind in dict.fromkeys(LINK_KEYS.values()) if kind in values]
    body = "\n\n".join(filter(None, paragraphs))
    body = body if is_markdown else _as_text(body)
    is_draft = (
        values.get("draft", "").lower() not in ("", *_NO)
        or values.get("status", "").lower() in ("draft", "private", "hidden", "unpublished")
        or values.get("published", "").lower() in _NO
    )
    return Found(
        line,
        as_title(values["term"]) if is_markdown else values["term"].replace("**", ""),
        body,
        aliases,
        split_names(tags) if header else tags.split(),
        links=links,
        draft=is_draft,
    )


def _as_text(cell: str) -> str:
    """A cell is not a page: it has no comments and no headings, and 2*3*4 is a product."""
    cell = re.sub(r"(?<=%)%|(?<=<)!(?=--)", r"\\\g<0>", cell)
    return substitute(_NOT_MARKUP, lambda sign: "\\" + sign[0], cell)
