"""The unmodified firmware on an emulated Pico, against the host's own hub, link and arbiter."""

import hashlib
from itertools import pairwise
from random import Random
from statistics import median
from unittest import mock

import pytest

from firstpress.pads import flash
from firstpress.pads.hub import Hub
from firstpress.pads.protocol import LineReader, command
from firstpress.timing.arbiter import Arbiter
from firstpress.units import MS, SECOND, US
from tests.chip.pico import ZERO_NS, Pico, Port
from tests.firmware.silicon import Silicon
from tests.firmware.stepping import PINS, led_colours, press_at, set_pin_at, watch

COLLECTING = 22  # a spare pin

# Makes the firmware's own interpreter collect garbage 40 times a second, and shows when it does.
BOOT = (
    b"""
import gc, machine
collecting = machine.Pin(%d, machine.Pin.OUT, value=0)
ballast = [[n] for n in range(600)]
def collect(timer):
    collecting.on()
    gc.collect()
    collecting.off()
timer = machine.Timer(period=25, callback=collect)
"""
    % COLLECTING
)


class Rig:
    def __init__(self, image):
        self.pico = Pico(image, {"boot.py": BOOT, **flash.files()})
        self.mcu = self.pico.mcu
        self.collections = watch(self.mcu, COLLECTING)
        self.capture = self.mcu.pio[0].machines[0]
        assert self.pico.run(3 * SECOND, lambda: self.capture.enabled), self.pico.output
        self.arbiter = Arbiter()
        self.hub = Hub(self.pico, self.arbiter, mock.Mock(), Random(1))
        self.pico.on_output = lambda data: self.hub.received("usb", data, self.pico.now_ns())
        self.hub.opened("usb", self.pico.write)
        self.await_pad()

    def await_pad(self):
        assert self.pico.run(SECOND, lambda: self.hub.pads), self.pico.output
        [self.name] = self.hub.pads

    def closed(self):
        assert self.pico.run(SECOND, lambda: not self.arbiter.owing())
        return self.arbiter.close(self.pico.now_ns())

    def press_once(self):
        at_ns = self.mcu.clock.nanos + MS
        press_at(self.mcu, at_ns, 0, 5 * MS, Random(1), bounce_ns=MS)
        self.pico.run(50 * MS)
        [press] = self.closed()
        assert press.earliest_ns <= ZERO_NS + at_ns <= press.latest_ns


@pytest.fixture(scope="module")
def rig(image):
    return Rig(image)


def report(capsys, text):
    with capsys.disabled():
        print(f"\n  emulated: {text}")


def test_micropython_assembles_the_words_that_ci_runs(rig):
    programs = Silicon().load("programs")
    offset = 32 - len(programs.leds.code) - len(programs.capture.code)
    expected = programs.capture.words(offset) + programs.leds.words(0)
    assert rig.mcu.pio[0].instructions[offset:] == expected


def test_stamps_are_within_half_a_microsecond_while_garbage_is_collected(rig, capsys):
    rng = Random(2)
    truth, presses, seen = [], [], len(rig.pico.output)
    for _ in range(12):
        rig.hub.send(rig.name, command("light", "ff8004", 20) + command("tone", 2000, 20))
        start_ns = int(rig.mcu.clock.nanos)
        for button in range(9):
            truth.append((start_ns + rng.randrange(MS, 30 * MS), button))
            press_at(rig.mcu, *truth[-1], hold_ns=8 * MS, rng=rng, bounce_ns=3 * MS)
        rig.pico.run(60 * MS)
        assert rig.pico.run(SECOND, lambda: rig.pico.output.count(b" up ", seen) == len(truth))
        presses += rig.closed()

    truth.sort()
    assert [press.button for press in presses] == [button for _, button in truth]
    # The pad's clock has its own zero, so one constant is taken off all its stamps.
    offsets = [press.stamp - at_ns for press, (at_ns, _) in zip(presses, truth, strict=True)]
    errors = [abs(offset - median(offsets)) for offset in offsets]
    spans = [(start, end) for (start, high), (end, _) in pairwise(rig.collections) if high]
    during = sum(any(start < at_ns < end for start, end in spans) for at_ns, _ in truth)
    widths = [press.latest_ns - press.earliest_ns for press in presses]
    report(
        capsys,
        f"{len(truth)} bouncing presses, {during} of them during a garbage collection"
        f" (median {median(end - start for start, end in spans) / MS:.1f} ms);"
        f" stamp error median {median(errors):.0f} ns, worst {max(errors):.0f} ns,"
        f" spread {max(offsets) - min(offsets)} ns;"
        f" host intervals median {median(widths) / US:.0f} µs",
    )
    assert during >= 10
    assert max(offsets) - min(offsets) <= 500
    for press, (at_ns, _) in zip(presses, truth, strict=True):
        assert press.earliest_ns <= ZERO_NS + at_ns <= press.latest_ns


