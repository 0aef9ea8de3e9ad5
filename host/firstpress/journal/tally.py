"""Each player's figures in one game."""

from msgspec import Struct

from firstpress.activities.quiz import team_name
from firstpress.journal.steps import Replay, Response
from firstpress.table.events import SeatNumber
from firstpress.table.results import numbered_places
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
    team: str | None = None  # which is not in that table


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
    # A result's own counts go with its places, though a quiz may since have asked one more.
    end = game.end or game.steps[-1]
    places, teams = numbered_places(end.places, end.teams), end.teams or {}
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
            end.counts.get(seat.number) if last else None,
            sum(attempt.right for attempt in made),
            sum(not attempt.right for attempt in made),
            len(times),
            min(times, default=None),
            sum(times) // len(times) if times else None,
            team_name(*teams[seat.number]) if seat.number in teams else None,
        )
        if last or made:
            players.append((player, times))
    return sorted(players, key=lambda each: (each[0].place is None, each[0].place, each[0].seat))
