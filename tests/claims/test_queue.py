from itertools import count

import pytest

from firstpress.claims.deal import Deal
from firstpress.claims.outcomes import Miss, Ruling, Straggler
from firstpress.claims.pauses import Pauses
from firstpress.claims.point import PICK_NS
from firstpress.claims.queue import Queue
from firstpress.claims.styles import Terms
from firstpress.games.dobble.minigame import Move, Scene
from firstpress.timing.verdict import Press
from firstpress.units import MS, SECOND

# The centre, card 0, has the match for card n under ring button n.
FACES = [(*"abcdefg", None), *((symbol, *[None] * 7) for symbol in "abc")]
SEATS = (1, 2, 3)
TOWER = {seat: [Move(seat, (0, seat))] for seat in SEATS}
CHOICE = {s: [Move(s, (0, card), (card,)) for card in SEATS if card != s] for s in SEATS}
LATER = 100 * SECOND


class Game:
    """A board on which the first ruling ends all moves."""

    def __init__(self, moves=TOWER):
        self.queue = Queue(FACES, dict.fromkeys(SEATS, Terms()), int)
        self.deal = Deal(1, moves, Scene({}, {}, picks={seat: seat for seat in SEATS}))
        self.deal.visible_ns = self.now_ns = 0
        self.ruling, self.behind = None, []
        self._arrivals = count()

    @property
    def pauses(self):
        return self.queue.pauses

    def allows(self, move):
        return self.ruling is None

    def clash(self, one, other):
        return True

    def press(self, seat, button, at_ms, symbol=None):
        span = (at_ms - 1) * MS, (at_ms + 1) * MS, at_ms * MS
        card = None if symbol is None else 0
        press = Press(f"pad{seat}", button, next(self._arrivals), *span, 0, symbol, card)
        self.now_ns = self.now_ns or press.latest_ns
        self.queue.add(seat, press, self.deal, self.now_ns)

    def settle(self, horizon_ns=LATER):
        """Return the seats that missed, and those that are first."""
        self.misses = []
        for outcome in self.queue.settle(self, horizon_ns, self.now_ns):
            if isinstance(outcome, Ruling):
                self.ruling = outcome
            elif isinstance(outcome, Miss):
                self.misses.append(outcome)
            elif isinstance(outcome, Straggler):
                self.behind.append(outcome.claim)
        first = self.ruling and [claim.move.seat for claim in self.ruling.first]
        return [miss.seat for miss in self.misses], first


@pytest.fixture
def game():
    return Game()


def test_the_first_press_wins_whatever_the_order_of_arrival(game):
    game.press(1, 1, 510)
    game.press(2, 2, 500)
    assert game.settle() == ([], [2])
    assert [claim.move.seat for claim in game.behind] == [1]


def test_nothing_is_ruled_while_an_earlier_press_may_be_held(game):
    game.press(1, 1, 500)
    assert game.settle(horizon_ns=501 * MS) == ([], None)
    assert game.settle(horizon_ns=502 * MS) == ([], [1])


def test_contenders_are_worked_out_again_after_a_wrong_claim(game):
    game.press(1, 5, 500)
    game.press(2, 2, 502)
    game.press(3, 3, 504)  # certainly after seat 1, but not certainly after seat 2
    assert game.settle() == ([1], [2, 3])


def test_a_wrong_claim_behind_the_winner_costs_nothing(game):
    game.press(1, 1, 500)
    game.press(2, 5, 520)
    assert game.settle() == ([], [1])
    assert not game.pauses.running(2, 521 * MS)


@pytest.mark.parametrize("button", [1, 5])
def test_a_press_before_the_cards_had_been_seen_for_150_ms_is_stale(game, button):
    game.press(1, button, 148)
    assert game.settle() == ([], None)
    game.press(1, 1, 150)
    assert game.settle() == ([], [1])


def test_claims_wait_for_the_screen_to_say_when_it_painted(game):
    game.deal.visible_ns = None
    game.press(1, 1, 300)
    game.press(2, 2, 400)
    assert game.settle() == ([], None)
    game.deal.visible_ns = 200 * MS
    assert game.settle() == ([], [2])


def test_pressing_every_button_at_once_is_one_guess(game):
    for button in range(9):
        game.press(3, button, 500)
    assert game.settle() == ([3], None)


def test_a_paused_seat_is_ignored_until_its_pause_is_over(game):
    game.press(1, 8, 500)  # an empty sector
    game.press(1, 1, 1400)
    assert game.settle() == ([1], None)
    game.press(1, 1, 1600)
    assert game.settle() == ([], [1])


@pytest.mark.parametrize(
    ("symbol", "outcome"), [("b", ([], [2])), ("a", ([2], None)), ("", ([], None))]
)
def test_a_tap_names_its_symbol(game, symbol, outcome):
    game.press(2, 0, 500, symbol)
    assert game.settle() == outcome


def test_pauses_double_up_to_16_s_and_a_right_claim_steps_one_down():
    pauses = Pauses()

    def miss():
        nonlocal pauses
        pauses = pauses.miss(1, 0, 4)
        return pauses.running(1, 0).latest_ns / SECOND

    assert miss() == 1
    pauses = pauses.right(1).right(1)
    assert [miss() for _ in range(7)] == [1, 2, 4, 8, 16, 16, 16]
    pauses = pauses.right(1)
    assert miss() == 8


def test_a_claim_keeps_its_place_while_it_picks_its_card():
    game = Game(CHOICE)
    game.press(1, 2, 500)
    game.press(3, 1, 600)
    game.press(3, 1, 700)
    assert game.settle(horizon_ns=800 * MS) == ([], None)
    assert game.queue.due_ns == 501 * MS + PICK_NS + 1
    game.press(1, 2, 1900)
    assert game.settle(horizon_ns=1950 * MS) == ([], [1])
    assert game.ruling.first[0].move == Move(1, (0, 2), (2,))


def test_a_claim_that_misses_its_deadline_is_paused_and_the_next_has_its_turn():
    game = Game(CHOICE)
    game.press(1, 2, 500)
    game.press(3, 1, 600)
    game.press(3, 1, 700)
    game.press(1, 2, 2100)
    game.now_ns = 2101 * MS
    assert game.settle() == ([1], [3])
    assert game.misses[0].cause == "deadline"
    assert game.pauses.running(1, 2900 * MS)


@pytest.mark.parametrize(("place", "cause"), [(3, "wrong"), (1, "own-card"), (7, "no-card")])
def test_picking_a_card_that_lacks_the_symbol_is_a_miss(place, cause):
    game = Game(CHOICE)
    game.press(1, 2, 500)
    game.press(1, place, 700)
    assert game.settle() == ([1], None)
    assert game.misses[0].cause == cause
