"""Each player's figures in one game."""

from msgspec import Struct

from firstpress.journal.steps import Replay, Response
from firstpress.table.events import SeatNumber
from firstpress.table.seats import Seat


class Player(Struct, frozen=True):
    """A row of the table `players`."""

    seat: SeatNumber
    name: str
    named: bool  # or else the name is the seat's
    bot: str | None
    place: int | None
    count: int | None
    rights: int
    misses: int
    timed: int  # the right ones that have a reaction time
    best_ns: int | None
    mean_ns: int | None


def tally(game: Replay) -> list[Player]:
    """Return the players, the best placed first."""
    return [player for player, _ in reactions(game)]


def reactions(game: Replay) -> list[tuple[Player, list[int]]]:
    """A bot that took over a seat is a player of its own, so that it sets nobody's best."""
    attempts: dict[Seat, list[Response]] = {}
    holders: dict[int, Seat] = {}
    for step in game.steps:
        for seat in step.seats.values():
            holders[seat.number] = Seat(seat.number, "", seat.bot, label=seat.label)
            attempts.setdefault(holders[seat.number], [])
        for attempt in () if step.undone else step.attempts:
            holder = holders.setdefault(attempt.seat, Seat(attempt.seat, ""))
            attempts.setdefault(holder, []).append(attempt)
    places: dict[int, int] = {}
    for place in game.end.places if game.end else ():
        places |= dict.fromkeys(place, len(places) + 1)
    players = []
    for seat, made in attempts.items():
        last = holders[seat.number] == seat
        times = [ns for _, right, ns in made if right and ns is not None and ns > 0]
        player = Player(
            seat.number,
            seat.name,
            bool(seat.label),
            seat.bot,
            places.get(seat.number) if last else None,
            game.steps[-1].counts.get(seat.number) if last else None,
            sum(attempt.right for attempt in made),
            sum(not attempt.right for attempt in made),
            len(times),
            min(times, default=None),
            sum(times) // len(times) if times else None,
        )
        if last or made:
            players.append((player, times))
    return sorted(players, key=lambda each: (each[0].place is None, each[0].place, each[0].seat))
