"""The first press locks the others out, and after a while all are armed again."""

from dataclasses import dataclass, field

from msgspec import Struct

from firstpress.table.activity import Activity
from firstpress.table.events import Buzzed, Ended, Happened, Reseated
from firstpress.table.inputs import Announce, Withdrawn
from firstpress.table.seats import Seat
from firstpress.table.set_aside import Chattered
from firstpress.timing.clock import Span
from firstpress.timing.judge import Finish, finish_of, is_due, judge
from firstpress.timing.verdict import Press, claims_to_precede, contenders, likeliest_order
from firstpress.units import SECOND
from firstpress.words import _


class BuzzerView(Struct, frozen=True):
    race: Finish | None = None  # the latest
    order: tuple[int, ...] = ()
    locked: Span | None = None


@dataclass
class _Run:
    """The time from one arming to the next."""

    armed_ns: int
    presses: dict[Press, int] = field(default_factory=dict)  # each seat's first
    told: int = 0  # how many of those the verdict rests on

    def add(self, seat: int, press: Press) -> None:
        if seat not in self.presses.values():
            self.presses[press] = seat


class Races:
    """One stretch of buzzing, which is one game in the journal."""

    def __init__(self, buzzers: Activity) -> None:
        self._buzzers = buzzers
        self._key = ""
        self._seats: tuple[Seat, ...] = ()  # as the journal has them
        self._number = 0  # of the latest race
        self.view = BuzzerView()
        self._run = self._earlier = _Run(buzzers.now_ns)  # The earlier is the last with a verdict.
        self._next: list[tuple[int, Press]] = []  # made when the lock had run out

    def press(self, seat: int, press: Press) -> None:
        locked = self.view.locked
        if press.predates(self._run.armed_ns):
            if press.claimed_ns:
                self._take_belated(seat, press)
        elif locked and not press.predates(locked.latest_ns):
            self._next.append((seat, press))
        else:
            self._run.add(seat, press)

    def withdraw(self, seat: int, chatter: Withdrawn) -> None:
        run, buzzers = self._run, self._buzzers
        self._next = [each for each in self._next if not chatter.covers(each[1])]
        told = [*run.presses][: run.told]
        run.presses = {it: number for it, number in run.presses.items() if not chatter.covers(it)}
        if false := tuple(filter(chatter.covers, told)):
            buzzers.record(Happened(buzzers.now_ns, Chattered(seat, false)), self._key)
            run.told = 0
            if not run.presses:
                self.view = BuzzerView()

    def rearm(self, at_ns: int | None = None) -> None:
        self._earlier = self._run if self._run.told else self._earlier
        self._run, self._next = _Run(at_ns or self._buzzers.now_ns), []
        self.view = BuzzerView(self.view.race, self.view.order)

    def advance(self) -> tuple[int, ...]:
        """Do all that is due. Return the seats of a level race, when the time for a duel comes."""
        table = self._buzzers.table
        horizon_ns = table.arbiter.horizon_ns(table.now_ns)
        self._judge_if_due(horizon_ns)
        race, locked, waiting = self.view.race, self.view.locked, self._next
        if not locked or horizon_ns <= locked.latest_ns:
            return ()
        self.rearm(locked.latest_ns)
        if race and not race.winner:
            return race.first
        for seat, press in waiting:
            self._run.add(seat, press)
        self._judge_if_due(horizon_ns)
        return ()

    def close(self) -> None:
        if self._number:
            self._buzzers.record(Ended(self._buzzers.now_ns, [], {}), self._key)

    def _take_belated(self, seat: int, press: Press) -> None:
        """A slow phone's press wins no later race, but can put its own in doubt."""
        buzzers, run = self._buzzers, self._earlier
        is_in = run.told and seat not in run.presses.values() and not press.predates(run.armed_ns)
        if not (is_in and claims_to_precede(press, contenders([*run.presses])[0])):
            buzzers.tell_too_late(seat)
            return
        run.add(seat, press)
        if not self.view.locked:
            self._tell(run, self._finish(run, corrected=False), None)
        text = _(
            "%(name)s's press arrived after the ruling, and may have been first.",
            name=buzzers.table.seats.name(seat),
        )
        for phone in (None, seat):
            buzzers.table.send(Announce(text, phone))

    def _judge_if_due(self, horizon_ns: int) -> None:
        run, buzzers, table = self._run, self._buzzers, self._buzzers.table
        if len(run.presses) <= run.told or not is_due(contenders([*run.presses]), horizon_ns):
            return
        locked, first = self.view.locked, {run.presses[it] for it in contenders([*run.presses])}
        before = self.view.race if locked else None
        news = before is None or set(before.first) != first
        judged = self._finish(run, corrected=bool(before and (before.corrected or news)))
        race = judged[0]
        if news:
            buzzers.cue(set(before.first if before else ()) - first, "wrong")
            buzzers.cue(
                [race.winner] if race.winner else race.first, "word" if race.winner else "level"
            )
            locked = Span(table.now_ns, table.now_ns + table.settings.rearm_seconds * SECOND)
        seated, self._seats = self._seats, tuple(buzzers.seats[n] for n in sorted(buzzers.seats))
        if not self._number:
            self._key = buzzers.begin("buzzer", buzzers.seats)
        elif seated != self._seats:
            buzzers.record(Reseated(table.now_ns, self._seats), self._key)
        self._number += before is None
        self._tell(run, judged, locked)

    def _finish(self, run: _Run, *, corrected: bool) -> tuple[Finish, tuple[str, ...]]:
        """Return the verdict, and the devices that put it in doubt."""
        table, seats = self._buzzers.table, run.presses
        entrants = {seat.device: number for number, seat in self._buzzers.seats.items()}
        verdict = judge([*seats], entrants, run.armed_ns, table.arbiter)
        by_estimate = table.settings.too_close == "estimate"
        race = finish_of(verdict, seats, entrants, by_estimate=by_estimate, corrected=corrected)
        return race, verdict.doubted

    def _tell(self, run: _Run, judged: tuple[Finish, tuple[str, ...]], locked: Span | None) -> None:
        buzzers, seats, (race, doubted) = self._buzzers, run.presses, judged
        buzzers.tell_verdict(race, seats)
        presses, run.told = tuple(likeliest_order([*seats])), len(seats)
        self.view = BuzzerView(race, order := tuple(seats[press] for press in presses), locked)
        evidence = (race.certainty, order, presses, doubted, run.armed_ns)
        buzzers.record(Buzzed(buzzers.now_ns, self._number, *evidence), self._key)
