"""The cells of an xlsx workbook, as the text that a spreadsheet shows."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import openpyxl

from firstpress.errors import Refusal
from firstpress.files.disk import check_size
from firstpress.words import grouped

MAX_WORKBOOK_BYTES = 5_000_000
MAX_UNPACKED_BYTES = 20_000_000
MAX_TABS = 50

Cells = list[tuple[int, list[str]]]
"""The rows that hold anything, each with its number."""


def read_workbook(name: str, data: bytes, rows: int, columns: int) -> dict[str, Cells]:
    """Return the visible tabs, the open one first, each with at most that many rows and columns."""
    check_size(name, data, MAX_WORKBOOK_BYTES)
    try:
        _check_archive(name, data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which hold no cells
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            with closing(book):
                tabs = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
                if len(tabs) > MAX_TABS:
                    raise Refusal(
                        "%(name)s has %(count)s sheets, and the most is %(most)s",
                        name=name,
                        count=len(tabs),
                        most=MAX_TABS,
                    )
                tabs.sort(key=lambda tab: tab is not book.active)
                return {tab.title: list(_rows(tab, rows, columns)) for tab in tabs}
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise Refusal(
            "%(name)s is a damaged workbook: open it, and save it again", name=name
        ) from error


def _check_archive(name: str, data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    if not any(part.filename.endswith("workbook.xml") for part in parts):
        raise Refusal("%(name)s is not an xlsx workbook: save it as xlsx or CSV", name=name)
    # zipfile never inflates a part beyond the size that is declared here.
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise Refusal(
            "%(name)s unpacks to more than %(most)s bytes",
            name=name,
            most=grouped(MAX_UNPACKED_BYTES),
        )
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise zipfile.BadZipFile


def _rows(tab: Any, most: int, columns: int) -> Iterator[tuple[int, list[str]]]:
    tab.reset_dimensions()  # Some programs declare too few.
    for number, row in enumerate(tab.iter_rows(max_row=most, max_col=columns), 1):
        cells = ["" if cell.value is None else _shown(cell) for cell in row]
        if any(cells):
            while not cells[-1]:
                cells.pop()
            yield number, cells


def _shown(cell: Any) -> str:
    value, form = cell.value, cell.number_format or ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(value, datetime.time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, int | float):
        if form.endswith("%"):
            return f"{100 * value:.12g}%"
        if re.fullmatch("0{2,20}", form) and value == int(value):
            return f"{int(value):0{len(form)}}"
        return f"{value:.15g}"
    # A workbook escapes control characters, such as the return in a line break.
    return re.sub("_x00[01][0-9A-F]_", " ", str(value))
