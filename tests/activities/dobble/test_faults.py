"""After each fault the game goes on, and whoever may have been wronged is named.

Faults of the pad alone are in tests/firmware, and of single lines in tests/pads.
"""

from random import Random

import pytest

from firstpress.activities.dobble.events import Ruled
from firstpress.pads.virtual.chip import SYNC_BIT
from firstpress.pads.virtual.pad import Traits
from firstpress.pads.virtual.wire import VirtualWire
from firstpress.table import inputs as m
from firstpress.table.seats import REFEREE
from firstpress.units import MS, SECOND, US
from tests.rigs import RacingTable, SimulatedTable, line


@pytest.fixture
def table():
    return RacingTable()


TOO_CLOSE = ("too-close", None, ())


@pytest.mark.parametrize("gpio", [False, True])
def test_the_wire_gives_the_card_to_a_press_that_is_2_us_earlier(gpio):
    table = RacingTable(gpio=gpio)
    table.pads[2].stall(40 * MS)
    assert table.race(2, 1, 2 * US) == ("certain", 2, ())
    assert (table.station.hub.pulser.sender is None) == gpio


@pytest.mark.parametrize("gpio", [False, True])
def test_an_unwired_pad_races_wired_ones_in_host_time(gpio):
    table = RacingTable(wired=(2, 3), gpio=gpio)
    assert table.race(3, 2, 3 * US) == ("certain", 3, ())
    assert table.race(1, 2, 3 * US) == TOO_CLOSE
    assert table.race(1, 2, 4 * MS) == ("certain", 1, ())


def test_a_host_pin_that_reaches_nobody_leaves_the_pulsing_to_a_pad(table):
    table.station.hub.pulser.use_pin(VirtualWire(table.time, Random(1)))
    table.wait(8 * SECOND)
    assert table.race(1, 2, 3 * US) == ("certain", 1, ())


def test_when_the_pulsing_pad_is_unplugged_another_takes_over(table):
    gone = int(table.station.hub.pulser.sender[-1])
    table.unplug[gone]()
    table.wait(4 * SECOND)
    first, second = {1, 2, 3} - {gone}
    assert table.race(first, second, 3 * US) == ("unconfirmed", first, (gone,))


def test_a_cut_wire_falls_back_to_usb_and_a_mended_one_is_found_again(table):
    del table.wire.delays_ns[table.pads[1]]
    assert table.race(1, 2, 2 * US)[1] != 2
    table.wait(12 * SECOND)
    assert table.race(1, 2, 2 * US) == TOO_CLOSE
    assert table.race(1, 2, 4 * MS) == ("certain", 1, ())
    table.pads[1].join(table.wire)
    table.wait(4 * SECOND)
    assert table.race(1, 2, 2 * US) == ("certain", 1, ())


def test_a_shorted_wire_is_reported_and_falls_back_to_usb(table):
    for pad in table.pads.values():
        pad.chip.edge(table.time.now_ns(), SYNC_BIT, 0)
        pad.sync_falls = lambda at_ns: None
    table.wait(2 * SECOND)
    assert "On Fox's pad, the sync wire is shorted." in table.troubles
    assert table.race(1, 2, 2 * US) == TOO_CLOSE
    assert table.race(1, 2, 4 * MS) == ("certain", 1, ())


@pytest.mark.parametrize("every_us", [200, 30_000])
def test_a_noisy_wire_is_distrusted_until_it_is_quiet(table, every_us):
    for after_us in range(0, 2_000_000, every_us):
        table.pads[1].sync_falls(table.time.now_ns() + after_us * US)
    table.wait(1500 * MS)
    assert table.race(1, 2, 2 * US) == TOO_CLOSE
    table.wait(5 * SECOND)
    assert table.race(1, 2, 2 * US) == ("certain", 1, ())


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:15],
        lambda data: data.replace(b"down", b"d0wn"),
        lambda data: b"x" * 50_000,
    ],
    ids=["cut", "garbled", "endless"],
)
def test_a_damaged_press_makes_the_verdict_unconfirmed(table, damage):
    mend = table.through(1, lambda data: damage(data) if b"down" in data else data)
    assert table.race(1, 2, 50 * MS) == ("unconfirmed", 2, (1,))
    mend()
    assert table.race(1, 2, 50 * MS) == ("certain", 1, ())


def test_repeated_lines_make_one_move(table):
    table.through(1, lambda data: data * 3)
    assert table.race(1, 2, 3 * US) == ("certain", 1, ())
    assert (table.counts, len(table.stored(Ruled))) == ([2, 1, 1], 1)


