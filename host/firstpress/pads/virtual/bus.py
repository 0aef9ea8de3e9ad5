"""The frames of a USB controller, as virtual pads see them."""

from random import Random

from firstpress.timing.frames import NUMBERS
from firstpress.units import MS


class VirtualBus:
    def __init__(self, name: str, rng: Random) -> None:
        self.name = name
        self.period_ns = MS * (1 + rng.uniform(-100e-6, 100e-6))
        self.zero_ns = -rng.randrange(NUMBERS * MS)  # when a frame numbered 0 started
        self.suspended = False

    def next_frame(self, after_ns: int) -> tuple[int, int] | None:
        """Return the next frame's number and when it starts, or None during a suspend."""
        count = int((after_ns - self.zero_ns) // self.period_ns) + 1
        start_ns = max(self.zero_ns + int(count * self.period_ns), after_ns)
        return None if self.suspended else (count % NUMBERS, start_ns)
