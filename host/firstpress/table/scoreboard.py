"""The series or tournament that is on, and how the game on the table counts in it."""

from msgspec.structs import replace

from firstpress.contests.contest import Contest
from firstpress.games.dobble import MINIGAMES
from firstpress.games.dobble.standings import Standings
from firstpress.table import records
from firstpress.table.play import Play
from firstpress.table.room import Room
from firstpress.words import _, signed


class Scoreboard:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.contest: Contest | None = None
        self.scoring: str | None = None  # the contest's game that the one on the table stands for
        self._before: Contest | None = None  # the contest without the result that is shown
        self._summary = ""  # the journal's key for the whole contest, if that result ended it

    @property
    def just_scored(self) -> bool:
        return self._before is not None

    @property
    def under_way(self) -> bool:
        return bool(self.contest and self.contest.games and not self.contest.over)

    @property
    def level_at_the_top(self) -> bool:
        return bool(self.contest and self.contest.played_out and not self.contest.over)

    @property
    def choices(self) -> list[str]:
        """Return the games from which the loser of the last one has to choose."""
        return self.contest.choices() if self.contest and self.just_scored else []

    @property
    def chooser(self) -> int | None:
        return self.contest.chooser if self.contest and self.choices else None

    def fresh(self, kind: str) -> Contest:
        settings, seats = self._room.settings, tuple(self._room.seats.in_order())
        if kind == "series":
            return Contest("series", seats, settings.series_wins)
        return Contest("tournament", seats, settings.tournament_games, settings.points)

    def saved(self) -> Contest | None:
        """Leave out the result that is shown, but keep its loser, who may be drawn by lot."""
        if self._before and self.contest:
            return replace(self._before, gone=self.contest.gone, chooser=self.contest.chooser)
        return self.contest

    def await_game(self, scoring: str | None) -> None:
        self.scoring, self._before, self._summary = scoring, None, ""

    def score(self, play: Play, now_ns: int, *, resumed: bool) -> None:
        progress, contest = play.progress, self.contest
        if contest and self.scoring:
            tallies = progress.game.tallies()
            self.contest = contest.after(self.scoring, progress.places, tallies, self._room.rng)
        elif contest and isinstance(progress.game, Standings):
            self.contest = replace(contest, tie_break=progress.places)
        else:
            return
        self._before = contest
        if resumed:
            self.contest = replace(self.contest, chooser=contest.chooser)
        else:
            self._room.store(play.key, records.Scored(now_ns, self.contest))
            if self.contest.over:
                self._sum_up(self.contest, now_ns)

    def take_back(self, now_ns: int) -> None:
        self.contest, self._before = self._before or self.contest, None
        if key := self._summary:
            text = _("Undo: %(what)s is taken back.", what=_("the result"))
            self._room.store(key, records.Happened(now_ns, text, {"undone": 0}))
            self._room.store(key, records.Abandoned(now_ns))
            self._summary = ""

    def strike_last(self) -> str:
        """Take the points of the last game off again, and return its name."""
        assert self.contest
        *games, last = self.contest.games
        self.contest = replace(self.contest, games=tuple(games), chooser=None)
        return last.game

    def reseat(self) -> None:
        if contest := self.contest:
            gone = tuple(seat for seat in contest.playing if seat not in self._room.seats)
            self.contest = replace(contest, gone=contest.gone + gone)

    def _sum_up(self, contest: Contest, now_ns: int) -> None:
        """Give the history a line for the whole contest, beside those for its games."""
        room, seats = self._room, contest.playing
        key = self._summary = room.begin(contest.kind, now_ns, players=seats)
        for number, each in enumerate(contest.games, 1):
            totals = replace(contest, games=contest.games[:number]).totals
            points = ", ".join(f"{room.seats[s].name} {signed(each.points[s])}" for s in seats)
            text = f"{_(MINIGAMES[each.game].title)}: {points}"
            room.store(key, records.Happened(now_ns, text, counts={s: totals[s] for s in seats}))
        places = [place for place in contest.standings() if place[0] in seats]
        room.store(key, records.Ended(now_ns, places, {s: contest.totals[s] for s in seats}))
