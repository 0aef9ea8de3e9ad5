"""One game, from its explanation to its result: what is on the screen, and for how long."""

from firstpress.cards.faces import shuffle_faces
from firstpress.claims.queue import Queue
from firstpress.games.dobble.minigame import Minigame
from firstpress.games.dobble.practice import Practice
from firstpress.table import records
from firstpress.table.game_clock import GameClock
from firstpress.table.handicaps import terms, time_limit_ns
from firstpress.table.judge import Judge
from firstpress.table.progress import Progress
from firstpress.table.room import Room
from firstpress.table.saved import SavedPlay
from firstpress.table.view import Phase
from firstpress.timing.arbiter import PATIENCE_NS
from firstpress.timing.verdict import Press
from firstpress.units import MS

INTRO_NS = 9000 * MS
COUNT_NS = 800 * MS
HIGHLIGHT_NS = 1500 * MS
# A tie or a doubt takes longer to read. This also outlasts the silence after which a pad is given
# up, so that any late evidence comes while the move can still be undone.
DOUBT_NS = 3000 * MS
PAINT_WAIT_NS = 500 * MS  # the longest that claims wait for a screen to report a deal


class Play:
    def __init__(
        self,
        room: Room,
        start: Minigame | SavedPlay,
        now_ns: int,
        *,
        decisive: tuple[int, ...] = (0,),
        explain: bool = False,
        either_style: bool = False,
        limit_ns: int | None = None,
        refereed: bool = False,
        duels_only: bool = False,
        name: str = "",
    ) -> None:
        """`name` is for the journal, if the game's own would say too little."""
        if isinstance(start, SavedPlay):
            saved, progress, either_style = start, start.progress, start.either_style
        else:
            decisive = decisive if start.rivals else ()
            saved, progress = None, Progress(start, decisive, duels_only=duels_only)
        game = progress.game
        self.room = room
        self.seats = {seat.number: seat for seat in saved.seats} if saved else {}
        self.seats |= {seat: room.seats[seat] for seat in game.playing}
        self.faces = saved.faces if saved else shuffle_faces(room.deck, room.rng)
        self._practice = isinstance(game, Practice)
        self._either_style = either_style
        self._refereed = saved.refereed if saved else refereed
        refereed = self._refereed or room.settings.style == "referee"
        self.judge = Judge(
            room,
            Queue(self.faces, terms(room, game, either_style), room.paced, refereed=refereed),
            GameClock(saved.left_ns if saved else limit_ns or time_limit_ns(room, game)),
            self._store,
            saved,
        )
        self.hints = self.count = 0
        self.phase: Phase = "intro"
        self._until_ns = now_ns
        self._pausing = False
        self._glance: object = None

        self._show(progress, now_ns)
        self.key = saved.key if saved else ""
        if not (saved or self._practice):
            self.key = room.begin(name or game.name, now_ns, self.faces, self.progress)
        if saved and (saved.ended or not self.progress.over):
            self._enter("over" if saved.ended else "paused", now_ns)
        elif explain:
            self._enter("intro", now_ns, room.paced(INTRO_NS))
        else:
            self._begin(3, now_ns)

    def saved(self, now_ns: int) -> SavedPlay | None:
        if self._practice:
            return None
        progress = self.progress
        if move := progress.earned:
            progress = progress.after_duel().won(move, self.room.deck)
        return SavedPlay(
            self.key,
            tuple(self.seats.values()),
            self.faces,
            progress,
            self.judge.earlier,
            self.clock.left_ns(now_ns),
            self._either_style,
            self.phase == "over",
            tuple(self.judge.attempts),
            self.judge.earlier_attempts,
            self._refereed,
        )

    @property
    def progress(self) -> Progress:
        return self.judge.rulings.progress

    @property
    def queue(self) -> Queue:
        return self.judge.queue

    @property
    def clock(self) -> GameClock:
        return self.judge.clock

    @property
    def face_up(self) -> bool:
        return self.phase in ("open", "highlight")

    @property
    def can_undo(self) -> bool:
        return bool(self.judge.earlier)

    def press(self, seat: int, press: Press, now_ns: int) -> None:
        if not self.face_up or seat not in self.seats:
            return
        excuse = self.queue.add(seat, press, self.judge.deal, now_ns)
        if excuse == "ring" and self._practice:
            self.hint()
        elif excuse:
            self.judge.remark(seat, excuse, now_ns)

    def painted(self, deal: int, earliest_ns: int) -> None:
        if (
            self.phase == "open"
            and deal == self.judge.deal.number
            and self.judge.deal.visible_ns is None
        ):
            self.judge.deal.visible_ns = max(earliest_ns, self.judge.deal.dealt_ns)

    def hint(self) -> None:
        self.hints += self._practice

    def pause(self, now_ns: int, holder: int | None = None) -> None:
        """A highlight runs to its end first, since late evidence may still come."""
        if self.phase == "highlight":
            self._pausing = True
        elif self.phase in ("intro", "countdown", "open"):
            self.queue.suspend(holder, now_ns)
            self._enter("paused", now_ns)

    def resume(self, now_ns: int) -> None:
        if self.phase in ("intro", "paused"):
            self._begin(3, now_ns)

    def undo(self, now_ns: int) -> None:
        """Take back the last ruling. If it was on a call, the caller has the word again."""
        self._show(self.judge.undo(), now_ns)
        self._pausing = False
        self._store(records.Undone(now_ns, False, self.progress, self.progress.counts, 1))
        if self.phase != "paused":
            self._begin(1, now_ns)

    def reseat(self, now_ns: int) -> None:
        """Follow the room's seats, one of which has left or has a new device."""
        progress = self.progress
        for seat in progress.game.playing:
            if seat in self.room.seats:
                self.seats[seat] = self.room.seats[seat]
            else:
                self.judge.forget()
                progress = self._show(progress.without(seat), now_ns)
        self.queue.terms = terms(self.room, progress.game, self._either_style)
        seats = tuple(self.seats[seat] for seat in progress.game.playing)
        self._store(records.Reseated(now_ns, seats, progress, progress.counts))
        if progress.over:
            self._begin(0, now_ns)

    def abandon(self, now_ns: int) -> None:
        if self.phase != "over":
            self._store(records.Abandoned(now_ns))

    def advance(self, now_ns: int) -> None:
        """Do all that is due. No new cards come until the last move is stored."""
        due = now_ns >= self._until_ns
        if self.phase == "intro" and due:
            self._begin(3, now_ns)
        elif self.phase == "countdown" and due:
            self._begin(self.count - 1, now_ns)
        elif self.phase == "highlight":
            self._settle(now_ns)
            if now_ns >= self._until_ns and self.room.all_stored and not self.judge.in_doubt():
                self._go_on(now_ns)
        if self.phase == "open":
            if self.judge.deal.visible_ns is None and (
                not self.room.screens or now_ns >= self._until_ns
            ):
                self.judge.deal.visible_ns = self.judge.deal.dealt_ns
            self._settle(now_ns)
        if self.phase == "open" and self._has_run_out(now_ns):
            self._go_on(now_ns)
        self._notice_changes(now_ns)

    def timers(self, now_ns: int) -> list[int | None]:
        """Return the times at which something is due, or the view changes by itself."""
        clock = [
            self.clock.tick_ns(now_ns),
            self.clock.ends_ns and self.clock.ends_ns + PATIENCE_NS,
        ]
        return [self._until_ns, self.queue.due_ns, *clock, *self.judge.ends_ns()]

    def _notice_changes(self, now_ns: int) -> None:
        word = self.queue.word
        glance = (
            [end_ns for end_ns in self.judge.ends_ns() if end_ns > now_ns],
            self.queue.picking,
            word and (word.press, word.picked, word.revealed_ns, now_ns >= word.call_ends_ns),
            word and self.queue.calls(),
            (self.judge.deal.visible_ns, self.hints, self.clock.seconds_left(now_ns)),
        )
        if glance != self._glance:
            self._glance = glance
            self.room.redraw()

    def _store(self, record: records.Record) -> None:
        if not self._practice:
            self.room.store(self.key, record)

    def _show(self, progress: Progress, now_ns: int) -> Progress:
        """Put the next cards on the table: the game's own, or those of a tie-break."""
        time_is_up = self.clock.left_ns(now_ns) == 0
        self.judge.show(progress.onward(self.room.deck, self.room.rng, time_is_up=time_is_up))
        self.hints = 0
        return self.progress

    def _settle(self, now_ns: int) -> None:
        for finish in self.judge.settle(now_ns):
            for_ns = self.room.paced(HIGHLIGHT_NS)
            if finish.corrected or finish.certainty in ("too-close", "unconfirmed"):
                for_ns = max(for_ns, DOUBT_NS)
            if self.phase == "highlight":
                for_ns = max(for_ns, self._until_ns - now_ns)
            self._enter("highlight", now_ns, for_ns)

    def _enter(self, phase: Phase, now_ns: int, for_ns: int = 0) -> None:
        self.phase, self._until_ns = phase, now_ns + for_ns
        self.clock.run(self.face_up and not self.judge.rulings.shown.tie, now_ns)
        self.queue.closes_ns = self.clock.ends_ns
        self.room.redraw()

    def _begin(self, count: int, now_ns: int) -> None:
        """Turn the cards up on a common signal, after a countdown."""
        progress, self.count = self.progress, count
        self.judge.close()
        if progress.over:
            self._enter("over", now_ns)
            self.room.cue(progress.places[0], "won")
            self._store(records.Ended(now_ns, progress.places, progress.counts))
        elif count:
            self._enter("countdown", now_ns, self.room.paced(COUNT_NS))
            self.room.cue(progress.on_the_table.playing, "count")
        else:
            self._open(now_ns)
            self.room.cue(progress.on_the_table.playing, "go")

    def _open(self, now_ns: int) -> None:
        self.judge.open(now_ns)
        self._enter("open", now_ns, PAINT_WAIT_NS)

    def _has_run_out(self, now_ns: int) -> bool:
        """Claims that were pressed in time may be on their way, and are heard to their end."""
        ends_ns = self.clock.ends_ns
        if ends_ns is None or self.queue.pressed_ns() is not None:
            return False
        return now_ns >= ends_ns + PATIENCE_NS and self.room.arbiter.horizon_ns(now_ns) > ends_ns

    def _go_on(self, now_ns: int) -> None:
        self.judge.note_closest()
        shown, progress = self.judge.rulings.shown, self.progress
        if move := progress.earned:
            self.judge.show(progress.after_duel())
            self.judge.rulings.award(move)
            self._store(records.Awarded(now_ns, move, self.progress, self.progress.counts))
            self.judge.close()
            self.queue.clear()
            self._enter("highlight", now_ns, self.room.paced(HIGHLIGHT_NS))
            return
        awarded = self.judge.rulings.awarded
        progress = self._show(progress, now_ns)
        before, after = shown.on_the_table, progress.on_the_table
        other_game = progress.duel or (before.name, before.seats) != (after.name, after.seats)
        other_round = before.round != after.round and not self._practice
        count = 3 if other_game or progress.tie != shown.tie else 2 if other_round else 0
        pausing, self._pausing = self._pausing, False
        if count or awarded or progress.over:
            self.queue.clear()
        if pausing and not progress.over:
            self.queue.suspend(None, now_ns)
            self._enter("paused", now_ns)
        elif count or awarded or progress.over:
            self._begin(count or 1, now_ns)
        else:
            self._open(now_ns)
