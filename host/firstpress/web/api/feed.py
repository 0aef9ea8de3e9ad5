"""The table's events as other programs get them: numbered, and kept for a while."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice, pairwise

from msgspec.structs import replace

from firstpress.activities.dobble import events as dobble
from firstpress.activities.quiz.steps import Answered
from firstpress.station import Station
from firstpress.table import events as table
from firstpress.timing.verdict import Press, likeliest_order, stated_margin
from firstpress.units import US
from firstpress.web.api import types as out
from firstpress.web.api.state import state_of

KEPT = 1000
_OPEN_RACES = 16


class Feed:
    """Only a verdict goes out before the journal has it, as on the screen."""

    def __init__(self, station: Station, first_id: int, wake: Callable[[], object]) -> None:
        self._station, self._wake = station, wake
        self.state = state_of(station.view())
        self.last_id = first_id
        self._kept: deque[out.Event] = deque(maxlen=KEPT)
        self._unstored: list[out.Event] = []
        self._races: deque[tuple[Press, out.Verdict]] = deque(maxlen=_OPEN_RACES)  # by leader

    def after(self, last_id: int) -> list[out.Event]:
        """Return what follows an event, or if that is no longer known, word of the gap."""
        if not 0 <= (behind := self.last_id - last_id) <= len(self._kept):
            return [out.Missed(self.state, id=self.last_id)]
        return [*islice(reversed(self._kept), behind)][::-1]

    def hear(self, events: list[table.Event]) -> None:
        for event in events:
            match event:
                case table.Judged(on_screen=True):
                    self._judged(event)
                case table.Entry(record=record, on_screen=True) if ruling := _ruling(record):
                    self._unstored.append(ruling)
                case table.Redraw(screen=True):
                    before, self.state = self.state, state_of(self._station.view())
                    held, self._unstored = self._unstored, []
                    self._send(*held, *_changes(before, self.state))

    def _judged(self, judged: table.Judged) -> None:
        """A verdict is on the same race as an earlier one if that one's leader is in it."""
        finish, seats = judged.finish, judged.seats
        firsts: dict[int, Press] = {}
        for press in likeliest_order([*seats]):
            firsts.setdefault(seats[press], press)
        order = [firsts.pop(finish.first[0]), *firsts.values()]  # A pick may have decided.
        margins = [stated_margin(*pair) for pair in pairwise(order)]
        earlier = next((it for lead, it in reversed(self._races) if lead in seats), None)
        latest = max((verdict.race for _lead, verdict in self._races), default=0)
        verdict = out.Verdict(
            race=earlier.race if earlier else latest + 1,
            corrected=False,
            order=[seats[press] for press in order],
            buttons=[press.button for press in order],
            margins_us=[each.gap_ns / US for each in margins],
            errors_us=[each.error_ns / US for each in margins],
            verdict=finish.certainty,
            certain=finish.certainty == "certain",
            first=list(finish.first),
            winner=finish.winner,
            unheard=list(finish.doubted),
        )
        if verdict != earlier:
            self._races.append((order[0], verdict))
            verdict = replace(verdict, corrected=earlier is not None)
            # One that follows from a ruling waits with it, as the screen does.
            (self._unstored.append if self._unstored else self._send)(verdict)

    def _send(self, *events: out.Event) -> None:
        for event in events:
            self.last_id += 1
            self._kept.append(replace(event, id=self.last_id))
        self._wake()


def _ruling(record: table.Record) -> out.Event | None:
    match record:
        case dobble.Ruled(winner=int(seat)):
            return out.Ruling(seat, right=True)
        case dobble.Awarded(move=move):
            return out.Ruling(move.seat, right=True)
        case dobble.Missed(miss=miss):
            return out.Ruling(miss.seat, right=False)
        case table.Happened(step=Answered(answer=answer)):
            return out.Ruling(answer.seat, answer.right)
        case dobble.Undone():
            return out.Undone()
        case table.Happened(step=step) if step.is_undo:
            return out.Undone()
    return None


def _changes(before: out.State, now: out.State) -> Iterator[out.Event]:
    old, new = before.screen, now.screen
    if (before.activity, old.game) != (now.activity, new.game):
        yield out.ActivityChanged(now.activity, new.game)
    if [replace(it, count=0) for it in before.seats] != [replace(it, count=0) for it in now.seats]:
        yield out.SeatsChanged(now.seats)
    if old.paused != new.paused:
        yield out.Paused(new.paused)
    if new.question and new.question != old.question:
        yield out.Asked(new.question)
    if old.armed != new.armed:
        yield out.Armed(new.armed)
    if old.standings != new.standings:
        yield out.Scores(new.standings)
    if new.over and not (old.over and old.standings == new.standings):
        yield out.Result(new.standings)
