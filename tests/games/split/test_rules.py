from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from firstpress.errors import Refusal
from firstpress.games.split.game import Split
from firstpress.games.split.halves import HALVES, Strength, strength
from firstpress.games.split.moves import (
    Deal,
    Discard,
    Draw,
    Lay,
    Pass,
    Penalise,
    Swap,
    Take,
    Upgrade,
)
from firstpress.stored.split_sheet import house_sheet
from tests.games.split.playing import after, every_half, match, position, started


def refused(game, move, reason, seat=None):
    with pytest.raises(Refusal, match=f"(?i){reason}"):
        game.apply(seat or game.turn, move)
    assert move not in game.moves(seat or game.turn)


def test_there_are_two_alike_halves_of_each_of_52_cards():
    assert Counter(Counter(HALVES).values()) == {2: 52}


@pytest.mark.parametrize("players", range(2, 7))
def test_the_deal_is_nine_each_and_one_for_the_row(players):
    game = started(tuple(range(1, players + 1)))
    assert [len(hand) for hand in game.hands.values()] == [9] * players
    assert (len(game.row), len(game.pile)) == (1, 104 - 9 * players - 1)


@pytest.mark.parametrize("players", [0, 1, 7])
def test_other_numbers_of_players_are_refused(players):
    with pytest.raises(Refusal, match=f"2 to 6 players, not {players}"):
        Split.start(house_sheet(), range(1, players + 1), 1, Random(1))


def test_the_dealer_is_a_player():
    with pytest.raises(Refusal, match="dealer"):
        started((1, 2), dealer=3)


def test_play_starts_left_of_the_dealer_and_goes_left_over_empty_seats():
    game, turns = started((7, 2, 5), dealer=5), []
    for _ in range(4):
        turns.append(game.turn)
        game = after(game, Draw(), Discard(game.hands[game.turn][0]))
    assert turns == [7, 2, 5, 7]


def test_a_turn_is_one_draw_and_one_discard_to_the_end_of_the_row():
    game = position("2H 2D 5S", "9C", row="KS", top="AH", phase="draw")
    refused(game, Discard("5S"), "first draw")
    refused(game, Lay("2H", "2D"), "first draw")
    refused(game, Draw(), "not your turn", seat=2)
    refused(game, Draw(), "not in this game", seat=3)
    game = after(game, Draw())
    assert (game.view(1).hand, game.view(1).drawn) == (("2H", "2D", "5S", "AH"), "AH")
    refused(game, Draw(), "you have drawn")
    refused(game, Pass(), "you have drawn")
    refused(game, Discard("9C"), "you have no 9 of clubs")
    game = after(game, Discard("5S"))
    assert (game.row, game.turn, game.phase) == (("KS", "5S"), 2, "draw")


def test_taking_from_the_row_brings_all_later_discards_and_plays_the_half():
    game = position("7S 2H", "9C", row="KS 7H 3D 4D", phase="draw")
    game = after(game, Take(1, Lay("7H", "7S")))
    assert (game.row, game.hands[1]) == (("KS",), ("2H", "3D", "4D"))
    assert game.matches == (match(1, "7H 7S"),)


def test_a_half_from_the_row_may_match_one_that_comes_with_it_but_not_one_that_stays():
    game = position("2H", "9C", row="7H 3D 7S", phase="draw")
    assert game.moves(1) == [Draw(), Take(0, Lay("7H", "7S"))]
    refused(game, Take(2, Lay("7S", "7H")), "you have no 7 of hearts")


def test_a_half_from_the_row_may_upgrade():
    theirs = match(2, "7H 7S")
    game = position("2H", "9C", row="7D", matches=[theirs], phase="draw")
    game = after(game, Take(0, Upgrade("7D", theirs)))
    assert (game.matches, game.phase) == ((match(1, "7H 7D"),), "extra")


