"""What goes into the table, and what comes out."""

from typing import Any, Literal

from msgspec import Struct

from firstpress.cards.deck import Deck
from firstpress.games.quiz.questions import QuestionSet
from firstpress.table.records import Record
from firstpress.table.saved import Saved
from firstpress.table.settings import Settings

# What a menu offers


class Join(Struct, frozen=True):
    """Take a seat, or take one over, by mouse or touch."""

    seat: int | None = None


class AddBot(Struct, frozen=True):
    speed: str
    seat: int | None = None


class Leave(Struct, frozen=True):
    seat: int


class HandOver(Struct, frozen=True):
    """Give a seat to the next free device that is pressed, or with None, stop waiting for one."""

    seat: int | None


class Handicap(Struct, frozen=True):
    seat: int
    head_start_s: int
    gentle: bool


class Start(Struct, frozen=True):
    game: str  # a minigame, or "series", "tournament" or "buzzer"


class Continue(Struct, frozen=True):
    """Go on: past an explanation, out of a pause, to the chosen game, or back to the buzzers."""

    game: str | None = None


class Pause(Struct, frozen=True):
    holder: int | None = None  # the seat that has held its button for it


class Undo(Struct, frozen=True):
    pass


class Hint(Struct, frozen=True):
    pass


class Quit(Struct, frozen=True):
    """Go back to the lobby, giving up any game in progress."""

    sure: bool = False  # Otherwise a contest that has points asks first.


class Open(Struct, frozen=True):
    page: Literal["settings", "handicaps", "points", "names", "sheet", "phones", "off"] | None


class Set(Struct, frozen=True):
    setting: str
    value: Any


class UseDeck(Struct, frozen=True):
    deck: Deck
    key: str  # by which the next start finds it again


class Write(Struct, frozen=True):
    """Fill in one of the menu's fields."""

    key: str
    text: str


class Score(Struct, frozen=True):
    """Put the sheet's figures on the scoreboard."""

    sure: bool = False  # Otherwise it asks first if they are more than a box of cards has.


class Resume(Struct, frozen=True):
    """Take up the game that was cut off, or give it up."""

    wanted: bool


class Lock(Struct, frozen=True):
    """Keep newcomers out, or let them in."""

    on: bool


class Phones(Struct, frozen=True):
    wish: Literal["on", "off", "referee"]  # the last asks for a new code for a referee's remote


class Ask(Struct, frozen=True):
    """Something for the activity that is on, which has to check all of it."""

    request: Any
    seat: int | None = None  # whose phone sent it; None from the host's screen or the referee


class Confirm(Struct, frozen=True):
    """Ask before an action that can't be taken back."""

    question: str
    detail: str
    yes: str
    action: "Action"


class SuitChildren(Struct, frozen=True):
    """Choose the easy deck and the slow pace, or the usual ones again."""

    on: bool


class SwitchOff(Struct, frozen=True):
    pass


Action = (
    Resume
    | Lock
    | Phones
    | Ask
    | Join
    | AddBot
    | Leave
    | HandOver
    | Handicap
    | Start
    | Continue
    | Pause
    | Undo
    | Hint
    | Quit
    | Open
    | Set
    | UseDeck
    | Write
    | Score
    | Confirm
    | SuitChildren
    | SwitchOff
)

# What else happens


class Tick(Struct, frozen=True):
    """Time has passed, or the arbiter has heard something."""


class Choose(Struct, frozen=True):
    key: str


RefereeButton = Literal["right", "wrong", "next", "undo", "pause"]


class Referee(Struct, frozen=True):
    button: RefereeButton
    answer: int | None = None  # which of the caller's answers was right
    seat: int | None = None  # whose call is meant, lest a double click rule on the next one too


class Arrow(Struct, frozen=True):
    """An arrow key, as the ring button on that side."""

    button: int


class Sit(Struct, frozen=True):
    device: str
    bot: str | None = None
    seat: int | None = None  # to take over
    label: str = ""


class Held(Struct, frozen=True):
    """A centre button has gone down or come up."""

    device: str
    down: bool


class Examining(Struct, frozen=True):
    """While pads are being checked, their presses take no seats and start no game."""

    on: bool


class UseQuestions(Struct, frozen=True):
    questions: QuestionSet


class Invitation(Struct, frozen=True):
    """How phones can join just now."""

    addresses: tuple[str, ...] = ()  # none while phones are off
    code: str = ""
    referee_code: str = ""  # until it is used
    has_referee: bool = False


class PadChanged(Struct, frozen=True):
    """A pad or a phone has come or gone."""

    device: str
    present: bool


class ScreensChanged(Struct, frozen=True):
    screens: int


class Painted(Struct, frozen=True):
    deal: int
    earliest_ns: int


class Committed(Struct, frozen=True):
    """The oldest `Commit` that was still open is finished."""


class Announce(Struct, frozen=True):
    text: str


Event = (
    Action
    | Tick
    | Choose
    | Referee
    | Arrow
    | Sit
    | Held
    | Examining
    | UseQuestions
    | Invitation
    | PadChanged
    | ScreensChanged
    | Painted
    | Committed
    | Announce
)

# What comes out

CueKind = Literal["seated", "left", "count", "go", "word", "right", "wrong", "level", "won"]


class Cue(Struct, frozen=True):
    """Light and sound, on a seat's pad and on the screen."""

    device: str
    seat: int
    kind: CueKind
    symbol: str = ""  # that was found


class Commit(Struct, frozen=True):
    """What goes into the journal in one transaction."""

    records: tuple[tuple[str, Record], ...]  # each with the key of its game
    saved: Saved | None  # None if there is nothing to resume
    deck: Deck


class Redraw(Struct, frozen=True):
    """The view has changed."""


Effect = Cue | Commit | Redraw | AddBot | Phones | Settings | SwitchOff
"""Settings are to be kept, and a bot is to be made and seated."""
