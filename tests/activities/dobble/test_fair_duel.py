"""One claim ends a duel, so guessing must not pay."""

import pytest

from firstpress.activities.dobble.events import Missed, Ruled
from firstpress.table.inputs import ChangeSeat
from firstpress.units import MS, SECOND
from tests.family import Family
from tests.rigs import SimulatedTable


@pytest.mark.parametrize(
    ("game", "gentle", "seconds"), [("duel", False, 8), ("duel", True, 4), ("tower", False, 1)]
)
def test_a_first_miss_costs_a_long_pause(game, gentle, seconds):
    table = SimulatedTable(2, game=None)
    table.station.send(ChangeSeat(1, {"gentle": gentle}))
    table.choose(f"start:{game}")
    table.next_deal()
    table.wrong(1)
    table.wait(200 * MS)
    assert table.view.hands[1].pause.width_ns == seconds * SECOND


@pytest.mark.parametrize(("seats", "wins"), [(2, True), (3, True), (4, False), (8, False)])
def test_one_press_is_enough_only_for_up_to_three(seats, wins):
    table = SimulatedTable(seats, game="duel")
    table.press(1, table.right_button(1))
    table.wait(2 * SECOND)
    assert bool(table.stored(Ruled)) == wins


def test_among_four_the_first_to_begin_wins_if_both_cards_are_right():
    table = SimulatedTable(4, game="duel")
    table.press(1, table.right_button(1))
    table.press(1, table.right_button(1, table.move(1)) % 8 + 1, 100 * MS)
    table.right(2, 200 * MS, pick_ns=900 * MS)
    table.right(3, 300 * MS)
    table.until("over")
    assert table.view.places[0] == [2]
    assert [each.miss.seat for each in table.stored(Missed)] == [1]


def test_two_taps_on_one_card_are_not_both_cards():
    table = Family(4, "duel")
    for ms in (0, 200):
        table.touch(1, table.move(1).cards[0], table.right_button(1) - 1, ms)
    table.wait(2 * SECOND)
    assert (table.stored(Ruled), len(table.stored(Missed))) == ([], 1)