def test_a_take_is_refused_as_a_whole_if_its_play_would_be():
    game = position("7S", "9C", row="KS 7H", phase="draw")
    refused(game, Take(1, Lay("7H", "7S")), "nothing to discard")
    refused(game, Take(0, Lay("7H", "7S")), "king of spades you must play it at once")
    refused(game, Take(0, Lay("KS", "7S")), "not of one rank")
    refused(game, Take(-1, Lay("7H", "7S")), "no such half")
    refused(game, Take(2, Lay("7H", "7S")), "no such half")


def test_a_match_is_two_halves_of_one_rank_from_the_hand():
    game = position("7H 8H 2C", "7S")
    refused(game, Lay("7H", "8H"), "the 7 of hearts and the 8 of hearts are not of one rank")
    refused(game, Lay("7H", "7H"), "only one 7 of hearts")
    refused(game, Lay("7H", "7S"), "no 7 of spades")


@pytest.mark.parametrize(
    ("expected", "pairs"),
    [
        (Strength.PERFECT, "HH DD SS CC"),
        (Strength.STRONG, "HD DH SC CS"),
        (Strength.WEAK, "HS HC DS DC SH CH SD CD"),
    ],
)
def test_strength_goes_by_suit_and_colour(expected, pairs):
    assert {strength("7" + one, "7" + other) for one, other in pairs.split()} == {expected}


def test_a_perfect_match_may_make_another_player_fill_a_negative_box():
    game = after(position("7H 7H 2C 2S 4D", "9C", "9D"), Lay("7H", "7H"))
    assert set(game.moves(1)) == {Penalise(2), Penalise(3), Pass()}
    refused(game, Lay("2C", "2S"), "first choose")
    refused(game, Discard("4D"), "first choose")
    refused(game, Penalise(1), "other players")
    refused(game, Penalise(4), "other players")
    assert after(game, Penalise(3)).points() == {1: 0, 2: 0, 3: -2}
    assert after(game, Pass(), Lay("2C", "2S")).points() == {1: 0, 2: 0, 3: 0}


def test_a_strong_match_may_draw_from_the_pile():
    game = after(position("7H 7D 2C", "9C", row="2S", top="AH"), Lay("7H", "7D"))
    assert set(game.moves(1)) == {Draw(), Pass()}
    refused(game, Take(0, Lay("2S", "2C")), "from the pile")
    assert after(game, Draw()).hands[1] == ("2C", "AH")
    assert after(game, Pass()).hands[1] == ("2C",)


def test_a_weak_match_may_swap_any_own_match_for_one_as_strong():
    own, perfect, weak = match(1, "2C 2C"), match(2, "AH AH"), match(2, "KH KC")
    strong, new = match(2, "QH QD"), match(1, "7H 7S")
    game = after(position("7H 7S 3C", "9C", matches=[own, perfect, weak, strong]), Lay("7S", "7H"))
    assert set(game.moves(1)) == {Swap(own, perfect), Swap(new, weak), Pass()}
    refused(game, Swap(new, strong), "a weak match can't be swapped for a strong one")
    refused(game, Swap(weak, new), "one of your own")
    refused(game, Swap(new, new), "one of your own")
    refused(game, Swap(new, match(2, "AD AS")), "not on the table")
    game = after(game, Swap(own, perfect))
    assert set(game.matches) == {match(2, "2C 2C"), match(1, "AH AH"), weak, strong, new}
    assert game.phase == "play"


def test_a_weak_match_with_nothing_to_swap_for_asks_nothing():
    game = position("7H 7S 3C", "9C", matches=[match(2, "QH QD")])
    assert after(game, Lay("7H", "7S")).phase == "play"


@pytest.mark.parametrize("owner", [1, 2])
@pytest.mark.parametrize(
    ("old", "half", "new", "covered", "bonus"),
    [
        ("7H 7S", "7D", "7H 7D", "7S", "extra"),
        ("7H 7S", "7S", "7S 7S", "7H", "penalise"),
        ("7S 7C", "7C", "7C 7C", "7S", "penalise"),
    ],
)
def test_an_upgrade_covers_a_half_takes_the_match_and_earns_the_new_bonus(
    owner, old, half, new, covered, bonus
):
    game = position(f"{half} 3C", "9C", matches=[match(owner, old)])
    game = after(game, Upgrade(half, match(owner, old)))
    assert (game.matches, game.aside, game.phase) == ((match(1, new),), (covered,), bonus)


