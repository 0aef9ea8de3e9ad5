"""What the deck page's forms ask for."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

import msgspec

from firstpress.cards.deck import Deck
from firstpress.cards.making import SIZES
from firstpress.cards.sides import is_file_name, sides
from firstpress.errors import Refusal
from firstpress.files.decks import ReadDeck, deck_text, read_deck
from firstpress.files.paper import MOST_BLEED_MM, PAPERS, SIZES_MM, Printing
from firstpress.files.pictures import Cleaned, Files
from firstpress.files.shelf import AS_CARDS, Source
from firstpress.files.word_lists import deck_of, is_no_list, list_text, picture_symbols, read_list
from firstpress.words import _


class Making(NamedTuple):
    name: str = ""
    text: str = ""
    size: str = ""  # symbols a card, nothing for the most, or AS_CARDS for a deck file
    named: bool = False  # whether a picture is paired with its file's name
    key: str = ""  # of the stored deck that is being changed
    token: str = ""  # of the preview that is being changed, whose pictures are kept


class Made(NamedTuple):
    deck: Deck
    notes: tuple[str, ...]
    source: Source


def making(form: Mapping[str, str]) -> Making:
    name, text, size, key, token = (
        form.get(it, "") for it in ("name", "text", "size", "key", "token")
    )
    return Making(name, text, size, "named" in form, key, token)


def made(wish: Making, files: dict[str, bytes], kept: Mapping[str, bytes] | None = None) -> Made:
    """`kept` are the pictures that the deck had before this change."""
    new = {name: data for name, data in sorted(files.items()) if is_file_name(name)}
    pictures = {name: Cleaned(data) for name, data in (kept or {}).items()} | new
    lists = [(name, data) for name, data in files.items() if name not in new]
    if typed := wish.text if wish.text.strip() else "":
        lists.insert(0, (_("the typed list"), typed.encode(errors="replace")))
    if len(lists) > 1:
        raise Refusal(
            "give one list, and not both %(one)s and %(other)s", one=lists[0][0], other=lists[1][0]
        )
    if not lists and not new:
        raise Refusal("type some words, or choose a list or pictures")
    if lists and (read := _finished_deck(wish, *lists[0], pictures)):
        return Made(*read, Source(typed or deck_text(read.deck), AS_CARDS))
    symbols, notes = read_list(*lists[0]) if lists else (picture_symbols(new, wish.named), [])
    # A picture that is chosen for a deck of pictures joins its list.
    if kept and (more := [name for name in new if name.casefold() not in _named(symbols)]):
        symbols, typed = symbols + picture_symbols(more, len(sides(symbols[0])) > 1), ""
    per_card = next((size for size in SIZES if str(size) == wish.size), None)
    deck, advised = deck_of(symbols, notes, pictures, per_card)
    return Made(deck, advised, Source(typed or list_text(symbols), wish.size))


def _named(symbols: Iterable[str]) -> set[str]:
    return {side.casefold() for symbol in symbols for side in sides(symbol)}


def _finished_deck(wish: Making, name: str, data: bytes, pictures: Files) -> ReadDeck | None:
    if wish.size == AS_CARDS:
        return read_deck(name, data, pictures)
    with suppress(Refusal):
        if not wish.size and is_no_list((read := read_deck(name, data, pictures)).deck):
            return read
    return None


def printing(form: Mapping[str, str]) -> Printing:
    """A box that isn't ticked is not sent, so the outline is off unless it is named."""
    given = {"outline": False} | {name: value for name, value in form.items() if value}
    try:
        chosen = msgspec.convert(given, Printing, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal("the choices for printing can't be read: %(why)s", why=error) from error
    if chosen.paper not in PAPERS or chosen.side not in (None, 1, 2):
        raise Refusal("choose the paper and the sides from their lists")
    if not (SIZES_MM[0] <= chosen.size <= SIZES_MM[1] and 0 <= chosen.bleed <= MOST_BLEED_MM):
        raise Refusal(
            "a card is %(least)s to %(most)s mm wide, and its bleed 0 to %(bleed)s",
            least=SIZES_MM[0],
            most=SIZES_MM[1],
            bleed=MOST_BLEED_MM,
        )
    return chosen
