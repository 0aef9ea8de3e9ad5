"""Lines such as "What is 2 + 2? 4"."""

import re
from dataclasses import replace

from firstpress.reading.headers import without_numbering
from firstpress.reading.sheets import Row, Sheet
from firstpress.words import _

_SET_OFF = re.compile(r"(?:[-–—=:→]|->) (.+)|\(([^(),]+)\)|\[([^][,]+)\]")


def typed_lines(lines: Sheet) -> Sheet:
    parts = [without_numbering(row.cells[0]).rpartition("? ") for row in lines.rows]
    # A dash or brackets are no part of an answer if every answer has them.
    set_off = all(_SET_OFF.fullmatch(answer) for text, _mark, answer in parts if text)
    rows = (
        Row(row.number, (f"{text}?", _SET_OFF.sub(r"\1\2\3", answer) if set_off else answer))
        if text
        else row
        for row, (text, _mark, answer) in zip(lines.rows, parts, strict=True)
    )
    return replace(lines, rows=tuple(rows), label=_("An answer after each question mark"))