def test_an_upgrade_must_make_the_match_stronger():
    strong, perfect = match(2, "7H 7D"), match(2, "7S 7S")
    game = position("7C 8H 3C", "9C", matches=[strong, perfect])
    refused(game, Upgrade("7C", strong), "would not make that strong match stronger")
    refused(game, Upgrade("7C", perfect), "would not make that perfect match stronger")
    refused(game, Upgrade("8H", strong), "not of one rank")
    refused(game, Upgrade("7H", strong), "no 7 of hearts")
    refused(game, Upgrade("7C", match(2, "7H 7C")), "not on the table")


def test_a_play_must_leave_something_to_discard():
    refused(position("7H 7H", "9C"), Lay("7H", "7H"), "nothing to discard")
    refused(position("7H 7S", "9C"), Lay("7H", "7S"), "nothing to discard")
    weak = match(2, "7H 7S")
    refused(position("7H", "9C", matches=[weak]), Upgrade("7H", weak), "nothing to discard")


@pytest.mark.parametrize(
    ("hand", "play"), [("7C 7S", Lay("7C", "7S")), ("7D", Upgrade("7D", match(2, "7H 7S")))]
)
def test_a_strong_play_may_empty_the_hand_and_then_must_draw(hand, play):
    game = after(position(hand, "9C", top="AH", matches=[match(2, "7H 7S")]), play)
    refused(game, Pass(), "must draw")
    assert after(game, Draw(), Discard("AH")).went_out == 1


def test_plain_matches_alone_never_empty_a_hand():
    game = position("2H 2S 3H 3S 4H 4S 5H 5S 6H", "9C", top="6S", phase="draw")
    game = after(game, Draw(), *(Lay(f"{rank}H", f"{rank}S") for rank in "2345"))
    assert set(game.moves(1)) == {Discard("6H"), Discard("6S")}


@pytest.mark.parametrize("phase", ["draw", "extra"])
def test_drawing_the_last_half_ends_the_round_with_it_in_hand(phase):
    game = after(position("7H 2C", "9C", top="7H", pile=1, phase=phase), Draw())
    assert (game.phase, game.went_out) == ("scored", None)
    assert game.filled == {1: {"negative": 3}, 2: {"negative": 1}}


def test_going_out_fills_a_box_for_each_match_and_each_half_in_hand():
    matches = [match(1, "7H 7S"), match(1, "7D 7D"), match(2, "KH KS")]
    filled = {1: {"7": 1}, 2: {"negative": 1}}
    game = after(position("2C", "9C 9D 4S", matches=matches, filled=filled), Discard("2C"))
    assert game.filled == {1: {"7": 3}, 2: {"K": 1, "negative": 4}}
    assert (game.phase, game.result()) == ("scored", None)


def test_after_going_out_on_a_first_turn_those_who_had_none_lay_their_matches():
    weak = match(1, "9H 9S")
    hands = ("2C", "9D 9D 4S 4C", "KH KS 5C", "AH AH")
    game = after(position(*hands, matches=[weak], waiting=(1, 2, 3), dealer=3), Discard("2C"))
    assert (game.phase, game.turn) == ("lay", 2)
    for move in (Draw(), Discard("4S"), Upgrade("9D", weak)):
        refused(game, move, "only lay matches")
    game = after(game, Lay("9D", "9D"), Lay("4S", "4C"), Pass(), Lay("KH", "KS"), Pass())
    assert game.phase == "scored"
    assert list(game.filled.values()) == [
        {"9": 1},
        {"9": 1, "4": 1},
        {"K": 1, "negative": 1},
        {"negative": 2},
    ]


