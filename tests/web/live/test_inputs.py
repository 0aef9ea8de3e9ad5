"""Keys, taps and gamepads, from a page's messages to the table."""

import json
import re

import pytest

from firstpress.activities.dobble.events import Ruled
from firstpress.activities.lobby import Start
from firstpress.claims.point import symbol_of
from firstpress.table import inputs as m
from firstpress.table.seats import REFEREE
from firstpress.units import MS, SECOND
from firstpress.web.live.inputs import PageInputs, PhoneInputs
from firstpress.web.live.keys import BLOCKS, KEYS
from tests.rigs import SimulatedTable


class Page(SimulatedTable):
    def __init__(self, **settings):
        super().__init__(0, game=None, **settings)
        self.inputs = PageInputs(self.station)

    def say(self, do, **fields):
        self.inputs.take(json.dumps({"do": do, "at": 0, **fields}))
        self.wait(60 * MS)

    def start(self, game):
        self.choose(f"start:{game}")
        self.next_deal()

    def tap(self, move, index):
        spot, symbol = self.view.scene.spots(move)[index], symbol_of(move, self.view.faces)
        self.say("tap", spot=spot, card=move.cards[index], symbol=symbol)

    def gamepad(self, *down, axes=(0, 0), index=0, name="Pad", standard=True):
        for state in (down, ()):
            self.say("gamepad", index=index, name=name, standard=standard, down=state, axes=axes)

    @property
    def devices(self):
        return [seat.device for seat in self.whole.seats.values()]


def test_in_call_style_each_key_is_a_player():
    page = Page(style="referee")
    for code in ("KeyQ", "KeyW", "Digit1", "F5"):
        page.say("key", code=code)
    assert page.devices == ["button:KeyQ", "button:KeyW", "button:Digit1"]
    page.start("tower")
    page.say("key", code="KeyW")
    page.say("key", code="Enter")
    assert page.counts == [1, 2, 1]


@pytest.mark.parametrize("game", ["duel", "tower", "catch-them-all", "poisoned-gift", "hot-potato"])
def test_the_only_touch_player_taps_the_symbol_on_the_other_card(game):
    page = Page()
    page.choose("join", "bot:easy", "bot:easy")
    page.start(game)
    page.tap(page.view.moves[1][-1], 1)
    assert page.view.finish.winner == 1


def test_touch_players_who_share_a_screen_are_told_apart():
    page = Page()
    page.choose("join", "join", "join")
    page.start("hot-potato")
    move = page.move(2, to=3)
    page.tap(move, 0)
    page.tap(move, 1)
    assert page.view.flights == (move,)

    page.choose("pause")
    page.until("paused")
    page.choose("quit", "sure")
    page.start("triplet")
    move = page.move(3)
    for index in range(3):
        page.tap(move, index)
    assert page.whole.notice == "Who found it? Tap your animal."
    page.say("plate", seat=3)
    assert (page.counts, page.whole.notice) == ([0, 0, 3], "")


def test_a_tap_on_a_card_that_is_not_in_play_says_so_and_costs_nothing():
    page = Page()
    page.choose("join", "bot:easy")
    page.start("tower")
    page.tap(page.move(2), 1)
    assert (page.view.hands[1].remark, page.view.hands[1].pause) == ("not-in-play", None)


STICK = {
    1: (0, -1),
    2: (1, -1),
    3: (1, 0),
    4: (1, 1),
    5: (0, 1),
    6: (-1, 1),
    7: (-1, 0),
    8: (-1, -1),
}


def test_a_gamepad_points_with_its_stick_or_its_cross_and_pauses_with_start():
    page = Page()
    page.gamepad(0)
    page.gamepad(1, index=1)
    page.start("tower")
    page.gamepad(0, axes=STICK[page.right_button(1)])
    page.next_deal()
    x, y = STICK[page.right_button(2)]
    page.gamepad(2, *[12] * (y < 0), *[13] * (y > 0), *[14] * (x < 0), *[15] * (x > 0), index=1)
    page.next_deal()
    page.gamepad(9)
    assert (page.counts, page.view.phase) == ([2, 2], "paused")


