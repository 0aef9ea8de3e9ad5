"""Deck files: one card a line."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from firstpress.cards.checking import checked
from firstpress.cards.deck import BUILT_IN, Deck
from firstpress.cards.sides import BAR, is_file_name, sides
from firstpress.errors import Refusal
from firstpress.files.disk import read_bytes
from firstpress.files.headers import (
    DEEPEST_HEADER,
    Listing,
    header_note,
    is_numbering,
    left_out,
    plain,
    tab_note,
)
from firstpress.files.pictures import Files, gather, pictures_in
from firstpress.files.tabular import MAX_COLUMNS, Row, Sheet, read_sheets
from firstpress.words import _

_SYMBOL = re.compile(r"(s|symbol[ie]?|word|sana|mot|picture|kuvi?[ao]|image|item) ?\d*")
_CARD = re.compile(r"(cards?|kortti|carte|no?|nro?|number|id|)( \d+)?")


class ReadDeck(NamedTuple):
    deck: Deck
    notes: tuple[str, ...]  # how it was read or made, for a preview


def load_deck(path: Path) -> Deck:
    return open_deck(path).deck


def open_deck(path: Path) -> ReadDeck:
    """Read a deck with the pictures beside it, or a built-in one if no file has that name."""
    if str(path) in BUILT_IN and not path.is_file():
        return ReadDeck(BUILT_IN[str(path)](), ())
    deck, notes = _read_cards(str(path), read_bytes(path))
    files = pictures_in(path.parent) if _file_names(deck) else {}
    return ReadDeck(with_pictures(deck, files), notes)


def read_deck(name: str, data: bytes, files: Files | None = None) -> ReadDeck:
    deck, notes = _read_cards(name, data)
    return ReadDeck(with_pictures(deck, files or {}), notes)


def with_pictures(deck: Deck, files: Files) -> Deck:
    pictures = gather(_file_names(deck), files)
    owners: dict[bytes, str] = {}
    for name, picture in pictures.items():
        if owners.setdefault(picture, name) != name:
            raise Refusal(
                "%(one)s and %(other)s are the same picture: replace one",
                one=owners[picture],
                other=name,
            )
    return Deck(deck.cards, pictures, deck.spare)


def deck_text(deck: Deck) -> str:
    """Return a deck's file. Its symbols are separated by spaces, unless they need tabs."""
    mark = "\t" if re.search(r'[\s,;"|]', "".join(map(_bare, deck.symbols))) else " "
    file = io.StringIO()
    csv.writer(file, delimiter=mark, lineterminator="\n").writerows(deck.cards)
    return file.getvalue()


def _bare(symbol: str) -> str:
    return "".join(sides(symbol))


def close_bars(text: str) -> str:
    """Return the text without spaces around the bars of its pairs."""
    return text.replace(f" {BAR} ", BAR)


def _file_names(deck: Deck) -> list[str]:
    return [side for symbol in deck.whole_list for side in sides(symbol) if is_file_name(side)]


def _read_cards(name: str, data: bytes) -> ReadDeck:
    """Return the first reading of the file that gives a valid deck."""
    refusals = []
    for sheet in read_sheets(name, data):
        for rows, notes in _readings(sheet):
            try:
                deck = checked([row.filled for row in rows], [row.number for row in rows])
                return ReadDeck(deck, tuple(notes))
            except Refusal as refusal:
                refusals.append(refusal)
    fault = f"{name}: {refusals[0]}"
    raise Refusal(fault)


def _readings(sheet: Sheet) -> Iterator[tuple[list[Row], list[str]]]:
    rows = [Row(row.number, tuple(map(close_bars, row.cells))) for row in sheet.rows]
    if sheet.width == 1:
        rows = [Row(row.number, tuple(row.cells[0].split()[:MAX_COLUMNS])) for row in rows]
    listing = _below_titles(sheet._replace(rows=tuple(rows)))
    header, rows, notes = listing.header, list(listing.sheet.rows), listing.notes
    columns = [column for column in range(listing.sheet.width) if listing.sheet.column(column)]
    kept = [c for c in columns if header and _SYMBOL.fullmatch(plain(header.cell(c)))]
    if len(kept) < 2:
        kept = columns[1:] if is_numbering(listing.sheet.column(columns[0])) else columns
    if len(kept) > 1 and (dropped := [column for column in columns if column not in kept]):
        cards = [Row(row.number, tuple(map(row.cell, kept))) for row in rows]
        labels = ", ".join(map(listing.label, dropped))
        yield (
            [row for row in cards if row.filled],
            [*notes, _("Nothing is read from %(columns)s.", columns=labels)],
        )
    yield rows, notes


def _below_titles(sheet: Sheet) -> Listing:
    """Leave out the rows at the top that can't be cards, and not even mistyped ones."""
    uses = Counter(cell for row in sheet.rows for cell in set(row.filled))
    size = Counter(len(row.filled) for row in reversed(sheet.rows)).most_common(1)[0][0]
    header, notes, rows = None, tab_note(sheet), list(sheet.rows)
    while len(rows) > 2 and len(notes) < DEEPEST_HEADER:
        row = rows[0]
        used = {cell for cell in row.filled if uses[cell] > 1}
        if 2 * len(used) >= len(row.filled) or all(used & set(card.cells) for card in rows[1:]):
            break
        words = [plain(cell) for cell in row.filled]
        known = sum(
            bool(_SYMBOL.fullmatch(word) or _CARD.fullmatch(word)) for word in words if word
        )
        gaps = rows[1].number - row.number, rows[2].number - rows[1].number
        apart = gaps[0] > gaps[1] or row.filled[0].startswith("#")
        if len(words) >= size and known > 1:
            header = row
            notes.append(header_note(row))
        elif len(words) != size or apart:
            notes.append(left_out(row, _("a title")))
        else:
            break
        del rows[0]
    return Listing(sheet._replace(rows=tuple(rows)), header, notes)
