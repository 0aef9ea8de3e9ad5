"""Positions to order, and whole games."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from firstpress.games.split import bot
from firstpress.games.split.game import Split
from firstpress.games.split.halves import HALVES, in_order, less
from firstpress.games.split.legal import legal_moves
from firstpress.games.split.moves import Lay, Match
from firstpress.stored.split_sheet import house_sheet


def started(seats=(1, 2), seed=1, dealer=None):
    return Split.start(house_sheet(), seats, dealer or seats[-1], Random(seed))


def match(owner, halves):
    return Match.of(owner, *halves.split())


def position(*hands, row="", top="", matches=(), pile=None, **changes):
    """Return a game in which seat 1 has drawn, and everybody has had a turn.

    `top` is drawn first, in its order. With `pile`, only that many halves are left to draw.
    """
    held = {seat: in_order(hand.split()) for seat, hand in enumerate(hands, 1)}
    laid = [half for each in matches for half in each.halves]
    rest = less(HALVES, *" ".join([*hands, row, top]).split(), *laid)
    rest += tuple(reversed(top.split()))
    cut = len(rest) - pile if pile else 0
    game = replace(started(tuple(held)), hands=held, row=tuple(row.split()), matches=tuple(matches))
    return replace(
        game, **{"pile": rest[cut:], "aside": rest[:cut], "phase": "play", "waiting": (), **changes}
    )


def after(game, *moves):
    for move in moves:
        game = game.apply(game.turn, move)
    return game


def as_offered(move):
    """A match's two halves can be laid in either order, and only one of them is offered."""
    return Lay(*sorted(move.spent)) if isinstance(move, Lay) else move


def at_random(view, rng):
    return rng.choice(legal_moves(view))


def states(game, rng, players=None):
    """Yield every state of a game. Bots play the seats that `players` doesn't name."""
    yield game
    while game.result() is None:
        choose = (players or {}).get(game.turn, bot.choose)
        game = game.apply(game.turn, choose(game.view(game.turn), rng))
        yield game


def every_half(game):
    laid = [half for each in game.matches for half in each.halves]
    held = [half for hand in game.hands.values() for half in hand]
    return Counter([*game.pile, *game.row, *game.aside, *laid, *held])


def with_other_secrets(game, viewer, rng):
    """Return a game that differs in all that the viewer must not know, and in nothing else."""
    others = [seat for seat in game.hands if seat != viewer]
    hidden = [*game.pile, *game.aside, *(half for seat in others for half in game.hands[seat])]
    rng.shuffle(hidden)

    def like(halves):
        return tuple(hidden.pop() for _ in halves)

    hands = game.hands | {seat: in_order(like(game.hands[seat])) for seat in others}
    drawn = game.drawn
    if drawn and viewer != game.turn:
        drawn = rng.choice(hands[game.turn])
    pile, aside = like(game.pile), like(game.aside)
    return replace(game, hands=hands, pile=pile, aside=aside, drawn=drawn, seed=game.seed + 1)


def bot_against_random(games):
    """Return how many two-player games the bot wins outright. The two take turns to deal first."""
    wins = 0
    for seed in range(games):
        *_, end = states(started(seed=seed, dealer=1 + seed % 2), Random(seed), {2: at_random})
        wins += end.result()[0] == [1]
    return wins
