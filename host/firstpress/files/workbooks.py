"""The sheets of a workbook, with each cell as the text that a spreadsheet shows.

calamine reads xls and ods. It gives neither a cell's format nor its error, so that 25% would be
0.25 and #REF! nothing, which is why xlsx goes to openpyxl.
"""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

from firstpress.errors import Refusal
from firstpress.files.disk import check_size
from firstpress.files.native import library
from firstpress.files.readings import quote
from firstpress.files.sheets import Sheet, sheet_of
from firstpress.files.text import tidy
from firstpress.words import _

MAX_WORKBOOK_BYTES = 5_000_000
MAX_TABS = 50

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_COVER_CELLS = 7


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(name: str, data: bytes) -> list[Sheet]:
    """Return the visible sheets that hold anything, the likeliest first."""
    check_size(name, data, MAX_WORKBOOK_BYTES)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which hold no cells
            read = _xlsx if data.startswith(_ZIP) and _is_xlsx(name, data) else _xls_or_ods
            sheets = [sheet for sheet in read(name, data) if sheet.rows]
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # The libraries let through whatever their parsers raise.
        raise Refusal(
            "%(name)s is damaged, locked, or no workbook: open it, and save it as xlsx", name=name
        ) from error
    if len(sheets) > 1:
        sheets = [replace(sheet, notes=(_only(sheet), *sheet.notes)) for sheet in sheets]
    # An export often opens on a cover sheet, with a few lines about itself.
    return sorted(sheets, key=lambda s: -min(sum(len(row.filled) for row in s.rows), _COVER_CELLS))


def _only(sheet: Sheet) -> str:
    return _("Of the workbook's sheets, only %(sheet)s is read.", sheet=quote(sheet.label))


def _is_xlsx(name: str, data: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.namelist()
        if "word/document.xml" in parts or (
            "mimetype" in parts and archive.open("mimetype").read(99).endswith(b".text")
        ):
            raise Refusal("%(name)s is a document: copy its text, and paste that", name=name)
    return any(part.endswith("workbook.xml") for part in parts)


def _check_count(name: str, count: int) -> None:
    if count > MAX_TABS:
        raise Refusal(
            "%(name)s has %(count)s sheets, and the most is %(most)s",
            name=name,
            count=count,
            most=MAX_TABS,
        )


def _xlsx(name: str, data: bytes) -> Iterator[Sheet]:
    import openpyxl  # only once there is a workbook: it is large

    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
        tabs: list[Any] = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
        _check_count(name, len(tabs))
        for tab in sorted(tabs, key=lambda tab: tab is not book.active):
            tab.reset_dimensions()  # Some programs declare too few.
            rows = (
                (number, _trimmed([_formatted(cell) for cell in row]))
                for number, row in enumerate(tab.iter_rows(), 1)
                if row
            )
            yield sheet_of(name, rows, tidy(tab.title))


def _xls_or_ods(name: str, data: bytes) -> Iterator[Sheet]:
    calamine = library("python_calamine", name)
    book = calamine.load_workbook(io.BytesIO(data))
    titles = [
        tab.name
        for tab in book.sheets_metadata
        if (tab.typ, tab.visible)
        == (calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible)
    ]
    _check_count(name, len(titles))
    for title in titles:
        values = book.get_sheet_by_name(title).to_python(skip_empty_area=False)
        rows = enumerate((_trimmed(list(map(_shown, row))) for row in values), 1)
        sheet = sheet_of(name, rows, tidy(title))
        if any(isinstance(each, float) and each % 1 for row in values for each in row):
            note = _("In xls and ods, 25%% reads as 0.25. To keep it, save the file as xlsx.")
            sheet = replace(sheet, notes=(*sheet.notes, note))
        yield sheet


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _formatted(cell: Any) -> str:
    value = cell.value
    if type(value) in (int, float):
        form = cell.number_format or ""
        if form.endswith("%"):
            return f"{100 * value:.12g}%"
        if re.fullmatch("0{2,20}", form) and value == int(value):
            return f"{int(value):0{len(form)}}"
    return "" if value is None else _shown(value)


def _shown(value: object) -> str:
    if isinstance(value, str):
        # A workbook escapes control characters, such as the return in a line break.
        return re.sub("_x00[01][0-9A-F]_", " ", value) if "_x00" in value else value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(value, datetime.time):
        return value.isoformat("seconds" if value.second else "minutes")
    return f"{value:.15g}" if isinstance(value, int | float) else str(value)
