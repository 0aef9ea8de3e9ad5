"""What happens in a game of Dobble, and what is saved of it. See docs/formats.md."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from firstpress.activities.dobble.progress import Progress
from firstpress.cards.faces import Face
from firstpress.claims.outcomes import Claim, Miss
from firstpress.contests.contest import Contest
from firstpress.games.dobble import MINIGAMES
from firstpress.games.dobble.minigame import Move
from firstpress.table.events import Counts, Record, SeatNumber, Step, Whole
from firstpress.table.results import Attempt
from firstpress.table.seats import Seat, Who
from firstpress.timing.verdict import Certainty
from firstpress.words import _, signed


class Missed(Record, frozen=True, tag="missed"):
    deal: int
    miss: Miss
    ruling: bool  # on a call, which an undo can take back
    cards: tuple[int, ...]  # unless the seat had several moves to choose from


class Ruled(Record, frozen=True, tag="ruled"):
    """A verdict on a move, and what it led to."""

    deal: int
    visible_ns: int
    certainty: Certainty
    first: Annotated[tuple[Claim, ...], Meta(min_length=1)]
    behind: tuple[Claim, ...]
    unheard: tuple[str, ...]
    winner: SeatNumber | None  # None if a duel follows
    state: Any
    counts: Counts
    reactions_ns: Counts  # by seat, each since its own move could be seen
    tie: Literal["move", "win", "place"] | None  # what the deal was a tie-break for
    by_pick: bool


class Trailed(Record, frozen=True, tag="trailed"):
    """A right claim that came in after the verdict."""

    deal: int
    claim: Claim
    contests: bool  # it may have been first
    beaten_by: int  # the arrival of the press that the ruling put first
    reaction_ns: Whole


class Awarded(Record, frozen=True, tag="awarded"):
    """A move that a duel has decided."""

    move: Move
    state: Any
    counts: Counts


class Undone(Record, frozen=True, tag="undone"):
    late_evidence: bool  # or else somebody asked for it
    state: Any
    counts: Counts
    rulings: int  # how many of the latest that still stood are taken back


class Scored(Record, frozen=True, tag="scored"):
    contest: Contest


class GameScored(Step, frozen=True, tag="contest-game"):
    game: str
    points: tuple[tuple[Who, int], ...]

    def words(self) -> str:
        points = ", ".join(f"{who.name} {signed(each)}" for who, each in self.points)
        return f"{_(MINIGAMES[self.game].title)}: {points}"


class ResultUndone(Step, frozen=True, tag="contest-undone"):
    def words(self) -> str:
        return _("Undo: %(what)s is taken back.", what=_("the result"))

    def facts(self) -> object:
        return {"undone": 0}


class SavedGame(Struct, frozen=True):
    key: str
    seats: tuple[Seat, ...]
    faces: tuple[Face, ...]
    progress: Progress
    earlier: tuple[Progress, ...]  # for undo
    left_ns: int | None
    either_style: bool
    ended: bool
    attempts: tuple[Attempt, ...]
    earlier_attempts: tuple[int, ...]  # how many there were in each earlier state
    refereed: bool = False
