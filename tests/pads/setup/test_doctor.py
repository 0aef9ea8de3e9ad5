from dataclasses import replace

import pytest

from firstpress.pads.virtual.chip import SYNC_BIT
from firstpress.pads.virtual.pad import Traits
from firstpress.table import inputs as m
from firstpress.units import MS, SECOND, US
from tests.rigs import SimulatedTable

SOUND = Traits(drift_ppm=30, to_pad_ns=200 * US, to_host_ns=300 * US, frame_ns=100 * US)


def examined(traits=SOUND, wired=(1, 2, 3)):
    table = SimulatedTable(3, game=None, traits=traits)
    table.station.send(m.Examining(True))
    table.wire_up(wired)
    table.wait(10 * SECOND)
    return table


def test_a_sound_pad_shows_its_true_figures_and_no_fault():
    table = examined()
    for index, after_us in enumerate((0, 900, 1700)):
        table.pads[2].chip.edge(table.time.now_ns() + after_us * US, 4, index % 2)
    table.wait(200 * MS)
    assert [b.down for b in table.station.doctor.report().pads[1].buttons].index(True) == 4
    table.pads[2].chip.edge(table.time.now_ns(), 4, 1)
    table.wait(300 * MS)
    report = table.station.doctor.report()
    pad = report.pads[1]
    assert report.healthy
    assert (pad.buttons[4].down, pad.buttons[4].presses, pad.wire) == (False, 1, "good")
    assert pad.buttons[4].bounce_ns == pytest.approx(1700 * US, abs=US)
    assert pad.drift_ppm == pytest.approx(30, abs=2)
    assert pad.delay_ns == pytest.approx(650 * US, abs=30 * US)
    assert 275 * US < pad.usb_error_ns < 360 * US


def hold(bit):
    return lambda table: table.pads[1].chip.edge(table.time.now_ns(), bit, 0)


def bounce(table):
    for index in range(8):
        table.pads[1].chip.edge(table.time.now_ns() + index * 2 * MS, 0, index % 2)


def short(table):
    hold(SYNC_BIT)(table)
    table.pads[1].sync_falls = lambda at_ns: None


def noise(table):
    for index in range(80):
        table.pads[1].sync_falls(table.time.now_ns() + index * 100 * MS)


@pytest.mark.parametrize(
    ("harm", "advice"),
    [
        (hold(3), "Ring button 3 is stuck. Look for"),
        (bounce, "bounces for 12 ms. Replace the switch"),
        (short, "held low. Unplug"),
        (noise, "stray edges. Check the ground"),
        (lambda table: table.wire.delays_ns.pop(table.pads[1]), "no sync pulses"),
        (lambda table: table.pads[1]._core._say(b"lost"), "lost data"),
    ],
)
def test_each_fault_is_pinned_on_its_pad_with_a_remedy(harm, advice):
    table = examined()
    harm(table)
    table.wait(8 * SECOND)
    [fault], [], [] = (pad.faults for pad in table.station.doctor.report().pads)
    assert advice in fault


@pytest.mark.parametrize(
    ("change", "advice"),
    [({"to_host_ns": 9 * MS}, "link is slow"), ({"drift_ppm": 900}, "clock is off")],
)
def test_a_slow_link_and_a_bad_crystal_are_found(change, advice):
    [fault] = examined(replace(SOUND, **change), wired=()).station.doctor.report().pads[0].faults
    assert advice in fault


def test_the_test_shows_four_colours_with_four_tones():
    table, seen = examined(), []
    table.station.doctor.test("pad2")
    for _ in range(4):
        table.wait(100 * MS)
        seen.append((table.pads[2].chip.rgb, table.pads[2].chip.hz > 0))
        table.wait(300 * MS)
    assert seen == [(rgb, True) for rgb in (0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF)]


@pytest.mark.parametrize(
    ("wired", "gap_ns", "error_ns", "outside"),
    [((1, 2), 0, (0, 600), 0), ((), 0, (600, 200 * US), 0), ((1, 2), 5 * US, (4400, 5600), 10)],
    ids=["wire", "usb", "a real gap"],
)
def test_the_loop_back_measures_the_true_error(wired, gap_ns, error_ns, outside):
    table = examined(wired=wired)
    table.station.doctor.check_loop_back(True)
    for _ in range(10):
        table.press(1, 0)
        table.press(2, 0, gap_ns)
        table.wait(400 * MS)
    report = table.station.doctor.report()
    [check] = report.loop_backs
    assert (check.presses, check.by_wire, check.outside_bound) == (10, 10 * bool(wired), outside)
    assert error_ns[0] <= check.worst_error_ns <= error_ns[1]
    assert bool(report.faults) == bool(outside)


def test_presses_during_a_check_start_no_game():
    table = examined()
    for seat in table.pads:
        table.press(seat, 0)
    table.wait(SECOND)
    assert table.view is None
    assert "being checked" in table.station.view().notice
