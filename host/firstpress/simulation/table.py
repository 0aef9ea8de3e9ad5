"""A whole table in simulated time: the same pads, protocol, arbiter and rules, but no waiting."""

from random import Random

from firstpress.activities.lobby import Start
from firstpress.cards.deck import Deck
from firstpress.errors import Refusal
from firstpress.pads.scheduler import SimulatedTime
from firstpress.records.journal.store import Commit
from firstpress.settings import Settings
from firstpress.station import Station
from firstpress.table.events import Event, Record
from firstpress.table.inputs import Committed
from firstpress.table.view import View
from firstpress.units import MS, SECOND

_LONGEST_GAME_NS = 6 * 3600 * SECOND


class Simulation:
    def __init__(self, deck: Deck, seed: int, settings: Settings | None = None) -> None:
        self.time = SimulatedTime()
        self.commits: list[Commit] = []
        self.records: list[Record] = []
        # By its text, since Random takes a number and its negative for the same seed.
        rng = Random(str(seed))
        self.station = Station(deck, settings or Settings(), self.time, rng)
        self.station.listeners.append(self._store)

    def play(self, game: str) -> View:
        """Play a game or a contest with those who are seated, and return its result."""
        self.time.run(SECOND)
        self.station.send(Start(game))
        if not self.station.table.root.staged:
            raise Refusal(self.station.view().notice)
        ended = self.time.run(_LONGEST_GAME_NS, lambda: self.station.table.finished)
        assert ended, "the game did not end"
        return self.station.view()

    def _store(self, events: list[Event]) -> None:
        if commit := Commit.of(events):
            self.commits.append(commit)
            self.records += (entry.record for entry in commit.entries)
            self.time.at(self.time.now_ns() + 5 * MS, lambda: self.station.send(Committed()))
