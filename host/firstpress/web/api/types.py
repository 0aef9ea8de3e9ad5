"""All that goes over the interface. These keys are stable, and the schema is made from them."""

from typing import Annotated

from msgspec import Meta, Struct

from firstpress.table.events import SeatNumber
from firstpress.table.seats import DeviceKind
from firstpress.timing.verdict import Certainty


class Seat(Struct, frozen=True):
    """A player. `count` is their cards or points, or their team's, and 0 where none are counted."""

    seat: int
    name: str
    count: int
    colour: str
    device: DeviceKind
    bot: bool
    connected: bool


class Standing(Struct, frozen=True):
    """A player, team or pupil. `place` is null where the screen shows none."""

    name: str
    seats: list[int]
    count: int
    place: int | None


class Card(Struct, frozen=True):
    """A card that is face up. `seat` is null for one that is nobody's."""

    seat: int | None
    symbols: list[str]


class Question(Struct, frozen=True):
    """Its texts are empty for as long as the big screen hides them."""

    number: int
    text: str
    choices: list[str]
    answer: str


class Race(Struct, frozen=True):
    """The race on the screen. `winner` is null if it is too close to call."""

    order: list[int]
    verdict: Certainty
    winner: int | None


class Screen(Struct, frozen=True, kw_only=True):
    """What the big screen shows. `turn` is the seat that is to answer or to move."""

    game: str | None = None
    armed: bool = False
    paused: bool = False
    over: bool = False
    turn: int | None = None
    race: Race | None = None
    cards: list[Card] = []
    question: Question | None = None
    standings: list[Standing] = []
    notice: str = ""


class State(Struct, frozen=True, omit_defaults=True):
    """A table. `join_url` is there while phones are on."""

    activity: str
    seats: list[Seat]
    screen: Screen
    join_url: str | None = None


class Fault(Struct, frozen=True):
    """Why a command was not carried out, in the table's language."""

    error: str


class _Event(Struct, frozen=True, kw_only=True, tag_field="type"):
    id: int = 0


class Hello(_Event, frozen=True, tag="state"):
    """The first event for a new reader."""

    state: State


class Missed(_Event, frozen=True, tag="missed"):
    """Some events are lost to this reader. The next ones follow on from this state."""

    state: State


class Verdict(_Event, frozen=True, tag="verdict"):
    """A race. It is sent again, as `corrected`, whenever more is known of it."""

    race: int
    corrected: bool
    order: list[int]
    buttons: list[int]
    margins_us: list[float]
    errors_us: list[float]
    verdict: Certainty
    certain: bool
    first: list[int]
    winner: int | None
    unheard: list[int]


class Ruling(_Event, frozen=True, tag="ruling"):
    """An answer or a claim is right or wrong."""

    seat: int
    right: bool


class Undone(_Event, frozen=True, tag="undone"):
    """A ruling or a step is taken back."""


class ActivityChanged(_Event, frozen=True, tag="activity"):
    activity: str
    game: str | None


class SeatsChanged(_Event, frozen=True, tag="seats"):
    """A player has come or gone, or has another name or device."""

    seats: list[Seat]


class Armed(_Event, frozen=True, tag="armed"):
    """Whether a press would count."""

    armed: bool


class Paused(_Event, frozen=True, tag="paused"):
    paused: bool


class Asked(_Event, frozen=True, tag="question"):
    """The screen shows another question, or more of it."""

    question: Question


class Scores(_Event, frozen=True, tag="scores"):
    standings: list[Standing]


class Result(_Event, frozen=True, tag="result"):
    """A game is over. It is sent again if the result is corrected."""

    standings: list[Standing]


Event = (
    Hello
    | Missed
    | Verdict
    | Ruling
    | Undone
    | ActivityChanged
    | SeatsChanged
    | Armed
    | Paused
    | Asked
    | Scores
    | Result
)

_Milliseconds = Annotated[int, Meta(ge=1, le=10_000)]


class _Command(Struct, frozen=True, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    pass


class Arm(_Command, frozen=True):
    """Let a quiz's players press, or release the buzzers."""


class Right(_Command, frozen=True):
    """With a `seat`, it is refused unless that seat is the one to answer."""

    seat: SeatNumber | None = None


class Wrong(_Command, frozen=True):
    """With a `seat`, it is refused unless that seat is the one to answer."""

    seat: SeatNumber | None = None


class Next(_Command, frozen=True):
    """Choose the screen's main button."""


class Undo(_Command, frozen=True):
    pass


class Pause(_Command, frozen=True):
    pass


class Resume(_Command, frozen=True):
    pass


class Start(_Command, frozen=True):
    """Start a game, from the lobby or from a result."""

    game: str


class Quit(_Command, frozen=True):
    """Go back to the lobby, if nothing is lost by that."""


class Light(_Command, frozen=True):
    """Light a seat's pad for a while."""

    seat: SeatNumber
    colour: Annotated[str, Meta(pattern="^#?[0-9a-fA-F]{6}$")] = "#ffffff"
    ms: _Milliseconds = 1000


class Sound(_Command, frozen=True):
    """Sound a seat's pad, by default with its own tone."""

    seat: SeatNumber
    hz: Annotated[int, Meta(ge=20, le=20_000)] | None = None
    ms: _Milliseconds = 300


Command = Arm | Right | Wrong | Next | Undo | Pause | Resume | Start | Quit | Light | Sound
