"""Which kind of workbook a file is, and which of its sheets is likeliest to hold the list."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace

from firstpress.errors import Refusal
from firstpress.reading.readings import quote
from firstpress.reading.sheets import MAX_COLUMNS, Sheet, sheet_of
from firstpress.reading.spreadsheets import ErrorValue, Tab, ods, xls, xlsx
from firstpress.reading.text import tidy
from firstpress.system.disk import check_size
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
            read = xls if data.startswith(_OLD_OFFICE) else xlsx if _is_xlsx(name, data) else ods
            sheets = [sheet for sheet in _sheets(name, read(name, data)) if sheet.rows]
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


def _sheets(name: str, tabs: Sequence[Tab]) -> list[Sheet]:
    if len(tabs) > MAX_TABS:
        raise Refusal(
            "%(name)s has %(count)s sheets, and the most is %(most)s",
            name=name,
            count=len(tabs),
            most=MAX_TABS,
        )
    return [_sheet(name, tab) for tab in sorted(tabs, key=lambda tab: not tab.is_open)]


def _sheet(name: str, tab: Tab) -> Sheet:
    errors = set[tuple[int, int]]()

    def rows() -> Iterator[tuple[int, list[str]]]:
        for number, cells in enumerate(tab.rows, 1):
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                read = enumerate(cells[:MAX_COLUMNS])
                errors.update((number, at) for at, cell in read if isinstance(cell, ErrorValue))
                yield number, cells

    sheet = sheet_of(name, rows(), tidy(tab.title))
    return replace(sheet, errors=frozenset(errors))
