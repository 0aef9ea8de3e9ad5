"""The link models, and a pad that is light enough for millions of races.

It speaks the real protocol to the real hub, but has no firmware in it: the firmware's core is
tested elsewhere, and here only its latency is modelled.
"""

import heapq
import math
from collections import deque
from dataclasses import dataclass
from zlib import crc32

from firstpress.units import MS, SECOND, US


@dataclass(frozen=True)
class LinkModel:
    stall_share: float = 0.01
    stall_ns: tuple = (4 * MS, 10 * MS)
    lopsided_ns: int = 0  # up to this much is added to one direction of each pad, for good
    missed_pulses: float = 0
    glitches_a_second: float = 0
    hiccup_share: float = 0.002  # of the host's reads, which are then up to 3 ms late
    missed_frames: float = 0
    hub_skew_ns: int = 2 * US  # the most by which a pad sees frames late, for good
    twin_controllers: bool = False  # two pads are on another bus, whose numbers agree
    # What the firmware takes on the emulator (see `make test-chip`).
    noticing_ns: tuple = (190 * US, 400 * US)  # a command or an edge, unless it stalls
    reading_ns: int = 1900 * US  # from a probe's first stamp to its second
    answering_ns: int = 80 * US  # from there until the answer is out
    writing_ns: int = 700 * US  # any other line
    has_frames: bool = True


LINKS = {
    "normal": LinkModel(),
    "nasty": LinkModel(0.05, (4 * MS, 30 * MS), 2 * MS, 0.05, 0.03, 0.02, 0.2, 9 * US, True),
}

# The normal link, with the firmware from before frames.
MODELS = LINKS | {
    "pico": LinkModel(
        noticing_ns=(400 * US, 850 * US),
        reading_ns=1650 * US,
        answering_ns=550 * US,
        writing_ns=550 * US,
        has_frames=False,
    )
}
_FRAME_TRIES = 3


class Link:
    """Draws one pad's delays."""

    def __init__(self, model, rng):
        self._model = model
        self._random = rng.random
        extra_ns = rng.uniform(0, model.lopsided_ns)
        self._to_pad_ns, self._to_host_ns = rng.choice(((extra_ns, 0), (0, extra_ns)))

    def _usb_ns(self):
        random = self._random
        # 100 to 400 us, the wait for a frame, and 0 to 100 us of the host's own jitter
        return 100 * US + random() * 300 * US + random() * MS + random() * 100 * US

    def to_pad_ns(self):
        return int(self._usb_ns() + self._to_pad_ns)

    def to_host_ns(self):
        hiccup_ns = self._random() * 3 * MS if self._random() < self._model.hiccup_share else 0
        return int(self._usb_ns() + self._to_host_ns + hiccup_ns)

    def firmware_ns(self):
        stalls = self._random() < self._model.stall_share
        least, most = self._model.stall_ns if stalls else self._model.noticing_ns
        return int(least + self._random() * (most - least))


class Crystal:
    """Within 50 ppm of true, of which 2 ppm wander back and forth over one to three minutes."""

    def __init__(self, rng):
        self.tick_hz = rng.choice((12_500_000, 15_000_000))
        self._rate = 1 + rng.uniform(-48e-6, 48e-6)
        self._speed = math.tau / rng.uniform(60 * SECOND, 180 * SECOND)
        self._phase = rng.uniform(0, math.tau)
        self._zero_ns = rng.uniform(SECOND, 1000 * SECOND)

    def ticks(self, at_ns):
        wander_ns = 2e-6 / self._speed * math.sin(self._phase + self._speed * at_ns)
        return int((self._zero_ns + at_ns * self._rate + wander_ns) * (self.tick_hz / SECOND))


