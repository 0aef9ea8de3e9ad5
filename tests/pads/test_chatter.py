"""A button that chatters is set aside, and one that is hammered is not."""

from random import Random
from unittest import mock

import pytest

from firstpress.pads.hub import Hub
from firstpress.pads.scheduler import SimulatedTime
from firstpress.pads.virtual.pad import Traits, VirtualPad
from firstpress.table import inputs as m
from firstpress.timing.arbiter import Arbiter
from firstpress.timing.races import Races
from firstpress.units import MS, SECOND, US
from tests.rigs import SimulatedTable

NOTICE = "the centre button chatters, and is ignored until it is quiet."
WAYS = {  # the period and the time closed, in microseconds, and the pad's debounce time
    "50 changes a second": (40_000, 20_000, True),
    "50 Hz": (20_000, 10_000, True),
    "50 Hz in short contacts": (20_000, 1000, True),
    "1 kHz": (1000, 500, True),
    "1 kHz, on a pad that lets all through": (1000, 500, False),
}


def toggle(pad, time, seconds, period_us, closed_us, debounces=True):
    if not debounces:
        pad._core._buttons._ms = 1
    for after_us in range(0, int(seconds * 1e6), period_us):
        at_ns = time.now_ns() + after_us * US
        pad.chip.edge(at_ns, 0, 0)
        pad.chip.edge(at_ns + closed_us * US, 0, 1)
        time.at(at_ns + 100 * US, pad._run)


@pytest.fixture(params=WAYS.values(), ids=WAYS)
def way(request):
    return request.param


def test_it_reaches_no_activity_and_takes_no_seat_until_it_is_quiet(way):
    table = SimulatedTable(2, game=None)
    toggle(table.pads[1], table.time, 9, *way)
    table.wait(SECOND)
    presses = []
    table.station.arbiter.witness = presses.append
    table.wait(7 * SECOND)
    assert table.whole.notice == f"On Fox's pad, {NOTICE}"
    assert "chatters" in table.station.doctor.report().pads[0].faults[0]
    table.station.send(m.Leave(1))
    table.wait(2 * SECOND)
    assert (presses, list(table.whole.seats)) == ([], [2])
    assert table.whole.notice == f"On pad pad1, {NOTICE}"
    table.wait(2 * SECOND)
    table.press(1, 0)
    table.wait(SECOND)
    assert (table.whole.notice, list(table.whole.seats)) == ("", [1, 2])


def test_the_pads_other_buttons_play_on_and_its_centre_pauses_nothing():
    table = SimulatedTable(2)
    toggle(table.pads[1], table.time, 20, *WAYS["50 Hz"])
    table.wait(8 * SECOND)
    table.win(1)
    assert table.counts == [2, 1]


def test_the_others_can_start_a_game_without_its_vote():
    table = SimulatedTable(2, game=None)
    toggle(table.pads[1], table.time, 9, *WAYS["50 Hz"])
    table.wait(SECOND)
    table.choose("dobble")
    table.read()
    table.press(2, 0)
    table.wait(SECOND)
    assert table.station.table.root.staged


def test_it_is_in_no_race_from_its_first_contact_on(way):
    time, arbiter = SimulatedTime(), Arbiter()
    hub, races, told = Hub(time, arbiter, mock.Mock(), Random(1)), Races(arbiter), []
    pads = [VirtualPad(name, Traits(), time, Random(name)) for name in "ab"]
    for pad in pads:
        pad.plug_into(hub, pad.uid)
    arbiter.watch("ab")
    time.run(SECOND)
    toggle(pads[0], time, 3, *way)
    pads[1].press(0, time.now_ns() + 1500 * MS)
    for _ in range(300):
        time.run(10 * MS)
        told += races.step("ab", time.now_ns())
    [race] = told
    assert ([press.device for press in race.order], race.verdict.certainty) == (["b"], "certain")


def test_a_relapse_must_be_followed_by_a_longer_quiet():
    table, waits = SimulatedTable(1, game=None), []
    for _ in range(3):
        toggle(table.pads[1], table.time, 0.5, *WAYS["50 changes a second"])
        table.wait(500 * MS)
        began_ns = table.time.now_ns()
        assert table.time.run(20 * SECOND, lambda: not table.station.arbiter.set_aside["pad1"])
        waits.append(round((table.time.now_ns() - began_ns) / SECOND))
    assert waits == [2, 4, 8]


@pytest.mark.parametrize("a_second", [8, 12, 16])
def test_a_child_who_hammers_is_no_fault_even_behind_a_stalled_link(a_second):
    table, rng, presses = SimulatedTable(1, game=None), Random(1), []
    table.station.send(m.Examining(True))
    table.station.arbiter.witness = presses.append
    table.pads[1].stall(SECOND)
    for index in range(10 * a_second):
        at_ns = table.time.now_ns() + index * SECOND // a_second + rng.randrange(10 * MS)
        table.pads[1].press(0, at_ns, 25 * MS)
    table.wait(11 * SECOND)
    assert len(presses) == 10 * a_second
    assert table.station.doctor.report().healthy
