"""What a replay reads of each record. It leaves out the states, which only the rules understand."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from firstpress.cards.faces import Face
from firstpress.claims.outcomes import Claim, Miss
from firstpress.games.dobble.minigame import Move
from firstpress.table.seats import MOST_SEATS, Seat
from firstpress.timing.verdict import Certainty, Press

SeatNumber = Annotated[int, Meta(ge=1, le=MOST_SEATS)]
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
