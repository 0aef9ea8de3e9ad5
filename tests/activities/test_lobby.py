from random import Random

from firstpress.activities.dobble.view import FACE_DOWN
from firstpress.activities.lobby import Start
from firstpress.cards.deck import Deck
from firstpress.pads.virtual.pad import Traits, VirtualPad
from firstpress.table import inputs as m
from firstpress.table.events import Abandoned
from firstpress.table.seats import MASCOTS
from firstpress.units import MS, SECOND
from tests.rigs import SimulatedTable


def devices(table):
    return {number: seat.device for number, seat in table.station.view().seats.items()}


def test_a_press_takes_a_seat_and_lights_the_pad_in_its_colour():
    table = SimulatedTable(3, game=None)
    assert devices(table) == {1: "pad1", 2: "pad2", 3: "pad3"}
    assert [pad.chip.rgb for pad in table.pads.values()] == [MASCOTS[n].rgb for n in (1, 2, 3)]


def test_the_game_starts_when_everybody_is_ready_and_hides_the_cards_until_then():
    table = SimulatedTable(2, game=None)
    table.station.send(m.AddBot("easy"))
    table.station.send(m.Sit("touch:1"))  # Neither of these has a middle button.
    table.choose("dobble")
    table.read()
    table.press(1, 0)
    table.wait(SECOND)
    assert table.view is None
    table.press(2, 0)
    counts = []
    for _ in range(3):
        table.wait(750 * MS)
        counts.append(table.view.count)
        assert (table.view.faces, set(table.view.scene.tops.values())) == ({}, {FACE_DOWN})
    assert counts == [3, 2, 1]
    table.until("open")


def test_one_player_alone_is_told_what_to_do():
    table = SimulatedTable(1, game=None)
    table.station.send(Start("tower"))
    assert table.view is None
    assert "add a bot" in table.station.view().notice
    table.wait(7 * SECOND)
    assert not table.station.view().notice


def test_a_ninth_player_is_told_that_the_table_is_full():
    table = SimulatedTable(9, game=None)
    assert len(devices(table)) == 8
    assert table.station.view().notice.startswith("All 8 seats are taken.")


def test_a_seat_that_is_left_goes_dark_and_is_the_next_to_be_taken():
    table = SimulatedTable(3, game=None)
    table.station.send(m.Leave(2))
    table.wait(50 * MS)
    assert table.pads[2].chip.rgb == 0
    table.station.send(m.AddBot("hard"))
    assert devices(table) == {1: "pad1", 2: "bot-1", 3: "pad3"}
    table.station.send(m.Leave(2))
    assert "bot-1" not in table.station.hub.pads


def test_nobody_joins_or_leaves_while_cards_are_up_and_quitting_is_recorded():
    table = SimulatedTable(2)
    table.station.send(m.Sit("touch:1"))
    table.station.send(m.Choose("leave:1"))
    assert devices(table) == {1: "pad1", 2: "pad2"}
    assert "A game is on" in table.station.view().notice
    table.station.send(m.Quit())
    assert table.view is None
    assert isinstance(table.records[-1], Abandoned)


def test_pads_replugged_in_another_order_keep_their_seats():
    table = SimulatedTable(2)
    for seat in (1, 2):
        table.unplug[seat]()
    for seat in (2, 1):
        table.pads[seat].reboot()
        table.plug(table.pads[seat])
        table.wait(SECOND)
    assert table.pads[2].chip.rgb == MASCOTS[2].rgb
    table.right(2)
    table.until("highlight")
    assert table.counts == [1, 2]


def test_two_pads_with_one_id_take_two_seats_and_keep_them_through_a_silence():
    table = SimulatedTable(1, game=None)
    table.pads[2] = VirtualPad("pad1", Traits(), table.time, Random(2))
    table.plug(table.pads[2])
    table.wait(SECOND)
    table.press(2, 0)
    table.wait(SECOND)
    assert devices(table) == {1: "pad1", 2: "pad1~2"}
    ports = table.station.hub.pads
    table.pads[1].stall(3 * SECOND)
    table.pads[2].stall(2500 * MS)
    table.wait(5 * SECOND)
    assert table.station.hub.pads == ports


def test_a_pad_calls_when_the_cards_have_more_symbols_than_it_has_buttons():
    table = SimulatedTable(2, game="duel", deck=Deck((tuple("abcdefghi"), tuple("ajklmnopq"))))
    table.press(1, 3)
    table.wait(50 * MS)
    assert (table.view.word.seat, table.view.word.picked) == (1, table.move(1))


def test_a_new_phone_takes_a_lost_ones_seat_by_its_name_if_the_host_says_so():
    table = SimulatedTable(1, game=None)
    for message in (m.Sit("phone:a", label="Bob"), m.Sit("phone:b", label="bob")):
        table.station.send(message)
    assert [seat.device for seat in table.whole.seats.values()] == ["pad1", "phone:a"]
    table.choose("let-in")
    table.station.send(m.PadChanged("phone:b", True))
    table.station.send(m.Sit("phone:c", label="Bob"))
    assert [seat.device for seat in table.whole.seats.values()] == ["pad1", "phone:b", "phone:c"]
    table.choose("start:split", "oldest:1")
    table.station.send(m.Sit("phone:d", label="Bob"))
    table.choose("keep-out")
    assert [seat.device for seat in table.whole.seats.values()] == ["pad1", "phone:b", "phone:c"]
    table.station.send(m.Sit("phone:e", label="Cy"))
    assert (table.whole.knock, "A game is on" in table.whole.notice) == (None, True)
