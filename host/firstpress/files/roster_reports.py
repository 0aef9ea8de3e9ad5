"""What a gradebook or a meeting's attendance report holds besides its pupils."""

import re
from collections.abc import Mapping
from itertools import pairwise

from firstpress.files.headers import plain
from firstpress.files.listing import Listing
from firstpress.files.roster_columns import known_headings
from firstpress.files.sheets import Row
from firstpress.words import _

_FIGURES = re.compile(
    r"points possible|possible points|(max(imum)? |total )?(points|marks|score)|out of|(due )?date"
    r"|((class|overall|group|course) )?(average|mean|median)|weight(ing)?|(luokan )?keskiarvo"
    r"|(maksimi|enimmais)pisteet|moyennes?( de (la )?classe| generale| du groupe)?|bareme"
    r"|coefficients?"
)
_MADE_UP = re.compile("student test|test student|etudiant test|testiopiskelija|.* previewuser")
_HOST = re.compile("organi[sz]er|co organi[sz]er|host|teacher|jarjestaja|opettaja|organisateur")
_ROLE = re.compile("roles?|rooli")
_VISIT = re.compile(
    r"\b(join(ed)?|leave|exited|duration|timestamp|user action|kesto|liitty\w+"
    r"|duree|arrivee|horodatage)\b"
)
_EMAIL = re.compile(r"\S+@\S+")
_STATUS = re.compile(
    r"(?i) ?[(\[](guest|external|unverified|vieras|ulkoinen|vahvistamaton|invité|externe"
    r"|non vérifié)[)\]]"
)


def leave_out_later_tables(listing: Listing) -> None:
    if listing.header:
        listing.leave_out(_later_tables(listing.sheet.rows), _("it is in another table"))


def leave_out_others(listing: Listing, names: Mapping[int, str]) -> None:
    """Leave out the rows whose names are no pupils', or are there once more."""
    if not (header := listing.header) or len(header.cells) < 2:
        return

    def named(pattern: re.Pattern[str]) -> list[Row]:
        return [r for r in listing.sheet.rows if pattern.fullmatch(plain(names.get(r.number, "")))]

    listing.leave_out(named(_FIGURES), _("it is about the marks, and no pupil"))
    listing.leave_out(named(_MADE_UP), _("it is the gradebook's test pupil"))
    roles = [c for c, heading in enumerate(header.cells) if _ROLE.fullmatch(plain(heading))]
    hosts = [
        row
        for row in listing.sheet.rows
        if any(_HOST.fullmatch(plain(row.cell(column))) for column in roles)
        or names.get(row.number, "").lower().endswith("(host)")
    ]
    listing.leave_out(hosts, _("it is the teacher or the host"))
    if _is_attendance(header):
        listing.leave_out(_returns(listing, names), _("it is somebody who is listed above"))


def _later_tables(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """Another table starts with a header of its own, after an empty row or a title."""
    for at, (before, row) in enumerate(pairwise(rows), 1):
        titled = len(before.filled) == 1 and at > 1
        is_section = titled and re.match(r"\d\. ", before.filled[0]) and len(row.filled) > 1
        is_apart = titled or row.number > before.number + 1
        if is_apart and known_headings(row) >= (1 if is_section else 2):
            return rows[at - titled :]
    return ()


def _is_attendance(header: Row) -> bool:
    headings = [plain(cell) for cell in header.cells]
    daily = "date" in headings and "status" in headings
    return daily or any(_VISIT.search(heading) for heading in headings)


def without_status(listing: Listing, name: str) -> str:
    return _STATUS.sub("", name) if listing.header else name


def _returns(listing: Listing, names: Mapping[int, str]) -> list[Row]:
    """An attendance report has a row for each time that somebody came or went."""
    addresses: dict[str, set[str]] = {}
    again = []
    for row in listing.sheet.rows:
        if name := names.get(row.number):
            address = next(filter(_EMAIL.fullmatch, row.cells), "").lower()
            if (known := addresses.setdefault(name, set())) and (not address or address in known):
                again.append(row)
            known.add(address)
    return again