def test_the_pad_pulses_the_wire_without_ever_driving_it_high(rig):
    wire = rig.arbiter.pads[rig.name].wire
    # The pulser has no sender until its own first pulse, up to a second after the pad has joined.
    assert rig.pico.run(2 * SECOND, lambda: wire.judged_ns)
    driven = watch(rig.mcu, PINS.SYNC)
    rig.hub.pulser.pulse()
    asked_ns = rig.pico.now_ns()
    assert rig.pico.run(400 * MS, lambda: wire.judged_ns > asked_ns)
    mark = wire.marks_near(rig.arbiter.pads[rig.name].stamp)[-1]
    falls = [at_ns for at_ns, _ in driven[::2]]
    assert not any(high for _, high in driven)
    assert mark.second - mark.first == pytest.approx(falls[1] - falls[0], abs=80)
    assert mark.second - mark.first > 3 * MS


def test_a_probe_is_answered_from_between_its_two_stamps(image, capsys):
    """On a pad that is left in peace, to show how long the firmware itself takes."""
    pico = Pico(image, flash.files())
    pico.run(3 * SECOND, lambda: pico.mcu.pio[0].machines[0].enabled)
    marks, spent = watch(pico.mcu, PINS.MARKER), []
    for token in range(1000, 1015):
        pico.run(3 * MS + token % 7 * 37 * US)
        sent_ns, seen = pico.mcu.clock.nanos, len(pico.output)
        pico.write(command("probe", token))
        assert pico.run(50 * MS, lambda seen=seen: b"\n" in pico.output[seen:])
        (began_ns, _), (answered_ns, _) = marks[-2:]
        [line] = LineReader().feed(bytes(pico.output[seen:]))
        assert (int(line.fields[2]) - int(line.fields[1])) * 80 == pytest.approx(
            answered_ns - began_ns, abs=80
        )
        spent.append(
            [b - a for a, b in pairwise([sent_ns, began_ns, answered_ns, pico.mcu.clock.nanos])]
        )
        assert min(spent[-1]) > 0
    noticing, reading, writing = (median(each) / US for each in zip(*spent, strict=True))
    report(
        capsys,
        f"a probe takes {noticing:.0f} µs to notice,"
        f" {reading:.0f} to read and {writing:.0f} to answer",
    )


def test_sync_edges_are_stamped_on_the_same_clock(rig):
    rig.pico.run(20 * MS)
    seen = len(rig.pico.output)
    start_ns = rig.mcu.clock.nanos
    for after_ns, level in ((MS, 0), (MS + 20 * US, 1), (4_321_000, 0), (4_400_000, 1)):
        set_pin_at(rig.mcu, start_ns + after_ns, PINS.SYNC, level)
    rig.pico.run(25 * MS)
    lines = LineReader().feed(bytes(rig.pico.output[seen:]))
    first, second = (int(line.fields[0]) * 80 for line in lines if line.kind == "sync")
    assert second - first == pytest.approx(3_321_000, abs=80)


def test_the_leds_light_and_the_piezo_sounds(rig):
    leds, piezo = watch(rig.mcu, PINS.LEDS), watch(rig.mcu, PINS.PIEZO)
    rig.hub.send(rig.name, command("light", "ff8004", 0) + command("tone", 2000, 20))
    rig.pico.run(60 * MS)
    assert led_colours(leds) == [(63, 32, 1)] * PINS.LED_COUNT
    periods = [b - a for a, b in pairwise(at for at, high in piezo if high)]
    assert median(periods) == pytest.approx(500 * US, rel=0.01)
    assert piezo[-1][0] < rig.mcu.clock.nanos - 10 * MS
    assert not piezo[-1][1]


def test_modem_commands_and_cut_lines_do_no_harm(rig):
    rig.pico.write(b"AT\rAT+GMM\r\n#pro")
    rig.press_once()


def test_after_a_stall_the_firmware_starts_a_new_clock(rig):
    rig.mcu.dma.channels[0].abort()
    for index in range(20):
        set_pin_at(rig.mcu, rig.mcu.clock.nanos + (index + 1) * US, PINS.SYNC, index % 2)
    assert rig.pico.run(SECOND, lambda: not rig.hub.pads)
    rig.await_pad()
    rig.press_once()


def test_ctrl_c_stops_dma_and_gives_the_prompt_to_mpremote(rig):
    rig.pico.write(b"\x03")
    assert rig.pico.run(200 * MS, lambda: b">>> " in rig.pico.output)
    assert not rig.capture.enabled
    assert not rig.mcu.dma.channels[0].active


@pytest.mark.parametrize("running", [False, True], ids=["a new Pico", "a running pad"])
def test_flash(image, monkeypatch, running):
    older = flash.files() | {"pad/lines.py": flash.files()["pad/lines.py"] + b"# older"}
    older[flash.MANIFEST] = hashlib.sha256(older["pad/lines.py"]).hexdigest().encode()
    pico = Pico(image, older if running else {"main.py": b"print('mine')"})
    pico.run(500 * MS if running else 150 * MS, lambda: pico.mcu.pio[0].machines[0].enabled)
    assert pico.mcu.pio[0].machines[0].enabled == running
    pico.run(20 * MS)
    monkeypatch.setattr("serial.serial_for_url", lambda *args, **options: Port(pico))
    monkeypatch.setattr(flash, "_ANSWER_S", 300)  # The emulator is far slower than the clock.
    said = flash.install(flash.SerialTransport("emulated"))
    assert said.endswith(
        "is updated" if running else "is ready; its main.py is kept as main.py.old"
    )
