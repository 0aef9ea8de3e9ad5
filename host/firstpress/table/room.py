"""What all that goes on at a table shares."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from random import Random

from firstpress.cards.deck import Deck
from firstpress.cards.faces import SECTORS, Face
from firstpress.games.dobble import MINIGAMES
from firstpress.games.dobble.duel import Duel
from firstpress.games.dobble.minigame import Minigame, Setup
from firstpress.games.quiz.questions import NO_QUESTIONS, QuestionSet
from firstpress.games.split.sheet import Sheet
from firstpress.table.messages import Cue, CueKind, Effect, Invitation, Redraw
from firstpress.table.progress import Progress
from firstpress.table.records import Record, Started
from firstpress.table.seats import Seat, Seating
from firstpress.table.settings import PACES, Settings
from firstpress.timing.arbiter import Arbiter
from firstpress.timing.clock import Span
from firstpress.units import SECOND

NOTICE_NS = 6 * SECOND


@dataclass
class Room:
    deck: Deck
    arbiter: Arbiter
    rng: Random
    settings: Settings
    split_sheet: Sheet
    seats: Seating = field(default_factory=Seating)
    pads: set[str] = field(default_factory=set)  # and phones, that are connected
    screens: int = 0
    ready: set[int] = field(default_factory=set)  # seats that have voted for the cursor's item
    notice: str = ""
    notice_until_ns: int = 0
    whispers: dict[int, str] = field(default_factory=dict)  # each for one seat's phone
    questions: QuestionSet = NO_QUESTIONS  # for the next quiz
    locked: bool = False
    invitation: Invitation = field(default_factory=Invitation)
    event: str | None = None  # the class whose games are being played
    unstored: list[tuple[str, Record]] = field(default_factory=list)
    changed: bool = False  # in a way that must survive a power cut
    appliance: bool = False  # which may switch its computer off
    uncommitted: int = 0
    withheld: bool = False  # whether viewers wait for the journal
    deals: Iterator[int] = field(default_factory=lambda: count(1))
    effects: list[Effect] = field(default_factory=list)

    @property
    def touch_only(self) -> bool:
        """Tell whether the cards have more symbols than a pad has ring buttons."""
        return self.deck.per_card > SECTORS

    def is_away(self, seat: Seat) -> bool:
        return seat.is_away(self.pads)

    def dealt(self, game: str, seats: tuple[int, ...], opener: int | None = None) -> Minigame:
        cards, rounds = self.settings.cards, self.settings.potato_rounds
        return MINIGAMES[game].start(Setup(self.deck, seats, self.rng, cards, rounds, opener))

    def duel(self, seats: Iterable[int]) -> Duel:
        return Duel.start(Setup(self.deck, tuple(sorted(seats)), self.rng))

    def paced(self, ns: int) -> int:
        return int(ns * PACES[self.settings.pace])

    def announce(self, text: str, now_ns: int) -> None:
        self.notice, self.notice_until_ns = text, now_ns + NOTICE_NS if text else 0
        self.redraw()

    def dismiss_notice(self, now_ns: int) -> None:
        """Keep one that is too new to have been read, such as that for a box just left."""
        if self.notice and now_ns > self.notice_until_ns - NOTICE_NS + SECOND:
            self.announce("", now_ns)

    def redraw(self) -> None:
        self.effects.append(Redraw())

    @property
    def all_stored(self) -> bool:
        return not (self.changed or self.uncommitted)

    def begin(
        self,
        game: str,
        now_ns: int,
        faces: tuple[Face, ...] = (),
        state: Progress | None = None,
        players: Iterable[int] | None = None,
    ) -> str:
        """Start a game in the journal, and return its key."""
        key = f"{self.rng.getrandbits(64):016x}"
        if players is None:
            players = state.game.playing if state else self.seats
        seats = tuple(self.seats[number] for number in sorted(players))
        counts = state.counts if state else {}
        started = Started(now_ns, game, seats, self.settings, faces, state, self.event, counts)
        self.store(key, started)
        return key

    def store(self, key: str, record: Record) -> None:
        self.unstored.append((key, record))
        self.changed = True

    def commit_first(self) -> None:
        """Save what has changed, and show nobody anything new until that is done."""
        self.changed = self.withheld = True
        self.redraw()

    def cue(self, seats: Iterable[int], kind: CueKind, symbol: str = "") -> None:
        self.effects += (
            Cue(self.seats[s].device, s, kind, symbol) for s in seats if s in self.seats
        )

    def unheard(self, seats: Iterable[int], during: Span) -> dict[str, int]:
        """Return the pads of these seats that can't vouch for all of a span, with their seats."""
        devices = {self.seats[seat].device: seat for seat in seats if seat in self.seats}
        return {pad: devices[pad] for pad in self.arbiter.unheard(devices, during)}

    def watch(self, *, everybody: bool = False) -> None:
        """Make presses wait for the seated devices, or for all that could join in."""
        pads = {seat.device for seat in self.seats.values() if seat.kind == "pad"}
        kinds = {seat.kind for seat in self.seats.values()}
        self.arbiter.watch(
            pads | self.pads if everybody else pads,
            pages=bool(kinds - {"pad", "phone"}),
            phones="phone" in kinds,
        )
