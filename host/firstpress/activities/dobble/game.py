"""One game, from its explanation to its result: what is on the screen, and for how long."""

from collections.abc import Collection, Iterable
from random import Random
from typing import ClassVar, NamedTuple, Protocol, Self

from msgspec.structs import replace

from firstpress.activities.dobble import calls
from firstpress.activities.dobble.events import Awarded, SavedGame, Undone
from firstpress.activities.dobble.game_clock import GameClock
from firstpress.activities.dobble.handicaps import needs_screen, terms, time_limit_ns
from firstpress.activities.dobble.listening import Listening
from firstpress.activities.dobble.progress import Progress
from firstpress.activities.dobble.umpire import Before, Umpire
from firstpress.activities.dobble.view import Phase, show
from firstpress.cards.deck import Deck
from firstpress.cards.faces import shuffle_faces
from firstpress.claims.deal import PAINT_WAIT_NS, REACTION_NS
from firstpress.claims.heard_call import stage_of
from firstpress.claims.queue import Queue
from firstpress.claims.styles import POINT, Either, Style, agreed
from firstpress.games.dobble import MINIGAMES
from firstpress.games.dobble.duel import Duel
from firstpress.games.dobble.minigame import Minigame, Setup
from firstpress.games.dobble.practice import Practice
from firstpress.table import inputs as m
from firstpress.table import items
from firstpress.table.activity import GAME_IS_ON, Activity, Context, LeftOff, Mode
from firstpress.table.events import Record, Reseated, Saved, restored
from firstpress.table.hearing import Heard, Hearing
from firstpress.table.menu import ASIDE, Item, Menu, Question
from firstpress.table.results import Result
from firstpress.table.seats import Viewer
from firstpress.table.undo import Undos
from firstpress.timing.arbiter import PATIENCE_NS
from firstpress.timing.judge import Finish
from firstpress.timing.verdict import Press
from firstpress.units import MS, SECOND
from firstpress.words import N_, _

INTRO_NS = 9000 * MS
COUNT_NS = 800 * MS
HIGHLIGHT_NS = 1500 * MS
# A tie or a doubt takes longer to read. This also outlasts the silence after which a pad is given
# up, so that any late evidence comes while the move can still be undone.
DOUBT_NS = 3000 * MS
SETTLING_NS = 2 * SECOND  # so that the last presses of a game don't start the next
RESULT_NS = 6 * SECOND  # after which a result goes on by itself, if no person has to choose
# On their own devices, players need no time to look up at a screen.
BRISK_COUNT = 2
BRISK_HIGHLIGHT_NS = 500 * MS
BRISK_RESULT_NS = 2500 * MS

_UNDOS_SAVED = 3
_SCREENS = {"intro": "intro", "paused": "paused", "over": "result"}


class LastWinner(NamedTuple):
    seat: int | None


class Frame(Protocol):
    """What a game is part of, if more comes of its result than going back."""

    def result_menu(self) -> Menu: ...

    def giving_up(self) -> Question | None: ...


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


