"""A series counts games won, and a tournament points. In both, each loser chooses the next game."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Literal

from msgspec import Struct, field, structs

from firstpress.contests.points import Points
from firstpress.games.dobble.minigame import Places, ranked

TOURNAMENT_GAMES = ("tower", "well", "hot-potato", "catch-them-all", "poisoned-gift")
FIRST_GAME = "tower"


class GamePoints(Struct, frozen=True):
    game: str
    points: dict[int, int]


class Contest(Struct, frozen=True):
    kind: Literal["series", "tournament"]
    seats: tuple[int, ...]
    length: int  # the wins that end a series, or the games of a tournament
    points: Points = field(default_factory=Points)
    games: tuple[GamePoints, ...] = ()
    gone: tuple[int, ...] = ()
    chooser: int | None = None
    tie_break: Places = field(default_factory=list)  # the final places, if the top was level

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats if seat not in self.gone)

    @property
    def totals(self) -> dict[int, int]:
        return {seat: sum(game.points.get(seat, 0) for game in self.games) for seat in self.seats}

    @property
    def played_out(self) -> bool:
        reached = max(self.totals.values()) if self.kind == "series" else len(self.games)
        return reached >= self.length or len(self.playing) < 2

    @property
    def over(self) -> bool:
        return self.played_out and len(self.standings()[0]) == 1

    def standings(self) -> Places:
        totals = self.totals
        places = ranked({seat: -totals[seat] for seat in self.playing})
        return self.tie_break or places + [[seat] for seat in reversed(self.gone)]

    def choices(self) -> list[str]:
        """Return the games that may come next. A tournament repeats none until all are played."""
        if self.played_out:
            return []
        if self.kind == "series":
            return [*TOURNAMENT_GAMES, "triplet"]
        played = Counter(game.game for game in self.games)
        fewest = min(played[game] for game in TOURNAMENT_GAMES)
        return [game for game in TOURNAMENT_GAMES if played[game] == fewest]

    def decisive(self, game: str) -> tuple[int, ...]:
        """Return the places, counted from 0, that a game may not leave shared."""
        return tuple(sorted({0, *self.paying(game)}))

    def paying(self, game: str) -> tuple[int, ...]:
        """Return the places, counted from 0, that earn or cost points."""
        scoring = self.points.for_places(game, len(self.playing))
        return tuple(at for at, points in scoring.items() if points and self.kind == "tournament")

    def after(
        self, game: str, places: Places, tallies: Mapping[int, int], lot: Random
    ) -> "Contest":
        if self.kind == "series":
            points = {seat: int(seat == places[0][0]) for place in places for seat in place}
        else:
            points = self.points.award(game, places, tallies)
        contest = structs.replace(self, games=(*self.games, GamePoints(game, points)))
        totals = contest.totals
        last = [stay for place in places if (stay := [s for s in place if s not in self.gone])][-1]
        losers = ranked({seat: totals[seat] for seat in last})[0]
        return structs.replace(contest, chooser=lot.choice(losers))
