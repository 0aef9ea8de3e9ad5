"""How long a class's competition will take. docs/competitions.md says what this assumes."""

from collections.abc import Callable, Sequence
from random import Random
from statistics import median

from firstpress.cards.deck import Deck
from firstpress.contests.draw import Heat
from firstpress.games.dobble.minigame import Minigame

CHANGEOVER_S = 25  # for the next pupils to reach the pads
FRAME_S = 9  # the countdown and the result
FIND_S = 8.0  # for one pupil alone; among more, the first is sooner
QUESTION_S = 20  # to read one out, answer it and rule
TIE_BREAK_S = 8  # on average, in a heat that somebody leaves


def game_seconds(game: Minigame, deck: Deck, shown_s: float) -> float:
    """Play a game out at random, to count its moves. Each is shown for `shown_s`."""
    rng, seconds = Random(0), 0.0
    while not game.over:
        choices = [moves for seat in game.playing if (moves := game.moves(seat))]
        seconds += FIND_S / len(choices) ** 0.3 + shown_s
        game = game.apply(rng.choice(rng.choice(choices)), deck)
    return seconds


def expected_seconds(
    heats: Sequence[Heat], play_seconds: Callable[[int], float], taken_s: Sequence[int] = ()
) -> int:
    """Return how long the heats will take: by `play_seconds` for each size, or by three played."""
    if len(taken_s) >= 3:
        return round(len(heats) * median(taken_s))
    seconds = {size: play_seconds(size) for size in {len(heat.pupils) for heat in heats}}
    total_s = sum(CHANGEOVER_S + FRAME_S + seconds[len(heat.pupils)] for heat in heats)
    return round(total_s + sum(TIE_BREAK_S for heat in heats if heat.through))