class Game(Activity):
    name: ClassVar[str] = "game"
    when_full: ClassVar[str] = N_(
        "All %(most)d seats are taken. A quiz takes more, once it is chosen."
    )

    def __init__(
        self,
        parent: Activity,
        start: Minigame | SavedGame,
        *,
        decisive: tuple[int, ...] = (0,),  # the places, from 0, that may not stay shared
        through: int | None = None,  # in place of those, in a class's heat: see `Progress`
        explain: bool = False,
        style: Style = POINT,
        limit_ns: int | None = None,
        stored_as: str = "",  # if the game's own name would say too little
        frame: Frame | None = None,
        deck: Deck | None = None,  # if not the table's
        apart: bool = False,
    ) -> None:
        if isinstance(start, SavedGame):
            saved, progress = start, start.progress
            deck = Deck(tuple(tuple(filter(None, face)) for face in start.faces))
            style = (Either if start.either_style else Style)(start.refereed)
        elif through is None:
            saved, progress = None, Progress(start, decisive * start.rivals)
        else:
            saved, progress = None, Progress(start, duels_only=True, through=through)
        super().__init__(parent, (game := progress.game).playing, apart=apart)
        table, self._frame, self._style = self.table, frame, style
        self._deck, self._practice = deck or table.supply(Deck), isinstance(game, Practice)
        self.players = {number: table.seats.known(number) for number in game.seats}
        faces = saved.faces if saved else shuffle_faces(self._deck, table.rng)
        # As of the latest record, so that a running clock or new cards are no reason to save again.
        self._chances = saved.chances if saved else ()
        self._left_ns = saved.left_ns if saved else limit_ns or time_limit_ns(table, game)
        self._queue = Queue(faces, {}, table.paced)
        self._queue.teaches = apart
        self.umpire = Umpire(self, self._deck, self._queue, GameClock(self._left_ns))
        self._listening = Listening(table, self.umpire)
        self._queue.hears = lambda: self.listens and table.supply(Hearing).ready
        self.undos: Undos[Before] = Undos(self._restore)
        if saved:
            self.key, self.umpire.chances = saved.key, list(saved.chances)
            for each, chances in zip(saved.earlier, saved.earlier_chances, strict=False):
                self.undos.append(Before(each, self._queue.before, saved.left_ns, None, chances))
        self.phase: Phase = "intro"
        self.hints = self.count = self._until_ns = self.over_ns = 0
        self._pausing = self._time_called = False
        self._glance: object = None
        self._result: Result | None = None

        progress = self._show(progress)
        self._set_terms()
        self._stored_as = stored_as or game.name
        if saved and (saved.ended or not progress.over):
            self._enter("over" if saved.ended else "paused")
            self.recorded = self._result
        elif explain:
            self._enter("intro", table.paced(INTRO_NS))
        else:
            self._count_down(BRISK_COUNT if apart else 3)
        self.resumed_result = self._result if saved and saved.ended else None

    @classmethod
    def resumed(cls, parent: Activity, saved: Saved, frame: Frame | None = None) -> list[Self]:
        """Return the game that was saved, if one was."""
        play = saved.get("play")
        return [cls(parent, restored(play, SavedGame), frame=frame)] if play else []

    @property
    def progress(self) -> Progress:
        return self.umpire.progress

    @property
    def result(self) -> Result | None:
        return self._result

    @property
    def counted(self) -> Collection[int]:
        return self.progress.game.seats

    @property
    def mode(self) -> Mode:
        screen, over = _SCREENS.get(self.phase, "play"), self.phase == "over"
        return Mode(
            screen,
            played=screen == "play",
            armed=self.face_up and not self._queue.word and self.umpire.has_open_move(),
            closed="" if over and self._frame else GAME_IS_ON,
            settling=over and self.now_ns < self.over_ns + SETTLING_NS,
            handheld=True,
            listens=self.listens,
        )

    def take(self, given: m.Input) -> bool:
        """A press changes the views only by what the next tick makes of it."""
        deal, word = self.umpire.deal, self._queue.word
        match given:
            case m.Tick():
                return self._advance()
            case m.Pressed(seat, press) | m.Belated(seat, press) if self._has_passed(press):
                self.umpire.take_belated(seat, press)
            case m.Withdrawn(device) if self.face_up and (own := self.table.seats.of(device)):
                self._highlight(self.umpire.withdraw(own.number, given))
                rulings = self.umpire.rulings
                if self.phase == "highlight" and not (rulings.finishes or rulings.awarded):
                    self._reopen()
            case m.Pressed(seat, press) if self.face_up and seat in self.players:
                excuse = self._queue.add(seat, press, deal, self.now_ns)
                if excuse == "ring" and self._practice:
                    self._hint()
                elif excuse:
                    self.umpire.remark(seat, excuse)
                return False
            case m.Painted(deal.number, at_ns, int(seat)):
                deal.painted_for(seat, at_ns)
                return False
            case m.Painted(deal.number, at_ns) if self.phase == "open" and deal.visible_ns is None:
                deal.visible_ns = max(at_ns, deal.dealt_ns)
            case Heard():
                return self._listening.take(given)
            case m.Pause(holder):
                self._pause(holder)
            case m.Covered():
                self._pause(None)
            case m.ScreensChanged(0) if needs_screen(self.table, self.seats.values()):
                self._pause(None)
            case m.Referee("pause") if self.phase == "paused":
                self.go_on()
            case m.Referee("right" | "wrong" | "next" as button) if word:
                word.take(button, self.now_ns)
            case m.Referee("next") if self.mode.played:
                self._hint()
            case m.Renamed() if self.seats.keys() != set(self.progress.game.playing):
                return False  # Whatever staged it apart gives it up.
            case m.SeatsChanged() | m.Renamed() if not self._result and self._has_other_seats():
                self._reseat() if self.seats else self.leave()
            case _:
                return False
        return True

    def menu(self, viewer: Viewer) -> Menu:
        if viewer.phone:
            return self._phone_menu(viewer.phone)
        giving_up = self._frame.giving_up() if self._frame else None
        undo = [items.undo()] * self.undos.possible
        if self.phase == "intro":
            go = Item("go", _("Go!"), self.go_on, voted=True)
            return Menu({"ways": [go, Item("quit", _("Back"), m.Quit())]}, main="go")
        if self.phase == "paused":
            begun = bool(undo or self.progress.game.gone) and not self._practice
            ways = [items.go_on(self.go_on), *undo, items.to_phones()]
            ways += [items.sound(self.table.settings.sound), items.end_game(begun, giving_up)]
            return Menu({"ways": ways, **items.seat_changes(self.seats.values())}, main="go")
        if self.phase == "over" and self._frame:
            return self._frame.result_menu()
        if self.phase == "over":
            return Menu({"ways": [items.go_on(self.leave), *undo]}, main="go")
        ways = [
            *[Item("hint", _("Hint"), self._hint, repeats=True)] * self._practice,
            items.pause(),
        ]
        aside = calls.rulings(word, viewer, self.now_ns) if (word := self._queue.word) else []
        return Menu({"ways": ways, ASIDE: aside})

    def view(self, viewer: Viewer) -> dict[str, object]:
        return {"play": show(self, viewer)}

    def save(self) -> Saved | None:
        if not self.key:
            return None
        progress, earlier = self.progress, self.undos[-_UNDOS_SAVED:]
        if move := progress.earned:
            progress = progress.after_duel().won(move, self._deck)
        saved = SavedGame(
            self.key,
            tuple(self._queue.faces),
            progress,
            tuple(before.progress for before in earlier),
            self._left_ns,
            isinstance(self._style, Either),
            self.phase == "over",
            self._chances,
            tuple(before.chances for before in earlier),
            self._style.refereed,
        )
        return {"play": saved}

    def left_off(self) -> LeftOff:
        return LeftOff(figures=self.progress.counts)

    def timers(self) -> list[int | None]:
        clock = self.umpire.clock
        # A hundred heats would all redraw at each second, so their clocks run by themselves.
        ends = [
            None if self.apart else clock.tick_ns(self.now_ns),
            clock.ends_ns and clock.ends_ns + PATIENCE_NS,
        ]
        return [self._until_ns, self._queue.due_ns, *ends, *self.umpire.ends_ns()]

    def record(self, record: Record, key: str = "") -> None:
        if key or self.key:
            self._left_ns = self.umpire.clock.left_ns(self.now_ns)
            self._chances = self.umpire.certain_chances()
            super().record(record, key)

    def go_on(self) -> None:
        self._pausing = False
        if self.phase in ("intro", "paused"):
            self._count_down(3)

    def call_time(self) -> None:
        """Have it end as it stands at its next tick, whatever tie is being played off."""
        self._time_called = True

    @property
    def face_up(self) -> bool:
        return self.phase in ("open", "highlight")

    @property
    def listens(self) -> bool:
        """Tell whether the microphone is wanted. It opens before the first cards."""
        wanted = self.table.settings.style == "hear" and not self.apart
        return wanted and self.phase not in ("paused", "over")

    def _phone_menu(self, seat: int) -> Menu:
        """A phone may confirm a rival's call, and choose the next game when it has lost."""
        if self._queue.word and self.face_up:
            return Menu({"ways": calls.confirming(self._queue.word, seat, self._queue.terms)})
        if self.phase == "over" and self._frame:
            menu = self._frame.result_menu()
            return Menu({"choices": menu.row("choices") * (menu.owner == seat)})
        return Menu({})

    def _has_passed(self, press: Press) -> bool:
        """Tell whether a slow phone's press was meant for cards that have gone."""
        if press.claimed_ns is None:
            return False
        return not self.face_up or press.predates(self.umpire.deal.dealt_ns + REACTION_NS)

    def _reopen(self) -> None:
        """Go on with the same cards, whose ruling has been withdrawn."""
        self._enter("open", PAINT_WAIT_NS)
        if self._pausing:
            self._pausing = False
            self._pause(None)

    def _hint(self) -> None:
        self.hints += self._practice

    def _pause(self, holder: int | None) -> None:
        """A highlight runs to its end first, since late evidence may still come."""
        if self.phase == "highlight":
            self._pausing = True
        elif self.phase in ("intro", "countdown", "open"):
            self._queue.suspend(holder, self.now_ns)
            self._enter("paused")

    def _restore(self, before: Before) -> None:
        """If the ruling was on a call, the caller has the word again."""
        self.umpire.restore(before)
        progress, self._pausing = self._show(before.progress), False
        self.record(Undone(self.now_ns, False, progress.counts, 1))
        if self.phase != "paused":
            self._count_down(1)

    def _set_terms(self) -> None:
        style = agreed(self.table.settings.style, self._style)
        own = terms(self.table, self.players.values(), self.progress.game, style)
        # Nobody could hear a call in a room full of games.
        self._queue.terms = (
            {s: replace(it, style=POINT) for s, it in own.items()} if self.apart else own
        )

    def _has_other_seats(self) -> bool:
        seats = self.seats
        return any(seats.get(seat) != self.players[seat] for seat in self.progress.game.playing)

    def _reseat(self) -> None:
        progress = self.progress
        self.players |= self.seats
        for seat in sorted({*progress.game.playing} - self.seats.keys()):
            self.undos.clear()  # They and the claims may name that seat.
            self._queue.clear()
            progress = self._show(progress.without(seat))
        self._set_terms()
        seats = tuple(self.players[seat] for seat in progress.game.playing)
        self.record(Reseated(self.now_ns, seats, progress.counts))
        if progress.over:
            self._count_down(0)

    def _advance(self) -> bool:
        """Do all that is due. No new cards come until the last move is stored."""
        umpire, now_ns = self.umpire, self.now_ns
        due = now_ns >= self._until_ns
        if self._time_called and not self._result:
            if self.face_up:
                umpire.count_untried()
            umpire.show(Progress(game := self.progress.game, places=game.standings()))
            self._queue.clear()
            self._count_down(0)
        elif self.phase in ("intro", "countdown") and due:
            self._count_down(3 if self.phase == "intro" else self.count - 1)
        elif self.phase == "over" and due and not self._frame:
            self.leave()
        elif self.phase == "highlight":
            self._settle()
            if now_ns >= self._until_ns and self.is_stored and not umpire.in_doubt():
                self._next_cards()
        if self.phase == "open":
            unpainted = umpire.deal.visible_ns is None
            if unpainted and (self.apart or not self.table.screens or now_ns >= self._until_ns):
                umpire.deal.visible_ns = umpire.deal.dealt_ns
            self._settle()
        if self.phase == "open" and self._has_run_out():
            self._next_cards()
        self._listening.ask()
        word = self._queue.word
        glance: list[object] = [self.phase, umpire.deal.number, umpire.deal.visible_ns]
        glance += [self.hints, dict(umpire.remarks), self._queue.picking]
        glance += [sum(len(finish.seats) for finish in umpire.rulings.finishes)]
        glance += [word.press, word.picked, word.revealed_ns, self._queue.calls()] if word else []
        glance += [stage_of(word)]
        before, self._glance = self._glance, glance
        return before != glance

    def _show(self, progress: Progress) -> Progress:
        """Put the next cards on the table: the game's own, or those of a tie-break."""
        time_is_up, self.hints = self.umpire.clock.left_ns(self.now_ns) == 0, 0
        self.umpire.show(progress.onward(self._deck, self.table.rng, time_is_up=time_is_up))
        return self.progress

    def _settle(self) -> None:
        self._highlight(self.umpire.settle())

    def _highlight(self, finishes: Iterable[Finish]) -> None:
        for finish in finishes:
            for_ns = self.table.paced(BRISK_HIGHLIGHT_NS if self.apart else HIGHLIGHT_NS)
            if finish.corrected or finish.certainty in ("too-close", "unconfirmed"):
                for_ns = max(for_ns, DOUBT_NS)
            if self.phase == "highlight":
                for_ns = max(for_ns, self._until_ns - self.now_ns)
            self._enter("highlight", for_ns)

    def _enter(self, phase: Phase, for_ns: int = 0) -> None:
        umpire, progress = self.umpire, self.progress
        if phase != "intro" and not (self.key or self._practice):  # Going back stores nothing.
            faces, seats = (*self._queue.faces,), progress.game.playing
            self.key = self.begin(self._stored_as, seats, faces=faces, counts=progress.counts)
        self.phase, self._until_ns, self._result = phase, self.now_ns + for_ns, None
        umpire.clock.run(self.face_up and not umpire.rulings.shown.tie, self.now_ns)
        self._queue.closes_ns = umpire.clock.ends_ns
        if phase == "over":
            self.over_ns, self._until_ns = (
                self.now_ns,
                self.now_ns + (BRISK_RESULT_NS if self.apart else RESULT_NS),
            )
            self._result = Result(progress.places, progress.counts, tuple(umpire.chances))
            if progress.game.rivals and not self.apart:
                self.table.send(m.Supply(LastWinner(progress.places[0][0])))

    def _count_down(self, count: int) -> None:
        """Turn the cards up on a common signal, after a countdown."""
        progress, self.count = self.progress, count
        self.umpire.close()
        if progress.over:
            self._enter("over")
            self.cue(progress.places[0], "won")
            self.record_result()
        elif count:
            self._enter("countdown", self.table.paced(COUNT_NS))
            self.cue(progress.on_the_table.playing, "count")
        else:
            self._open()
            self.cue(progress.on_the_table.playing, "go")

    def _open(self) -> None:
        self.umpire.open()
        self._enter("open", PAINT_WAIT_NS)

    def _has_run_out(self) -> bool:
        """Claims that were pressed in time may be on their way, and are heard to their end."""
        ends_ns, now_ns = self.umpire.clock.ends_ns, self.now_ns
        if ends_ns is None or self._queue.pressed_ns() is not None:
            return False
        return now_ns >= ends_ns + PATIENCE_NS and self.umpire.horizon_ns > ends_ns

    def _next_cards(self) -> None:
        umpire = self.umpire
        umpire.note_closest()
        umpire.note_gone()
        umpire.count_untried()
        shown, progress = umpire.rulings.shown, self.progress
        if move := progress.earned:
            umpire.show(progress.after_duel())
            umpire.rulings.award(move)
            self.record(Awarded(self.now_ns, move, self.progress.counts))
            umpire.close()
            self._queue.clear()
            self._enter("highlight", self.table.paced(HIGHLIGHT_NS))
            return
        awarded = umpire.rulings.awarded
        progress = self._show(progress)
        before, after = shown.on_the_table, progress.on_the_table
        other_game = progress.duel or (before.name, before.seats) != (after.name, after.seats)
        other_round = before.round != after.round and not self._practice
        count = 3 if other_game or progress.tie != shown.tie else 2 if other_round else 0
        pausing, self._pausing = self._pausing, False
        if count or awarded or progress.over:
            self._queue.clear()
        if pausing and not progress.over:
            self._queue.suspend(None, self.now_ns)
            self._enter("paused")
        elif count or awarded or progress.over:
            self._count_down(count or 1)
        else:
            self._open()
