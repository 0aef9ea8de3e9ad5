"""A simulated table at which Split is played."""

from random import Random

from firstpress.games.split import bot, offers
from firstpress.table import inputs as m
from firstpress.table.seats import Viewer
from firstpress.units import MS
from tests.games.split.playing import as_offered
from tests.rigs import SimulatedTable


def key_of(menu, move):
    offered = {as_offered(it.about): key for key, it in menu.items.items() if it.about is not None}
    return offered[as_offered(move)]


class SplitTable(SimulatedTable):
    """Pads take the first seats, then phones, then bots. Seat 1 moves first."""

    def __init__(self, pads=0, phones=0, bots=0, start=True):
        super().__init__(pads, game=None)
        for number in range(phones):
            self.station.send(m.Sit(f"phone:{number}"))
            self.station.send(m.PadChanged(f"phone:{number}", True))
        self.station.add_bots(bots)
        self.rng = Random(1)
        if start:
            self.choose("start:split", f"oldest:{pads + phones}")
            self.wait(50 * MS)

    @property
    def split(self):
        return self.whole["split"]

    @property
    def game(self):
        return self.station.table.root.staged[0].game

    @game.setter
    def game(self, game):
        self.station.table.root.staged[0].game = game

    def phone(self, seat):
        return self.station.view(Viewer("phone", seat))

    def tap(self, seat, key):
        self.station.send(m.Choose(key, Viewer("phone", seat)))

    def make(self, move, phone=None):
        if phone:
            self.tap(phone, key_of(self.phone(phone).menu, move))
            return
        for at, offer in enumerate(offers.on_cards(self.split.game)):
            if as_offered(move) in map(as_offered, offer.moves):
                self.choose(f"pick:{self.split.step}:{at}")
                break
        self.choose(key_of(self.whole.menu, move))

    def take_back(self, phone=None):
        key = f"undo:{self.split.step}"
        self.tap(phone, key) if phone else self.choose(key)

    def good_move(self):
        return bot.choose(self.game.view(self.game.turn), self.rng)

    def steer(self, seat, key):
        """Reach an item with the ring, and choose it with the middle button."""
        self.read()
        for _ in self.whole.menu.items:
            if self.whole.cursor != key:
                self.hit(seat, 3)
        assert self.whole.cursor == key
        self.hit(seat, 0)

    def hit(self, seat, button):
        self.pads[seat].press(button, self.time.now_ns(), 30 * MS)
        self.wait(90 * MS)
