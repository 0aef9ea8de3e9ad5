"""Who watches what. Each audience is ticked and drawn by itself, so a crowd costs it nothing."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count


@dataclass(eq=False)
class Audience:
    """Those who watch the same activities.

    One has the big screen, and every seat that no other has. Any other has a few `seats`, whose
    players watch on their own devices.
    """

    seats: frozenset[int] = frozenset()
    due_ns: int | None = None  # the first timer of its activities
    stored_by: int = 0  # the checkpoint that has its latest record
    shown_by: int = 0  # the checkpoint that its views wait for
    has_verdict: bool = False  # from this step, which need not wait for that

    @property
    def has_screen(self) -> bool:
        return not self.seats


class Audiences:
    def __init__(self) -> None:
        self.screen = Audience()
        self.changed: dict[Audience, None] = {}  # since the end of the last step
        self._by_seat: dict[int, Audience] = {}
        self._stirred: dict[Audience, None] = {}  # in the order in which they are to be ticked
        self._timers: list[tuple[int, int, Audience]] = []
        self._order = count()

    def __iter__(self) -> Iterator[Audience]:
        return iter([self.screen, *dict.fromkeys(self._by_seat.values())])

    def of(self, seat: int | None) -> Audience:
        return self._by_seat.get(seat or 0, self.screen)

    def open(self, audience: Audience) -> None:
        self._by_seat |= dict.fromkeys(audience.seats, audience)
        self.stir(audience)

    def close(self, audience: Audience) -> None:
        """Give its seats back to the big screen's."""
        self._by_seat = {seat: it for seat, it in self._by_seat.items() if it is not audience}
        self.stir(self.screen)

    def stir(self, audience: Audience, *, changed: bool = True) -> None:
        """Have its activities ticked, and if they have changed, drawn again."""
        self._stirred[audience] = None
        if changed:
            self.changed[audience] = None

    @property
    def due_ns(self) -> int | None:
        """Return the first timer of all."""
        while self._timers and self._timers[0][2].due_ns != self._timers[0][0]:
            heapq.heappop(self._timers)
        return self._timers[0][0] if self._timers else None

    def set_timer(self, audience: Audience, due_ns: int | None) -> None:
        if due_ns and due_ns != audience.due_ns:
            heapq.heappush(self._timers, (due_ns, next(self._order), audience))
        audience.due_ns = due_ns

    def to_tick(self, now_ns: int) -> Iterator[Audience]:
        """Yield each that is stirred or due, also if that happens on the way.

        The screen's always is, since it waits for word from the pads. It follows what it staged.
        """
        while (due_ns := self.due_ns) and due_ns <= now_ns:
            audience = heapq.heappop(self._timers)[2]
            audience.due_ns = None
            self.stir(audience)
        self._stirred[self.screen] = self._stirred.pop(self.screen, None)
        while self._stirred:
            yield (audience := next(iter(self._stirred)))
            del self._stirred[audience]
