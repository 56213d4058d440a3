"""CSV and TSV, as spreadsheets and Anki's text export save them."""

import csv
import io
import re
from collections import Counter
from typing import NamedTuple

from glossgraph.authoring.importers.closing_lines import split_names
from glossgraph.authoring.importers.found import Found, Options, Reading, as_title
from glossgraph.authoring.importers.html_text import from_field
from glossgraph.errors import BadInput
from glossgraph.markup.prose import substitute
from glossgraph.source.header_text import LINK_KEYS, key_name
from glossgraph.source.names import fold
from glossgraph.source.words import headword

_SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|"}
# What a column may be called, the likeliest first.
_ROLES = {
    "term": [
        *("term", "concept", "word", "keyword", "title", "front", "entry", "question", "acronym"),
        *("abbreviation", "name", "vocabulary", "begriff", "terme", "termino", "termo", "concepto"),
        *("用語", "术语", "術語", "용어", "термин"),
    ],
    "definition": [
        *("definition", "description", "meaning", "explanation", "back", "answer", "def"),
        *("erklarung", "bedeutung", "definicion", "definicao"),
        *("定義", "定义", "意味", "정의", "определение"),
    ],
    "expansion": ["full name", "expansion", "stand for", "full form"],
    "aliases": ["alias", "synonym", "also known as", "aka", "acronym", "abbreviation"],
    "draft": ["draft", "private", "hidden"],
    "status": ["status", "visibility"],
    "published": ["published", "publish"],
    "tags": ["tag", "topic", "category", "chapter"],
}
_NO = ("false", "no", "n", "0")
_NOT_MARKUP = re.compile(r"^[#>%]|\{(?=[{%#])|(?<=[\w)])\*(?=[\w(])", re.M)
_NAME_THE_COLUMNS = "name the columns with --term-column and --definition-column"
_CLOZE = re.compile(r"\{\{c\d+::((?:(?!\{\{c\d+::).)*?)\}\}")


class Row(NamedTuple):
    line: int
    cells: list[str]
    source: str = ""


def read_table(source: str, options: Options) -> Reading:
    preamble = re.match(r"(?:(?:#[a-z ]+:|sep=).*\n)*", source)
    declared = dict(re.findall(r"^#?([a-z ]+)[:=](.*)", preamble[0] if preamble else "", re.M))
    source = "\n" * len(declared) + source[preamble.end() if preamble else 0 :]
    given = declared.get("separator") or declared.get("sep") or ""
    separator = (_SEPARATORS | {"colon": ":", "space": " "}).get(
        given.lower(), given[:1]
    ) or _likeliest(source)
    rows = _rows(source, separator)
    if "columns" in declared:
        rows.insert(0, Row(1, declared["columns"].split(separator)))
    return read_rows(rows, options, declared, rejoins=separator == ",")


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
    has_clozes = any(_CLOZE.search(row.cells[0]) for row in rows)
    if not has_clozes and not any(sum(map(bool, row.cells)) > 1 for row in rows):
        raise BadInput(
            1,
            "no row has both a term and a definition; separate them with a comma, semicolon or tab",
        )
    reading = Reading("a table")
    if is_anki and "columns" not in declared:
        start, header, columns = _unnamed_columns(rows, options, declared)
    else:
        start, header, columns = _columns(rows, options, declared, is_markdown)
    reading.notes += [
        (row.line, "skipped this row above the table") for row in rows[: start - bool(header)]
    ]
    reading.format += f" with terms in column {columns['term'] + 1}" + (
        "" if header else " and no header"
    )
    last = max(len(header) - 1, *columns.values())
    for row in rows[start:]:
        line, cells = row.line, _rejoined(row, last) if rejoins else row.cells
        if declared.get("html") == "true":
            cells = list(map(from_field, cells))
        if is_anki or has_clozes:
            cells = _from_anki(cells, columns)
        if header and cells == header:
            reading.notes.append((line, "skipped this repeat of the header"))
        elif term := _term(line, cells, header, columns, is_markdown):
            reading.terms.append(term)
        else:
            reading.notes.append((line, "skipped this row, which has no term"))
    return reading


