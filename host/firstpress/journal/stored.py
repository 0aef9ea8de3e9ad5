"""What a replay reads of each record. It leaves out the states, which only the rules understand."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

import firstpress.activities.catalogue  # noqa: F401 (which defines every kind of step)
from firstpress.cards.faces import Face
from firstpress.claims.outcomes import Claim, Miss
from firstpress.games.dobble.minigame import Move
from firstpress.table.events import Step
from firstpress.table.seats import MAX_SEATS, Seat
from firstpress.timing.verdict import Certainty, Press

SeatNumber = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
Whole = Annotated[int, Meta(ge=-(2**62), le=2**62)]  # as SQLite can hold
Counts = dict[SeatNumber, Whole]


class Stored(Struct, frozen=True, tag_field="kind"):
    pass


class Started(Stored, frozen=True, tag="started"):
    seats: tuple[Seat, ...]
    faces: tuple[Face, ...]
    counts: Counts


class Missed(Stored, frozen=True, tag="missed"):
    miss: Miss
    ruling: bool
    cards: tuple[int, ...]


class Ruled(Stored, frozen=True, tag="ruled"):
    certainty: Certainty
    first: Annotated[tuple[Claim, ...], Meta(min_length=1)]
    behind: tuple[Claim, ...]
    unheard: tuple[str, ...]
    winner: SeatNumber | None
    counts: Counts
    reactions_ns: Counts
    tie: str | None
    by_pick: bool


class Trailed(Stored, frozen=True, tag="trailed"):
    claim: Claim
    contests: bool
    beaten_by: int
    reaction_ns: Whole


class Awarded(Stored, frozen=True, tag="awarded"):
    move: Move
    counts: Counts


class Undone(Stored, frozen=True, tag="undone"):
    late_evidence: bool
    counts: Counts
    rulings: int


class Reseated(Stored, frozen=True, tag="reseated"):
    seats: tuple[Seat, ...]
    counts: Counts


class Buzzed(Stored, frozen=True, tag="buzzed"):
    number: int
    certainty: Certainty
    seats: Annotated[tuple[SeatNumber, ...], Meta(min_length=1)]
    presses: tuple[Press, ...]
    unheard: tuple[str, ...]


class Happened(Stored, frozen=True, tag="happened"):
    text: str
    facts: Any = None
    counts: Counts = {}
    step: Any = None

    @property
    def words(self) -> str:
        """Return it in today's language, or as it was stored if it has no step of a known type."""
        try:
            return msgspec.convert(
                self.step, _steps(Step)[self.step["type"]], str_keys=True
            ).words()
        except (LookupError, TypeError, msgspec.ValidationError):
            return self.text


def _steps(kind: type[Step]) -> dict[object, type[Step]]:
    inner = {tag: each for sub in kind.__subclasses__() for tag, each in _steps(sub).items()}
    return inner | {kind.__struct_config__.tag: kind}


class Answer(Struct, frozen=True):
    """The facts of a step that judges one seat's answer."""

    seat: SeatNumber
    right: bool
    reaction_ns: Whole | None = None


class Ended(Stored, frozen=True, tag="ended"):
    places: list[list[SeatNumber]]
    cards: Counts


class _Points(Struct, frozen=True):
    points: Counts


class _Contest(Struct, frozen=True):
    kind: str
    games: list[_Points]


class Scored(Stored, frozen=True, tag="scored"):
    contest: _Contest


class Abandoned(Stored, frozen=True, tag="abandoned"):
    pass


decode: Callable[[bytes], Stored] = msgspec.json.Decoder(
    reduce(or_, Stored.__subclasses__())
).decode
