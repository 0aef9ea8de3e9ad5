"""What an earlier run left unfinished, until it is resumed or given up."""

from dataclasses import replace
from itertools import count
from random import Random

from msgspec import Struct

from firstpress.activities.catalogue import GAMES
from firstpress.cards.deck import Deck
from firstpress.table.activity import Activity, Context, LeftOff
from firstpress.table.audiences import Audiences
from firstpress.table.events import Entry, Event, Saved, damaged, restored
from firstpress.table.inputs import RestoreSeats
from firstpress.table.seats import Seat, Seating


class OfferView(Struct, frozen=True):
    name: str
    seats: tuple[Seat, ...]
    left_off: LeftOff


class Offer:
    def __init__(self, saved: Saved, table: Context) -> None:
        """Resume it on a copy of the table, to see how it stands and how it would end."""
        self.saved, self.deck = saved, saved["deck"]
        self.seating = seating = restored(saved.get("seating"), RestoreSeats)
        name = restored(saved.get("name"), str)
        events: list[Event] = []
        copy = replace(
            table,
            rng=Random(0),
            supplies=table.supplies | {Deck: self.deck},
            seats=Seating(seating.seats, seating.left),
            audiences=Audiences(),
            deals=count(1),
            send=lambda given: None,
            emit=events.append,
        )
        try:
            trial = GAMES[name].start(Activity(copy), saved)
        except LookupError as error:
            raise damaged(error) from error
        self.view = OfferView(name, seating.seats, trial.left_off())
        trial.close()
        self.giving_up = [each for each in events if isinstance(each, Entry)]  # what that records
