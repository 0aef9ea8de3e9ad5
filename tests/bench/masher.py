"""What pressing blindly earns, against bots, in simulated games through the whole table."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from random import Random

from firstpress.activities.dobble.events import Ruled
from firstpress.table.events import Redraw
from firstpress.table.inputs import AddBot
from firstpress.units import MS
from tests.rigs import SimulatedTable

GAMES = ("tower", "well", "hot-potato", "catch-them-all", "poisoned-gift", "triplet", "duel")
SEATS = (2, 4, 8)


def play(game, seats, seed):
    """The masher has seat 1. It presses eight times a second, but not while it is paused."""
    table, rng = SimulatedTable(1, seed, game=None), Random(seed)
    for _ in range(seats - 1):
        table.station.send(AddBot("medium"))
    latest, untried = [table.view], {}
    table.station.listen(Redraw, lambda _redraw: latest.__setitem__(0, table.view))

    def mash():
        play = latest[0]
        if play and play.moves.get(1) and not play.hands[1].pause:
            moves = play.moves[1]
            if game == "triplet" and not play.tie:
                buttons = rng.sample(range(9), 3)
            else:  # It knows which places can be picked, and tries no sector twice for one move.
                move = rng.choice(moves)
                left = untried.setdefault(move, [])
                left += [] if left else rng.sample(range(1, 9), 8)
                buttons = [left.pop(), *move.picks][: 1 + (len(moves) > 1)]
            for index, button in enumerate(buttons):
                table.press(1, button, index * 125 * MS)
        else:
            buttons = [None]
        table.time.at(table.time.now_ns() + len(buttons) * 125 * MS, mash)

    mash()
    places = table.play(game)["play"].places
    winners = [ruled.winner for ruled in table.stored(Ruled) if ruled.winner]
    return Counter(moves=len(winners), own=winners.count(1), games=1, won=places[0] == [1])


def measure(games):
    """Return the masher's moves and wins, each as a multiple of a fair share."""
    jobs = [
        (game, seats, seed)
        for game, seats in product(GAMES, SEATS)
        for seed in range(games * (10 if game == "duel" else 1))
    ]
    totals = {(game, seats): Counter() for game, seats, _ in jobs}
    with ProcessPoolExecutor() as pool:
        for (game, seats, _), tally in zip(
            jobs, pool.map(play, *zip(*jobs, strict=True)), strict=True
        ):
            totals[game, seats].update(tally)
    shares = {
        f"{game}, {seats} seats": {
            "games": tally["games"],
            "moves": seats * tally["own"] / tally["moves"],
            "wins": seats * tally["won"] / tally["games"],
        }
        for (game, seats), tally in totals.items()
    }
    return {"kind": "simulated", **shares}
