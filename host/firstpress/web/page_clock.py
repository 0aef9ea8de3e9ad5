"""A page's clock. It is probed like a pad's, but only ever gives estimates."""

from firstpress.pads.scheduler import Scheduler
from firstpress.timing.clock import Clock, Probe, Span
from firstpress.units import MS, PadNs

SCAN_NS = 10 * MS  # allowed for a keyboard or touch screen to notice a finger
_OLDEST_NS = 250 * MS  # no stamp is believed further back than this
_STALE_NS = 1000 * MS
_RESOLUTION_NS = MS  # browsers blur their clocks


class PageClock:
    def __init__(self, scheduler: Scheduler) -> None:
        self._now_ns = scheduler.now_ns
        self._clock: Clock | None = None
        self._pinged_ns: int | None = None

    def ping(self) -> bool:
        """Tell whether to send a ping now. Only one is out at a time."""
        if self._pinged_ns is not None:
            return False
        self._pinged_ns = self._now_ns()
        return True

    def pong(self, at_ms: float) -> None:
        if self._pinged_ns is not None:
            probe = Probe(self._pinged_ns, PadNs(int(at_ms * MS)), self._now_ns())
            self._pinged_ns = None
            self._clock = self._clock or Clock(probe, _RESOLUTION_NS)
            self._clock.observe(probe)

    def earliest_ns(self, at_ms: float) -> int:
        now_ns = self._now_ns()
        if self._clock is None:
            return now_ns
        earliest_ns = self._clock.span(PadNs(int(at_ms * MS))).earliest_ns
        return min(max(earliest_ns, now_ns - _OLDEST_NS), now_ns)

    def is_stale(self, at_ms: float) -> bool:
        """Tell whether a press was so long on its way that other cards may be up by now."""
        stamp = PadNs(int(at_ms * MS))
        return bool(self._clock and self._clock.span(stamp).latest_ns < self._now_ns() - _STALE_NS)

    def disbelieved_ns(self, at_ms: float) -> int | None:
        """Return a press's own stamp, if it lies further back than any is believed."""
        own_ns = self._clock and self._clock.span(PadNs(int(at_ms * MS))).earliest_ns
        return own_ns - SCAN_NS if own_ns and own_ns < self._now_ns() - _OLDEST_NS else None

    def finger(self, at_ms: float) -> Span:
        """The span ends at the host's receipt, so a false stamp can tie but never win."""
        return Span(self.earliest_ns(at_ms) - SCAN_NS, self._now_ns())
