"""Excel's .xlsx."""

import warnings
import zipfile
from datetime import datetime
from pathlib import Path
from typing import Any

import openpyxl

from glossgraph import limits
from glossgraph.authoring.importers.found import Options, Reading, Row
from glossgraph.authoring.importers.table import read_rows
from glossgraph.errors import BadInput


def read_workbook(file: Path, options: Options) -> Reading:
    """Every sheet that has terms. With several, each sheet's name is a topic."""
    book = Reading("a workbook")
    read: dict[str, Reading] = {}
    faults = []
    for sheet in _opened(file).worksheets:
        if sheet.sheet_state != "visible":
            book.notes.append((1, f"skipped the hidden sheet “{sheet.title}”"))
            continue
        try:
            if rows := _visible_rows(sheet, book):
                read[sheet.title] = read_rows(rows, options)
        except BadInput as fault:
            faults.append(BadInput(fault.line, f"in the sheet “{sheet.title}”, {fault}"))
    if faults and not read:
        raise faults[0]
    book.notes += [(fault.line, f"skipped a sheet: {fault}") for fault in faults]
    for title, reading in read.items():
        book.notes += reading.notes
        for term in reading.terms:
            if len(read) > 1 and not term.tags:
                term.tags = [title]
            book.terms.append(term)
    return book


def _opened(file: Path) -> Any:
    try:
        with zipfile.ZipFile(file) as archive:
            is_small = sum(each.file_size for each in archive.infolist()) <= limits.IMPORT_BYTES
        if is_small:
            with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
                return openpyxl.load_workbook(file, data_only=True)
    except OSError:
        raise
    except Exception:  # A damaged workbook fails in whichever library first reads the damage.
        raise BadInput(
            1, "this is not an Excel workbook; save it again as .xlsx, or as CSV"
        ) from None
    raise BadInput(1, f"unpacked, this is over {limits.IMPORT_BYTES >> 20} MB; split it")


def _visible_rows(sheet: Any, book: Reading) -> list[Row]:
    hidden_columns = {
        number
        for column in sheet.column_dimensions.values()
        if column.hidden
        for number in range(column.min, column.max + 1)
    }
    # Asking for every cell would make each empty one, and a styled sheet may have a billion.
    filled: dict[int, dict[int, str]] = {}
    for (line, column), cell in sorted(sheet._cells.items()):
        if column not in hidden_columns and (words := _as_text(cell.value, cell.number_format)):
            filled.setdefault(line, {})[column] = words
    columns = sorted({column for cells in filled.values() for column in cells})
    rows = []
    for line, cells in filled.items():
        if sheet.row_dimensions[line].hidden:
            book.notes.append((line, "skipped this hidden row"))
        else:
            rows.append(Row(line, [cells.get(column, "") for column in columns]))
    return rows


def _as_text(value: object, number_format: str) -> str:
    if isinstance(value, int | float) and number_format.endswith("%"):
        return f"{100 * value:.12g}%"
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).replace("_x000D_", "").strip()
