"""Decides when the sync wire is pulsed, and by whom. Who is on it is found out, not configured."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Protocol

from firstpress.pads.scheduler import Scheduler
from firstpress.timing.arbiter import Arbiter
from firstpress.timing.clock import Span
from firstpress.timing.wire import SPACING_NS
from firstpress.units import MS, US

PULSE_EVERY_NS = (700 * MS, 1000 * MS)  # which keeps the rates calibrated
_LOST_AFTER_NS = 100 * MS
_WIDTHS = 1.7  # of a clock's intervals, after which an edge can't be taken for the one before
_SPREAD_NS = 300 * US  # at random, so that glitches can't keep to the spacing
_TRIES = 3  # pulses that may reach nobody before a sender that has worked is replaced


class SyncPin(Protocol):
    def fall(self) -> Span:
        """Pull the wire low for a moment, and return when the edge came."""


@dataclass
class Pulser:
    scheduler: Scheduler
    arbiter: Arbiter
    rng: Random
    ended: Callable[[], None]  # is told of each pulse of the host's pin

    def __post_init__(self) -> None:
        self.pin: SyncPin | None = None
        self._pads: dict[str, Callable[[int], None]] = {}  # each takes the spacing of its edges
        self.sender: str | None = None  # a pad, or None for the host's pin
        self._busy_until_ns = 0
        self._tries_left = 0
        self._tend()

    def use_pin(self, pin: SyncPin | None) -> None:
        self.pin = pin
        if pin:
            self.sender, self._tries_left = None, 2  # which gives it one pulse to prove itself

    def add_pad(self, name: str, pulse: Callable[[int], None]) -> None:
        self._pads[name] = pulse
        self.use_pin(self.pin)  # The pin may reach this pad, though it reached no other.

    def remove_pad(self, name: str) -> None:
        self._pads.pop(name, None)

    def pulse(self) -> None:
        """Send a pulse, unless one is under way."""
        now_ns = self.scheduler.now_ns()
        if now_ns < self._busy_until_ns:
            return
        spacing_ns = self._spacing_ns()
        if self.sender in self._pads:
            self._busy_until_ns = now_ns + _LOST_AFTER_NS
            self._pads[self.sender](spacing_ns)
        elif pin := self.pin:
            self._busy_until_ns = now_ns + _LOST_AFTER_NS
            first = pin.fall()
            self.scheduler.at(first.latest_ns + spacing_ns, lambda: self._second(pin, first))

    def _spacing_ns(self) -> int:
        """Return the time between a pulse's edges: the least that serves, if a race is waiting."""
        least_ns, most_ns = SPACING_NS
        needed_ns = most_ns
        if self.arbiter.wants_pulse():
            needed_ns = int(self.arbiter.widest_ns(self.sender) * _WIDTHS)
        return min(max(needed_ns, least_ns), most_ns - _SPREAD_NS) + self.rng.randrange(_SPREAD_NS)

    def finished(self) -> None:
        self._busy_until_ns = 0

    def _second(self, pin: SyncPin, first: Span) -> None:
        self.arbiter.pulsed(first, pin.fall())
        self.finished()
        self.ended()

    def _tend(self) -> None:
        now_ns = self.scheduler.now_ns()
        last = self.arbiter.pulse
        if last is None or now_ns > last.second.latest_ns + PULSE_EVERY_NS[0] // 2:
            senders: list[str | None] = [*([None] if self.pin else []), *self._pads]
            worked = last is not None and last.sender == self.sender and last.travelled
            self._tries_left = _TRIES if worked else self._tries_left - 1
            if senders and (self._tries_left <= 0 or self.sender not in senders):
                at = senders.index(self.sender) + 1 if self.sender in senders and last else 0
                self.sender = senders[at % len(senders)]
            self.pulse()
        self.scheduler.at(now_ns + self.rng.randint(*PULSE_EVERY_NS), self._tend)
