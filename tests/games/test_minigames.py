from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firstpress.cards.deck import Deck, classic
from firstpress.errors import Refusal
from firstpress.games.dobble import MINIGAMES
from firstpress.games.dobble.minigame import CENTRE, Setup

DECK = classic()
WHOLE_GAMES = [name for name in MINIGAMES if name not in ("duel", "together", "practice")]


def start(name, players, deck=DECK, seed=1, **options):
    return MINIGAMES[name].start(Setup(deck, tuple(range(1, players + 1)), Random(seed), **options))


def move(game, seat, to=None, deck=DECK):
    return game.apply(next(m for m in game.moves(seat) if to in (None, m.to)), deck)


def to_the_end(game, deck=DECK):
    while not game.over:
        game = move(game, next(seat for seat in game.seats if game.moves(seat)), deck=deck)
    return game


def cards_of(game):
    heaps = [getattr(game, name, ()) for name in ("centre", "draw", "spent")]
    heaps += [pile for name in ("piles", "stacks") for pile in getattr(game, name, {}).values()]
    heaps += [getattr(game, name, {}).values() for name in ("edge", "grid")]
    return sorted(card for heap in heaps for card in heap)


@pytest.mark.parametrize("name", ["tower", "poisoned-gift"])
@pytest.mark.parametrize(("players", "centre"), [(4, 51), (2, 53)])
def test_each_gets_one_card_and_the_centre_the_rest(name, players, centre):
    scene = start(name, players).view()
    assert (scene.sizes[CENTRE], list(scene.counts.values())) == (centre, [1] * players)


def test_tower_piles_of_18_15_12_and_10_are_won_by_18():
    game = start("tower", 4)
    for seat, pile in {3: 18, 1: 15, 4: 12, 2: 10}.items():
        for _ in range(pile - 1):
            centre = game.view().tops[CENTRE]
            game = move(game, seat)
            assert game.view().tops[seat] == centre
    assert game.view().counts == {1: 15, 2: 10, 3: 18, 4: 12}
    assert (game.over, game.standings(), game.moves(1)) == (True, [[3], [1], [4], [2]], [])


def test_gift_piles_of_4_11_17_and_23_are_won_by_4():
    game = start("poisoned-gift", 4)
    for seat, pile in {2: 4, 1: 11, 4: 17, 3: 23}.items():
        for _ in range(pile - 1):  # One player may get many gifts in a row.
            game = move(game, seat % 4 + 1, to=seat)
    assert (game.over, game.standings()) == (True, [[2], [1], [4], [3]])


def test_a_gift_is_never_for_oneself_and_two_players_need_no_choice():
    assert [m.to for m in start("poisoned-gift", 4).moves(2)] == [1, 3, 4]
    assert [m.to for m in start("poisoned-gift", 2).moves(2)] == [1]


@pytest.mark.parametrize(
    ("players", "opener", "piles"),
    [(2, 1, [27, 27]), (3, 2, [18] * 3), (4, 1, [14, 14, 13, 13]), (4, 4, [14, 13, 13, 14])],
)
def test_the_well_is_dealt_from_the_last_winner_on(players, opener, piles):
    assert list(start("well", players, opener=opener).view().counts.values()) == piles


def test_the_well_is_ranked_by_finishing_and_who_is_out_takes_no_part():
    game = start("well", 3)
    for seat in (3, 1):
        for _ in range(18):
            own = game.view().tops[seat]
            game = move(game, seat)
            assert game.view().tops[CENTRE] == own
        assert game.moves(seat) == []
    assert (game.over, game.standings()) == (True, [[3], [1], [2]])


def test_a_passes_to_b_b_passes_both_to_c_and_c_takes_three():
    game = start("hot-potato", 3)
    top = game.view().tops[1]
    game = move(game, 1, to=2)
    assert (game.view().tops[2], game.moves(1), [m.to for m in game.moves(3)]) == (top, [], [2])
    game = move(game, 2, to=3)
    assert (game.view().counts, game.round) == ({1: 0, 2: 0, 3: 3}, 2)
    assert top not in game.draw + sum(game.stacks.values(), ())


def test_losing_2_2_1_and_0_rounds_gives_8_8_4_0_and_the_first_two_share_the_loss():
    game = start("hot-potato", 4)
    for loser in (1, 1, 2, 2, 3):
        for seat in {1, 2, 3, 4} - {loser}:
            game = move(game, seat, to=loser)
    assert (game.over, game.view().counts) == (True, {1: 8, 2: 8, 3: 4, 4: 0})
    assert game.standings() == [[4], [3], [1, 2]]


def test_with_two_a_round_of_hot_potato_is_one_claim():
    assert move(start("hot-potato", 2), 1).round == 2


