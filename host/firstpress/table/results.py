"""How a game came out. The screen, the history and the exports all number its places here."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from firstpress.table.seats import Who


class Attempt(Struct, frozen=True, array_like=True):
    """What a teacher wants to know of a claim or an answer."""

    who: int  # a seat, or in a class's results, a pupil
    sought: str  # the symbol or the question; empty if a miss could have been for several
    right: bool
    took_ms: int = 0  # of a right one, from when it could first be seen


class Result(NamedTuple):
    places: list[list[int]]  # best first, each with its seats
    counts: dict[int, int]
    attempts: tuple[Attempt, ...] = ()
    teams: dict[int, Who] | None = None  # by seat: its team's number, and any name of it


def numbered_places(
    places: Sequence[Sequence[int]], teams: Mapping[int, Hashable] | None = None
) -> dict[int, int]:
    """Return each seat's place, from 1. A team takes up one place, however many are in it."""
    numbers, ahead = dict[int, int](), set[object]()
    for place in places:
        numbers |= dict.fromkeys(place, len(ahead) + 1)
        ahead |= {teams.get(seat, seat) if teams else seat for seat in place}
    return numbers