def _rejoined(row: Row, last: int) -> list[str]:
    """A comma typed without quotation marks, within brackets or past the last column, is text."""
    joined: list[str] = []
    for cell in row.cells:
        before = joined[-1] if joined else ""
        is_open = before.count("(") > before.count(")") and cell.count(")") > cell.count("(")
        # Spreadsheets put no space after the commas between cells.
        commas = [", ", ","] if is_open or re.match(r"\d\d{3}\b", before[-1:] + cell) else [", "]
        typed = [before + each + cell for each in commas if before + each + cell in row.source]
        if before and cell and typed and (is_open or len(joined) == last + 1):
            joined[-1] = typed[0]
        else:
            joined.append(cell)
    return joined


def _rows(source: str, separator: str, strict: bool = True) -> list[Row]:
    reader = csv.reader(io.StringIO(source), delimiter=separator, skipinitialspace=True)
    lines = source.split("\n")
    rows, line = [], 1
    try:
        for cells in reader:
            record = "\n".join(lines[line - 1 : reader.line_num])
            if any(cell.strip() for cell in cells):
                rows.append(Row(line, [cell.strip() for cell in cells], record))
            spanned, line = reader.line_num - line, reader.line_num + 1
            # An open quotation mark swallows the rows that follow it.
            if strict and spanned and not _closes(record, separator):
                raise csv.Error("a quotation mark is never closed")
    except csv.Error as error:
        if strict:
            raise BadInput(
                rows[-1].line if rows else line, f"{error}; mend the quotation marks here"
            ) from None
    return rows


def _closes(record: str, separator: str) -> bool:
    try:
        list(
            csv.reader(io.StringIO(record), delimiter=separator, skipinitialspace=True, strict=True)
        )
    except csv.Error:
        return False
    return True


def _likeliest(source: str) -> str:
    """The separator that gives a known header; else the one that divides the most rows."""

    def merit(separator: str) -> tuple[bool, float]:
        rows = _rows(source[:100_000], separator, strict=False)
        has_header = any({"term", "definition"} <= _roles(row.cells).keys() for row in rows[:20])
        return has_header, round(sum(len(row.cells) > 1 for row in rows) / max(len(rows), 1), 1)

    return max(_SEPARATORS.values(), key=merit)


def _roles(cells: list[str]) -> dict[str, int]:
    names = [" ".join(map(headword, fold(cell).split())) for cell in cells]
    names = [
        re.sub(r"^(?:key|glossary|short|brief|full) (?=term$|concept$|de\w+$)", "", each)
        for each in names
    ]
    roles: dict[str, int] = {}
    for role, known in _ROLES.items():
        places = (names.index(name) for name in known if name in names)
        if (
            place := next((each for each in places if each not in roles.values()), None)
        ) is not None:
            roles[role] = place
    return roles | {
        LINK_KEYS[key]: place
        for place, cell in enumerate(cells)
        if (key := key_name(cell)) in LINK_KEYS
    }


