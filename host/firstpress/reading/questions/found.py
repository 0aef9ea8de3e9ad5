"""Makes a sheet of what a format has found."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from firstpress.reading.sheets import MAX_COLUMNS, Row, Sheet, sheet_of


class Found(NamedTuple):
    """A question as a format has it, before any of its texts is checked."""

    number: int  # of the line on which it starts
    cells: Mapping[str, str | Sequence[str]]  # by role. Several texts get a column each.
    odd: str = ""  # why it can't be used


def sheet_of_found(name: str, label: str, questions: Sequence[Found]) -> Sheet:
    lists = [
        {role: [cell] if isinstance(cell, str) else cell for role, cell in each.cells.items()}
        for each in questions
    ]
    widths: dict[str, int] = {"question": 1}
    for cells in lists:
        for role, texts in cells.items():
            widths[role] = min(max(widths.get(role, 0), len(texts)), MAX_COLUMNS // 10)
    places = [(role, at) for role, width in widths.items() for at in range(width)]
    rows = (["".join(cells.get(role, ())[at : at + 1]) for role, at in places] for cells in lists)
    sheet = sheet_of(name, enumerate(rows, 1), label)
    return replace(
        sheet,
        rows=tuple(Row(questions[row.number - 1].number, row.cells) for row in sheet.rows),
        roles=tuple(role for role, _at in places),
        odd={each.number: each.odd for each in questions if each.odd},
    )
