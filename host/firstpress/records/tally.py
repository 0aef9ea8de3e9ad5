"""Each player's figures in one game."""

from msgspec import Struct

from firstpress.records.steps import Replay
from firstpress.table.events import Response, SeatNumber
from firstpress.table.results import numbered_places
from firstpress.table.seats import MASCOTS, Seat, Team


class PlayerFigures(Struct, frozen=True):
    """A row of the table `players`."""

    player_id: int
    seat: SeatNumber
    label: str
    bot: str | None
    place: int | None
    count: int | None
    rights: int
    misses: int
    timed: int  # the right ones that have a reaction time
    best_ns: int | None
    mean_ns: int | None
    team_number: SeatNumber | None
    team_label: str

    @property
    def name(self) -> str:
        return self.label or MASCOTS[self.seat].name

    @property
    def team(self) -> str | None:
        return Team(self.team_number, self.team_label).name if self.team_number else None


def tally(game: Replay) -> list[PlayerFigures]:
    """Return the players, the best placed first."""
    return [player for player, _ in reactions(game)]


def reactions(game: Replay) -> list[tuple[PlayerFigures, list[int]]]:
    """Return each player's figures, with their reaction times."""
    # A bot that stood in for a player has figures of its own, so that it sets nobody's best.
    attempts: dict[Seat, list[Response]] = {}
    holders: dict[int, Seat] = {}
    seats = None
    for step in game.steps:
        if step.seats is not seats:
            seats = step.seats
            for number, it in seats.items():
                holders[number] = Seat(number, "", it.bot, label=it.label, player_id=it.player_id)
                attempts.setdefault(holders[number], [])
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
        team = teams.get(seat.number)
        player = PlayerFigures(
            seat.player_id,
            seat.number,
            seat.label,
            seat.bot,
            places.get(seat.number) if last else None,
            end.counts.get(seat.number) if last else None,
            sum(attempt.right for attempt in made),
            sum(not attempt.right for attempt in made),
            len(times),
            min(times, default=None),
            sum(times) // len(times) if times else None,
            team.number if team else None,
            team.label if team else "",
        )
        if last or made:
            players.append((player, times))
    return sorted(players, key=lambda each: (each[0].place is None, each[0].place, each[0].seat))
