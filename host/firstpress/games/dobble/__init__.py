"""Dobble's minigames. A new one is a file here and an entry in this list."""

from firstpress.games.dobble.catch_them_all import CatchThemAll
from firstpress.games.dobble.duel import Duel
from firstpress.games.dobble.hot_potato import HotPotato
from firstpress.games.dobble.minigame import Minigame
from firstpress.games.dobble.poisoned_gift import PoisonedGift
from firstpress.games.dobble.practice import Practice
from firstpress.games.dobble.sprint import Sprint
from firstpress.games.dobble.standings import Standings
from firstpress.games.dobble.together import Together
from firstpress.games.dobble.tower import Tower
from firstpress.games.dobble.triplet import Triplet
from firstpress.games.dobble.well import Well

_ALL: list[type[Minigame]] = [
    Tower,
    Well,
    HotPotato,
    CatchThemAll,
    PoisonedGift,
    Triplet,
    Duel,
    Together,
    Practice,
]

MINIGAMES = {game.name: game for game in _ALL}
_UNLISTED: list[type[Minigame]] = [Sprint, Standings]  # which no menu offers
EVERY_GAME = MINIGAMES | {game.name: game for game in _UNLISTED}
