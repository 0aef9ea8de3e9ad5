"""What an earlier run left unfinished, until it is resumed or given up."""

from dataclasses import replace
from itertools import count
from random import Random

from msgspec import Struct, structs

from firstpress.activities.catalogue import GAMES
from firstpress.cards.deck import Deck
from firstpress.table.activity import Activity, Context, LeftOff
from firstpress.table.events import Abandoned, Ended, Entry, Event, Saved, damaged, restored
from firstpress.table.seats import Seat, Seating


class OfferView(Struct, frozen=True):
    name: str
    seats: tuple[Seat, ...]
    locked: bool = False
    left_off: LeftOff = LeftOff()


class Offer:
    def __init__(self, saved: Saved, table: Context) -> None:
        """Resume it on a copy of the table, to see how it stands and which games it would end."""
        self.saved, self.deck, view = saved, saved["deck"], restored(saved, OfferView)
        events: list[Event] = []
        copy = replace(
            table,
            rng=Random(0),
            supplies=table.supplies | {Deck: self.deck},
            seats=Seating({seat.number: seat for seat in view.seats}),
            deals=count(1),
            send=lambda given: None,
            emit=events.append,
        )
        try:
            trial = GAMES[view.name].start(Activity(copy), saved)
        except LookupError as error:
            raise damaged(error) from error
        self.view = structs.replace(view, left_off=trial.left_off())
        trial.close()
        entries = (each for each in events if isinstance(each, Entry))
        self.games = [each.key for each in entries if isinstance(each.record, Ended | Abandoned)]
