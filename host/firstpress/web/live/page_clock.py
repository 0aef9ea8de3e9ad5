"""A page's clock. It is probed like a pad's, but only ever gives estimates."""

from typing import Any

from firstpress.station import Station
from firstpress.timing.clock import Clock, Probe, Span
from firstpress.timing.roll_call import RollCall
from firstpress.units import MS, PadNs

SCAN_NS = 10 * MS  # allowed for a keyboard or touch screen to notice a finger
_OLDEST_NS = 250 * MS  # no stamp is believed further back than this, from when the host listened
_RESOLUTION_NS = MS  # browsers blur their clocks


class PageClock:
    def __init__(self, station: Station, device: str = "") -> None:
        self.name = device or f"page:{id(self)}"  # on the roll
        self._station, self._roll = station, station.roll
        self._now_ns = station.scheduler.now_ns
        self._clock: Clock | None = None
        self._pinged_ns: int | None = None
        self._ponged_ms = 0.0
        self._asking: RollCall | None = None

    @property
    def is_called(self) -> bool:
        """Tell whether a roll call waits for a ping that can go out now."""
        return self._pinged_ns is None and self._roll.owed_by(self.name) is not None

    def ping(self) -> dict[str, Any] | None:
        """Return a ping to send now. Only one is out at a time."""
        if self._pinged_ns is not None:
            return None
        self._pinged_ns, self._asking = self._now_ns(), self._roll.owed_by(self.name)
        if self._asking and self._asking.collects:
            return {"ping": True, "collect": self._latest_ms(self._asking.by_ns)}
        return {"ping": True}

    def pong(self, at_ms: float) -> None:
        if self._pinged_ns is not None:
            probe = Probe(self._pinged_ns, PadNs(int(at_ms * MS)), self._now_ns())
            self._pinged_ns, self._ponged_ms = None, at_ms
            self._clock = self._clock or Clock(probe, _RESOLUTION_NS)
            self._clock.observe(probe)
            if self._roll.heard(self.name, probe.sent_ns, self._asking):
                self._station.evidence()

    def claimed_ns(self, at_ms: float) -> int:
        """Return the earliest that a stamp can mean, by the page's own word."""
        now_ns = self._now_ns()
        if self._clock is None:
            return now_ns
        return min(self._clock.span(PadNs(int(at_ms * MS))).earliest_ns, now_ns)

    def earliest_ns(self, at_ms: float) -> int:
        return max(self.claimed_ns(at_ms), self._oldest_ns)

    def disbelieved_ns(self, at_ms: float) -> int | None:
        """Return a press's own stamp, if it lies further back than any is believed."""
        own_ns = self.claimed_ns(at_ms)
        return own_ns - SCAN_NS if own_ns < self._oldest_ns else None

    def finger(self, at_ms: float) -> Span:
        """The span ends at the host's receipt, so a false stamp can tie but never win."""
        return Span(self.earliest_ns(at_ms) - SCAN_NS, self._now_ns())

    def _latest_ms(self, at_ns: int) -> float:
        """Return the most that the page's clock can have read at a moment of the host's."""
        return self._ponged_ms + (at_ns - self.claimed_ns(self._ponged_ms)) / MS

    @property
    def _oldest_ns(self) -> int:
        return self._roll.unread_since_ns(self._now_ns()) - _OLDEST_NS
