"""Tables for a spreadsheet, in which text always stays text."""

import csv
import datetime
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from firstpress.errors import Refusal
from firstpress.words import _, decimal, grouped

Cell = str | int | float | datetime.datetime | None
Rows = Iterable[Sequence[Cell]]
"""The first row holds the headings."""

CSV_TYPE = "text/csv"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_MOST_LETTERS = 32_767
_MOST_ROWS = 1_048_576
_MOST_TITLE = 31
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile("_(?=x00([01][0-9A-F]|5F)_)")
# Where the list separator is a semicolon, Excel starts a cell after each one, even inside quotes.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[-=+@－＝＋＠])')
_LOCAL_FORMULA_START = re.compile(_FORMULA_START.pattern.replace(";", "[;,]"))  # and vice versa


def csv_bytes(rows: Rows, *, local: bool = True) -> bytes:
    """Return a CSV file. Text that could be taken for a formula gets an apostrophe in front.

    A `local` file is for a spreadsheet in the table's language. Where that has a decimal comma, it
    expects semicolons between the cells.
    """
    with_commas = local and decimal(".") == ","

    def written(cell: Cell) -> Cell:
        if isinstance(cell, str):
            return (_LOCAL_FORMULA_START if with_commas else _FORMULA_START).sub(r"\1'", cell)
        return decimal(str(cell)) if with_commas and isinstance(cell, float) else cell

    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if with_commas else ",")
    writer.writerows((written(_writable(cell)) for cell in row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel guesses a code page.


def xlsx_bytes(sheets: Mapping[str, Rows]) -> bytes:
    tables = {title: [tuple(map(_writable, r)) for r in rows] for title, rows in sheets.items()}
    if any(len(rows) > _MOST_ROWS for rows in tables.values()):
        raise Refusal(
            "a sheet holds at most %(most)s rows: export less, or as CSV", most=grouped(_MOST_ROWS)
        )
    import openpyxl  # only once a workbook is asked for: it is large

    # An object for every cell would make the garbage collector hold up all threads.
    book = openpyxl.Workbook(write_only=True)
    for title, rows in (tables or {"": []}).items():
        _fill(book.create_sheet(_free_title(title, book.sheetnames)), rows)
    book.properties.creator = "First Press"
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _writable(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return _UNWRITABLE.sub(" ", cell)[:_MOST_LETTERS]
    if isinstance(cell, datetime.datetime):
        return cell.replace(tzinfo=None, microsecond=0)  # A spreadsheet knows no time zones.
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def _free_title(wish: str, taken: Sequence[str]) -> str:
    name = re.sub(r"[][:*?/\\]", " ", _UNWRITABLE.sub(" ", wish)).strip("' ") or _("Sheet")
    used = {"history", *(each.casefold() for each in taken)}  # Excel keeps that name for itself.
    title, number = name[:_MOST_TITLE].rstrip("'"), 1
    while title.casefold() in used:
        number += 1
        title = f"{name[: _MOST_TITLE - len(str(number)) - 1]} {number}"
    return title


def _fill(sheet: Any, rows: Sequence[Sequence[Cell]]) -> None:
    from openpyxl.utils import get_column_letter

    widths: dict[int, int] = {}
    for row in rows:
        for column, value in enumerate(row, 1):
            widths[column] = max(widths.get(column, 0), len(str(value)))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width, 60) + 3
    sheet.freeze_panes = "A2"
    for number, row in enumerate(rows):
        sheet.append([_text(sheet, c, bold=not number) if isinstance(c, str) else c for c in row])


def _text(sheet: Any, text: str, *, bold: bool) -> object:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    cell = WriteOnlyCell(sheet, _LIKE_AN_ESCAPE.sub("_x005F_", text))
    cell.data_type = "s"  # openpyxl takes "=..." for a formula, and "#N/A" for an error
    if _FORMULA_START.match(text):
        cell.quotePrefix = True  # so that editing it makes none either
    if bold:
        cell.font = Font(bold=True)
    return cell
