from collections import Counter
from itertools import islice, product
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firstpress.errors import Refusal
from firstpress.games.split import bot
from firstpress.games.split.game import Split
from firstpress.games.split.halves import HALVES, SUITS, rank
from firstpress.games.split.moves import (
    Deal,
    Discard,
    Draw,
    Lay,
    Move,
    Pass,
    Penalise,
    Swap,
    Take,
    Upgrade,
)
from tests.games.split.playing import (
    as_offered,
    at_random,
    bot_against_random,
    every_half,
    started,
    states,
    with_other_secrets,
)

SEATS = st.lists(st.integers(1, 8), min_size=2, max_size=6, unique=True)
SEEDS = st.integers(0, 2**32)
MOST_MOVES = 3 * 4 * len(HALVES)  # a half is drawn, played with a bonus, or discarded


def wandering(seats, seed):
    """Yield the states of a game with random and sensible moves, which seats now and then leave."""
    rng, game = Random(seed), started(seats, seed)
    yield game
    while game.result() is None:
        if rng.random() < 0.004:
            game = game.without(rng.choice([game.turn, *game.hands]))
        else:
            choose = rng.choice([at_random, bot.choose])
            game = game.apply(game.turn, choose(game.view(game.turn), rng))
        yield game


@settings(max_examples=40)
@given(SEATS, SEEDS)
def test_all_halves_are_accounted_for_and_exactly_one_seat_can_move(seats, seed):
    for game in wandering(seats, seed):
        assert every_half(game) == Counter(HALVES)
        able = [seat for seat in game.hands if game.moves(seat)]
        assert able == ([] if game.result() else [game.turn])


@settings(max_examples=40)
@given(SEATS, SEEDS)
def test_every_game_between_bots_ends_after_three_rounds(seats, seed):
    *_, end = islice(states(started(seats, seed), Random(seed)), MOST_MOVES)
    assert end.round == 3
    assert sorted(seat for place in end.result() for seat in place) == sorted(seats)


@settings(max_examples=15)
@given(SEATS, SEEDS)
def test_every_state_and_move_comes_back_from_json(seats, seed):
    for game in wandering(seats, seed):
        assert msgspec.json.decode(msgspec.json.encode(game), type=Split) == game


@settings(max_examples=15)
@given(SEATS, SEEDS)
def test_no_view_depends_on_a_secret(seats, seed):
    rng = Random(seed)
    for game in wandering(seats, seed):
        for viewer in (None, rng.choice(seats)):
            other = with_other_secrets(game, viewer, rng)
            assert msgspec.json.encode(other.view(viewer)) == msgspec.json.encode(game.view(viewer))


def conceivable(game):
    def plays(half, partners):
        yield from (Lay(half, partner) for partner in partners)
        yield from (Upgrade(half, match) for match in game.matches)

    yield from (Draw(), Pass(), Deal(), *map(Penalise, range(10)), *map(Discard, HALVES))
    yield from (Swap(*pair) for pair in product(game.matches, repeat=2))
    for half in game.hands[game.turn]:
        yield from plays(half, game.hands[game.turn])
    for place, half in enumerate(game.row):
        yield from (Take(place, play) for play in plays(half, [rank(half) + s for s in SUITS]))


@settings(max_examples=5)
@given(SEATS, SEEDS)
def test_the_offered_moves_are_exactly_those_that_are_accepted(seats, seed):
    for game in islice(wandering(seats, seed), 0, None, 5):
        accepted = set()
        for move in conceivable(game):
            try:
                game.apply(game.turn, move)
            except Refusal:
                continue
            accepted.add(as_offered(move))
        assert Counter(game.moves(game.turn)) == Counter(accepted)


@pytest.mark.parametrize("half", ["1H", "7", "7h", "7H\n", ""])
def test_a_move_with_no_such_half_does_not_decode(half):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"move": "discard", "half": half}, Move)


def test_the_bot_beats_a_random_player_in_at_least_80_of_100_games():
    assert bot_against_random(100) >= 80
