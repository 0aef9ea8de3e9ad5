"""Where each side is printed on a card, and how large. Lengths are in millimetres."""

import math
from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from firstpress.cards.deck import Card, Deck
from firstpress.cards.packing import Shape, pack
from firstpress.cards.sides import side_of, wording
from firstpress.errors import Refusal
from firstpress.words import _, decimal

SMALLEST_PICTURE_MM = 8  # across
SMALLEST_TYPE_MM = 2.8  # 8 points

_SMALLEST_SHARE = 0.62  # of the largest symbol on the same card
_MARGIN_EMS = 0.2  # so that two words don't read as one phrase
_TRIES = 2


class Print(NamedTuple):
    """A side on a card, from the card's centre."""

    side: str
    x: float
    y: float
    size: float  # the diameter that holds a picture at any rotation, or a word's type size
    degrees: int


def shown(deck: Deck, side: int | None) -> list[Card]:
    """Return the sides on each card: the chosen one of each pair, or else both by turns."""
    turns = Counter({symbol: n for n, symbol in enumerate(deck.symbols)})
    cards = []
    for card in deck.cards:
        turns.update(card)
        cards.append(tuple(side_of(s, turns[s] if side is None else side - 1) for s in card))
    return cards


def arrange(
    card: Card, words: Mapping[str, tuple[float, float]], across: float, square: bool
) -> list[Print]:
    """Lay out a card. `words` has each word's width and height in ems; the rest are pictures."""
    rng = Random(repr(card))

    def legibility(item: Print) -> float:
        return item.size / (SMALLEST_TYPE_MM if item.side in words else SMALLEST_PICTURE_MM)

    def attempt(variety: float) -> list[Print]:
        shares = [1 - (1 - _SMALLEST_SHARE) * n / (len(card) - 1) for n in range(len(card))]
        rng.shuffle(shares)
        sizes, shapes = [], []
        for side, share in zip(card, shares, strict=True):
            if side in words:
                width, height = words[side]
                # A long word gets more room than a short one, but smaller type.
                type_size = share * min(0.7, 0.85 / math.sqrt(max(width, 0.1)))
                size = SMALLEST_TYPE_MM / SMALLEST_PICTURE_MM
                size += (type_size - size) * variety
                shapes.append(Shape(width * size / 2, height * size / 2, _MARGIN_EMS * size))
            else:
                size = share**variety
                shapes.append(Shape(radius=size / 2))
            sizes.append(size)
        scale, centres = pack(shapes, square, rng)
        mm = across / 2
        return [
            Print(side, at.real * mm, at.imag * mm, size * scale * mm, _turn(side, words, rng))
            for side, at, size in zip(card, centres, sizes, strict=True)
        ]

    # Sizes vary less where that is the only way to keep all of them legible.
    for variety in (1, 0.5, 0):
        tries = [attempt(variety) for _ in range(_TRIES)]
        best = max(tries, key=lambda prints: min(map(legibility, prints)))
        if (worst := min(map(legibility, best))) >= 1:
            return best
    longest = max(card, key=lambda side: words.get(side, (0, 0)))
    size = math.ceil(1.1 * across / max(worst, 0.1))
    fault = _(
        "symbols would be too small on cards of %(across)s mm: choose a size of about %(size)s mm",
        across=decimal(f"{across:g}"),
        size=size,
    )
    if longest in words:
        fault = _("%(advice)s, or shorten '%(word)s'", advice=fault, word=wording(longest))
    raise Refusal(fault)


def _turn(side: str, words: Mapping[str, object], rng: Random) -> int:
    """Return a side's rotation. Words stay upright, or 6 could be taken for 9."""
    return 0 if side in words else rng.randrange(360)
