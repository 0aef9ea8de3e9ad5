"""The sync wire: which of a pad's edges were which pulse, and what two pads' edges say together.

A pulse is two falling edges 2 to 5 ms apart. It is never identified by counting, which
one missed edge would derail, but by when USB timing says that each edge came.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from firstpress.timing.clock import DRIFT_PPM, Clock, Span
from firstpress.units import MS, SECOND, PadNs

SKEW_NS = 500  # the most by which two pads may differ in when they see one edge
WANDER_PPM = 5  # the most by which two crystals' relative rate may change within KEPT_NS
KEPT_NS = 10 * SECOND
SPACING_NS = (2 * MS, 5 * MS)
DISTRUST_NS = 3 * SECOND
_STALE_NS = 3500 * MS  # a pad that has had no pulse for this long is off the wire
_MARKS = 6

WireState = Literal["good", "absent", "noisy"]


@dataclass
class Pulse:
    number: int
    first: Span
    second: Span
    sender: str | None  # a pad, or None for the host
    seen_by: int = 0

    @property
    def travelled(self) -> bool:
        return self.seen_by > (0 if self.sender is None else 1)  # A pad sees its own.


class Mark(NamedTuple):
    """A pulse on one pad's clock."""

    pulse: int
    first: PadNs
    second: PadNs


class PadWire:
    """One pad's end of the wire."""

    def __init__(self) -> None:
        self._edges: deque[PadNs] = deque(maxlen=16)
        self._expected: deque[Pulse] = deque(maxlen=8)
        self._marks: deque[Mark] = deque(maxlen=_MARKS)
        self._seen: deque[Pulse] = deque(maxlen=_MARKS)
        self._distrusted_until_ns = 0
        self.judged_ns = 0  # when the last pulse that it has accounted for ended

    def edge(self, stamp: PadNs) -> None:
        self._edges.append(stamp)

    def edges_since(self, stamp: int) -> list[PadNs]:
        return [edge for edge in self._edges if edge >= stamp]

    def expect(self, pulse: Pulse) -> None:
        self._expected.append(pulse)

    def distrust(self, now_ns: int) -> None:
        self._distrusted_until_ns = now_ns + DISTRUST_NS
        self._marks.clear()
        self._seen.clear()

    def judge(self, clock: Clock, heard_ns: int) -> None:
        """Match edges to pulses, given that the pad has reported all before `heard_ns`."""
        while self._expected and self._has_passed(self._expected[0], clock, heard_ns):
            pulse = self._expected.popleft()
            self.judged_ns = pulse.second.latest_ns
            edges, fits = [], []
            while self._edges and (span := clock.span(self._edges[0]))[0] <= self.judged_ns:
                edges.append(self._edges.popleft())
                fits.append((bool(span.within(pulse.first)), bool(span.within(pulse.second))))
            if len(fits) > 2 or (False, False) in fits:
                self.distrust(heard_ns)
            elif fits == [(True, False), (False, True)] and heard_ns >= self._distrusted_until_ns:
                self._marks.append(Mark(pulse.number, *edges))
                self._seen.append(pulse)
                pulse.seen_by += 1

    def _has_passed(self, pulse: Pulse, clock: Clock, heard_ns: int) -> bool:
        """Tell whether the pad has reported all of a pulse, by a probe or by its second edge."""
        last = clock.span(self._edges[-1]) if self._edges else None
        return pulse.second.latest_ns <= heard_ns or bool(
            last and last.within(pulse.second) and not last.within(pulse.first)
        )

    def marks_near(self, stamp: PadNs) -> tuple[Mark, ...]:
        return tuple(mark for mark in self._marks if abs(mark.first - stamp) < KEPT_NS)

    def state(self, now_ns: int) -> WireState:
        if now_ns < self._distrusted_until_ns:
            return "noisy"
        for pulse in reversed(self._seen):
            if pulse.travelled and now_ns < pulse.second.latest_ns + _STALE_NS:
                return "good"
        return "absent"


def wire_gap(
    one: PadNs, its: Sequence[Mark], other: PadNs, theirs: Sequence[Mark], blur_ns: int
) -> tuple[int, int] | None:
    """Bound how much later `other` was than `one`, by the pulses that both pads saw.

    `blur_ns` is the two clocks' blurs added together.
    """
    edge_ns = SKEW_NS + blur_ns
    by_pulse = {mark.pulse: mark for mark in theirs}
    shared, leeway_ns = [], 0
    for a in its:
        if b := by_pulse.get(a.pulse):
            allowed_ns = 2 * edge_ns + (a.second - a.first) * DRIFT_PPM // 1_000_000
            if abs((a.second - a.first) - (b.second - b.first)) <= allowed_ns:
                shared.append((a, b))
                leeway_ns = max(leeway_ns, 2 * allowed_ns)
    if not shared:
        return None
    shared.sort(key=lambda pair: abs(pair[0].first - one))
    near_a, near_b = shared[0]
    far_a, far_b = max(shared, key=lambda pair: abs(pair[0].first - near_a.first))

    # How much faster `one`'s clock runs, from the two pulses that are furthest apart.
    faster, doubt = 0.0, DRIFT_PPM / 1e6
    if base_ns := near_b.first - far_b.first:
        measured = (near_a.first - far_a.first - base_ns) / base_ns
        error = 2 * (edge_ns + leeway_ns) / abs(base_ns) + WANDER_PPM / 1e6
        if abs(measured) > doubt + error:
            return None
        if error < doubt:
            faster, doubt = measured, error

    # A glitch may stand in for a missed edge, so the bounds hold if either edge is real.
    bounds = []
    for edge_a, edge_b in ((near_a.first, near_b.first), (near_a.second, near_b.second)):
        after_ns = other - edge_b
        gap_ns = after_ns * (1 + faster) - (one - edge_a)
        # The last term is for measuring the gap itself by a pad's crystal.
        slack_ns = edge_ns + abs(after_ns) * doubt + abs(gap_ns) * DRIFT_PPM / 1e6 + 1
        bounds += [int(gap_ns - slack_ns), int(gap_ns + slack_ns)]
    return min(bounds), max(bounds)
