"""A table whose listener says what a test tells it to."""

from firstpress.claims.point import symbol_of
from firstpress.table.hearing import Heard, Hearing, Listen
from firstpress.table.inputs import Supply
from firstpress.units import MS
from tests.rigs import SimulatedTable

READY = Hearing("open", "ready")


class ListeningTable(SimulatedTable):
    def __init__(self, *args, **options):
        super().__init__(*args, **{"style": "hear", **options})
        self.asked = []
        self.station.listen(Listen, self.asked.append)
        self.station.send(Supply(READY))

    def call(self, *seats):
        for index, seat in enumerate(seats):
            self.press(seat, 0, index * 20 * MS)
        self.wait(300 * MS)

    def match(self, seat):
        return symbol_of(self.move(seat), self.view.faces)

    def hears(self, answer, symbol=""):
        self.station.send(Heard(self.asked[-1], answer, symbol))
        self.wait(20 * MS)

    def says(self, symbol):
        self.hears("symbol", symbol)


def with_two_targets():
    """Return a game of Poisoned Gift in which seat 1 has named a symbol that two rivals have."""
    for seed in range(1, 99):
        table = ListeningTable(5, seed, game="poisoned-gift")
        symbols = [symbol_of(move, table.view.faces) for move in table.view.moves[1]]
        if twice := next((each for each in symbols if symbols.count(each) == 2), None):
            table.call(1)
            table.says(twice)
            return table
    raise AssertionError("no deal had one")
