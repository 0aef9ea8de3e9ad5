"""Anki's notes in plain text: lines such as `#guid column:1`, then fields that may hold HTML."""

import re
from dataclasses import replace

from firstpress.reading.headers import are_ids
from firstpress.reading.markup import picture_in, without_html
from firstpress.reading.sheets import Sheet, sheet_of
from firstpress.reading.tabular import MARKS, records
from firstpress.words import _

_SETTING = re.compile(
    r"(?im)^ *#(separator|html|columns|if matches|(?:tags|deck|notetype|guid)(?: column)?) ?:(.*)$"
)
_SEPARATORS = {"comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_MARKUP = re.compile(r"<(br|div|b|i|span|img)\b[^<>]*>|&nbsp;|\[sound:")


def anki(name: str, text: str) -> Sheet | None:
    settings = {key.lower(): value.strip() for key, value in _SETTING.findall(text)}
    # Before version 2.1.54, an export had no settings.
    if not settings and not ("\t" in text and _MARKUP.search(text)):
        return None
    body, named = _SETTING.sub("", text), settings.get("separator", "")
    # A spreadsheet that has saved it again leaves the setting, but not the separator.
    marks = (_SEPARATORS.get(named.lower(), named if len(named) == 1 else "\t"), *MARKS)
    mark = next((mark for mark in marks if mark in body and mark not in '"\n'), "\t")
    is_html = not settings.get("html", "").lower().startswith("false")
    rows = ([_field(cell, is_html) for cell in row] for row in records(body, mark))
    sheet = sheet_of(name, enumerate(rows, 1), "Anki")
    own = {value.strip(",;") for key, value in settings.items() if key.endswith(" column")}
    fields = [
        column
        for column in sheet.used
        if str(column + 1) not in own and 2 * len(sheet.column(column)) > len(sheet.rows)
    ]
    # Shared decks often start with a field for the note's rank or id.
    while len(fields) > 2 and (
        are_ids(cells := sheet.column(fields[0])) or all(map(str.isdecimal, cells))
    ):
        del fields[0]
    roles = dict(zip(fields, ("first", "second"), strict=False))
    cloze = [row for row in sheet.rows if re.search(r"\{\{c\d+::", " ".join(row.cells))]
    return replace(
        sheet,
        roles=tuple(roles.get(column, "") for column in range(sheet.width)),
        odd={row.number: _("it is a text with gaps") for row in cloze},
    )


def _field(cell: str, is_html: bool) -> str:
    """Return a field's text, or if it has none, the name of its picture."""
    cell = re.sub(r"\[sound:[^]]*\]", "", cell)
    if not is_html or not re.search(r"</?[a-zA-Z][^<>]*>|&#?\w+;", cell):
        return cell
    return without_html(cell).strip() or picture_in(cell)
