"""Checks the frames of pads on one bus against each other: by their probes, and by the wire."""

from collections.abc import Iterator, Mapping

from firstpress.timing.frames import Contradiction, PadFrames, starts_apart
from firstpress.timing.pad_time import PadTime
from firstpress.timing.wire import wire_gap
from firstpress.units import SECOND

_COMPARABLE_NS = SECOND


class Buses:
    def __init__(self, pads: Mapping[str, PadTime]) -> None:
        self._pads = pads
        self._numbers: dict[str, int] = {}
        self._last: dict[int | None, PadTime] = {}  # that was checked, on each bus

    def frames_on(self, bus: str | None, now_ns: int) -> PadFrames:
        """Return a pad's frames. A bus is numbered by when it came, so no two runs share one."""
        if bus is None:
            return PadFrames(None)
        unused = max(now_ns, max(self._numbers.values(), default=0) + 1)
        return PadFrames(self._numbers.setdefault(bus, unused))

    def check(self, pad: PadTime) -> Iterator[str]:
        """Check a pad's new frames. Yield the pads whose frames can no longer be believed."""
        frames = pad.frames
        while frames.unchecked and not frames.contradicts:
            frame = frames.unchecked.popleft()
            frames.latest = (frame, pad.clock.span(frame.stamp))
            # One comparison a frame is enough to notice a fault, and all are made to place it.
            last, self._last[frames.bus] = self._last.get(frames.bus), pad
            if last and _comparable(pad, last) and _contradiction(pad, last):
                yield self._blame(pad, last)

    def _blame(self, *quarrelling: PadTime) -> str:
        """Of two that disagree, drop the one that fewer pads agree with, or else the newer."""
        why = _contradiction(*quarrelling)
        backing = [
            sum(
                _comparable(pad, peer) and not _contradiction(pad, peer)
                for peer in self._pads.values()
            )
            for pad in quarrelling
        ]
        losers = [pad for pad, n in zip(quarrelling, backing, strict=True) if n == min(backing)]
        name = next(name for name in reversed([*self._pads]) if self._pads[name] in losers)
        self._pads[name].frames.contradicts = why
        return name


def _comparable(pad: PadTime, peer: PadTime) -> bool:
    its, theirs = pad.frames, peer.frames
    if pad is peer or not (peer.present and its.latest and theirs.latest):
        return False
    # A frame from before the other's suspend belongs to another count.
    return (
        its.bus == theirs.bus
        and not theirs.contradicts
        and abs(its.latest[1].earliest_ns - theirs.latest[1].earliest_ns) < _COMPARABLE_NS
        and all(
            (since := one.frames.steady_since) is not None
            and one.clock.span(since).latest_ns < span.earliest_ns
            for one, span in ((pad, theirs.latest[1]), (peer, its.latest[1]))
        )
    )


def _contradiction(pad: PadTime, peer: PadTime) -> Contradiction | None:
    assert pad.frames.latest
    assert peer.frames.latest
    (its, when), (theirs, then) = pad.frames.latest, peer.frames.latest
    soonest_ns, latest_ns = then.earliest_ns - when.latest_ns, then.latest_ns - when.earliest_ns
    least_ns, most_ns = starts_apart(its, theirs, (soonest_ns + latest_ns) // 2)
    if most_ns < soonest_ns or latest_ns < least_ns:
        return "probes"
    marks = pad.wire.marks_near(its.stamp), peer.wire.marks_near(theirs.stamp)
    wired = wire_gap(its.stamp, marks[0], theirs.stamp, marks[1], pad.blur_ns + peer.blur_ns)
    return "wire" if wired and (most_ns < wired[0] or wired[1] < least_ns) else None
