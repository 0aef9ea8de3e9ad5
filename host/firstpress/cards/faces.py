"""Which sector of its card each symbol lies in."""

from random import Random

from firstpress.cards.deck import Deck

SECTORS = 8

Face = tuple[str | None, ...]
"""A card's sectors, clockwise from the top. Cards of over eight symbols have more sectors."""


def shuffle_faces(deck: Deck, rng: Random) -> tuple[Face, ...]:
    """Lay out every card anew, so that no position can be learned from an earlier game."""
    sectors = max(SECTORS, deck.per_card)
    faces = []
    for card in deck.cards:
        face: list[str | None] = [None] * sectors
        turn = rng.randrange(sectors)
        for index, symbol in enumerate(rng.sample(card, len(card))):
            face[(turn + index * sectors // len(card)) % sectors] = symbol
        faces.append(tuple(face))
    return tuple(faces)


def shared(one: Face, other: Face) -> str:
    """Return the symbol that two different cards of a deck share."""
    return next(symbol for symbol in one if symbol is not None and symbol in other)


def touch_only(deck: Deck) -> bool:
    """Tell whether the cards have more symbols than a pad has ring buttons."""
    return deck.per_card > SECTORS
