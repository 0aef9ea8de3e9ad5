"""Tells a list's title, header and total from its entries."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from firstpress.files.tabular import Row, Sheet
from firstpress.words import _, letters

DEEPEST_HEADER = 30
_TOTAL = re.compile(r"(grand )?totals?|totaux|sum|yhteensa|summa|effectif( total)?")


class Listing(NamedTuple):
    """A sheet with only its entries left, and notes on the rest for a preview."""

    sheet: Sheet
    header: Row | None
    notes: list[str]

    def label(self, column: int) -> str:
        heading = self.header and self.header.cell(column)
        name = letters(column)
        return (
            _("column %(letters)s (%(heading)s)", letters=name, heading=quote(heading))
            if heading
            else _("column %(letters)s", letters=name)
        )


def plain(heading: str) -> str:
    """Return a heading without its case, accents, punctuation or remark in brackets."""
    split = unicodedata.normalize("NFKD", re.sub(r"(?<=.)\([^()]*\)", "", heading).casefold())
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in split if not _is_accent(c))))


def _is_accent(letter: str) -> bool:
    return unicodedata.combining(letter) > 0


def quote(text: str) -> str:
    return f"'{text}'" if len(text) <= 40 else f"'{text[:39]}…'"


def left_out(row: Row, why: str) -> str:
    # Translators: the reason is a text such as "a title" or "it has no name".
    return _(
        "Row %(row)s, %(text)s, is left out as %(why)s.",
        row=row.number,
        text=quote(" ".join(row.filled)),
        why=why,
    )


def header_note(row: Row) -> str:
    return _("Row %(row)s is the header.", row=row.number)


def find_header(sheets: Sequence[Sheet], known: Callable[[Row], int]) -> Listing:
    """Return the first sheet with a header, or else the first sheet, with no header.

    `known` counts the headings in a row, and gives 0 for a row that can't be the header.
    """
    for sheet in sheets:
        top = sheet.rows[:DEEPEST_HEADER]
        scores = [(known(row), len(row.filled)) for row in top]
        at = scores.index(max(scores))
        if scores[at + 1 : at + 2] == [scores[at]]:  # a title such as "Pupils", above "Name"
            at += 1
        if known(top[at]):
            return _below(sheet, at)
    return Listing(sheets[0], None, tab_note(sheets[0]))


def tab_note(sheet: Sheet) -> list[str]:
    return (
        [_("Of the workbook's sheets, only %(sheet)s is read.", sheet=quote(sheet.tab))]
        if sheet.tab
        else []
    )


def _below(sheet: Sheet, at: int) -> Listing:
    header = sheet.rows[at]
    notes = [*tab_note(sheet), *(left_out(row, _("a title")) for row in sheet.rows[:at])]
    notes.append(header_note(header))
    headings = [plain(cell) for cell in header.filled]
    entries: list[Row] = []
    for row in sheet.rows[at + 1 :]:
        units = all(re.fullmatch(r"\(.*\)|\[.*\]|[-=_ ]+", cell) for cell in row.filled)
        if [plain(cell) for cell in row.filled] == headings or (units and not entries):
            notes.append(left_out(row, _("a part of the header")))
        else:
            entries.append(row)
    _check_commas(sheet, header, entries)
    return Listing(sheet._replace(rows=tuple(entries)), header, notes)


def _check_commas(sheet: Sheet, header: Row, entries: list[Row]) -> None:
    """Refuse a row in which a comma in the text may have pushed the cells to the right."""
    width = len(header.cells)
    if sheet.mark in (",", ", ") and width > 1:
        wide = [row for row in entries if any(row.cells[width:])]
        if wide and len({len(row.cells) for row in entries}) > 1:
            raise sheet.refusal(
                wide[0],
                _(
                    "has %(count)s cells under %(width)s headings: put quotation marks"
                    " around text that has a comma, or add a heading",
                    count=len(wide[0].cells),
                    width=width,
                ),
            )


def without_titles(listing: Listing, is_title: Callable[[Row], bool]) -> Listing:
    rows = listing.sheet.rows
    start = next((at for at, row in enumerate(rows) if not is_title(row)), 0)
    notes = [*listing.notes, *(left_out(row, _("a title")) for row in rows[:start])]
    return Listing(listing.sheet._replace(rows=rows[start:]), listing.header, notes)


def without_total(listing: Listing) -> Listing:
    rows = listing.sheet.rows
    if not rows or not _TOTAL.fullmatch(re.sub(r" \d.*", "", plain(" ".join(rows[-1].filled)))):
        return listing
    notes = [*listing.notes, left_out(rows[-1], _("a total"))]
    return Listing(listing.sheet._replace(rows=rows[:-1]), listing.header, notes)


def without_numbering(cell: str) -> str:
    """Return a typed list's entry without its bullet or number."""
    return re.sub(r"^(\d{1,3}[.)]|[-*•–]) +(?=\S)", "", cell)


def is_numbering(cells: Sequence[str]) -> bool:
    """Tell whether a column only counts its rows, as in "1", "2." or "Card 3:"."""
    return all(
        re.fullmatch(rf"#?((card|kortti|carte) ?)?0*{number}[.):]?", cell.casefold())
        for number, cell in enumerate(cells, 1)
    )
