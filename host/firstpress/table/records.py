"""The facts of a game, as the journal keeps them. docs/journal.md describes the stored form."""

from typing import Any, Literal

from msgspec import Struct, field

from firstpress.cards.faces import Face
from firstpress.claims.outcomes import Claim, Miss
from firstpress.contests.contest import Contest
from firstpress.games.dobble.minigame import Move, Places
from firstpress.table.progress import Progress
from firstpress.table.seats import Seat
from firstpress.table.settings import Settings
from firstpress.timing.verdict import Certainty, Press


class _Record(Struct, frozen=True, tag_field="kind"):
    at_ns: int


class Started(_Record, frozen=True, tag="started"):
    game: str
    seats: tuple[Seat, ...]
    settings: Settings
    faces: tuple[Face, ...] = ()
    state: Progress | None = None
    event: str | None = None  # the name of the class whose game it is
    counts: dict[int, int] = field(default_factory=dict)


class Missed(_Record, frozen=True, tag="missed"):
    deal: int
    miss: Miss
    ruling: bool  # on a call, which an undo can take back
    cards: tuple[int, ...]  # unless the seat had several moves to choose from


class Ruled(_Record, frozen=True, tag="ruled"):
    """A verdict on a move, and what it led to."""

    deal: int
    visible_ns: int
    certainty: Certainty
    first: tuple[Claim, ...]
    behind: tuple[Claim, ...]
    unheard: tuple[str, ...]
    winner: int | None  # None if a duel follows
    state: Progress
    counts: dict[int, int]
    reactions_ns: dict[int, int]  # by seat, each since its own move could be seen
    tie: Literal["move", "win", "place"] | None  # what the deal was a tie-break for
    by_pick: bool


class Trailed(_Record, frozen=True, tag="trailed"):
    """A right claim that came in after the verdict."""

    deal: int
    claim: Claim
    contests: bool  # it may have been first
    beaten_by: int  # the arrival of the press that the ruling put first
    reaction_ns: int


class Awarded(_Record, frozen=True, tag="awarded"):
    """A move that a duel has decided."""

    move: Move
    state: Progress
    counts: dict[int, int]


class Undone(_Record, frozen=True, tag="undone"):
    late_evidence: bool  # or else somebody asked for it
    state: Progress
    counts: dict[int, int]
    rulings: int  # how many of the latest that still stood are taken back


class Reseated(_Record, frozen=True, tag="reseated"):
    seats: tuple[Seat, ...]
    state: Progress | None = None
    counts: dict[int, int] = field(default_factory=dict)


class Buzzed(_Record, frozen=True, tag="buzzed"):
    """A race with no cards in it."""

    number: int
    certainty: Certainty
    seats: tuple[int, ...]
    presses: tuple[Press, ...]
    unheard: tuple[str, ...]
    armed_ns: int


class Happened(_Record, frozen=True, tag="happened"):
    """A step of a game that is no Dobble minigame."""

    text: str  # what a replay says of it
    facts: Any = None
    state: Any = None
    counts: dict[int, int] = field(default_factory=dict)  # if they have changed


class Ended(_Record, frozen=True, tag="ended"):
    places: Places
    cards: dict[int, int]


class Scored(_Record, frozen=True, tag="scored"):
    contest: Contest


class Abandoned(_Record, frozen=True, tag="abandoned"):
    pass


Record = (
    Started
    | Missed
    | Ruled
    | Trailed
    | Awarded
    | Undone
    | Reseated
    | Buzzed
    | Happened
    | Ended
    | Scored
    | Abandoned
)
