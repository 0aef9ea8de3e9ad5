"""The collection of what phones have typed, once the time for a question is up."""

from collections.abc import Iterable

from firstpress.table.activity import Context
from firstpress.timing.roll_call import RollCall
from firstpress.units import SECOND

COLLECTING_NS = 3 * SECOND  # that phones have to hand in what is in their fields


class Collector:
    def __init__(self, table: Context) -> None:
        self._table = table
        self.call: RollCall | None = None  # once the time is up
        self.waits = False  # for any phone
        self.to_reveal: str | None = None  # when it is done: the quizmaster's own answer, or ""

    def start(self, phones: Iterable[str], by_ns: int) -> None:
        self.call = self._table.arbiter.roll.call(phones, by_ns, COLLECTING_NS, collects=True)
        self.waits = self.call.waits

    def listens_to(self, seat: int) -> bool:
        return self.call is not None and self.call.listens_to(self._table.seats.known(seat).device)
