"""No click, key or press lands on something that its sender never saw."""

import pytest

from firstpress.table import inputs as m
from firstpress.table.aim import FRESH_NS
from firstpress.table.seats import REFEREE, SCREEN, Viewer
from firstpress.units import MS, SECOND
from tests.activities.split.split_table import SplitTable, key_of
from tests.rigs import SimulatedTable


def click(table, key, viewer=SCREEN, then_ms=150):
    table.station.send(m.Choose(key, viewer, table.look(viewer)))
    table.look(viewer)
    table.wait(then_ms * MS)


@pytest.mark.parametrize(
    ("after_ns", "screen"), [(FRESH_NS - MS, "lobby"), (FRESH_NS, "handicaps")]
)
def test_a_control_is_taken_only_when_it_has_been_there_for_a_moment(after_ns, screen):
    table = SimulatedTable(2, game=None)
    table.choose("settings")
    table.read()
    click(table, "back", then_ms=0)
    table.wait(after_ns)
    click(table, "handicaps")
    assert table.whole.screen == screen


def test_a_click_that_was_long_on_its_way_misses_what_has_come_since():
    table = SimulatedTable(2, game=None)
    table.choose("settings", "points")
    seen = table.read()
    table.choose("back")
    table.read()
    table.station.send(m.Choose("back", seen=seen))
    assert table.whole.screen == "settings"


def test_what_is_typed_for_a_page_that_has_closed_goes_nowhere():
    table = SimulatedTable(2, game=None)
    table.choose("handicaps")
    seen = table.look()
    table.choose("back", "handicaps")
    table.station.send(m.Write("name:1", "Stale", seen=seen))
    table.station.send(m.Write("name:2", "New", seen=table.look()))
    assert [seat.label for seat in table.whole.seats.values()] == ["", "New"]


def test_a_counter_takes_every_click_of_a_quick_run():
    table = SimulatedTable(2, game=None)
    table.choose("start:buzzer", "sheet")
    table.read()
    for _ in range(5):
        click(table, "count:1+", then_ms=100)
    assert table.whole.menu.fields[0].value == 5


@pytest.mark.parametrize("by_key", [False, True])
def test_a_double_undo_takes_back_one(by_key):
    table = SimulatedTable(2)
    table.win(1)
    table.win(1)
    table.read(REFEREE)
    for _ in range(2):
        seen = table.look(REFEREE)
        table.station.send(
            m.Referee("undo", REFEREE, seen) if by_key else m.Choose("undo", REFEREE, seen)
        )
        table.look(REFEREE)
        table.wait(150 * MS)
    assert table.counts == [2, 1]


def test_a_press_in_a_race_is_not_held_back():
    table = SimulatedTable(2, game=None)
    table.choose("start:buzzer")
    assert table.time.run(SECOND, lambda: table.whole.mode.armed)
    table.look()
    table.press(2, 0, MS)
    table.wait(60 * MS)
    assert table.whole["buzzer"].race.winner == 2


def play_until_a_discard(table, phone=None):
    while type(move := table.good_move()).__name__ != "Discard":
        table.make(move, phone)
    return move


def test_enter_twice_on_a_discard_leaves_the_curtain_shut():
    table = SplitTable(pads=2)
    table.choose("show")
    move = play_until_a_discard(table)
    table.read()
    table.make(move)
    table.look()
    table.wait(180 * MS)
    table.station.send(m.Referee("right", seen=table.look()))
    assert (table.split.stage, table.split.game.hand) == ("curtain", ())
    table.station.send(m.Referee("right", seen=table.read()))
    assert table.split.stage == "shared"


def test_a_second_tap_on_a_phone_does_not_take_the_move_back():
    table, phone = SplitTable(phones=2), Viewer("phone", 1)
    table.make(table.good_move(), 1)
    table.read(phone)
    click(table, key_of(table.phone(1).menu, table.good_move()), phone, then_ms=200)
    after, undo = table.game, f"undo:{table.split.step}"
    assert undo in table.phone(1).menu.items
    click(table, undo, phone)
    assert table.game == after
