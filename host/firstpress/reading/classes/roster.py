"""Class lists."""

import re
from collections import Counter
from dataclasses import replace

from firstpress.errors import Refusal
from firstpress.reading.classes import columns, reports
from firstpress.reading.classes.columns import is_name, known_headings, without_address
from firstpress.reading.headers import find_header, is_numbering, mostly, without_numbering
from firstpress.reading.listing import Listing
from firstpress.reading.readings import GUESS, Corrections, ListReading
from firstpress.reading.sheets import Row, Sheet
from firstpress.reading.tabular import WITH_BARS, read_sheets
from firstpress.reading.text import tidy
from firstpress.words import _

MAX_NAME_LENGTH = 80


def roster_reading(name: str, data: bytes, corrections: Corrections = GUESS) -> ListReading[str]:
    """Read the pupils' names, first name first. Two pupils of one name are there twice."""
    sheets = _ways(read_sheets(name, data, marks=WITH_BARS))
    listing = Listing(sheets, lambda sheet: find_header(sheet, known_headings), corrections)
    listing.leave_out_total()
    reports.leave_out_later_tables(listing)
    listing.assign(columns.ROLES, columns.guess_roles)
    listing.allow_one(*columns.ROLES)
    whole = listing.columns["whole"] + listing.columns["backward"]
    parts = listing.columns["first"] + listing.columns["last"]
    if not listing.fault and not whole and not parts:
        listing.fault = _("no column is taken as the names: head one 'Name'")
    elif not listing.fault and len(whole) + bool(parts) > 1:
        listing.fault = _("take the names from one column, or from two as first and last names")
    names = _names(listing, whole or parts) if not listing.fault else {}
    reports.leave_out_others(listing, names)
    names = {row.number: names[row.number] for row in listing.sheet.rows if row.number in names}
    listing.notes.extend(
        _("%(count)s pupils are called %(name)s.", count=count, name=pupil)
        for pupil, count in Counter(names.values()).items()
        if count > 1
    )
    return listing.reading(names)


def _ways(sheets: list[Sheet]) -> list[Sheet]:
    """Return the ways to read a class list. Names may all be on one line, or be "Last, First"."""
    top = sheets[0]
    if len(top.rows) == 1 and len(cells := top.rows[0].filled) > 2 and all(map(is_name, cells)):
        rows = tuple(Row(number, (cell,)) for number, cell in enumerate(cells, 1))
        if known_headings(top.rows[0]) < 2:
            return [replace(top, rows=rows, label=_("All on one line")), *sheets]
    header = find_header(top, known_headings)
    if top.mark == "|" and not header:  # Without a header, "Aino | Eli" may be a pair of pupils.
        return _ways([*sheets[1:], top])
    if top.mark == ", " and not (header and len(header.cells) > 1):
        split = [row.cells for row in top.rows if len(row.filled) > 1]
        if mostly(split, lambda row: is_name(*row) and not all(" " in cell for cell in row)):
            return sorted(sheets, key=lambda sheet: sheet.mark != "")
    return sheets


def _names(listing: Listing, used: list[int]) -> dict[int, str]:
    cells = listing.sheet.column(used[0])
    declared = bool(listing.columns["backward"])
    backward = declared or mostly(cells, _capitals_first)
    counted = is_numbering([cell.partition(" ")[0] for cell in cells])
    turned = []

    def name_in(row: Row) -> str:
        pupil, *last = (
            reports.without_status(listing, column, without_address(listing.text(row, column)))
            for column in used
        )
        pupil = pupil.split(" ", 1)[-1] if counted else without_numbering(pupil)
        if last:
            return f"{pupil} {without_numbering(last[0])}".strip()
        if (forward := _forward(pupil, backward, declared)) != pupil:
            turned.append(row)
        return forward

    def checked(row: Row) -> str:
        spelt = listing.corrections.spellings.get(row.number)
        pupil = name_in(row) if spelt is None else tidy(spelt)
        if len(pupil) > MAX_NAME_LENGTH:
            raise Refusal("it has a name of over %(most)s letters", most=MAX_NAME_LENGTH)
        if not pupil.strip("-–_.?* "):
            raise Refusal("it has no name")
        return pupil

    names = listing.each(checked)
    if turned:
        listing.notes.append(_("Last names stood first, and are put last."))
    return names


def _capitals_first(name: str) -> int:
    """Count the words in capitals at the start of a name such as "LE GALL Anne"."""
    return next((at for at, word in enumerate(name.split()) if not word.isupper()), 0)


def _forward(name: str, by_capitals: bool, declared: bool) -> str:
    if junior := re.fullmatch(r"([^,]+), ([JS]r\.?|I+), ([^,]+)", name):
        return junior.expand(r"\3 \1 \2")
    last, comma, first = (part.strip() for part in name.partition(","))
    if comma and not re.fullmatch(r"[JS]r\.?|I+", first):
        if "," in first:
            raise Refusal("it has several commas: write one name a row")
        return f"{first} {last}".strip()
    words = name.split()
    cut = _capitals_first(name) if by_capitals else 0
    if declared and not cut:
        # Particles, as in "van der Berg", belong to the last name.
        cut = next((at for at, word in enumerate(words) if not word.islower()), 0) + 1
        if len(words) > cut + 1:
            raise Refusal("it doesn't show where the last name ends: put a comma there")
    return " ".join(words[cut:] + words[:cut])
