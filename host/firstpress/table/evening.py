"""What is on at the table: a game, the games of a contest one after another, or the buzzers."""

from firstpress.contests.contest import FIRST_GAME, Contest
from firstpress.errors import Refusal
from firstpress.games.dobble import MINIGAMES
from firstpress.games.dobble.duel import Duel
from firstpress.games.dobble.standings import Standings
from firstpress.table.activity import Activity
from firstpress.table.buzzer import Buzzer
from firstpress.table.cardboard import ON_THE_SHEET, Cardboard
from firstpress.table.catalogue import ACTIVITIES, GAMES
from firstpress.table.play import Play
from firstpress.table.room import Room
from firstpress.table.saved import Saved
from firstpress.table.scoreboard import Scoreboard
from firstpress.table.seats import MAX_SEATS
from firstpress.units import SECOND
from firstpress.words import _

RESULT_NS = 6 * SECOND  # after which a result goes on by itself, if no person has to choose


class Evening:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.name = FIRST_GAME  # of what was last started from the lobby
        self.play: Play | None = None
        self.buzzer: Buzzer | None = None
        self._host: Activity | None = None
        self.board = Scoreboard(room)
        self.sheet: str | None = None  # the game that is played with cardboard cards
        self.cardboard = Cardboard(room)
        self.over_ns: int | None = None
        self._winner: int | None = None

    @property
    def activity(self) -> Activity | None:
        return (self._host.guest or self._host) if self._host else None

    @property
    def playing(self) -> Play | None:
        return self.play if self.play and self.play.phase != "over" else None

    @property
    def closed(self) -> bool:
        """Tell whether a newcomer would have to wait."""
        if self.activity:
            return bool(self.play) or not self.activity.admits
        return bool(self.playing) or self.board.under_way

    @property
    def finished(self) -> bool:
        """Tell whether a final result is shown."""
        if self._host:
            return self._host.finished and not self.play
        return self.over_ns is not None and not self.closed

    @property
    def is_a_race_duel(self) -> bool:
        return self.name == "buzzer" and bool(
            self.play and isinstance(self.play.progress.game, Duel)
        )

    @property
    def can_undo(self) -> bool:
        if self.buzzer:
            return self.board.under_way
        return bool(self.play and (self.play.can_undo or (self.sheet and self.board.scoring)))

    def saved(self, now_ns: int) -> Saved | None:
        activity = self._host.saved() if self._host else None
        play = self.play.saved(now_ns) if self.play else None
        if activity is None and (self.activity or not self.closed or not (play or self.sheet)):
            return None
        seats, board, locked = tuple(self._room.seats.values()), self.board, self._room.locked
        return Saved(
            self.name, seats, play, board.saved(), board.scoring, self.sheet, activity, locked
        )

    def resume(self, saved: Saved, now_ns: int) -> None:
        room = self._room
        self.name, self.board.contest, self.sheet = saved.name, saved.contest, saved.sheet
        if saved.name in ACTIVITIES:
            self._host = ACTIVITIES[saved.name].resumed(room, saved.activity, now_ns)
            room.watch()
        if saved.play:
            self._begin(play := Play(room, saved.play, now_ns), saved.scoring)
            if saved.play.ended:
                self._take_result(play, now_ns, resumed=True)
        elif saved.sheet:
            self._buzz(now_ns)

    def start(self, name: str, now_ns: int) -> None:
        room = self._room
        if name not in GAMES:
            raise Refusal(_("There is no game called '%(name)s'.", name=name))
        if name in ACTIVITIES:
            activity = ACTIVITIES[name](room, now_ns)
            self._stop(now_ns)
            self.name, self._host, self.board.contest, self.sheet = name, activity, None, None
            room.watch()
            return
        alone = name in MINIGAMES and not MINIGAMES[name].rivals
        if len(room.seats) < (0 if name == "buzzer" else 1 if alone else 2):
            raise Refusal(
                _("Take a seat first.")
                if alone
                else _("It takes two to play. Ask a friend to join, or add a bot.")
            )
        again = self.play is not None and name == self.name
        if name == "buzzer":
            self.quit(now_ns)
            self._buzz(now_ns)
        elif name in MINIGAMES:
            self._play(name, None, now_ns, explain=not again)
        else:
            self._play(FIRST_GAME, self.board.fresh(name), now_ns, explain=True)
        self.name, self.sheet = name, None

    def go_on(self, game: str | None, now_ns: int) -> None:
        """Leave a result: for the chosen game, a tie-break, or the buzzers."""
        contest = self.board.contest
        if self.activity and not self.play:
            self.activity.go_on(now_ns)
        elif self.activity:
            self._unstage(now_ns)
        elif contest and self.board.level_at_the_top and self.board.just_scored:
            standings = Standings(contest.totals, seats=contest.seats, gone=contest.gone)
            self._begin(Play(self._room, standings, now_ns, either_style=bool(self.sheet)), None)
        elif self.name == "buzzer":
            if self.play and self.board.scoring:
                self.cardboard.keep(self.board.scoring, self.play)
            self.sheet = game or self.sheet
            if contest and contest.over:
                self.board.contest = self.sheet = None
                self.cardboard.clear()
            self._buzz(now_ns)
        elif game and game in self.board.choices:
            self._play(game, contest, now_ns, explain=True)

    def open_sheet(self) -> None:
        if len(self._room.seats) < 2:
            raise Refusal(_("A tournament takes two. Everybody presses once, to take a seat."))
        if not (self.board.contest and self.board.contest.games):
            self.board.contest, self.sheet = self.board.fresh("tournament"), FIRST_GAME

    def sheet_standings(self) -> Standings:
        self.open_sheet()  # Somebody may have joined meanwhile.
        assert self.board.contest
        assert self.sheet
        return self.cardboard.standings(self.sheet, self.board.contest.playing)

    def score_sheet(self, game: Standings, now_ns: int) -> None:
        assert self.board.contest
        assert self.sheet
        self._stop(now_ns)
        decisive, name = self.board.contest.decisive(self.sheet), ON_THE_SHEET + self.sheet
        play = Play(self._room, game, now_ns, decisive=decisive, either_style=True, name=name)
        self._begin(play, self.sheet)

    def undo(self, now_ns: int) -> None:
        play = self.play
        if self.activity and not play:
            self.activity.undo(now_ns)
        elif not self.can_undo:
            raise Refusal(_("There is nothing to undo."))
        elif play is None:
            self.sheet = self.board.strike_last()
            self.cardboard.reopen(self.sheet, None, now_ns)
            self._buzz(now_ns)
        else:
            self.board.take_back(now_ns)
            self.over_ns = None
            if play.can_undo:
                play.undo(now_ns)
            else:
                self.cardboard.reopen(self.sheet or "", play, now_ns)
                self._buzz(now_ns)

    def seats_changed(self, now_ns: int) -> None:
        room = self._room
        room.changed |= self.activity is not None or self.closed
        if self.activity:
            if self.playing and not room.seats.keys() & set(self.playing.progress.game.playing):
                self._unstage(now_ns)
            if self.playing:
                self.playing.reseat(now_ns)
            self.activity.reseat(now_ns)
            room.watch()
            return
        self.board.reseat()
        if self.buzzer and self.board.contest and self.board.contest.over:
            self.board.contest = self.sheet = None
        if not room.seats and not self.buzzer:
            self.quit(now_ns)
        if self.playing:
            self.playing.reseat(now_ns)
        if self.buzzer or self.closed or self.playing:
            room.watch(everybody=self.buzzer is not None)
        elif not self.play or not room.seats.keys() >= set(self.play.progress.game.playing):
            self.quit(now_ns)
        elif newcomers := room.seats.keys() - self.play.seats.keys():
            name = room.seats[max(newcomers)].name
            room.announce(_("%(name)s has a seat for the next game.", name=name), now_ns)

    def quit(self, now_ns: int) -> None:
        """Go back to the lobby, or from a staged game or a guest to its activity."""
        room = self._room
        if self.activity and self.play:
            self._unstage(now_ns)
            return
        room.changed |= self.activity is not None or self.closed
        if self._host and self._host.guest:
            self._host.dismiss(now_ns)
            return
        if self.activity:
            self.activity.close(now_ns)
        self._stop(now_ns)
        self._host = self.board.contest = self.sheet = room.event = None
        self.cardboard.clear()
        for number in [number for number in room.seats if number > MAX_SEATS]:
            room.cue([number], "left")
            del room.seats[number]
        room.arbiter.watch(())

    def _unstage(self, now_ns: int) -> None:
        assert self.activity
        play = self.play
        if play:
            ended = self.playing is None
            self._stop(now_ns)
            self.activity.staged(play if ended else None, now_ns)
            self._room.changed = True

    def advance(self, now_ns: int) -> None:
        room = self._room
        if self.buzzer and (level := self.buzzer.advance(now_ns)) and room.screens:
            self._stop(now_ns)
            self._begin(Play(room, room.duel(level), now_ns, either_style=True), None)
        if self.activity and not self.play:
            self.activity.advance(now_ns)
            if staging := self.activity.staging:
                self.activity.staging, options = None, staging._asdict()
                self._begin(Play(room, options.pop("game"), now_ns, **options), None)
        if self.playing:
            self.playing.advance(now_ns)
        if self.play and not self.playing and self.over_ns is None:
            self._take_result(self.play, now_ns)
        if (due_ns := self._goes_on_ns()) and now_ns >= due_ns:
            self.over_ns = now_ns  # If the deck can't serve that game, another is tried later.
            self.go_on(room.rng.choice(self.board.choices) if self.board.choices else None, now_ns)
            self.advance(now_ns)

    def timers(self, now_ns: int) -> list[int | None]:
        if self.playing:
            return self.playing.timers(now_ns)
        if self.activity and not self.play:
            return self.activity.timers(now_ns)
        return self.buzzer.timers() if self.buzzer else [self._goes_on_ns()]

    def _goes_on_ns(self) -> int | None:
        if self.over_ns is None:
            return None
        if self.activity:
            return self.over_ns + RESULT_NS
        if self.name == "buzzer" and not self.board.just_scored:
            return self.over_ns + RESULT_NS // 2
        chooser = self._room.seats.get(self.board.chooser or 0)
        by_bot = chooser and chooser.bot
        return self.over_ns + RESULT_NS if by_bot or self.board.level_at_the_top else None

    def _play(self, name: str, contest: Contest | None, now_ns: int, *, explain: bool) -> None:
        room, settings = self._room, self._room.settings
        seats = contest.playing if contest else tuple(room.seats.in_order())
        game = room.dealt(name, seats, self._winner)
        self._stop(now_ns)
        self.board.contest = contest
        decisive = contest.decisive(name) if contest else (0,)
        play = Play(room, game, now_ns, decisive=decisive, explain=explain and settings.explain)
        self._begin(play, name if contest else None)

    def _begin(self, play: Play, scoring: str | None) -> None:
        self.play, self.over_ns = play, None
        self.board.await_game(scoring)
        self._room.watch()

    def _buzz(self, now_ns: int) -> None:
        self._stop(now_ns)
        self.buzzer = Buzzer(self._room, now_ns)
        self._room.changed |= self.sheet is not None
        self._room.watch(everybody=True)

    def _stop(self, now_ns: int) -> None:
        if self.play:
            self.play.abandon(now_ns)
        if self.buzzer:
            self.buzzer.close(now_ns)
        self.play = self.buzzer = self.over_ns = None
        self.board.await_game(None)
        self._room.redraw()

    def _take_result(self, play: Play, now_ns: int, *, resumed: bool = False) -> None:
        self.over_ns = now_ns
        if play.progress.game.rivals:
            self._winner = play.progress.places[0][0]
        self.board.score(play, now_ns, resumed=resumed)
