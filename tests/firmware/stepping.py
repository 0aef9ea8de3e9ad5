"""What both emulator tests share: pins that change at known times, frames, and exact stepping."""

from itertools import pairwise

from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.usb import INTR_DEV_SOF, SOF_RD

from firstpress.pads import firmware

CYCLE_NS = 8  # 125 MHz
PINS = firmware.load("pins")


class Frames:
    """A model of USB frames, which the emulator lacks for a device.

    It follows the datasheet's account of the registers, so it tests our reading and not the chip.
    """

    def __init__(self, mcu, number=1700, period_ns=1_000_040):
        self.starts = []  # (number, time), of those that reached the chip
        self.reaches = lambda number: True
        self._mcu = mcu
        self._number = number
        self._period_ns = period_ns
        self._next_ns = 0
        self._alarm = mcu.clock.create_alarm(self._start)
        self._alarm.schedule(0)
        usb, read = mcu.usb_ctrl, mcu.usb_ctrl.read_uint32

        def read_and_clear(offset):
            if offset == SOF_RD:
                usb._int_raw &= ~INTR_DEV_SOF
                usb.check_interrupts()
            return read(offset)

        usb.read_uint32 = read_and_clear

    def _start(self):
        usb, now_ns = self._mcu.usb_ctrl, self._mcu.clock.nanos
        self._number = (self._number + 1) % 2048
        if self.reaches(self._number):
            self.starts.append((self._number, now_ns))
            usb._sof_frame_number = self._number
            usb._int_raw |= INTR_DEV_SOF
            usb.check_interrupts()
        self._next_ns += self._period_ns
        self._alarm.schedule(self._next_ns - now_ns)


def set_pin_at(mcu, at_ns, gpio, level):
    alarm = mcu.clock.create_alarm(lambda: mcu.gpio[gpio].set_input_value(bool(level)))
    alarm.schedule(at_ns - mcu.clock.nanos)


def press_at(mcu, at_ns, button, hold_ns, rng, bounce_ns):
    """Close a button at `at_ns`. It bounces both then and when it opens."""
    for start_ns, level in ((at_ns, 0), (at_ns + hold_ns, 1)):
        bounces = sorted(rng.sample(range(200, bounce_ns, 200), 2 * rng.randint(1, 4)))
        for index, after_ns in enumerate([0, *bounces]):
            set_pin_at(mcu, start_ns + after_ns, PINS.FIRST_INPUT + button, level ^ index % 2)


def run_cycles(mcu, cycles):
    """Step cycle by cycle: in larger steps the emulator lets a fast state machine fall behind."""
    tick, advance = mcu.clock.tick, mcu.pio[0].advance
    for _ in range(cycles):
        tick(CYCLE_NS)
        advance(1)


def watch(mcu, gpio):
    """Return a list that grows by (time, level) whenever the chip changes an output."""
    changes = []
    mcu.gpio[gpio].add_listener(
        lambda new, old: changes.append((mcu.clock.nanos, new == GPIOPinState.HIGH))
    )
    return changes


def led_colours(changes):
    """Decode a WS2812 waveform to (red, green, blue) for each pixel, checking its pulses."""
    highs = [end - start for (start, high), (end, _) in pairwise(changes) if high]
    assert all(250 <= ns <= 450 or 650 <= ns <= 950 for ns in highs), highs
    bits = "".join("01"[ns > 550] for ns in highs)
    values = [int(bits[at : at + 8], 2) for at in range(0, len(bits), 8)]
    return list(zip(values[1::3], values[::3], values[2::3], strict=True))