@pytest.mark.parametrize(
    ("name", "style", "buttons"),
    [
        ("Logitech Buzz(tm) Controller V1 (Vendor: 054c Product: 0002)", "point", (0, 5, 15)),
        ("054c-1000-Wireless", "point", (0, 5, 15)),
        ("Generic USB Joystick", "call", (0, 1, 2)),
    ],
)
def test_each_handset_of_a_quiz_buzzer_is_a_player_who_calls(name, style, buttons):
    page = Page(style=style)
    for button in buttons:
        page.gamepad(button, name=name, standard=False)
    page.start("tower")
    page.gamepad(buttons[2], name=name, standard=False)
    assert (len(page.devices), page.view.word.seat) == (3, 3)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[" * 4000,
        '{"x": ' + "[" * 4000,
        '{"do": "win"}',
        '{"do": "key", "code": "KeyS", "at": 1e999}',
        '{"do": "plate", "seat": "1"}',
        '{"do": "referee", "button": "bribe"}',
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_message_gets_a_notice_and_changes_nothing(text):
    table = SimulatedTable(2, game=None)
    PageInputs(table.station).take(text)
    view = table.station.view()
    assert (bool(view.notice), len(view.seats), view["play"]) == (True, 2, None)


def test_a_false_stamp_can_force_a_tie_but_never_a_win():
    table = SimulatedTable(1, game=None)
    table.station.send(m.Sit("keys:left"))
    table.station.send(Start("tower"))
    table.next_deal()
    table.wait(SECOND)
    page = PageInputs(table.station)
    page.clock.ping()
    page.take('{"do": "pong", "at": 5000}')
    code = next(code for code, key in KEYS.items() if key == ("keys:left", table.right_button(2)))
    table.right(1)
    table.wait(15 * MS)
    page.take(json.dumps({"do": "key", "code": code, "at": 4000}))
    table.until("highlight")
    assert table.stored(Ruled)[0].certainty == "too-close"


def test_players_keys_count_on_the_referees_page_but_not_from_a_remote():
    page = Page()
    for remote, code in ((True, "KeyK"), (False, "KeyS")):
        page.inputs = PageInputs(page.station, REFEREE, remote=remote)
        page.say("key", code=code)
    assert page.devices == [KEYS["KeyS"][0]]


def test_those_at_the_keyboard_are_shown_their_own_keys_for_the_cards():
    page = Page()
    for code in ("KeyS", "KeyK"):
        page.say("key", code=code)
    page.start("catch-them-all")
    drawn = "".join(page.drawn()["regions"].values())
    for device in page.devices:
        for button in page.view.scene.picks.values():
            code = BLOCKS[device].code(button)
            assert re.search(f'class="hub sector-{button}">(?:(?!hub).)*"{code}"', drawn, re.S)


def test_a_slow_phone_is_named_and_gets_no_margin_that_leaves_out_its_own_stamp():
    table = SimulatedTable(1, game=None)
    table.station.send(m.Sit("phone:a"))
    table.station.send(m.PadChanged("phone:a", True))
    phone = PhoneInputs(table.station, "phone:a")
    phone.clock.ping()
    phone.clock.pong(table.time.now_ns() / MS)
    table.choose("start:buzzer")
    table.wait(SECOND)
    pressed_ms = table.time.now_ns() / MS
    table.press(1, 0, 30 * MS)
    table.wait(300 * MS)
    phone.take(json.dumps({"do": "button", "button": 0, "at": pressed_ms}))
    table.wait(500 * MS)
    race = table.whole["buzzer"].race
    assert (race.winner, race.certainty, race.doubted, race.margins) == (1, "unconfirmed", (2,), {})
