"""Class lists."""

import re
from collections import Counter
from typing import NamedTuple

from firstpress.errors import Refusal
from firstpress.files.headers import (
    Listing,
    find_header,
    is_numbering,
    left_out,
    quote,
    without_numbering,
    without_total,
)
from firstpress.files.roster_columns import Columns, guessed, headed, known_headings, mostly
from firstpress.files.tabular import Row, Sheet, read_sheets
from firstpress.words import _

MAX_NAME_LENGTH = 80


class Roster(NamedTuple):
    names: tuple[str, ...]  # first name first; two pupils of one name are there twice
    notes: tuple[str, ...]  # how the file was read, for a preview


def read_roster(name: str, data: bytes) -> Roster:
    listing = without_total(find_header(read_sheets(name, data), known_headings))
    if listing.header and len(listing.header.cells) > 1:
        columns = headed(listing, listing.header)
    else:
        listing, columns = guessed(listing)
    if columns.last is None:
        listing.notes.append(_("Names are in %(column)s.", column=listing.label(columns.first)))
    else:
        listing.notes.append(
            _(
                "First names are in %(first)s, and last names in %(last)s.",
                first=listing.label(columns.first),
                last=listing.label(columns.last),
            )
        )
        if listing.header is None:
            listing.notes[-1] += " " + _("If it is the other way round, add a header.")
    names = _names(listing, columns)
    if not names:
        raise Refusal("%(name)s has no names", name=listing.sheet.name)
    listing.notes.extend(
        _("%(count)s pupils are called %(name)s.", count=count, name=pupil)
        for pupil, count in Counter(names).items()
        if count > 1
    )
    return Roster(tuple(names), tuple(listing.notes))


def _names(listing: Listing, columns: Columns) -> list[str]:
    sheet = listing.sheet
    backward = columns.backward or mostly(sheet.column(columns.first), _capitals_first)
    counted = is_numbering([cell.partition(" ")[0] for cell in sheet.column(columns.first)])
    names = []
    turned = False
    for row in sheet.rows:
        pupil = sheet.text(row, columns.first)
        pupil = pupil.split(" ", 1)[-1] if counted else without_numbering(pupil)
        if columns.last is not None:
            pupil = f"{pupil} {without_numbering(sheet.text(row, columns.last))}".strip()
        elif (forward := _forward(sheet, row, pupil, backward, columns.backward)) != pupil:
            pupil, turned = forward, True
        if len(pupil) > MAX_NAME_LENGTH:
            raise sheet.refusal(row, _("has a name of over %(most)s letters", most=MAX_NAME_LENGTH))
        if pupil.strip("-–_.?* "):
            names.append(pupil)
        else:
            listing.notes.append(left_out(row, _("it has no name")))
    if turned:
        listing.notes.append(_("Last names stood first, and are put last."))
    return names


def _capitals_first(name: str) -> int:
    """Count the words in capitals at the start of a name such as "LE GALL Anne"."""
    return next((at for at, word in enumerate(name.split()) if not word.isupper()), 0)


def _forward(sheet: Sheet, row: Row, name: str, by_capitals: bool, declared: bool) -> str:
    last, comma, first = (part.strip() for part in name.partition(","))
    if comma and not re.fullmatch(r"[JS]r\.?|I+", first):
        if "," in first:
            raise sheet.refusal(
                row, _("has several commas in %(text)s: write one name a row", text=quote(name))
            )
        return f"{first} {last}".strip()
    words = name.split()
    cut = _capitals_first(name) if by_capitals else 0
    if declared and not cut:
        # Particles, as in "van der Berg", belong to the last name.
        cut = next((at for at, word in enumerate(words) if not word.islower()), 0) + 1
        if len(words) > cut + 1:
            raise sheet.refusal(
                row,
                _(
                    "doesn't show where the last name ends in %(text)s: put a comma there",
                    text=quote(name),
                ),
            )
    return " ".join(words[cut:] + words[:cut])