def _columns(
    rows: list[Row], options: Options, declared: dict[str, str], has_header: bool
) -> tuple[int, list[str], dict[str, int]]:
    """The first row of terms, the header if there is one, and the column for each role."""
    asked = {"term": options.term_column, "definition": options.definition_column}
    named = {role: fold(name) for role, name in asked.items() if name and not name.isdecimal()}
    chosen = _numbered(options)
    for index, (line, cells, _) in enumerate(rows[:20]):
        folded, roles = list(map(fold, cells)), _roles(cells)
        # A glossary may define “definition”, but no definition is that word alone.
        is_header = len(roles) > 1 or "definition" in folded[1:]
        if all(name in folded for name in named.values()) if named else is_header:
            chosen |= {role: folded.index(name) for role, name in named.items()}
            roles = {
                role: place for role, place in roles.items() if place not in chosen.values()
            } | chosen
            spare = [
                place for place, cell in enumerate(cells) if cell and place not in roles.values()
            ]
            missing = [
                role
                for role in asked
                if role not in roles and (role == "term" or "expansion" not in roles)
            ]
            if missing and (len(missing), len(spare)) != (1, 1):
                raise BadInput(
                    line,
                    f"it is not clear which column holds the {missing[0]}s; {_NAME_THE_COLUMNS}",
                )
            return index + 1, cells, roles | dict(zip(missing, spare, strict=False))
    if named:
        raise BadInput(
            1, f"no header has the column “{' and '.join(named.values())}”; give its number instead"
        )
    if has_header:  # It is known to be one, though not what its words mean.
        start, _, columns = _unnamed_columns(rows[1:], options, declared)
        return start + 1, rows[0].cells, columns
    return _unnamed_columns(rows, options, declared)


def _numbered(options: Options) -> dict[str, int]:
    asked = {"term": options.term_column, "definition": options.definition_column}
    return {
        role: max(int(name), 1) - 1 for role, name in asked.items() if name and name.isdecimal()
    }


def _unnamed_columns(
    rows: list[Row], options: Options, declared: dict[str, str]
) -> tuple[int, list[str], dict[str, int]]:
    asked, chosen = ("term", "definition"), _numbered(options)
    # Anki says which columns are its own.
    roles = {
        key.split()[0]: int(place) - 1
        for key, place in declared.items()
        if key.endswith("column") and place.isdecimal()
    }
    filled = Counter(
        place
        for row in rows
        for place, cell in enumerate(row.cells)
        if cell and place not in roles.values()
    )
    spare = [place for place in sorted(filled) if place not in chosen.values()]
    if len(spare) == 1 and any(_CLOZE.search(cell) for row in rows for cell in row.cells):
        spare.append(max(*spare, *roles.values(), 0) + 1)  # A cloze holds its own definition.
    whole = (
        index
        for index, row in enumerate(rows)
        if sum(map(bool, row.cells)) > 1 or _CLOZE.search(row.cells[0])
    )
    start = next(whole, 0)
    is_grid = len({len(row.cells) for row in rows[start:]}) == 1
    if len(spare) + len(chosen) < 2 or (
        len(chosen) < 2 and len(filled) > 2 and is_grid and not declared
    ):
        raise BadInput(
            rows[start].line,
            f"there are {len(filled)} columns and no header that names them; {_NAME_THE_COLUMNS}",
        )
    return (
        start,
        [],
        roles
        | dict(zip([role for role in asked if role not in chosen], spare, strict=False))
        | chosen,
    )


def _term(
    line: int, cells: list[str], header: list[str], columns: dict[str, int], is_markdown: bool
) -> Found | None:
    values = {role: cells[place] if place < len(cells) else "" for role, place in columns.items()}
    if not values["term"]:
        return None
    expansion = values.get("expansion", "")
    paragraphs = [values.get("definition") or expansion]
    for place, cell in enumerate(cells):
        if place in columns.values() or cell in ("", "-"):
            continue
        paragraphs.append(f"{header[place]}: {cell}" if any(header[place : place + 1]) else cell)
    aliases = split_names(values.get("aliases", "")) + [expansion] * bool(values.get("definition"))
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


def _from_anki(cells: list[str], columns: dict[str, int]) -> list[str]:
    cells = [*cells, *[""] * (max(columns.values()) + 1 - len(cells))]
    term, definition = columns["term"], columns.get("definition", columns["term"])
    if gap := _CLOZE.search(cells[term]):
        sentence = _CLOZE.sub(_unhinted, cells[term])
        cells[definition] = f"{sentence}\n\n{cells[definition]}".strip()
        cells[term] = _unhinted(gap)
    cells[term] = as_title(cells[term])
    return cells


def _unhinted(gap: re.Match[str]) -> str:
    return gap[1].partition("::")[0]
