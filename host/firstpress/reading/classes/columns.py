"""Where a class list has its names: by its header, or else by their look."""

import re

from firstpress.reading.headers import mostly, plain, without_numbering
from firstpress.reading.listing import Listing
from firstpress.reading.sheets import Row, Sheet
from firstpress.words import N_, _

ROLES = {
    "whole": N_("Whole name"),
    "backward": N_("Whole name, last name first"),
    "first": N_("First name"),
    "last": N_("Last name"),
}

_FIRST = "firstnames?|givennames?|forenames?|first|etunim(i|et)|prenoms?|fornamn|vorname"
_LAST = (
    "lastnames?|surnames?|familynames?|last|sukunim(i|et)|nomdefamille"
    "|efternamn|nachname|familienname|apellidos?"
)
_PERSON = (
    "(pupil|student|player|participant|learner|attendee|child|eleve|etudiant|joueur|enfant)s?|children"
    "|oppila(s|an|at)|opiskelija[nt]?|pelaaja[nt]?|osallistuja[nt]?|elev(er)?|schuler(in)?|alumnos?"
)
_AND = "(and|ja|et)?"
# Where two columns could serve, the earlier kind is used.
_HEADINGS = {
    "called": "preferred(first)?name|knownas|kutsumanimi|prenomusuel",
    "first": _FIRST,
    "last": _LAST,
    "whole": f"fullnames?|kokonimi|etujasukunimi|nomcomplet|({_FIRST}){_AND}({_LAST}|nom|name)",
    "backward": f"({_LAST}|noms?|name){_AND}({_FIRST})",
    "name": "(display|(whatis)?your)?names?|nim(i|et)|nimesi|(votre|ton)?noms?|namn|nombre",
    "person": _PERSON,
    "half": "boys|girls|pojat|tytot|garcons|filles",
    "other": "class|grade|group|team|e?mail|id|age|gender|luokka|ryhma|joukkue|sahkoposti"
    "|classe|groupe|equipe|courriel|sexe|emailaddress|useremail|username|section",
}
_COUNTED = re.compile(rf"\d+ ({_PERSON}|oppilasta|opiskelijaa)|effectif \d+")
_WHOSE = re.compile(rf"^({_PERSON})( s)? | (of|de l|du|des) ({_PERSON})$")
_TITLE = re.compile(
    r"\b(class|classe|list|liste|roster|register|group|groupe|school|ecole|grade|year|term"
    r"|teacher|opettaja|\w*luok(ka|an)|(nimi|oppilas|luokka)lista|\w*luettelo|\w*ryhma|\w*koulu"
    r"|pupils|students|players|participants|children|oppilaat|pelaajat|eleves|joueurs)\b"
)
_REMARKS = re.compile("[a-z]|boy|girl|(fe)?male|yes|no|poika|tytto|garcon|fille|present|absent")


def _kind(heading: str) -> str | None:
    if _COUNTED.fullmatch(words := plain(heading)):  # Pronote heads its names "24 élèves".
        return "person"
    word = _WHOSE.sub("", words).replace(" ", "")
    return next((kind for kind, words in _HEADINGS.items() if re.fullmatch(words, word)), None)


def known_headings(row: Row) -> int:
    kinds = [kind for cell in row.filled if (kind := _kind(cell))]
    # "Participants" in the summary of a meeting heads their number.
    words = set(map(plain, row.filled)) if kinds and len(row.filled) > 4 else set()
    is_summary = "participants" in words and words & {"meeting id", "topic"}
    is_alone = kinds in (["other"], ["half"])
    return 0 if is_alone or (is_summary and "name" not in kinds) else len(kinds)


def guess_roles(listing: Listing) -> dict[int, str]:
    header = listing.header
    if header and len(header.cells) > 1 and known_headings(header):
        return _by_header(listing.sheet, header)
    return _by_look(listing)


