"""Races with no game around them: every pad's first press counts, whatever the button."""

from collections import deque
from collections.abc import Collection
from itertools import count
from typing import NamedTuple

from msgspec import Struct

from firstpress.timing.arbiter import Arbiter
from firstpress.timing.follower import Follower
from firstpress.timing.verdict import Press, Verdict, likeliest_order
from firstpress.units import MS

WINDOW_NS = 500 * MS


class RaceReport(Struct, frozen=True):
    number: int
    order: tuple[Press, ...]  # the likeliest order, which never contradicts a certain one
    verdict: Verdict
    corrected: bool  # a press arrived late, and this replaces what was said of the race before


class _Window(NamedTuple):
    number: int
    ends_ns: int
    race: Follower[str]


class Races:
    """A race takes the presses within half a second of its first, or ends when all are in."""

    def __init__(self, arbiter: Arbiter) -> None:
        self._arbiter = arbiter
        self._numbers = count(1)
        self._presses: list[Press] = []  # that are in no race yet
        self._windows: deque[_Window] = deque(maxlen=16)

    def due_ns(self) -> int | None:
        """Return when to step again, if nothing arrives before."""
        held_ns = self._arbiter.due_ns()
        return self._ends_ns() if held_ns is None and self._presses else held_ns

    def step(self, pads: Collection[str], now_ns: int) -> list[RaceReport]:
        for press in self._arbiter.close(now_ns):
            if own := next((w for w in self._windows if press.earliest_ns <= w.ends_ns), None):
                own.race.add(press.device, press)
            else:
                self._presses.append(press)
        self._presses = [p for p in self._presses if self._arbiter.counts(p.device, p.button)]
        horizon_ns = self._arbiter.horizon_ns(now_ns)
        while self._presses:
            ends_ns = self._ends_ns()
            inside = [press for press in self._presses if press.earliest_ns <= ends_ns]
            firsts = {press.device: press for press in reversed(inside)}
            if firsts.keys() >= set(pads):
                ends_ns = min(ends_ns, max(press.latest_ns for press in inside))
            if horizon_ns <= ends_ns:
                break
            self._presses = [press for press in self._presses if press not in inside]
            race = Follower(0, {press: pad for pad, press in firsts.items()})
            self._windows.append(_Window(next(self._numbers), ends_ns, race))
        due = [it for it in self._windows if it.race.has_unjudged and horizon_ns > it.ends_ns]
        return [self._report(it.number, it.race, pads) for it in due]

    def _ends_ns(self) -> int:
        return min(press.latest_ns for press in self._presses) + WINDOW_NS

    def _report(self, number: int, race: Follower[str], pads: Collection[str]) -> RaceReport:
        corrected, order = race.judged > 0, tuple(likeliest_order([*race.presses]))
        # A press lost up to a window earlier would have begun this race.
        race.since_ns = min(press.earliest_ns for press in order) - WINDOW_NS
        return RaceReport(number, order, race.judge(pads, self._arbiter), corrected)
