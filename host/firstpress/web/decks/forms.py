"""What the deck page's forms ask for."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import msgspec

from firstpress.cards.deck import Deck
from firstpress.cards.making import SIZES
from firstpress.cards.sides import is_file_name
from firstpress.errors import Refusal
from firstpress.files.decks import ReadDeck, read_deck
from firstpress.files.paper import MOST_BLEED_MM, PAPERS, SIZES_MM, Printing
from firstpress.files.word_lists import deck_of, deck_of_pictures, read_list
from firstpress.words import _

AS_CARDS = "cards"


class Making(NamedTuple):
    name: str = ""
    text: str = ""
    size: str = ""  # symbols a card, nothing for the most, or AS_CARDS for a deck file
    named: bool = False  # whether a picture is paired with its file's name


def making(form: Mapping[str, str]) -> Making:
    return Making(form.get("name", ""), form.get("text", ""), form.get("size", ""), "named" in form)


def made(wish: Making, files: dict[str, bytes]) -> ReadDeck:
    pictures = {name: data for name, data in files.items() if is_file_name(name)}
    lists = [(name, data) for name, data in files.items() if name not in pictures]
    if wish.text.strip():
        lists.insert(0, (_("the typed list"), wish.text.encode(errors="replace")))
    if len(lists) > 1:
        raise Refusal(
            "give one list, and not both %(one)s and %(other)s", one=lists[0][0], other=lists[1][0]
        )
    per_card = next((size for size in SIZES if str(size) == wish.size), None)
    if not lists and not pictures:
        raise Refusal("type some words, or choose a list or pictures")
    if not lists:
        return deck_of_pictures(dict(sorted(pictures.items())), per_card, wish.named)
    if wish.size == AS_CARDS:
        return read_deck(*lists[0], pictures)
    if not wish.size:
        with suppress(Refusal):
            if _is_no_list((read := read_deck(*lists[0], pictures)).deck):
                return read
    return deck_of(*read_list(*lists[0]), pictures, per_card)


def _is_no_list(deck: Deck) -> bool:
    """Pairs make a valid deck too, if read word by word: all of them share their "="."""
    return deck.per_card > 2 and not frozenset(deck.cards[0]).intersection(*deck.cards)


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
