"""What an earlier run left unfinished, until it is resumed or given up."""

from dataclasses import replace
from itertools import count
from random import Random

from msgspec import Struct

from firstpress.activities.catalogue import GAMES
from firstpress.cards.deck import Deck
from firstpress.table.activity import Activity, Context, LeftOff, damaged, restored
from firstpress.table.events import Abandoned, Ended, Entry, Event, Saved
from firstpress.table.seats import Seat, Seating


class OfferView(Struct, frozen=True):
    name: str
    seats: tuple[Seat, ...]
    left_off: LeftOff


class _Table(Struct, frozen=True):
    name: str
    seats: tuple[Seat, ...]
    locked: bool = False


class Offer:
    def __init__(self, saved: Saved, table: Context) -> None:
        """Resume it on a copy of the table, to see how it stands and which games it would end."""
        self.saved, self.deck = saved, saved["deck"]
        self.table = restored({**saved, "deck": None}, _Table)
        events: list[Event] = []
        copy = replace(
            table,
            rng=Random(0),
            supplies=table.supplies | {Deck: self.deck},
            seats=Seating({seat.number: seat for seat in self.table.seats}),
            deals=count(1),
            send=lambda given: None,
            emit=events.append,
        )
        try:
            trial = GAMES[self.table.name].start(Activity(copy), saved)
        except LookupError as error:
            raise damaged(error) from error
        self.view = OfferView(self.table.name, self.table.seats, trial.left_off())
        trial.close()
        ends = (
            e for e in events if isinstance(e, Entry) and isinstance(e.record, Ended | Abandoned)
        )
        self.games = [entry.key for entry in ends]