def test_a_dealt_hand_can_go_out_on_its_first_turn():
    hand = "2H 2D 3H 3S 4H 4S 5H 5S 6H"
    game = position(hand, "9C", top="6S AH", phase="draw", waiting=(1, 2))
    game = after(game, Draw(), Lay("2H", "2D"), Draw())
    game = after(game, *(Lay(f"{rank}H", f"{rank}S") for rank in "3456"), Discard("AH"))
    assert (game.went_out, game.phase, game.moves(2)) == (1, "lay", [Pass()])


def test_whoever_went_out_deals_all_the_halves_again():
    game = position("9C", "2C", "9D", matches=[match(1, "7H 7S")], turn=2, pile=20)
    game = after(game, Discard("2C"))
    refused(game, Deal(), "not your turn", seat=1)
    refused(game, Draw(), "deal the next")
    dealt = after(game, Deal())
    assert (dealt.round, dealt.dealer, dealt.turn, dealt.waiting) == (2, 2, 3, (1, 2, 3))
    assert (dealt.matches, dealt.aside, dealt.went_out) == ((), (), None)
    assert (dealt.filled, every_half(dealt)) == (game.filled, Counter(HALVES))
    assert dealt.hands != started((1, 2, 3)).hands


def test_if_nobody_went_out_the_next_seat_deals():
    game = after(position("2C", "9C", "9D", pile=1, phase="draw", dealer=2), Draw(), Deal())
    assert (game.dealer, game.turn) == (3, 1)


def test_the_third_round_ends_the_game_and_equal_totals_share_a_place():
    filled = {1: {"2": 1}, 2: {"A": 1}, 3: {"A": 1}}
    game = after(position("2C", "9C", "9D", round=3, filled=filled), Discard("2C"))
    assert (game.points(), game.result()) == ({1: 5, 2: 13, 3: 13}, [[2, 3], [1]])
    refused(game, Deal(), "game is over")


def test_the_worked_example():
    assert house_sheet().points({"7": 2, "K": 1, "negative": 5}) == 15 + 10 - 10


def test_a_full_row_stays_at_its_last_value():
    assert house_sheet().points({"A": 12}) == 165
    assert house_sheet().points({"negative": 90}) == -120


def test_only_draws_and_deals_reveal_something_when_undone():
    game = position("7H 7D 8S", "9C", row="8H 3C", phase="draw")
    assert after(game, Draw()).reveals(game)
    unseen = after(game, Take(0, Lay("8H", "8S")), Lay("7H", "7D"))
    assert not unseen.reveals(game)
    assert after(unseen, Draw()).reveals(unseen)
    scored = after(unseen, Pass(), Discard("3C"))
    assert not scored.reveals(game)
    assert after(scored, Deal()).reveals(scored)


def test_a_seat_that_leaves_on_its_turn_takes_its_halves_out_of_play():
    game = position("2C 3C", "9C", "9D", matches=[match(1, "7H 7H")], phase="penalise").without(1)
    assert (game.turn, game.phase, game.matches) == (2, "draw", ())
    assert (list(game.points()), sorted(game.aside)) == ([2, 3], ["2C", "3C", "7H", "7H"])


def test_another_seat_leaving_keeps_the_turn_as_it_is():
    game = position("2C", "9C", "9D", phase="penalise").without(2)
    assert set(game.moves(1)) == {Penalise(3), Pass()}


def test_the_deal_passes_on_from_a_seat_that_leaves():
    game = after(position("2C", "9C", "9D"), Discard("2C")).without(1)
    assert after(game, Deal()).dealer == 2


def test_the_last_to_lay_leaving_ends_the_round():
    game = after(position("2C", "9C", "9D", waiting=(1, 2)), Discard("2C")).without(2)
    assert (game.phase, game.turn) == ("scored", 1)


def test_the_last_seat_left_wins_and_a_finished_game_keeps_its_result():
    assert started().without(1).result() == [[2]]
    over = replace(started(), phase="over")
    assert over.without(1).result() == [[1, 2]]