class ModelPad:
    def __init__(self, name, model, time, rng, deliver, pulse, bus=None):
        self.name = name
        self.link = Link(model, rng)
        self.crystal = Crystal(rng)
        self.bus = bus
        self.frame_lag_ns = rng.randrange(model.hub_skew_ns)
        self.arrived_ns = None  # when the host got its latest press
        self.probes = None  # if a list, it grows by (sent, stamp, received), in nanoseconds
        self._model = model
        self._time = time
        self._random = rng.random
        self._deliver = deliver
        self._pulse = pulse
        self._boot = b"%08x" % rng.getrandbits(32)
        self._sequence = 0
        self._frames_wanted = False
        self._edges = []
        self._outbox = deque()
        self._busy_ns = self._written_ns = self._delivered_ns = 0

    def press(self, at_ns):
        self._edge(at_ns, b"down 0")

    def sync_falls(self, at_ns):
        self._edge(at_ns, b"sync")

    def receive(self, data):
        sent_ns = self._time.now_ns()
        noticed_ns = sent_ns + self.link.to_pad_ns() + self.link.firmware_ns()
        began_ns = max(self._busy_ns, self._written_ns, noticed_ns)
        self._busy_ns = began_ns + self._model.reading_ns
        words = data[1 : data.index(b"*")].split()
        self._time.at(self._busy_ns, lambda: self._obey(words, began_ns, sent_ns))

    def _edge(self, at_ns, words):
        heapq.heappush(self._edges, (at_ns, words))
        self._time.at(at_ns + self.link.firmware_ns(), self._drain)

    def _drain(self):
        while self._edges and self._edges[0][0] <= self._time.now_ns():
            at_ns, words = heapq.heappop(self._edges)
            arrives_ns = self._say(b"%s %d" % (words, self.crystal.ticks(at_ns)))
            if words != b"sync":
                self.arrived_ns = arrives_ns
                if self._frames_wanted:
                    self._stamp_frame()

    def _stamp_frame(self):
        """The pad waits for a frame, and does nothing else meanwhile."""
        for _ in range(_FRAME_TRIES):
            free_ns = max(self._written_ns, self._time.now_ns())
            frame = self.bus.next_frame(free_ns)
            if frame and self._random() >= self._model.missed_frames:
                number, self._written_ns = frame
                at_ns = self._written_ns + self.frame_lag_ns + self._random() * 300
                self._say(b"frame %d %d" % (number, self.crystal.ticks(at_ns)))
                return
            self._written_ns = free_ns + 1400 * US

    def _obey(self, words, began_ns, sent_ns):
        now_ns = self._time.now_ns()
        if words[0] == b"probe":
            self._answer(words[1], began_ns, sent_ns)
        elif words[0] == b"pulse":
            second_ns = now_ns + US + int(words[2]) * US
            self._pulse(self, now_ns + US)
            self._pulse(self, second_ns)
            self._busy_ns = max(self._busy_ns, second_ns + 30 * US)
            self._time.at(second_ns + 30 * US, lambda: self._answer(words[1], began_ns, None))
        elif words[0] == b"frame":
            self._frames_wanted = True
            self._stamp_frame()
        elif words[0] == b"hello":
            offers = b"pulse frames" if self.bus and self._model.has_frames else b"pulse"
            self._say(
                b"hello firstpress 1 %s %d %s" % (self.name.encode(), self.crystal.tick_hz, offers)
            )

    def _answer(self, token, began_ns, sent_ns):
        self._drain()
        began = self.crystal.ticks(began_ns)
        ticks = self.crystal.ticks(max(self._written_ns, self._time.now_ns()))
        arrives_ns = self._say(b"time %s %d %d" % (token, began, ticks), self._model.answering_ns)
        if self.probes is not None and sent_ns:
            self.probes.append((sent_ns, ticks * SECOND // self.crystal.tick_hz, arrives_ns))

    def _say(self, text, takes_ns=None):
        self._sequence += 1
        body = b"@%s %d %s" % (self._boot, self._sequence, text)
        self._outbox.append(b"%s*%08x\n" % (body, crc32(body)))
        takes_ns = takes_ns or self._model.writing_ns
        self._written_ns = max(self._written_ns, self._time.now_ns()) + takes_ns
        self._delivered_ns = max(self._delivered_ns, self._written_ns + self.link.to_host_ns())
        self._time.at(self._delivered_ns, self._arrive)
        return self._delivered_ns

    def _arrive(self):
        self._deliver(self.name, self._outbox.popleft(), self._time.now_ns())
