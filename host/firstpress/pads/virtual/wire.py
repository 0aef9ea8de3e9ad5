"""A sync wire between virtual pads, which can be cut, shorted and disturbed."""

from random import Random
from typing import Protocol

from firstpress.pads.scheduler import Scheduler
from firstpress.timing.clock import Span
from firstpress.units import US


class WireEnd(Protocol):
    def sync_falls(self, at_ns: int) -> None: ...


class VirtualWire:
    """The sync wire between virtual pads. It also serves as the host's pin."""

    def __init__(self, scheduler: Scheduler, rng: Random) -> None:
        self._scheduler = scheduler
        self._rng = rng
        self.delays_ns: dict[WireEnd, int] = {}  # of the pads that are on it
        self.missed_share = 0.0

    def attach(self, end: WireEnd) -> None:
        self.delays_ns[end] = self._rng.randrange(400)

    def drive(self, at_ns: int) -> None:
        random = self._rng.random
        for end, delay_ns in self.delays_ns.items():
            if random() >= self.missed_share:
                end.sync_falls(at_ns + delay_ns + int(random() * 100))

    def fall(self) -> Span:
        now_ns = self._scheduler.now_ns()
        self.drive(now_ns + self._rng.randrange(100 * US))
        return Span(now_ns, now_ns + 100 * US)
