"""Lists of words, emoji, pictures or pairs, and the decks that they make."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from firstpress.cards.checking import MAX_SYMBOL_LENGTH, look_alikes
from firstpress.cards.deck import Deck
from firstpress.cards.making import advice, make
from firstpress.cards.sides import BAR, as_word, is_file_name, sides, spoken, wording
from firstpress.cards.symbols import PICTURES
from firstpress.errors import Refusal
from firstpress.files.decks import ReadDeck, close_bars, with_pictures
from firstpress.files.disk import read_bytes
from firstpress.files.headers import (
    Listing,
    find_header,
    is_numbering,
    left_out,
    plain,
    quote,
    without_numbering,
    without_titles,
)
from firstpress.files.openmoji import picture_of
from firstpress.files.pictures import Files, base_name, pictures_in
from firstpress.files.tabular import Row, Sheet, read_sheets
from firstpress.words import _, listed

_SIDE = re.compile(
    "words?|terms?|symbols?|translations?|meaning|definition|pictures?|images?|emojis?|sums?"
    "|results?|question|answer|front|back|english|finnish|french|swedish|german|spanish"
    "|sanat?|kaannos|kuvat?|lasku|tulos|vastaus|(englanti|suomi|ranska|ruotsi|saksa|espanja)"
    "|englanniksi|suomeksi|ranskaksi|ruotsiksi|saksaksi"
    "|mots?|traduction|calcul|resultat|reponse|anglais|finnois|francais|allemand|espagnol"
)
_OTHER = re.compile(
    "|no?|nro?|id|number|notes?|comments?|example|unit|chapter|page|topic|level"
    "|huom|kappale|sivu|aihe|esimerkki|remarques?|exemple|chapitre|lecon|theme|niveau"
)
_TITLE = re.compile(
    r"\b(words|vocabulary|list|unit|chapter|lesson|week|\w*sanat|\w*sanasto|kappale|viikko"
    r"|mots|vocabulaire|liste|lecon|chapitre|semaine)\b"
)
# What people type between the sides of a pair. A sum has a minus, so "=" comes before that.
_BETWEEN = (r" ?\| ?", " ?= ?", " [-–—→] | -> ", ": ")


def open_list(path: Path, per_card: int | None = None) -> ReadDeck:
    """Make a deck from a list with its pictures beside it, or from a folder of pictures."""
    if path.is_dir():
        deck, advised = deck_of_pictures(pictures_in(path), per_card)
        return ReadDeck(deck, (_("Keep the deck's file with the pictures."), *advised))
    symbols, notes = read_list(str(path), read_bytes(path))
    pictured = any(is_file_name(side) for symbol in symbols for side in sides(symbol))
    return deck_of(symbols, notes, pictures_in(path.parent) if pictured else {}, per_card)


def is_no_list(deck: Deck) -> bool:
    """Pairs make a valid deck too, if read word by word: all of them share their "="."""
    return deck.per_card > 2 and not frozenset(deck.cards[0]).intersection(*deck.cards)


def deck_of_pictures(files: Files, per_card: int | None = None, named: bool = False) -> ReadDeck:
    """With `named`, each picture is paired with the word that its file's name gives."""
    return deck_of(picture_symbols(files, named), [], files, per_card)


def picture_symbols(names: Iterable[str], named: bool) -> list[str]:
    return [as_word(wording(name)) + BAR + name if named else name for name in names]


def deck_of(
    symbols: Sequence[str], notes: Sequence[str], files: Files, per_card: int | None = None
) -> ReadDeck:
    made = make(symbols, per_card)
    deck = with_pictures(replace(made, spare=tuple(symbols[len(made.symbols) :])), files)
    if spare := deck.spare:
        notes = [
            *notes,
            _(
                "Left over, except in a class: %(symbols)s.",
                symbols=", ".join(map(spoken, spare[:20])) + "…" * (len(spare) > 20),
            ),
        ]
    return ReadDeck(deck, (*notes, advice(len(symbols), deck.per_card)))


def list_text(symbols: Sequence[str]) -> str:
    """Return symbols as one would type them, under a header if the first could be taken for one."""
    typed = (
        [side if side in PICTURES or is_file_name(side) else wording(side) for side in sides(each)]
        for each in symbols
    )
    lines = [f" {BAR} ".join(each) for each in typed]
    if any(_SIDE.fullmatch(plain(side)) for side in sides(symbols[0])):
        lines.insert(0, f" {BAR} ".join(["Word"] * len(sides(symbols[0]))))
    return "\n".join(lines)


