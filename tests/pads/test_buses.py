"""Games and check-ups by USB frames, with the firmware's core in every pad."""

from random import Random

import pytest

from firstpress.activities.dobble.events import Ruled
from firstpress.pads.setup.findings import figures, notes
from firstpress.pads.virtual.bus import VirtualBus
from firstpress.table import inputs as m
from firstpress.units import MS, SECOND, US
from tests.rigs import RacingTable

CERTAIN, TOO_CLOSE = ("certain", 1, ()), ("too-close", None, ())


def bus(name="1"):
    """All of these count alike."""
    return VirtualBus(name, Random(1))


def table_on(*buses, wired=(), **options):
    return RacingTable(wired, buses=dict(enumerate(buses or [bus()] * 3, 1)), **options)


def states(table):
    return [(pad.frames, pad.evidence) for pad in table.station.doctor.report().pads]


def test_one_bus_decides_25_us_through_many_wraps_of_the_number():
    table = table_on()
    table.pads[2].stall(40 * MS)
    for first, second in [(2, 1), (1, 3), (3, 2)] * 3:
        assert table.race(first, second, 25 * US) == ("certain", first, ())
    assert table.race(1, 2, 3 * US) == TOO_CLOSE
    assert table.stored(Ruled)[0].first[0].press.frame
    assert table.troubles == []


def test_controllers_whose_numbers_agree_are_not_taken_for_one():
    twin = bus("3")
    twin.zero_ns += 200 * US  # which would put its pad 100 µs ahead
    table = table_on(bus(), twin, bus())
    assert table.race(1, 2, 100 * US) == TOO_CLOSE
    assert table.race(1, 3, 100 * US) == CERTAIN
    report = table.station.doctor.report()
    assert states(table) == [("good", "frames"), ("alone", "probes"), ("good", "frames")]
    assert notes(report)[0].startswith("Pad pad2 is on another USB bus. Replug it beside pad1")
    assert figures(report.pads[0])["Timed by"] == "USB frames, ±10.3 µs"
    assert report.healthy


def test_a_pad_without_frames_races_by_its_probes():
    table = table_on(bus(), None, bus())
    assert table.race(1, 2, 25 * US) == TOO_CLOSE
    assert table.race(1, 2, 4 * MS) == CERTAIN
    assert "update pad2 with `firstpress flash`" in notes(table.station.doctor.report())[0]


def test_frames_that_contradict_the_probes_are_dropped_and_named():
    odd = bus()
    odd.zero_ns += 7 * MS
    table = table_on(bus(), odd, bus())
    assert states(table) == [("good", "frames"), ("contradicted", "probes"), ("good", "frames")]
    [fault] = table.station.doctor.report().pads[1].faults
    assert fault.startswith("Its USB frames contradict its probes")
    assert table.race(1, 2, 4 * MS) == table.race(1, 3, 25 * US) == CERTAIN


def test_frames_that_contradict_the_wire_are_dropped_and_the_wire_decides():
    table = table_on(wired=(1, 2, 3))
    assert (table.race(1, 2, 2 * US), table.troubles) == (CERTAIN, [])
    table.pads[1].chip.frame_lag_ns = 60 * US
    table.wait(3 * SECOND)
    assert table.troubles == [
        "On Fox's pad, its USB frames contradict the sync wire, and are no longer used."
    ]
    assert table.race(1, 2, 2 * US) == CERTAIN


def test_after_a_suspend_the_new_count_is_learnt():
    shared = bus()
    table = table_on(shared, shared, shared)
    shared.suspended = True
    table.wait(SECOND)
    assert states(table) == [("unsteady", "probes")] * 3
    assert table.race(1, 2, 25 * US) == TOO_CLOSE
    shared.suspended, shared.zero_ns = False, shared.zero_ns + 333_333 * US
    table.wait(1500 * MS)
    assert (table.race(1, 2, 25 * US), table.troubles) == (CERTAIN, [])


def test_a_pad_that_is_replugged_to_the_others_bus_shares_their_frames():
    table = table_on(bus("3"), bus(), bus())
    table.unplug[1]()
    table.pads[1].chip.bus = bus()
    table.plug(table.pads[1])
    table.wait(2 * SECOND)
    table.win(3)  # Nobody can vouch for all of this deal.
    assert table.race(1, 2, 25 * US) == CERTAIN


@pytest.mark.parametrize(("lag_us", "outside"), [(3, 0), (40, 10)])
def test_the_loop_back_measures_the_true_error_of_frames(lag_us, outside):
    table = table_on()
    table.station.send(m.Examining(True))
    table.pads[2].chip.frame_lag_ns = lag_us * US
    table.station.doctor.check_loop_back(True)
    for _ in range(10):
        table.press(1, 0)
        table.press(2, 0)
        table.wait(400 * MS)
    report = table.station.doctor.report()
    [check] = report.loop_backs
    assert (check.by_frames, check.frames_outside_bound) == (10, outside)
    assert check.worst_frames_error_ns == pytest.approx(lag_us * US, abs=600)
    assert ["further apart than USB frames allow" in f for f in report.faults] == [True] * (
        outside > 0
    )
