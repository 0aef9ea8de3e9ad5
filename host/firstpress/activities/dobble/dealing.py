"""Deals a game's cards as the table's settings ask."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from firstpress.cards.deck import Deck
from firstpress.games.dobble import MINIGAMES
from firstpress.games.dobble.duel import Duel
from firstpress.games.dobble.minigame import Minigame, Setup
from firstpress.table.activity import Context


class LastWinner(NamedTuple):
    """Who won the last game on the screen, and so is dealt to first."""

    seat: int | None


def dealt(
    table: Context,
    game: str,
    seats: Iterable[int],
    rng: Random,
    opener: int | None = None,
    deck: Deck | None = None,
) -> Minigame:
    cards, rounds = table.settings.cards, table.settings.potato_rounds
    deck = deck or table.supply(Deck)
    return MINIGAMES[game].start(Setup(deck, (*seats,), rng, cards, rounds, opener))


def duel(table: Context, seats: Iterable[int]) -> Duel:
    return Duel.start(Setup(table.supply(Deck), tuple(sorted(seats)), table.rng))
