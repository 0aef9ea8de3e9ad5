"""Rows of cells from CSV, TSV, xlsx or plain lines, whether saved, uploaded or pasted."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from firstpress.errors import Refusal
from firstpress.files.text import decode, tidy
from firstpress.words import _, grouped

MAX_ROWS = 5000
MAX_COLUMNS = 200
MAX_CELL_LENGTH = 10_000

_COVER_CELLS = 7
_MARKS = "\t;,"  # A comma comes last, as it is the likeliest to be a part of the text.
_ERRORS = re.compile(r"#(N/A|[A-ZÄÖÉ/0]{3,}[!?]|PUUTTUU)")


class Row(NamedTuple):
    number: int  # as a spreadsheet would show it
    cells: tuple[str, ...]

    @property
    def filled(self) -> tuple[str, ...]:
        return tuple(filter(None, self.cells))

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(NamedTuple):
    """One way to read a file. No row is empty, and no cell has stray spaces."""

    name: str
    rows: tuple[Row, ...]
    mark: str | None  # between the cells: "" for plain lines, None in a workbook
    tab: str = ""  # its title, in a workbook that has several

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)

    def column(self, column: int) -> list[str]:
        """Return the cells of a column that hold anything."""
        return [cell for row in self.rows if (cell := row.cell(column))]

    def refusal(self, row: Row, cause: str) -> Refusal:
        where = (
            _("%(name)s, sheet '%(sheet)s'", name=self.name, sheet=self.tab)
            if self.tab
            else self.name
        )
        # Translators: the cause is a text such as "has no question".
        return Refusal("%(where)s: row %(row)s %(cause)s", where=where, row=row.number, cause=cause)

    def text(self, row: Row, column: int | None) -> str:
        """Return a cell that is going to be used, unless it is broken."""
        cell = row.cell(column)
        if _ERRORS.fullmatch(cell):
            raise self.refusal(row, _("has the spreadsheet error %(cell)s", cell=cell))
        if self.mark is not None and cell.startswith('"') and cell.count('"') == 1:
            raise self.refusal(row, _("opens a quotation mark that it doesn't close"))
        return cell


def read_sheets(name: str, data: bytes) -> list[Sheet]:
    """Return the ways to read a file, the likeliest first. For text, one is its plain lines."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(
            "%(name)s is an old or a locked Office file: save it as xlsx or CSV", name=name
        )
    sheets = _tabs(name, data) if data.startswith(b"PK\x03\x04") else _splits(name, data)
    if not (sheets := [sheet for sheet in sheets if sheet.rows]):
        raise Refusal("%(name)s is empty", name=name)
    return sheets


def _tabs(name: str, data: bytes) -> list[Sheet]:
    from firstpress.files.workbooks import read_workbook  # openpyxl is large

    # Twice the limit is read, so that a list that goes past it is refused and not cut short.
    tabs = read_workbook(name, data, 2 * MAX_ROWS, MAX_COLUMNS)
    several = sum(map(bool, tabs.values())) > 1
    sheets = [
        Sheet(name, _rows(name, cells), None, tidy(title) if several else "")
        for title, cells in tabs.items()
    ]
    # An export often opens on a cover sheet, with a few lines about itself.
    return sorted(sheets, key=lambda s: -min(sum(len(row.filled) for row in s.rows), _COVER_CELLS))


def _splits(name: str, data: bytes) -> list[Sheet]:
    # Text that is copied from a chat comes in a fence.
    text = re.sub(r"(?m)^```\w*$", "", decode(name, data))
    if hint := re.match(r'"?sep=(.)"?\n', text):  # for Excel
        return [_split(name, text[hint.end() - 1 :], hint[1])]
    lines = _split(name, re.sub(r"(?m)^[,; \t]+$", "", text), "")
    splits = [_split(name, text, mark) for mark in _MARKS if mark in text]
    if not lines.rows:
        return []
    counts = [sum(len(row.cells) > 1 for row in sheet.rows) for sheet in splits]
    likely: list[Sheet] = []
    unlikely: list[Sheet] = []
    for sheet, count in zip(splits, counts, strict=True):
        usual = 2 * count > len(sheet.rows) and 3 * count >= 2 * max(counts)
        if count:
            (likely if usual else unlikely).append(sheet)
    return [*likely, lines, *unlikely]


def _split(name: str, text: str, mark: str) -> Sheet:
    rows = _rows(name, enumerate(_records(text, mark), 1))
    spaced = mark == "," and not re.search(r",\S|[^\S\n],", text)
    return Sheet(name, rows, ", " if spaced else mark)


def _records(text: str, mark: str) -> Iterator[list[str]]:
    """Split as `csv` does, which would let one stray quotation mark swallow the rows below."""
    ends = re.escape(mark) + r"\n"
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{ends}]*+))([{ends}]|\Z)')
    record = []
    for quoted, bare, end in (match.groups() for match in cell.finditer(text)):
        record.append(bare if quoted is None else quoted.replace('""', '"'))
        if not mark or end != mark:
            yield record
            record = []


def _rows(name: str, records: Iterable[tuple[int, list[str]]]) -> tuple[Row, ...]:
    rows = []
    for number, record in records:
        if max(map(len, record)) > MAX_CELL_LENGTH:
            raise Refusal(
                "%(name)s: row %(row)s has more than %(most)s letters",
                name=name,
                row=number,
                most=grouped(MAX_CELL_LENGTH),
            )
        if any(cells := tuple(cell and tidy(cell) for cell in record[:MAX_COLUMNS])):
            if number > MAX_ROWS:
                raise Refusal(
                    "%(name)s goes on past row %(most)s, the last that is read",
                    name=name,
                    most=grouped(MAX_ROWS),
                )
            rows.append(Row(number, cells))
    return tuple(rows)
