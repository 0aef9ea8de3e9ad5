"""The shipped PIO program, DMA set-up and core, on an emulated RP2040's PIO and DMA."""

from random import Random

import pytest

from firstpress.pads import firmware
from firstpress.pads.protocol import LineReader
from firstpress.units import MS, US
from tests.firmware.silicon import HEAP, Silicon
from tests.firmware.stepping import (
    CYCLE_NS,
    PINS,
    Frames,
    led_colours,
    press_at,
    run_cycles,
    set_pin_at,
    watch,
)

TICK_NS = 80


class Rig:
    def __init__(self):
        self.silicon = Silicon()
        self.mcu = self.silicon.mcu
        self.board = self.silicon.board()
        self.started_ns = self.mcu.clock.nanos
        self.pad = firmware.load("core").Pad(self.board)

    def run(self, for_ns, poll_every_ns=200 * US):
        end_ns = self.mcu.clock.nanos + for_ns
        while self.mcu.clock.nanos < end_ns:
            run_cycles(self.mcu, poll_every_ns // CYCLE_NS)
            self.pad.poll()

    def chatter(self, edges, gap_ns):
        for index in range(edges):
            set_pin_at(self.mcu, self.mcu.clock.nanos + (index + 1) * gap_ns, PINS.SYNC, index % 2)

    def said(self, kind):
        lines = LineReader().feed(bytes(self.silicon.output))
        return [[int(field) for field in line.fields] for line in lines if line.kind == kind]

    def errors_ns(self, truth):
        stamps = dict(self.said("down"))
        assert len(self.said("down")) == len(truth)
        return [stamps[button] * TICK_NS - (at - self.started_ns) for button, at in truth.items()]


@pytest.fixture
def rig():
    return Rig()


def test_bouncing_contacts_are_stamped_within_a_tick_while_the_ring_wraps(rig):
    rng = Random(1)
    truth = {button: rng.randrange(100 * US, 6 * MS) for button in range(9)}
    for button, at_ns in truth.items():
        press_at(rig.mcu, at_ns, button, 3 * MS, rng, bounce_ns=2 * MS)
    rig.chatter(1200, 9_973)  # Every record takes the loop's other branch.
    rig.board.light(0xFFFFFF)
    rig.run(13 * MS, poll_every_ns=100 * US)
    assert rig.board.tick_hz * TICK_NS == 10**9
    assert rig.board.recorded() > 1024
    assert not rig.said("lost")
    assert max(map(abs, rig.errors_ns(truth))) <= TICK_NS


def test_presses_200_ns_apart_keep_their_order_whatever_their_pins(rig):
    for index, button in enumerate(reversed(range(9))):
        set_pin_at(rig.mcu, 50 * US + 200 * index, PINS.FIRST_INPUT + button, 0)
    rig.run(100 * US)
    assert [button for button, _ in rig.said("down")] == list(reversed(range(9)))


def test_the_count_wraps_without_losing_a_tick(rig):
    rig.run(10 * US, poll_every_ns=10 * US)
    machine = rig.mcu.pio[0].machines[0]
    while machine.pc != rig.silicon.free_slots + 2:  # the top of the loop
        run_cycles(rig.mcu, 1)
    skipped = 2**32 - 2000 - machine.output_shift_reg
    machine.output_shift_reg += skipped
    rig.started_ns -= skipped * TICK_NS
    truth = {0: 100 * US, 1: 300 * US}
    for button, at_ns in truth.items():
        set_pin_at(rig.mcu, at_ns, PINS.FIRST_INPUT + button, 0)
    rig.run(400 * US)
    (_, before), (_, after) = rig.said("down")
    assert before < 2**32 < after
    assert max(map(abs, rig.errors_ns(truth))) <= TICK_NS


def test_an_overrun_is_reported_stays_inside_the_ring_and_costs_no_time(rig):
    rig.chatter(1500, 400)
    truth = {6: 900 * US}
    set_pin_at(rig.mcu, truth[6], PINS.FIRST_INPUT + 6, 0)
    rig.run(700 * US, poll_every_ns=700 * US)
    rig.run(500 * US, poll_every_ns=100 * US)
    assert len(rig.said("lost")) == 1
    assert abs(rig.errors_ns(truth)[0]) <= TICK_NS
    assert not rig.board.stalled()
    ram, ring_at = bytes(rig.mcu.sram), HEAP - 0x20000000 + -HEAP % 8192
    assert not any(ram[:ring_at] + ram[ring_at + 8192 :])


@pytest.mark.parametrize("missed", [(), (0,), range(2048)], ids=["all", "one missed", "suspended"])
def test_a_frame_is_stamped_under_its_own_number_or_not_at_all(rig, missed):
    frames = Frames(rig.mcu, number=2046)
    frames.reaches = lambda number: number not in missed
    rig.run(200 * US)
    rig.pad._obey([b"frame"])
    while rig.pad.poll():
        pass
    starts = {number: at_ns - rig.started_ns for number, at_ns in frames.starts}
    lags_ns = [ticks * TICK_NS - starts[number] for number, ticks in rig.said("frame")]
    assert len(lags_ns) == (len(missed) < 2048)
    assert all(0 <= lag_ns < 400 for lag_ns in lags_ns)
    assert rig.mcu.clock.nanos < 4 * MS


def test_a_stalled_state_machine_is_noticed(rig):
    rig.board._dma.close()
    rig.chatter(20, 400)
    run_cycles(rig.mcu, 2000)
    assert rig.board.stalled()


def test_the_leds_get_the_colour_at_a_quarter_of_its_brightness(rig):
    rig.run(200 * US)
    changes = watch(rig.mcu, PINS.LEDS)
    rig.board.light(0xFF8004)
    rig.run(200 * US)
    assert led_colours(changes) == [(63, 32, 1)] * PINS.LED_COUNT
