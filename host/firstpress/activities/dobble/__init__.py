"""Dobble on the screen. Other activities stage a `Game`, and may keep a tournament's score."""

from firstpress.activities.dobble.activity import Dobble
from firstpress.activities.dobble.events import Undone
from firstpress.activities.dobble.game import (
    BRISK_COUNT,
    BRISK_RESULT_NS,
    COUNT_NS,
    HIGHLIGHT_NS,
    RESULT_NS,
    Game,
    dealt,
    duel,
)
from firstpress.activities.dobble.progress import Progress
from firstpress.activities.dobble.scorekeeper import Scorekeeper

__all__ = [
    "BRISK_COUNT",
    "BRISK_RESULT_NS",
    "COUNT_NS",
    "HIGHLIGHT_NS",
    "RESULT_NS",
    "Dobble",
    "Game",
    "Progress",
    "Scorekeeper",
    "Undone",
    "dealt",
    "duel",
]
