"""The one stream that comes out of the table. docs/formats.md describes what is stored of it."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import asdict

from firstpress.errors import Refusal
from firstpress.settings import Settings
from firstpress.table.hearing import Listen, LoadModel
from firstpress.table.inputs import AddBot, Phones, Players, SwitchOff
from firstpress.table.seats import MAX_SEATS, Seat, Who
from firstpress.timing.judge import Finish
from firstpress.timing.verdict import Certainty, Press
from firstpress.words import _

_T = TypeVar("_T")

# The bounds are checked when a record is read, since a file can be damaged.
SeatNumber = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
Whole = Annotated[int, Meta(ge=-(2**62), le=2**62)]  # as SQLite can hold
Counts = dict[SeatNumber, Whole]

Saved = Mapping[str, Any]
"""All that it takes to go on after a power cut, under the keys of the journal's `table`."""


def damaged(why: Exception) -> Refusal:
    return Refusal("the unfinished game is damaged (%(why)s), and can't be resumed", why=why)


def restored(saved: object, kind: type[_T]) -> _T:
    """Return something that was saved, which comes back from the journal as plain JSON values."""
    try:
        return msgspec.json.decode(msgspec.json.encode(saved), type=kind)
    except msgspec.ValidationError as error:
        raise damaged(error) from error


class Step(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """Something that happened in an activity. Each has its own kinds, with tags that never change.

    A step holds no words of ours, so that each reader gets it in their own language.
    """

    says: ClassVar[str]  # marked with N_, and filled in with the step's fields

    def words(self) -> str:
        return _(self.says, **asdict(self))

    def facts(self) -> object:
        """Return what the history counts of it, or by which an undo names it."""
        return None


class Record(Struct, frozen=True, tag_field="kind"):
    """Its `state` and `settings` are of any type, so that a replay needs no rules."""

    at_ns: int


class Started(Record, frozen=True, tag="started"):
    game: str
    seats: tuple[Seat, ...]
    settings: Any
    faces: tuple[tuple[str | None, ...], ...] = ()  # of cards, by their numbers
    state: Any = None
    event: str | None = None  # the name of the class whose game it is
    counts: Counts = field(default_factory=dict)


class Reseated(Record, frozen=True, tag="reseated"):
    seats: tuple[Seat, ...]
    state: Any = None
    counts: Counts = field(default_factory=dict)


class Buzzed(Record, frozen=True, tag="buzzed"):
    """A race with no cards in it."""

    number: int
    certainty: Certainty
    seats: Annotated[tuple[SeatNumber, ...], Meta(min_length=1)]
    presses: tuple[Press, ...]
    unheard: tuple[str, ...]
    armed_ns: int


class Happened(Record, frozen=True, tag="happened"):
    step: Step
    state: Any = None
    counts: Counts = field(default_factory=dict)  # if they have changed


class Ended(Record, frozen=True, tag="ended", omit_defaults=True):
    places: list[list[SeatNumber]]
    cards: Counts
    teams: dict[SeatNumber, Who] | None = None


class Abandoned(Record, frozen=True, tag="abandoned"):
    pass


class Entry(Struct, frozen=True):
    """A record, and the key of the game that it belongs to."""

    key: str
    record: Record


class Checkpoint(Struct, frozen=True):
    """The entries so far are to be stored, in one transaction with this."""

    saved: Saved | None  # None if there is nothing to resume


CueKind = Literal[
    "seated", "left", "count", "go", "word", "listening", "right", "wrong", "beaten", "level", "won"
]


class Cue(Struct, frozen=True):
    """Light and sound, on a seat's pad and on the screen."""

    device: str
    seat: int
    kind: CueKind
    symbol: str = ""  # that was found
    apart: bool = False  # and so it is not for the screen


class Judged(Struct, frozen=True):
    """A race on the screen has a verdict, or a newer one. Its record is stored apart from this."""

    finish: Finish
    seats: Mapping[Press, int]  # of the presses that it rests on


class Refused(Struct, frozen=True):
    """The answer to a `Command` that can't be carried out."""

    why: str


class Redraw(Struct, frozen=True):
    """Some views may have changed."""

    devices: frozenset[str] = frozenset()  # of those who play apart
    shared: bool = True  # the screen's, and those of all who don't


Chore = Settings | Players | AddBot | Phones | SwitchOff | LoadModel | Listen
"""For the host to do: keep the settings, make a bot and seat it, and so on."""

Event = Entry | Checkpoint | Cue | Judged | Refused | Redraw | Chore
