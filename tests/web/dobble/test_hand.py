"""A game on the players' own devices, through their messages and what is drawn for them."""

import re

import pytest

from firstpress.activities.dobble.events import Missed, Ruled
from firstpress.cards.deck import Deck, classic
from firstpress.cards.making import make
from firstpress.table.inputs import Choose, ScreensChanged
from firstpress.table.seats import REFEREE, Viewer
from firstpress.units import MS, SECOND
from firstpress.web.live.sounds import own_sound
from tests.family import Family
from tests.rigs import SimulatedTable

GAMES = ("tower", "well", "hot-potato", "catch-them-all", "poisoned-gift", "triplet", "duel")


def text_of(table, *viewer):
    return " ".join(v for k, v in table.drawn(*viewer)["regions"].items() if k != "pictures")


def cards_on(table, seat):
    return {int(it) for it in re.findall(r'data-card="(\d+)"', table.on_phone(seat)["hand"])}


def worded(word):
    return Deck(tuple(tuple(map(word, card)) for card in classic().cards))


@pytest.mark.parametrize("shown", ["card", "cards"])
@pytest.mark.parametrize("phones", [2, 3, 8])
@pytest.mark.parametrize("game", [*GAMES, "together", "practice"])
def test_a_phone_shows_all_that_must_be_tapped_and_the_taps_win(game, phones, shown):
    table = Family(phones, game, phones_show=shown)
    moves = table.view.moves[2]
    needed = {card for move in moves for card in move.cards}
    if shown == "card" and len(moves) == 1 and not table.view.scene.both:
        assert len(cards_on(table, 2)) == 1
        assert cards_on(table, 2) < needed
    else:
        assert cards_on(table, 2) >= needed
        assert game == "triplet" or cards_on(table, 2) == needed
    table.tap(2)
    table.until("highlight")
    assert table.view.finish.winner == 2


def test_a_win_a_miss_and_being_beaten_each_look_sound_and_feel_different():
    table = Family(5)
    table.tap(3, off_by=1)
    for seat, after_ms in ((1, 100), (2, 300), (4, 700)):
        table.tap(seat, after_ms)
    table.wait(900 * MS)
    symbol = table.view.finish.symbol
    assert [table.told(seat) for seat in range(1, 6)] == [
        f"You got it! {symbol}",
        "Mia was about 0.2 s faster",
        "Not on both cards",
        "Mia was faster",
        f"Mia found {symbol}",
    ]
    looks = [re.search(r'"holder \S+ (\w*)', table.on_phone(s)["phone"])[1] for s in range(1, 6)]
    assert looks == ["won", "beaten", "missed", "beaten", ""]
    heard = [own_sound(table.events, f"phone:{seat}") for seat in (1, 2, 3)]
    assert len({each["buzz"] for each in heard}) == len({each["tunes"][0] for each in heard}) == 3
    assert own_sound(table.events, "phone:5") is None
    assert own_sound(table.events, "phone:1", on=False) == heard[0] | {"tunes": []}


def test_the_players_get_a_plain_margin_and_the_referee_its_error():
    table = SimulatedTable(2).rename("Mia", "Dad")
    table.right(1)
    table.right(2, 40 * MS)
    table.wait(300 * MS)
    assert ("Mia by 0.04 s" in text_of(table), "±" in text_of(table)) == (True, False)
    assert "±" in text_of(table, REFEREE)
    table = Family()
    table.tap(1)
    table.tap(2, 40)
    table.wait(300 * MS)
    assert "Mia by about 0.04 s" in text_of(table)
    table = Family()
    table.tap(1)
    table.tap(2, 2)
    table.wait(300 * MS)
    assert ("Too close to call" in text_of(table), "±" in text_of(table)) == (True, False)


def test_a_false_stamp_can_tie_but_never_wins():
    table = Family()
    table.tap(1, 300)
    table.tap(2, 400, ago_ms=240)
    table.wait(600 * MS)
    assert [(r.winner, r.certainty) for r in table.stored(Ruled)][-1] == (None, "too-close")


@pytest.mark.parametrize(("painted_ms", "reaction_ms"), [(200, 1800), (1900, 2000)])
def test_a_reaction_runs_from_the_devices_own_paint_unless_that_is_past_belief(
    painted_ms, reaction_ms
):
    table = Family(game=None)
    table.choose("start:tower")
    table.until("open")
    table.tap(1, 2000)
    table.wait(painted_ms * MS)
    table.say(1, "painted", deal=table.view.deal)
    table.until("highlight")
    assert table.stored(Ruled)[0].reactions_ns[1] / MS == pytest.approx(reaction_ms, abs=5)


def test_a_double_tap_or_a_card_tapped_first_costs_nothing():
    table = Family(3, "poisoned-gift")
    move = table.move(1)
    table.touch(1, move.cards[1], None)
    table.wait(100 * MS)
    assert table.told(1) == "Tap the symbol first"
    table.touch(1, move.cards[0], table.right_button(1) - 1)
    table.tap(1, 120)
    table.until("highlight")
    assert (table.view.finish.winner, table.stored(Missed)) == (1, [])


