"""What a claim comes to."""

from typing import Literal

from msgspec import Struct

from firstpress.games.dobble.minigame import Move
from firstpress.timing.verdict import Press

Cause = Literal[
    "wrong",  # the cards don't share that symbol
    "no-triplet",
    "own-card",
    "no-card",  # nothing that can be played lies at the picked place
    "deadline",
    "call",  # ruled wrong
    "unheard",  # a call that nobody ruled on in time
]
Excuse = Literal[
    "early", "late", "paused", "head-start", "out", "ring", "not-in-play", "shown", "symbol-first"
]


class Claim(Struct, frozen=True, omit_defaults=True):
    """A right claim."""

    move: Move
    symbol: str
    press: Press
    picks: tuple[Press, ...] = ()
    called: bool = False


class Miss(Struct, frozen=True):
    seat: int
    press: Press
    cause: Cause


class Dropped(Struct, frozen=True):
    """A press that counts for nothing, and costs nothing."""

    seat: int
    why: Excuse


class Ruling(Struct, frozen=True):
    """The right claims that are in front for one move: several if their presses are level."""

    first: tuple[Claim, ...]


class Straggler(Struct, frozen=True):
    """A right claim for a move that has been given away."""

    claim: Claim


Outcome = Miss | Dropped | Ruling | Straggler