def read_list(name: str, data: bytes) -> tuple[list[str], list[str]]:
    """Return a list's symbols, and notes on how it was read."""
    listing = _entries(read_sheets(name, data))
    sheet, notes = listing.sheet, listing.notes
    if not sheet.rows:
        raise Refusal("%(name)s has no words", name=name)
    columns = _columns(listing)
    if len(columns) == 2 or sheet.width > 1:
        where = listed(map(listing.label, columns))
        notes.append(
            _("Pairs are in %(columns)s.", columns=where)
            if len(columns) == 2
            else _("Symbols are in %(columns)s.", columns=where)
        )
    entries = [(row, entry) for row in sheet.rows if (entry := _entry(sheet, row, columns))]
    symbols = _symbols([entry for _row, entry in entries])
    rows: dict[str, Row] = {}
    for (row, _sides), symbol in zip(entries, symbols, strict=True):
        if rows.setdefault(symbol, row) is not row:
            notes.append(left_out(row, _("it repeats row %(row)s", row=rows[symbol].number)))
    for earlier, symbol in look_alikes(list(rows)):
        notes.append(
            left_out(
                rows.pop(symbol), _("a side of it is in row %(row)s", row=rows[earlier].number)
            )
        )
    return list(rows), notes


def _entries(sheets: list[Sheet]) -> Listing:
    sheet = sheets[0]
    if sheet.width > 1 and sheet.mark in (",", ", "):  # Typed pairs may have commas in them.
        sheet = next((_typed(s) for s in sheets if s.mark == "" and _typed(s).width > 1), sheet)
    if sheet.width == 1:
        sheet = _typed(sheet)
    if len(sheet.rows) == 1:
        cells = sheet.rows[0].filled if sheet.width > 1 else sheet.rows[0].cells[0].split()
        rows = tuple(Row(sheet.rows[0].number, (cell,)) for cell in cells)
        return Listing(sheet._replace(rows=rows), None, [])
    paired = 2 * sum(len(row.filled) > 1 for row in sheet.rows) > len(sheet.rows)

    def is_title(row: Row) -> bool:
        text = row.filled[0]
        if text.endswith(":") or text.startswith("# "):
            return True
        return len(row.filled) == 1 and (
            paired or (" " in text and bool(_TITLE.search(plain(text))))
        )

    # Any heading could be a word to learn, so only the first row after the titles can be a header.
    untitled = without_titles(Listing(sheet, None, []), is_title)
    top = untitled.sheet.rows[0]
    known = any(_SIDE.fullmatch(plain(cell)) for cell in top.filled)
    listing = find_header([untitled.sheet], lambda row: known and row is top)
    return listing._replace(notes=untitled.notes + listing.notes)


def _typed(lines: Sheet) -> Sheet:
    """Split lines such as "cat = chat" in two, if most are like that."""
    texts = [without_numbering(row.cells[0]) for row in lines.rows]
    for between in _BETWEEN:
        parts = [re.fullmatch(rf"(.*\S)(?:{between})(\S.*)", text) for text in texts]
        if 2 * sum(map(bool, parts)) > len(parts):
            rows = (
                Row(row.number, part.groups()) if part else row
                for row, part in zip(lines.rows, parts, strict=True)
            )
            return lines._replace(rows=tuple(rows))
    return lines


def _columns(listing: Listing) -> list[int]:
    """Return the column of the symbols, or the two of the pairs."""
    sheet, header = listing.sheet, listing.header
    columns = [column for column in range(sheet.width) if sheet.column(column)]
    named = [c for c in columns if header and _SIDE.fullmatch(plain(header.cell(c)))]
    if len(named) > 1:
        return named[:2]
    others = [
        column
        for column in columns
        if column not in named
        and not (header and _OTHER.fullmatch(plain(header.cell(column))))
        and _could_be_sides(sheet, column)
    ]
    if len(named + others) > 2 and is_numbering(sheet.column(others[0])):
        del others[0]
    return sorted((named + others)[:2]) or columns[:1]


def _could_be_sides(sheet: Sheet, column: int) -> bool:
    """Remarks fill few rows, or repeat themselves."""
    return 2 * len(set(sheet.column(column))) > len(sheet.rows)


def _entry(sheet: Sheet, row: Row, columns: list[int]) -> tuple[str, ...]:
    cells = [without_numbering(sheet.text(row, column)) for column in columns]
    if any(cells) and not all(cells):
        raise sheet.refusal(
            row, _("has only one side of a pair, %(text)s", text=quote("".join(cells)))
        )
    entry = [side for cell in cells if cell for side in sides(close_bars(cell))]
    if any(BAR in side for side in entry) or len(entry) > 2:
        raise sheet.refusal(
            row, _("has a stray %(bar)s: it may only stand between two sides", bar=BAR)
        )
    entry = [base_name(side) if is_file_name(side) else side for side in entry]
    if any(len(side) > MAX_SYMBOL_LENGTH for side in entry):
        raise sheet.refusal(row, _("has a symbol of over %(most)s letters", most=MAX_SYMBOL_LENGTH))
    return tuple(entry)


def _symbols(entries: list[tuple[str, ...]]) -> list[str]:
    """Join the pairs. Among words, "cat" is a word too, and not the built-in picture."""
    columns = [[entry[at] for entry in entries if at < len(entry)] for at in (0, 1)]
    pictured = [all(is_file_name(side) or picture_of(side) for side in c) for c in columns]
    if columns[1] and all(pictured):  # "cat" beside a picture of one
        pictured[0] = False
    return [
        BAR.join(side if pictured[at] else as_word(side) for at, side in enumerate(entry))
        for entry in entries
    ]