def _by_header(sheet: Sheet, header: Row) -> dict[int, str]:
    kinds = list(map(_kind, header.cells))
    found: dict[str | None, int] = {}
    for column, kind in enumerate(kinds):
        found.setdefault(kind, column)

    def column_of(*kinds: str) -> int | None:
        return next((found[kind] for kind in kinds if kind in found), None)

    if "called" in found and len(sheet.column(found["called"])) < len(sheet.rows):
        found.setdefault("first", found.pop("called"))  # It is filled in for a few only.
    first, last = column_of("called", "first"), column_of("last")
    whole = column_of("whole", "backward", "name", "person", "half")
    if whole is not None and (first is None) != (last is None):
        # Beside "Prénom", "Nom" is the last name, unless it holds the first name as well.
        part = last if first is None else first
        if not mostly(sheet.rows, lambda row: _holds(row.cell(whole), row.cell(part))):
            first, last = (whole, last) if first is None else (first, whole)
    if first is not None and last is not None:
        roles = {first: "first", last: "last"}
    elif (only := next((c for c in (whole, first, last) if c is not None), None)) is None:
        return {}
    else:
        roles = {only: "backward" if only == column_of("backward") else "whole"}
    # Of two columns under one heading, either may be the pupils'.
    role_of = {kinds[column]: role for column, role in roles.items()}
    twins = [c for c, kind in enumerate(kinds) if kind in role_of and sheet.column(c)]
    return roles | {column: role_of[kinds[column]] for column in twins}


def _holds(whole: str, part: str) -> bool:
    return f" {plain(part)} " in f" {plain(whole)} "


def _by_look(listing: Listing) -> dict[int, str]:
    header = listing.header
    backward = header is not None and _kind(header.cells[0]) == "backward"
    if mostly(listing.sheet.rows, lambda row: not _is_title(row)):
        listing.leave_out_titles(_is_title)
    elif not header:  # as in a list of "Player 1" to "Player 8"
        listing.leave_out_titles(lambda row: len(row.cells) < listing.sheet.width)
    sheet = listing.sheet
    _note_a_row_apart(listing)
    named = [column for column in sheet.used if _has_names(sheet, column)]
    first = named[0] if named else _first_with_letters(sheet)
    if first + 1 not in named or mostly(sheet.column(first), _is_whole):
        return {first: "backward" if backward else "whole"}
    listing.leave_out_titles(lambda row: len(row.filled) == 1 and " " in row.filled[0])
    capitals = [mostly(sheet.column(column), str.isupper) for column in (first, first + 1)]
    if backward or capitals == [True, False]:
        return {first: "last", first + 1: "first"}
    if not listing.corrections.roles:
        listing.notes.append(_("No header says which are the first names: check their order."))
    return {first: "first", first + 1: "last"}


def _note_a_row_apart(listing: Listing) -> None:
    """Note a first row that may be a header."""
    # A header in a language that isn't known still has words above figures or addresses.
    if listing.header or len(listing.sheet.rows) < 3:
        return
    top, *below = listing.sheet.rows
    heads = any(
        is_name(top.cell(column)) and all(re.search(r"[\d@]", row.cell(column)) for row in below)
        for column in listing.sheet.used
    )
    if heads or 2 * below[0].number > top.number + below[1].number:
        listing.note_apart(top)


def _is_title(row: Row) -> bool:
    text = without_numbering(row.filled[0])
    if len(row.filled) > 1:
        return text.endswith(":") or bool(_TITLE.fullmatch(plain(text)))
    return bool(re.search(r"\d\w|:|^#", text) or _TITLE.search(plain(text)))


def is_name(*parts: str) -> bool:
    """Tell whether cells could be a name or its parts. No later part is a remark such as "girl"."""
    bare = [without_address(without_numbering(part)) for part in parts]
    return all(_has_letters(part) and not re.search(r"[\d@]", part) for part in bare) and not any(
        _REMARKS.fullmatch(plain(part)) for part in bare[1:]
    )


def without_address(cell: str) -> str:
    """Return the name in a mail's recipient, such as `Bo Ilo <bo@example.org>`."""
    return re.sub(r'^"?([^<>"]+?)"? ?<[^<>@]+@[^<>]+>;?$', r"\1", cell)


def _is_whole(cell: str) -> bool:
    return " " in without_numbering(cell)


def _has_letters(cell: str) -> bool:
    return any(letter.isalpha() for letter in cell)


def _has_names(sheet: Sheet, column: int) -> bool:
    cells = sheet.column(column)
    return (
        mostly(sheet.rows, lambda row: is_name(row.cell(column)))
        and not all(_REMARKS.fullmatch(plain(cell)) for cell in cells)
        and 4 * len(set(cells)) > len(cells)
    )


def _first_with_letters(sheet: Sheet) -> int:
    return next((c for c in range(sheet.width) if mostly(sheet.column(c), _has_letters)), 0)
