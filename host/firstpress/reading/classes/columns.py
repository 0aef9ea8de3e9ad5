"""Where a class list has its names: by its header, or else by their look."""

import re
from string import digits

from firstpress.reading.headers import is_category, is_sorted, mostly
from firstpress.reading.listing import Listing
from firstpress.reading.sheets import Row
from firstpress.reading.vocabulary import meaning, plain
from firstpress.words import N_, _

ROLES = {
    "whole": N_("Whole name"),
    "backward": N_("Whole name, last name first"),
    "first": N_("First name"),
    "last": N_("Last name"),
}

# What stands beside a name: a number, a remark in brackets, an address, a class, a date or a tick.
BESIDE = re.compile(
    r"^((\w\.)?\d[\d.]* ([-–] )?|\[[^][]*\] )(?=[^\W\d])"
    r"| ?(\((?![^\W\d]{1,2}\.?\))[^()]*\)|\[[^][]*\]|<[^<>]*>);?$"
    r"| (\S+@\S+|[-–/] ([a-z\d]|\w+ \d).*|\+?\d[-\d./ ]{5,}|\d[A-Z]|_+|=.*)$| ?[*+✓✔]+$"
)


def _kind(heading: str) -> str:
    """Return what a heading names. "Name of the student" is "Name", and "24 élèves" a person."""
    words = [it for it in plain(heading).lstrip(digits).split() if meaning("names", it) != "filler"]
    own = [word for word in words if meaning("names", word) != "person"]
    return meaning("names", " ".join(own)) or meaning("names", " ".join(words))


def named(row: Row) -> list[int]:
    # "Participants" in the summary of a meeting heads their number.
    unnamed = ("", "person") if meaning("reports", " ".join(row.filled)) == "meeting" else ("",)
    return [column for column, cell in enumerate(row.cells) if _kind(cell) not in unnamed]


def by_header(listing: Listing) -> dict[int, str]:
    sheet, kinds = listing.sheet, list(map(_kind, listing.header.cells if listing.header else ()))

    def count(column: int | None) -> int:
        """Count the names. A preferred or a first one may be filled in for some only."""
        return sum(is_name(row.cell(column)) for row in sheet.rows)

    def column_of(*wanted: str) -> int | None:
        return max((kinds.index(it) for it in wanted if it in kinds), key=count, default=None)

    first, last = column_of("called", "first"), column_of("last")
    whole, part = column_of("whole", "backward", "name", "person"), last if first is None else first
    if first is not None and last is not None and count(first) >= 0.8 * count(whole) - 1:
        return {first: "first", last: "last"}
    if whole is None:  # Last names alone are no use, but their look may show the first ones.
        return {} if first is None else {first: "whole"}
    # Beside "Prénom", "Nom" is the last name, unless it holds the first name as well.
    if part is None or mostly(sheet.rows, lambda r: plain(r.cell(part)) in plain(r.cell(whole))):
        return {whole: "backward" if kinds[whole] == "backward" else "whole"}
    return {whole: "first", part: "last"} if first is None else {part: "first", whole: "last"}


def by_look(listing: Listing) -> dict[int, str]:
    """Take the first column of names, and the next one too if each has a part of them."""
    sheet = listing.sheet
    varied = [c for c in sheet.used if not is_category(sheet.column(c), 3)]
    found = [c for c in varied if mostly([row.cell(c) for row in sheet.rows], is_name)]
    if not found:
        return dict.fromkeys(() if listing.header else sheet.used[:1], "whole")
    # A column of middle initials may stand between the two.
    has_initials = all(len(cell) < 3 for cell in sheet.column(found[0] + 1))
    both = [sheet.column(column) for column in found[:2] if column <= found[0] + 1 + has_initials]
    long = [mostly(cells, lambda cell: " " in cell.lstrip("0123456789.)-• ")) for cells in both]
    if len(both) < 2 or all(long) or mostly(both[0], re.compile("[,;]").search):
        return {found[0]: "whole"}
    if not (by_capitals := [mostly(cells, str.isupper) for cells in both] == [True, False]):
        listing.notes.append(_("Are these first and last names, in the right order?"))
    is_turned = by_capitals or long[0] or is_sorted(both[0]) or sheet.mark in (", ", "; ")
    return dict(zip(found, ("last", "first") if is_turned else ("first", "last"), strict=False))


def is_name(cell: str) -> bool:
    """Tell whether a cell could be a name or a part of one, and is no remark such as "girl"."""
    bare = BESIDE.sub("", cell)
    is_code_or_prose = re.search(r"^[\W\d_]*$|\d[^\W\d]|[^\W\d]\d|[@_]|( \S+){6}", bare)
    return not is_code_or_prose and meaning("cells", bare) != "remark"
