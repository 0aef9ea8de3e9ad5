"""An activity that stages three games of Tower at once. Run by itself, it plays until killed."""

import json
import sys
from contextlib import closing
from pathlib import Path

from firstpress.activities.catalogue import GAMES, Listing
from firstpress.activities.dobble import Game, dealt
from firstpress.records.journal.store import Commit, Journal
from firstpress.table.activity import GAME_IS_ON, Activity, Mode, Returned
from firstpress.table.items import in_rows, to_lobby
from firstpress.table.menu import Menu
from tests.rigs import SimulatedTable


class SideBySide(Activity):
    name = "side-by-side"

    def __init__(self, parent, saved=None):
        super().__init__(parent)
        self.winners = list(saved["winners"]) if saved else []
        for each in saved["activity"] if saved else ():
            self.staged += Game.resumed(self, each)
        for seats in () if saved else in_rows(sorted(self.seats), 2):
            self.staged.append(Game(self, dealt(self.table, "tower", seats, self.table.rng)))

    @property
    def mode(self):
        return Mode(self.name, closed=GAME_IS_ON)

    def take(self, given):
        if over := isinstance(given, Returned):
            self.winners += given.activity.result.places[0]
        return over

    def menu(self, viewer):
        return Menu({"ways": [to_lobby()]})

    def save(self):
        return {"activity": [each.save() for each in self.staged], "winners": (*self.winners,)}


LISTING = Listing("Side by side", "1F3C5", SideBySide)


def main(folder):
    """Print every seat's pile after each commit."""
    GAMES[SideBySide.name] = LISTING
    table = SimulatedTable(6, game=None, cards=30)

    def store(events):
        if commit := Commit.of(events):
            journal.append(commit)
            games = table.station.table.root.staged[0].staged
            print(json.dumps([each.progress.counts for each in games]), flush=True)
            sys.stdin.readline()

    with closing(Journal(folder)) as journal:
        table.station.listeners.append(store)
        table.choose("start:side-by-side")
        while True:
            table.wait(3_000_000_000)
            for seat in (1, 4, 5):
                table.right(seat, after_ns=seat * 100_000_000)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
