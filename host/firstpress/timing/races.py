"""Races with no game around them: every pad's first press counts, whatever the button."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count

from msgspec import Struct

from firstpress.timing.arbiter import Arbiter
from firstpress.timing.judge import judge
from firstpress.timing.verdict import Press, Verdict, likeliest_order
from firstpress.units import MS

WINDOW_NS = 500 * MS


class Race(Struct, frozen=True):
    number: int
    order: tuple[Press, ...]  # the likeliest order, which never contradicts a certain one
    verdict: Verdict
    corrected: bool  # a press arrived late, and this replaces what was said of the race before


@dataclass
class _Run:
    number: int
    ends_ns: int
    firsts: dict[str, Press]
    told: int = 0  # how many of its presses have been reported


class Races:
    """A race takes the presses within half a second of its first, or ends when all are in."""

    def __init__(self, arbiter: Arbiter) -> None:
        self._arbiter = arbiter
        self._numbers = count(1)
        self._presses: list[Press] = []  # that are in no race yet
        self._runs: deque[_Run] = deque(maxlen=16)

    def due_ns(self) -> int | None:
        """Return when to step again, if nothing arrives before."""
        held_ns = self._arbiter.due_ns()
        return self._ends_ns() if held_ns is None and self._presses else held_ns

    def step(self, pads: Collection[str], now_ns: int) -> list[Race]:
        for press in self._arbiter.close(now_ns):
            if run := next((r for r in self._runs if press.earliest_ns <= r.ends_ns), None):
                run.firsts.setdefault(press.device, press)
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
            self._runs.append(_Run(next(self._numbers), ends_ns, firsts))
        untold = [r for r in self._runs if r.told < len(r.firsts) and horizon_ns > r.ends_ns]
        return [self._judge(run, pads) for run in untold]

    def _ends_ns(self) -> int:
        return min(press.latest_ns for press in self._presses) + WINDOW_NS

    def _judge(self, run: _Run, pads: Collection[str]) -> Race:
        presses = list(run.firsts.values())
        corrected, run.told = run.told > 0, len(presses)
        # A press lost up to a window earlier would have begun this race.
        since_ns = min(press.earliest_ns for press in presses) - WINDOW_NS
        verdict = judge(presses, pads, since_ns, self._arbiter)
        return Race(run.number, tuple(likeliest_order(presses)), verdict, corrected)
