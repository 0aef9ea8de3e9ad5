"""Run by MicroPython: 40 minutes of a pad's life. It prints the pad's lines, and the truth."""

import sys
from array import array

import micropython

from pad import lines
from pad.core import RING_RECORDS, Pad

TICK_HZ = 15_000_000


class Board:
    uid = b"e6614c311b4f2a2b"
    boot = b"0badcafe"
    tick_hz = TICK_HZ
    offers = b"pulse frames"
    lead_us = 0

    def __init__(self):
        self.ring = memoryview(array("H", bytes(8 * RING_RECORDS)))
        self.ticks = self.records = self.hz = 0
        self.pins = 0x3FF
        self.ms = 0x3FFFFFFF - 600_000  # so that ticks_ms wraps too, after ten minutes
        self.inbox = []
        self.record()

    def record(self):
        at = self.records % RING_RECORDS * 4
        self.ring[at] = self.pins
        self.ring[at + 2] = self.ticks & 0xFFFF
        self.ring[at + 3] = self.ticks >> 16 & 0xFFFF
        self.records += 1

    def toggle(self, bit, after_ticks):
        self.ticks += after_ticks
        self.pins ^= 1 << bit
        self.record()

    def recorded(self):
        return self.records

    def millis(self):
        return self.ms

    def set_marker(self, level):
        self.toggle(10, 1)

    def set_marker_at_frame(self, level):
        self.toggle(10, 900)
        print("started", self.ms % 2048, self.ticks)
        return self.ms % 2048

    def micros(self):
        return self.ticks // 15 & 0x3FFFFFFF

    def write_after(self, line, micros, taken):
        self.write(line)
        return True

    def readable(self, taken):
        return bool(self.inbox)

    def read(self):
        return self.inbox.pop(0)

    def write(self, line):
        print(line.decode().strip())

    def light(self, rgb):
        pass

    def tone(self, hz):
        print("tone", hz, self.ms)


def wait(ms):
    board.ticks += ms * (TICK_HZ // 1000)
    board.ms = (board.ms + ms) & 0x3FFFFFFF
    pad.poll()


def send(body):
    board.inbox += [b"#", lines.seal(body)[1:]]
    pad.poll()
    pad.poll()


def press(button, after_ticks):
    board.toggle(button, after_ticks)
    print("true", button, board.ticks)
    for gap in (700, 9000, 30, 20_000):
        board.toggle(button, gap)
    wait(60)
    for gap in (1, 4000, 15_000):
        board.toggle(button, gap)
    wait(40)


print("maxsize", sys.maxsize)
board = Board()
pad = Pad(board)
send(b"#hello")
send(b"#frame")
for second in range(2400):
    # The count's top half changes, small ints end, and the count wraps, all in mid-bounce.
    to_boundary = -board.ticks % (1 << 30)
    if 1000 < to_boundary < 2 * TICK_HZ:
        press(second % 9, to_boundary - 800)
    elif second % 7 == 0 and second < 1200:  # After that, only the heartbeat sees the count.
        press(second % 9, second)
        send(b"#probe %d" % second)
    wait(1001)

board.ms = 0x3FFFFFFF - 20
send(b"#tone 440 50")
for _ in range(10):
    wait(10)

send(b"#probe 1")
micropython.heap_lock()
for _ in range(100):
    pad.poll()
micropython.heap_unlock()
print("idle without garbage")
