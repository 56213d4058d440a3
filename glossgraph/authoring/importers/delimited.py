"""CSV and TSV, as spreadsheets and Anki's text export save them."""

import csv
import io
import re

from glossgraph.authoring.importers.columns import HEADER_WITHIN, roles_in
from glossgraph.authoring.importers.found import Options, Reading, Row
from glossgraph.authoring.importers.table import read_rows
from glossgraph.errors import BadInput

_USUAL_SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|"}
_SEPARATORS = _USUAL_SEPARATORS | {"colon": ":", "space": " "}
_SAMPLE_CHARACTERS = 100_000


def read_delimited(source: str, options: Options) -> Reading:
    declared, source = _take_preamble(source)
    given = declared.get("separator") or declared.get("sep") or ""
    separator = _SEPARATORS.get(given.lower(), given[:1]) or _likeliest(source)
    rows = _rows(source, separator)
    if "columns" in declared:
        rows.insert(0, Row(1, declared["columns"].split(separator)))
    return read_rows(rows, options, declared, rejoins=separator == ",")


def _take_preamble(source: str) -> tuple[dict[str, str], str]:
    """What Anki's `#key:value` lines and Excel's `sep=` declare; and the text with them blank."""
    preamble = re.match(r"(?:(?:#[a-z ]+:|sep=).*\n)+", source)
    if not preamble:
        return {}, source
    declared = dict(re.findall(r"^#?([a-z ]+)[:=](.*)", preamble[0], re.M))
    return declared, "\n" * len(declared) + source[preamble.end() :]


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
        rows = _rows(source[:_SAMPLE_CHARACTERS], separator, strict=False)
        has_header = any(
            {"term", "definition"} <= roles_in(row.cells).keys() for row in rows[:HEADER_WITHIN]
        )
        share_divided = sum(len(row.cells) > 1 for row in rows) / max(len(rows), 1)
        # Rounded, so that a near tie goes to the separator that is listed first.
        return has_header, round(share_divided, 1)

    return max(_USUAL_SEPARATORS.values(), key=merit)