@pytest.mark.parametrize(("cards", "asked", "rounds"), [(55, 99, 13), (7, 5, 5), (7, 8, 5)])
def test_hot_potato_has_the_rounds_that_full_deals_allow_but_at_least_five(cards, asked, rounds):
    game = to_the_end(start("hot-potato", 4, most_cards=cards, rounds=asked))
    assert sum(game.view().counts.values()) == 4 * rounds


def test_catch_them_all_with_four_shows_five_cards_and_a_round_hands_out_four():
    game = start("catch-them-all", 4)
    centre = game.view().tops[CENTRE]
    assert len(set(game.view().tops.values())) == 5
    for _ in range(4):
        assert (game.round, game.view().tops[CENTRE]) == (1, centre)
        game = move(game, 1)
    assert (game.round, game.view().counts[1], game.draw[0]) == (2, 4, centre)


def test_a_whole_game_of_catch_them_all_hands_out_what_the_rules_say():
    ends = [to_the_end(start("catch-them-all", players)) for players in range(2, 9)]
    assert [game.view().counts[1] for game in ends] == [54, 54, 52, 50, 54, 49, 48]
    assert [g.round for g in ends] == [start(g.name, len(g.seats)).view().rounds for g in ends]


def test_triplet_offers_exactly_the_threes_that_share_a_symbol_and_refills():
    game = start("triplet", 2)
    sharing = {
        frozenset(three)
        for three in combinations(game.grid.values(), 3)
        if set.intersection(*(set(DECK.cards[card]) for card in three))
    }
    assert {frozenset(each.cards) for each in game.moves(1)} == sharing
    game = move(game, 2)
    assert (len(game.grid), game.view().counts) == (9, {1: 0, 2: 3})


def test_triplet_deals_again_while_any_three_of_the_cards_left_share_a_symbol():
    points = [p for p in product(range(13), repeat=3) if next(filter(None, p), 0) == 1]
    lines = [(1, t, t * t % 13) for t in range(13)] + [(0, 0, 1), (0, 1, 0)]  # few triplets
    on = [[p for p in points if sum(map(int.__mul__, line, p)) % 13 == 0] for line in lines]
    deck = Deck(tuple(tuple(map(str, each)) for each in on))
    for seed in range(20):
        game = to_the_end(start("triplet", 2, deck, seed), deck)
        left = [set(deck.cards[card]) for card in (*game.draw, *game.grid.values())]
        assert not any(a & b & c for a, b, c in combinations(left, 3))


@given(
    st.sampled_from(WHOLE_GAMES),
    st.integers(2, 8),
    st.integers(9, 55),
    st.sampled_from([0, 0.05]),
    st.integers(),
)
def test_no_card_is_made_or_lost_and_every_game_ends(name, players, cards, leaving, seed):
    rng, game = Random(seed), start(name, players, seed=seed, most_cards=cards)
    dealt = cards_of(game)
    assert len(set(dealt)) == cards
    for _ in range(70):
        if game.over:
            break
        if rng.random() < leaving:
            game = game.without(rng.choice(game.playing))
        else:
            game = game.apply(rng.choice([m for s in game.seats for m in game.moves(s)]), DECK)
        assert cards_of(game) == dealt
    assert game.over
    order = [seat for place in game.standings() for seat in place]
    assert sorted(order) == list(game.seats)
    assert order[len(game.playing) :] == list(game.gone[::-1])


@pytest.mark.parametrize("name", MINIGAMES)
def test_a_move_on_cards_that_have_gone_is_refused(name):
    game = start(name, 2)
    with pytest.raises(Refusal):
        move(game, 1).apply(game.moves(2)[0], DECK)


@pytest.mark.parametrize(
    ("name", "cards", "cause"),
    [
        ("tower", 7, "Tower needs 8 cards for 7 players, and this deck has 7"),
        ("well", 7, "Well needs 8 cards"),
        ("hot-potato", 6, "Hot Potato needs 7 cards"),
        ("catch-them-all", 7, "Catch Them All needs 8 cards"),
        ("triplet", 8, "Triplet needs 9 cards"),
    ],
)
def test_a_deck_that_cannot_serve_a_game_is_refused_with_the_reason(name, cards, cause):
    with pytest.raises(Refusal, match=cause):
        start(name, 7, Deck(DECK.cards[:cards]))


def test_two_duellists_point_at_their_own_cards():
    duel = start("duel", 2)
    assert {seat: duel.moves(seat)[0].cards[0] for seat in (1, 2)} == duel.view().tops
    assert move(duel, 2).standings() == [[2], [1]]


def test_more_duellists_share_one_pair_of_cards():
    duel = start("duel", 3)
    assert {m.cards for seat in (1, 2, 3) for m in duel.moves(seat)} == {duel.cards}
    assert duel.view().tops[CENTRE] == duel.cards[0]