def test_tapping_again_buys_no_time_to_pick():
    table = Family(3, "poisoned-gift")
    for ms in (0, 1000):
        table.touch(1, table.move(1).cards[0], table.right_button(1) - 1, ms)
    table.wait(1700 * MS)
    assert [each.miss.cause for each in table.stored(Missed)] == ["deadline"]


def test_taps_on_what_a_phone_does_not_show_come_to_nothing():
    table = Family()
    for card, sector in ((table.view.scene.tops[2], 0), (999, 0), (table.view.scene.tops[1], 60)):
        table.touch(1, card, sector)
    table.wait(SECOND)
    assert table.stored(Missed | Ruled) == []


def test_a_phone_is_not_told_the_other_side_of_a_pair():
    table = Family(deck=make([f"front{n}|back{n}" for n in range(13)]))
    assert ("back" in (html := table.on_phone(1)["hand"]), "front" in html) == (True, False)


def test_a_deck_too_large_for_the_ring_is_tapped():
    table = Family(deck=make([f"w{n}" for n in range(73)]), phones_show="ring")
    assert table.on_phone(1)["hand"].count("data-sector") == 9


def test_only_a_card_that_somebody_points_at_has_sectors():
    table = Family(2, game=None)
    table.choose("bot:easy", "start:tower")
    table.next_deal()
    assert text_of(table).count('class="rim"') == 0
    assert text_of(Family(phones_show="ring")).count('class="rim"') == 1


@pytest.mark.parametrize(
    ("word", "shown", "warned"),
    [("[{}]", "card", False), ("{}berry pie", "card", True), ("{}berry pie", "cards", False)],
)
def test_words_are_20_px_high_for_eight_or_the_game_says_so(word, shown, warned):
    table = Family(8, deck=worded(word.format), phones_show=shown)
    assert ("needs the players' own devices" in text_of(table)) == warned
    if word == "[{}]":
        for html in (it for name, it in table.drawn()["regions"].items() if "spot" in name and it):
            px = float(re.search(r"scale\(([\d.]+)", html)[1]) * 720 / 900
            assert min(map(float, re.findall(r'font-size="([\d.]+)', html))) * px >= 20


@pytest.mark.parametrize(("shown", "phase"), [("card", "paused"), ("cards", "open")])
def test_with_all_cards_on_the_phones_a_game_needs_no_screen(shown, phase):
    table = Family(phones_show=shown)
    table.station.send(ScreensChanged(1))
    table.station.send(ScreensChanged(0))
    assert table.view.phase == phase


@pytest.mark.parametrize(
    ("answers", "counts", "misses"),
    [({2: "agree"}, [2, 1, 1], 0), ({2: "deny", 3: "agree"}, [2, 1, 1], 0),
     ({2: "deny", 3: "deny"}, [1, 1, 1], 1), ({1: "agree"}, [1, 1, 1], 0)],
)  # fmt: skip
def test_one_rival_confirms_a_call_and_it_takes_all_to_deny_it(answers, counts, misses):
    table = Family(style="call")
    table.tap(3)  # At a table that calls, a tap is no way round it.
    table.say(1, "button", button=0)
    table.wait(SECOND)
    assert "agree" not in table.on_phone(2)["ask"]
    table.wait(2500 * MS)
    assert table.told(2) == f"Mia said {table.view.word.revealed}?"
    for seat, key in answers.items():
        table.station.send(Choose(key, Viewer("phone", seat)))
    table.wait(100 * MS)
    assert (table.counts, len(table.stored(Missed))) == (counts, misses)


def test_with_a_referee_no_phone_is_asked():
    table = Family(style="referee")
    table.say(1, "button", button=0)
    table.wait(4 * SECOND)
    assert table.station.view(Viewer("phone", 2)).menu.items == {}


def test_the_loser_alone_chooses_the_next_game_on_their_phone():
    table = Family(2, "series", cards=3)
    table.tap(1)
    table.until("over")
    table.station.send(Choose("next:triplet", Viewer("phone", 1)))
    table.station.send(Choose("next:well", Viewer("phone", 2)))
    assert table.view.game.name == "well"


@pytest.mark.parametrize("game", [None, *GAMES, "buzzer"])
@pytest.mark.parametrize("style", ["point", "call"])
def test_a_table_of_phones_is_told_nothing_of_pads_rings_or_keys(game, style):
    table = Family(4, None, explain=True, style=style)
    for key in filter(None, (game and f"start:{game}", game in GAMES and "go")):
        table.choose(key)
        table.wait(3 * SECOND)
        shown = re.sub("<[^>]*>", " ", text_of(table) + text_of(table, Viewer("phone", 1)))
        assert not re.search(r"(?i)\b(pad|ring|keys?|click)\b", shown)
    assert "block of keys" not in text_of(table)
