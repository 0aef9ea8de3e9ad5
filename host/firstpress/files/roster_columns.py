"""Where a class list has its names: by its header, or else by their look."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from firstpress.files.headers import (
    Listing,
    plain,
    without_numbering,
    without_titles,
)
from firstpress.files.tabular import Row, Sheet
from firstpress.words import _

_Item = TypeVar("_Item")

_FIRST = "firstnames?|givennames?|forenames?|first|etunim(i|et)|prenoms?"
_LAST = "lastnames?|surnames?|familynames?|last|sukunim(i|et)|nomdefamille"
_PERSON = (
    "(pupil|student|player|participant|learner|child|eleve|etudiant|joueur|enfant)s?|children"
    "|oppila(s|an|at)|opiskelija[nt]?|pelaaja[nt]?|osallistuja[nt]?"
)
_AND = "(and|ja|et)?"
# Where two columns could serve, the earlier kind is used.
_HEADINGS = {
    "called": "preferred(first)?name|knownas|kutsumanimi|prenomusuel",
    "first": _FIRST,
    "last": _LAST,
    "whole": f"fullnames?|kokonimi|etujasukunimi|nomcomplet|({_FIRST}){_AND}({_LAST}|nom|name)",
    "backward": f"({_LAST}|noms?|name){_AND}({_FIRST})",
    "name": "names?|nim(i|et)|noms?",
    "person": _PERSON,
    "other": "class|grade|group|team|e?mail|id|age|gender|luokka|ryhma|joukkue|sahkoposti"
    "|classe|groupe|equipe|courriel|sexe",
}
_WHOSE = re.compile(rf"^({_PERSON})( s)? | (of|de l|du|des) ({_PERSON})$")
_TITLE = re.compile(
    r"\b(class|classe|list|liste|roster|register|group|groupe|school|ecole|grade|year|term"
    r"|teacher|opettaja|\w*luok(ka|an)|(nimi|oppilas|luokka)lista|\w*luettelo|\w*ryhma|\w*koulu"
    r"|pupils|students|players|participants|children|oppilaat|pelaajat|eleves|joueurs)\b"
)
_REMARKS = re.compile("[a-z]|boy|girl|(fe)?male|yes|no|poika|tytto|garcon|fille|present|absent")


class Columns(NamedTuple):
    """Where the names are. With no `last`, `first` has whole names."""

    first: int
    last: int | None = None
    backward: bool = False


def _kind(heading: str) -> str | None:
    word = _WHOSE.sub("", plain(heading)).replace(" ", "")
    return next((kind for kind, words in _HEADINGS.items() if re.fullmatch(words, word)), None)


def known_headings(row: Row) -> int:
    kinds = [kind for cell in row.filled if (kind := _kind(cell))]
    return 0 if kinds == ["other"] else len(kinds)


def headed(listing: Listing, header: Row) -> Columns:
    found: dict[str | None, int] = {}
    for column, heading in enumerate(header.cells):
        kind = _kind(heading)
        if kind in found and kind not in (None, "other") and listing.sheet.column(column):
            raise listing.sheet.refusal(
                header,
                _(
                    "has the same heading for %(one)s and %(other)s: rename the one that"
                    " isn't the pupils'",
                    one=listing.label(found[kind]),
                    other=listing.label(column),
                ),
            )
        found.setdefault(kind, column)

    def column_of(*kinds: str) -> int | None:
        return next((found[kind] for kind in kinds if kind in found), None)

    if "called" in found and len(listing.sheet.column(found["called"])) < len(listing.sheet.rows):
        found.setdefault("first", found.pop("called"))  # It is filled in for a few only.
    first, last = column_of("called", "first"), column_of("last")
    whole = column_of("whole", "backward", "name", "person")
    if whole is not None and (first is None) != (last is None):
        # Beside "Prénom", "Nom" is the last name, unless it holds the first name as well.
        part = last if first is None else first
        rows = listing.sheet.rows
        if not mostly(rows, lambda row: _holds(row.cell(whole), row.cell(part))):
            first, last = (whole, last) if first is None else (first, whole)
    if first is not None and last is not None:
        return Columns(first, last)
    if (only := next((c for c in (whole, first, last) if c is not None), None)) is None:
        raise listing.sheet.refusal(
            header, _("is a header with no column of names: call one 'Name'")
        )
    return Columns(only, backward=only == column_of("backward"))


def _holds(whole: str, part: str) -> bool:
    return f" {plain(part)} " in f" {plain(whole)} "


def guessed(listing: Listing) -> tuple[Listing, Columns]:
    """Find the names by their look, where no header tells the columns apart."""
    header = listing.header
    backward = header is not None and _kind(header.cells[0]) == "backward"
    if mostly(listing.sheet.rows, lambda row: not _is_title(row)):
        listing = without_titles(listing, _is_title)
    elif not header:  # as in a list of "Player 1" to "Player 8"
        listing = without_titles(listing, lambda row: len(row.cells) < listing.sheet.width)
    sheet = listing.sheet
    listing.notes.extend(_doubts(listing))
    if (
        len(sheet.rows) == 1
        and len(cells := sheet.rows[0].filled) > 2
        and all(map(_is_name, cells))
    ):
        rows = tuple(Row(sheet.rows[0].number, (cell,)) for cell in cells)
        return listing._replace(sheet=sheet._replace(rows=rows)), Columns(0)
    named = [column for column in range(sheet.width) if _has_names(sheet, column)]
    first = named[0] if named else _first_with_letters(sheet)
    if sheet.mark == ", " and sheet.width == 2 and _is_last_comma_first(sheet):
        rows = tuple(Row(row.number, (", ".join(row.filled),)) for row in sheet.rows)
        return listing._replace(sheet=sheet._replace(rows=rows)), Columns(0)
    if first + 1 not in named or mostly(sheet.column(first), _is_whole):
        return listing, Columns(first, backward=backward)
    listing = without_titles(listing, lambda row: len(row.filled) == 1 and " " in row.filled[0])
    capitals = [mostly(sheet.column(column), str.isupper) for column in (first, first + 1)]
    if backward or capitals == [True, False]:
        return listing, Columns(first + 1, first)
    return listing, Columns(first, first + 1)


def _doubts(listing: Listing) -> list[str]:
    numbers = [row.number for row in listing.sheet.rows[:3]]
    if listing.header or len(numbers) < 3 or numbers[1] - numbers[0] <= numbers[2] - numbers[1]:
        return []
    return [
        _(
            "Row %(row)s stands apart, but is read as a pupil. Delete it if it is a title.",
            row=numbers[0],
        )
    ]


def mostly(items: Sequence[_Item], test: Callable[[_Item], object]) -> bool:
    return 2 * sum(bool(test(item)) for item in items) > len(items)


def _is_title(row: Row) -> bool:
    text = without_numbering(row.filled[0])
    if len(row.filled) > 1:
        return text.endswith(":") or bool(_TITLE.fullmatch(plain(text)))
    return bool(re.search(r"\d\w|:|^#", text) or _TITLE.search(plain(text)))


def _is_name(cell: str) -> bool:
    cell = without_numbering(cell)
    return _has_letters(cell) and not re.search(r"[\d@]", cell)


def _is_whole(cell: str) -> bool:
    return " " in without_numbering(cell)


def _has_letters(cell: str) -> bool:
    return any(letter.isalpha() for letter in cell)


def _has_names(sheet: Sheet, column: int) -> bool:
    cells = sheet.column(column)
    return (
        mostly(sheet.rows, lambda row: _is_name(row.cell(column)))
        and not all(_REMARKS.fullmatch(plain(cell)) for cell in cells)
        and 4 * len(set(cells)) > len(cells)
    )


def _first_with_letters(sheet: Sheet) -> int:
    return next((c for c in range(sheet.width) if mostly(sheet.column(c), _has_letters)), 0)


def _is_last_comma_first(sheet: Sheet) -> bool:
    split = [row for row in sheet.rows if len(row.filled) == 2]
    return mostly(
        split,
        lambda row: (
            all(map(_is_name, row.cells))
            and not all(map(_is_whole, row.cells))
            and not _REMARKS.fullmatch(plain(row.cells[1]))
        ),
    )
