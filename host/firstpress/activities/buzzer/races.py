"""The first press locks the others out, and after a while all are armed again."""

from msgspec import Struct

from firstpress.table.activity import Activity
from firstpress.table.events import Buzzed, Ended, Reseated
from firstpress.table.seats import Seat
from firstpress.timing.clock import Span
from firstpress.timing.judge import Finish, finish_of, is_due, judge
from firstpress.timing.verdict import Press, contenders, likeliest_order
from firstpress.units import SECOND


class BuzzerView(Struct, frozen=True):
    race: Finish | None = None  # the latest
    order: tuple[int, ...] = ()
    locked: Span | None = None


class Races:
    """One stretch of buzzing, which is one game in the journal."""

    def __init__(self, buzzers: Activity) -> None:
        self._buzzers = buzzers
        self._key = ""
        self._seats: tuple[Seat, ...] = ()  # as the journal has them
        self._number = 0  # of the latest race
        self.view = BuzzerView()
        self.rearm()

    def press(self, seat: int, press: Press) -> None:
        if press.latest_ns >= self._armed_ns and seat not in self._presses.values():
            self._presses[press] = seat

    def rearm(self) -> None:
        self._armed_ns, self._told = self._buzzers.now_ns, 0
        self._presses: dict[Press, int] = {}  # each seat's first since then
        self.view = BuzzerView(self.view.race, self.view.order)

    def advance(self) -> tuple[int, ...]:
        """Do all that is due. Return the seats of a level race, when the time for a duel comes."""
        table, race, locked = self._buzzers.table, self.view.race, self.view.locked
        if locked and table.now_ns >= locked.latest_ns:
            self.rearm()
            return race.first if race and not race.winner else ()
        horizon_ns = table.arbiter.horizon_ns(table.now_ns)
        if len(self._presses) > self._told and is_due(contenders([*self._presses]), horizon_ns):
            self._judge()
        return ()

    def close(self) -> None:
        if self._number:
            self._buzzers.record(Ended(self._buzzers.now_ns, [], {}), self._key)

    def _judge(self) -> None:
        buzzers, table, seats = self._buzzers, self._buzzers.table, self._presses
        now_ns, locked = table.now_ns, self.view.locked
        entrants = {seat.device: number for number, seat in buzzers.seats.items()}
        verdict = judge([*seats], entrants, self._armed_ns, table.arbiter)
        before, first = self.view.race if locked else None, {seats[p] for p in verdict.first}
        news = before is None or set(before.first) != first
        corrected = bool(before and (before.corrected or news))
        by_estimate = table.settings.too_close == "estimate"
        race = finish_of(verdict, seats, entrants, by_estimate=by_estimate, corrected=corrected)
        if news:
            buzzers.cue(set(before.first if before else ()) - first, "wrong")
            buzzers.cue(
                [race.winner] if race.winner else race.first, "word" if race.winner else "level"
            )
            locked = Span(now_ns, now_ns + table.settings.rearm_seconds * SECOND)
        buzzers.tell_verdict(race, seats)
        presses, self._told = tuple(likeliest_order([*seats])), len(seats)
        self.view = BuzzerView(race, order := tuple(seats[press] for press in presses), locked)
        seated, self._seats = self._seats, tuple(buzzers.seats[n] for n in sorted(buzzers.seats))
        if not self._number:
            self._key = buzzers.begin("buzzer", buzzers.seats)
        elif seated != self._seats:
            buzzers.record(Reseated(now_ns, self._seats), self._key)
        self._number += before is None
        evidence = (race.certainty, order, presses, verdict.doubted, self._armed_ns)
        buzzers.record(Buzzed(now_ns, self._number, *evidence), self._key)
