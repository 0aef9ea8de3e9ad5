"""What the viewers are drawn from. Hidden cards are not in it."""

from typing import Any, Literal

from msgspec import Struct

from firstpress.cards.deck import Deck
from firstpress.cards.faces import Face
from firstpress.claims.outcomes import Cause, Excuse
from firstpress.contests.contest import Contest
from firstpress.games.dobble.minigame import Minigame, Move, Places, Scene
from firstpress.table.menu import Menu
from firstpress.table.messages import Confirm, Invitation
from firstpress.table.saved import LeftOff, Saved
from firstpress.table.seats import Seat, kind_of
from firstpress.table.settings import Settings
from firstpress.timing.clock import Span
from firstpress.timing.verdict import Certainty, Margin

Phase = Literal["intro", "countdown", "open", "highlight", "paused", "over"]

FACE_DOWN = -1


class Hand(Struct, frozen=True):
    seat: Seat
    count: int
    calls: bool  # and has no use for the ring
    gone: bool
    pause: Span | None
    wait: Span | None  # for the others' head start
    remark: Cause | Excuse | None  # why its last press came to nothing
    picked: int  # how many presses of an unfinished claim it has made


class Finish(Struct, frozen=True):
    """A verdict, as a photo finish."""

    first: tuple[int, ...]  # seats, the likeliest first
    certainty: Certainty
    margins: dict[int, Margin]  # of other seats that were close, behind the likeliest
    doubted: tuple[int, ...]  # seats whose device might have been first
    winner: int | None  # None if there will be a duel
    symbol: str = ""  # that the likeliest found
    corrected: bool = False  # late evidence has undone an earlier verdict on this deal
    by_pick: bool = False  # the presses were level, and the first to pick a card won


class WordView(Struct, frozen=True):
    """A call that waits for its ruling."""

    seat: int
    race: Finish
    queue: tuple[int, ...]  # the seats that have called too
    call: Span  # the time that it has
    time_is_up: bool
    revealed: bool
    answers: dict[Move, str]  # for the referee alone, until they are revealed
    picked: Move | None


class PlayView(Struct, frozen=True):
    game: type[Minigame]
    on_the_table: type[Minigame]  # which a tie-break makes another
    phase: Phase
    tie: Literal["move", "win", "place"] | None  # what the tie-break on the table is for
    count: int  # of the countdown
    deal: int
    round: int
    seconds_left: int | None
    scene: Scene  # while the cards are face down, each is given as FACE_DOWN
    faces: dict[int, Face]  # of the cards that are face up
    lit: dict[int, frozenset[str]]  # the symbols to highlight, by spot
    flights: tuple[Move, ...]  # whose cards are on their way
    hands: dict[int, Hand]
    moves: dict[int, list[Move]]  # that are open, by seat
    finish: Finish | None  # the latest
    word: WordView | None
    places: Places
    closest: tuple[int, int, Margin] | None  # the game's closest win: who, over whom, by how much

    @property
    def counts(self) -> dict[int, int]:
        return {seat: hand.count for seat, hand in self.hands.items()}

    @property
    def tapped(self) -> bool:
        """Tell whether all the people play by mouse or touch, and need no marks of buttons."""
        return {hand.seat.kind for hand in self.hands.values() if not hand.seat.bot} == {"touch"}


class BuzzerView(Struct, frozen=True):
    race: Finish | None  # the latest
    order: tuple[int, ...]
    locked: Span | None


class TableView(Struct, frozen=True):
    seats: dict[int, Seat]
    ready: frozenset[int]
    pads: frozenset[str]  # and phones, that are connected
    touch_only: bool
    settings: Settings
    notice: str
    menu: Menu
    cursor: str | None
    steered: bool  # whether anybody has a use for the cursor
    handing_over: int | None  # a seat that waits for its new device
    play: PlayView | None
    buzzer: BuzzerView | None
    contest: Contest | None
    deck: Deck
    activity: tuple[str, Any] | None  # its name and its view
    armed: bool  # whether a press would count now
    one_button: bool  # whether that is all that a seat needs, whatever the claim style
    locked: bool
    appliance: bool
    invitation: Invitation
    whispers: dict[int, str]  # for one seat's eyes
    offer: Saved | None  # that can be resumed
    left_off: LeftOff | None
    asking: Confirm | None
    sheet: str | None  # the game that is played with cardboard cards

    @property
    def activity_view(self) -> Any:
        assert self.activity
        return self.activity[1]

    @property
    def plugged_in(self) -> int:
        """Count the pads that people can press."""
        bots = {seat.device for seat in self.seats.values() if seat.bot}
        return sum(kind_of(device) == "pad" for device in self.pads - bots)
