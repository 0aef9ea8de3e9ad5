"""How a game came out. The screen, the history and the exports all number its places here."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from firstpress.table.seats import Seating, Team

Outcome = Literal[
    "right",
    "wrong",
    "unanswered",  # The time ran out, and nobody else had it either.
    "beaten",  # A rival was quicker, so there is no telling whether they knew it.
]

BY_A_BOT = 0  # in place of a seat, since a bot's chance says nothing of the player who has it


class Chance(Struct, frozen=True, array_like=True):
    """A try at a card or a question, or one that was shown and not tried."""

    who: int  # a seat, or in a class's results, a pupil
    sought: str  # the symbol or the question; empty if it could have been any of several
    outcome: Outcome
    took_ms: int = 0  # of a right one, from when it could first be seen

    @property
    def right(self) -> bool:
        return self.outcome == "right"

    @property
    def wrong(self) -> bool:
        return self.outcome == "wrong"


class Result(NamedTuple):
    places: list[list[int]]  # best first, each with its seats
    counts: dict[int, int]
    chances: tuple[Chance, ...] = ()
    teams: dict[int, Team] | None = None  # by seat


class Standing(Struct, frozen=True):
    """How a player, a team or a pupil stands."""

    who: int  # a seat, a team or a pupil
    name: str
    seats: tuple[int, ...]
    count: int
    place: int | None


def standings_of(
    seats: Seating, counts: Mapping[int, int], places: Sequence[Sequence[int]]
) -> list[Standing]:
    """Return seats' standings, the best first, or with no places, in their own order."""
    numbers = numbered_places(places)
    in_order = sorted(counts, key=lambda seat: numbers.get(seat, seat))
    return [Standing(n, seats.name(n), (n,), counts[n], numbers.get(n)) for n in in_order]


def numbered_places(
    places: Sequence[Sequence[int]], teams: Mapping[int, Hashable] | None = None
) -> dict[int, int]:
    """Return each seat's place, from 1. A team takes up one place, however many are in it."""
    numbers, ahead = dict[int, int](), set[object]()
    for place in places:
        numbers |= dict.fromkeys(place, len(ahead) + 1)
        ahead |= {teams.get(seat, seat) if teams else seat for seat in place}
    return numbers
