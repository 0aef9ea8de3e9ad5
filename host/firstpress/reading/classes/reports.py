"""What a gradebook or a meeting's attendance report holds besides its pupils."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

from firstpress.reading.classes.columns import known_headings
from firstpress.reading.headers import plain
from firstpress.reading.listing import Listing
from firstpress.reading.sheets import Row
from firstpress.words import _

_FIGURES = re.compile(
    r"points possible|possible points|(max(imum)? |total )?(points|marks|score)|out of|(due )?date"
    r"|((class|overall|group|course) )?(average|mean|median)( score| mark| grade)?|weight(ing)?"
    r"|(highest|lowest|maximum|minimum)( score| mark| grade)?|(standard|std?) dev(iation)?|stdev"
    r"|(totals?|number of|nombre d e?|yhteensa)( .*)?|(.* )?(keskiarvo|yhteensa)|keskihajonta"
    r"|mediaani|(maksimi|enimmais)?pisteet|points possibles|moyennes?( .*)?|mediane|ecart type"
    r"|note (max|min)\w*|bareme|coefficients?"
)
_MADE_UP = re.compile("student test|test student|etudiant test|testiopiskelija|.* previewuser")
_HOST = re.compile("organi[sz]er|co organi[sz]er|host|teacher|jarjestaja|opettaja|organisateur")
_ROLE = re.compile("roles?|rooli")
_VISIT = re.compile(
    r"\b(join(ed)?|leave|exited|duration|timestamp|user action|kesto|liitty\w+"
    r"|duree|arrivee|horodatage)\b"
)
_EMAIL = re.compile(r"[^\s()<>@]{1,64}@[^\s()<>]+")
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
    labels = [row for row in listing.sheet.rows if names.get(row.number, "").endswith(":")]
    listing.leave_out(labels, _("it is a title"))
    hosts, attended = _hosts(listing, header), _is_attendance(header)
    if attended:
        listing.leave_out(hosts, _("it is the teacher or the host"))
    else:
        listing.notes += (
            _("Row %(row)s may be the teacher. It is read.", row=row.number) for row in hosts
        )
    listing.leave_out(_returns(listing, names, attended), _("it is somebody who is listed above"))


def _hosts(listing: Listing, header: Row) -> list[Row]:
    """Return the rows of a meeting's hosts."""
    # Teams gives each a role. Zoom marks its host, or has their address above the table.
    roles = [c for c, heading in enumerate(header.cells) if _ROLE.fullmatch(plain(heading))]
    above = " ".join(cell for row in listing.above_header() for cell in row.filled)
    addresses = set(_EMAIL.findall(above))
    return [
        row
        for row in listing.sheet.rows
        if any(_HOST.fullmatch(plain(row.cell(column))) for column in roles)
        or any(cell in addresses or cell.lower().endswith("(host)") for cell in row.filled)
    ]


def _later_tables(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """Return the rows from a second table on. It has a header, after an empty row or a title."""
    for at, (before, row) in enumerate(pairwise(rows), 1):
        titled = len(before.filled) == 1 and at > 1
        is_section = titled and re.match(r"\d\. ", before.filled[0]) and len(row.filled) > 1
        is_apart = titled or row.number > before.number + 1
        if is_apart and known_headings(row) >= (1 if is_section else 2):
            return rows[at - 1 if titled else at :]
    return ()


def _is_attendance(header: Row) -> bool:
    headings = [plain(cell) for cell in header.cells]
    daily = "date" in headings and "status" in headings
    return daily or any(_VISIT.search(heading) for heading in headings)


def without_status(listing: Listing, column: int, name: str) -> str:
    if not listing.header:
        return name
    if "(original name)" in listing.header.cell(column).lower():  # as in "Bo Ilo (iPad)"
        return re.sub(r"(?<=.) \(.*\)$", "", name)
    return _STATUS.sub("", name)


def _returns(listing: Listing, names: Mapping[int, str], attended: bool) -> list[Row]:
    """Return the rows that repeat a person."""
    # A report has a row for each visit or attempt. In a plain list, only an address shows that.
    people = [
        (row, name, next(filter(_EMAIL.fullmatch, row.cells), "").lower())
        for row in listing.sheet.rows
        if (name := names.get(row.number))
    ]
    owners = Counter(address for _name, address in {each[1:] for each in people})
    seen: dict[str, set[str]] = {}
    again = []
    for row, name, address in people:
        known = seen.setdefault(name, set())
        is_own = attended or owners[address] == 1  # and not the teacher's, on every row
        if (address in known and is_own) if address else (known and attended):
            again.append(row)
        known.add(address)
    return again