def test_a_press_lost_in_a_ring_overrun_makes_the_verdict_unconfirmed(table):
    now_ns = table.time.now_ns()
    for index in range(3000):
        table.pads[1].chip.edge(now_ns + 1 + index * 10, SYNC_BIT, index % 2)
    table.pads[1]._traits = Traits()  # A bounce after the flood would pass for the press.
    assert table.race(1, 2, 50 * MS) == ("unconfirmed", 2, (1,))
    assert table.race(1, 2, 50 * MS) == ("certain", 1, ())


def test_a_pad_that_hangs_for_good_is_named_in_each_verdict_and_stops_delaying_them(table):
    table.through(1, lambda data: b"")
    assert table.race(2, 3, 50 * MS) == ("unconfirmed", 2, (1,))
    table.right(3)
    table.wait(30 * MS)
    assert (table.view.finish.winner, table.view.finish.doubted) == (3, (1,))


def test_a_pad_left_at_the_repl_is_explained_and_plays_again_after_a_reset(table):
    mend = table.through(1, lambda data: b"#hello*00000000\r\n>>> ")
    table.wait(3 * SECOND)
    assert "is at the Python prompt" in table.troubles[-1]
    assert table.race(2, 3, 50 * MS) == ("unconfirmed", 2, (1,))
    mend()
    table.pads[1].reboot()
    table.wait(SECOND)
    assert table.race(1, 2, 50 * MS) == ("certain", 1, ())


@pytest.mark.parametrize(
    ("answer", "trouble"),
    [
        (b"$GPGGA,123519,4807.038,N*47\r\n", "other does not answer"),
        (line(1, "hello firstpress 2 x 1000"), "other speaks protocol 2, and this host 1"),
    ],
)
def test_a_device_that_is_no_pad_is_reported_once_and_disturbs_nothing(table, answer, trouble):
    hub, time = table.station.hub, table.time
    hub.opened(
        "other", lambda data: time.at(0, lambda: hub.received("other", answer, time.now_ns()))
    )
    table.wait(6 * SECOND)
    assert [text[: len(trouble)] for text in table.troubles] == [trouble]
    assert table.race(1, 2, 3 * US) == ("certain", 1, ())


@pytest.mark.parametrize(
    ("open_ms", "trouble"),
    [(0, "is stuck"), (3, "is stuck"), (20, "chatters, and is ignored until it is quiet")],
)
def test_a_stuck_or_chattering_button_is_reported_and_the_others_play_on(table, open_ms, trouble):
    button = table.right_button(1) % 8 + 1
    for index in range(200):
        at_ns = table.time.now_ns() + index * 40 * MS
        table.pads[1].chip.edge(at_ns, button, 0)
        if open_ms:
            table.pads[1].chip.edge(at_ns + (40 - open_ms) * MS, button, 1)
    table.wait(7 * SECOND)
    assert table.troubles == [f"On Fox's pad, ring button {button} {trouble}."]
    assert table.race(2, 3, 3 * US) == ("certain", 2, ())


def test_verdicts_stay_exact_across_the_wraps_of_the_pads_counters(table):
    for _ in range(8):  # 400 s, which is longer than any counter lasts
        table.wait(48 * SECOND)
        assert table.race(2, 3, 3 * US) == ("certain", 2, ())
    assert [pad.restarts for pad in table.station.arbiter.pads.values()] == [0, 0, 0]


def test_after_the_host_was_suspended_it_doubts_that_race_and_not_the_next(table):
    for pad in table.pads.values():
        pad.chip._zero_ns -= 100 * SECOND  # Their clocks went on, and the host's did not.
    assert table.race(1, 2, 300 * MS)[:2] == ("unconfirmed", 1)
    table.wait(3 * SECOND)
    assert table.race(2, 1, 3 * US) == ("certain", 2, ())


def test_a_game_pauses_when_no_screen_shows_it_any_more():
    table = SimulatedTable(2)
    for screens, phase in ((2, "open"), (1, "open"), (0, "paused"), (1, "paused")):
        table.station.send(m.ScreensChanged(screens))
        assert table.view.phase == phase


def test_a_click_on_a_name_under_phones_asks_before_the_player_is_out():
    table = SimulatedTable(3)
    table.choose("pause", "phones", "leave:2")
    assert (table.whole.asking.text, [*table.whole.seats]) == ("Is Whale leaving?", [1, 2, 3])


def test_the_referees_page_tells_of_a_pause_and_of_the_result():
    table = SimulatedTable(2, cards=3)
    table.choose("pause")
    assert "Paused" in table.drawn(REFEREE)["regions"]["ruling"]
    table.choose("go")
    table.next_deal()
    table.win(1)
    assert "wins!" in table.drawn(REFEREE)["regions"]["ruling"]


def test_the_notice_of_a_full_disk_stays_until_all_is_stored():
    table, fault = SimulatedTable(2), "the disk is full"
    table.station.send(m.Committed(fault, 0))
    table.wait(60 * SECOND)
    assert table.whole.notice == fault
    table.station.send(m.Committed("", 0))
    assert table.whole.notice == ""
