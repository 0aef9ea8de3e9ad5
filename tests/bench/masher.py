"""What pressing blindly earns, against bots, in simulated games through the whole table."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from random import Random

from firstpress.activities.dobble.events import Ruled
from firstpress.table.events import Redraw
from firstpress.table.inputs import AddBot
from firstpress.units import MS
from tests.family import Family
from tests.rigs import SimulatedTable

GAMES = ("tower", "well", "hot-potato", "catch-them-all", "poisoned-gift", "triplet", "duel")
SEATS = (2, 4, 8)


def play(game, seats, way, seed):
    """The masher has seat 1. It presses eight times a second, but not while it is paused."""
    table = SimulatedTable(1, seed, game=None) if way == "ring" else Family(1, None, seed)
    rng = Random(seed)
    for _ in range(seats - 1):
        table.station.send(AddBot("medium"))
    latest, untried = [table.view], {}
    table.station.listen(Redraw, lambda _redraw: latest.__setitem__(0, table.view))

    def guess(play):
        """Return each step as a button, and as a card with its sector."""
        moves = play.moves[1]
        if game == "triplet" and not play.tie:
            tops = play.scene.tops
            spots = rng.sample([spot for spot, card in tops.items() if card is not None], 3)
            return [(play.scene.picks[spot], (tops[spot], None)) for spot in spots]
        # It knows which places can be picked, and tries nothing twice for one move.
        move = rng.choice(moves)
        tries = list(product(range(8), repeat=1 + play.scene.both))
        left = untried.setdefault(move, [])
        left += [] if left else rng.sample(tries, len(tries))
        sectors = left.pop()
        if play.scene.both:
            return [(at + 1, (card, at)) for card, at in zip(move.cards, sectors, strict=True)]
        # A single tap on the other card says both which symbol and which card.
        pick = move.picks if way == "ring" and len(moves) > 1 else ()
        return [(sectors[0] + 1, (move.cards[1], sectors[0])), *((it, None) for it in pick)]

    def mash():
        play = latest[0]
        steps = guess(play) if play and play.moves.get(1) and not play.hands[1].pause else []
        for index, (button, tap) in enumerate(steps):
            if way == "ring":
                table.press(1, button, index * 125 * MS)
            else:
                table.touch(1, *tap, index * 125)
        table.time.at(table.time.now_ns() + max(len(steps), 1) * 125 * MS, mash)

    mash()
    places = table.play(game)["play"].places
    winners = [ruled.winner for ruled in table.stored(Ruled) if ruled.winner]
    return Counter(moves=len(winners), own=winners.count(1), games=1, won=places[0] == [1])


def measure(games):
    """Return the masher's moves and wins, each as a multiple of a fair share."""
    jobs = [
        (game, seats, way, seed)
        for game, seats, way in product(GAMES, SEATS, ("ring", "tap"))
        for seed in range(games * (20 if game == "duel" else 1))
    ]
    totals = {job[:3]: Counter() for job in jobs}
    with ProcessPoolExecutor() as pool:
        for job, tally in zip(jobs, pool.map(play, *zip(*jobs, strict=True)), strict=True):
            totals[job[:3]].update(tally)
    shares = {
        f"{game}, {seats} seats, by {way}": {
            "games": tally["games"],
            "moves": seats * tally["own"] / tally["moves"],
            "wins": seats * tally["won"] / tally["games"],
        }
        for (game, seats, way), tally in totals.items()
    }
    return {"kind": "simulated", **shares}
