"""Split's score sheet as a file: one row a line, its name first and then its boxes' values."""

import os
import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from firstpress.errors import Refusal
from firstpress.games.split.sheet import NEGATIVE, ROWS, Sheet
from firstpress.reading.sheets import Row
from firstpress.reading.tabular import read_sheets
from firstpress.system.disk import read_bytes
from firstpress.words import _

FILE_NAME = "split-sheet.csv"
HOUSE_SHEET = Path(__file__).with_name(FILE_NAME)

_NAMES = {row.casefold(): row for row in ROWS}
_MOST_VALUES = 13  # three rounds can't make more than 12 matches of one rank
_MOST_NEGATIVE_VALUES = 200


@cache
def house_sheet() -> Sheet:
    return load_sheet(HOUSE_SHEET)


def sheet_in(folder: Path) -> Sheet:
    """Return a data folder's own sheet, or else the house's."""
    path = folder / FILE_NAME
    return load_sheet(path) if os.path.lexists(path) else house_sheet()


def load_sheet(path: Path) -> Sheet:
    rows = _read_rows(path)
    return Sheet(rows, house=rows == _read_rows(HOUSE_SHEET))


def _read_rows(path: Path) -> dict[str, tuple[int, ...]]:
    rows: dict[str, tuple[int, ...]] = {}
    for line in read_sheets(str(path), read_bytes(path))[0].rows:
        try:
            name, *cells = _cells(line)
            row = _NAMES.get(name.casefold())
            if row in rows:
                raise Refusal("there is a row %(row)s already", row=row)
            if row:
                rows[row] = _values(row, cells)
            # Every row must come exactly once, so a title or a note can be passed over safely.
            elif 0 < len(rows) < len(ROWS) and not name.startswith("#"):
                raise Refusal(
                    "%(name)s is no row: they are 2 to 10, J, Q, K, A and negative",
                    name=repr(name[:20]),
                )
        except Refusal as refusal:
            raise Refusal(
                "%(path)s, line %(line)d: %(reason)s", path=path, line=line.number, reason=refusal
            ) from refusal
    if missing := [row for row in ROWS if row not in rows]:
        raise Refusal(
            "%(path)s has no row for %(rows)s:"
            " each needs a line with its name and then its values, such as K,0,10,25",
            path=path,
            rows=", ".join(missing),
        )
    return {row: rows[row] for row in ROWS}


def _cells(line: Row) -> Sequence[str]:
    """Return a line's cells, less the empty ones at its ends. Spaces may separate them too."""
    used = [at for at, cell in enumerate(line.cells) if cell]
    return line.cells[used[0] : used[-1] + 1] if len(used) > 1 else line.filled[0].split()


def _values(row: str, cells: list[str]) -> tuple[int, ...]:
    most = _MOST_NEGATIVE_VALUES if row == NEGATIVE else _MOST_VALUES
    if not 2 <= len(cells) <= most:
        raise Refusal(
            "row %(row)s needs 2 to %(most)d values, and has %(count)d",
            row=row,
            most=most,
            count=len(cells),
        )
    values = tuple(_value(row, cell) for cell in cells)
    for before, after in pairwise(values):
        if after < before:
            raise Refusal(
                "row %(row)s falls from %(before)d to %(after)d: values go up from the left",
                row=row,
                before=before,
                after=after,
            )
    return values


def _value(row: str, cell: str) -> int:
    # Three zeros after a mark could be thousands.
    if whole := re.fullmatch(r"([0-9]{1,3})([.,]00?)?", cell):
        return int(whole[1])
    if row == NEGATIVE and cell.startswith(("-", "−")):
        raise Refusal(
            "write %(value)s without its minus: the negative row is subtracted anyway",
            value=cell[:20],
        )
    found = repr(cell[:20]) if cell else _("an empty box")
    raise Refusal(
        "row %(row)s has %(found)s, where a whole number from 0 to 999 belongs",
        row=row,
        found=found,
    )
