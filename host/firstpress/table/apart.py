"""Runs the activities that are played on their seats' own devices.

There may be a hundred, so each is ticked only when it is stirred or due, and redraws only its own
devices. Nothing here takes longer because of the others.
"""

import heapq
from collections.abc import Callable
from functools import partial
from itertools import count

from firstpress.table.activity import Activity, Context
from firstpress.table.events import Ended, Entry, Event, Happened
from firstpress.table.inputs import Tick


class Apart:
    def __init__(self, table: Context) -> None:
        self._table = table
        self._timers: list[tuple[int, int, Activity]] = []  # a heap, with some that are outdated
        self._due: dict[Activity, int] = {}
        self._order = count()
        self._current: Activity | None = None
        self._changed: set[Activity] = set()
        self._withheld: dict[Activity, int] = {}  # until that checkpoint is committed
        self._storing: dict[int, set[Activity]] = {}  # by checkpoint
        self._outgrown = False  # Something has happened that the activity which staged one sees.

    @property
    def due_ns(self) -> int | None:
        while self._timers and self._due.get(self._timers[0][2]) != self._timers[0][0]:
            heapq.heappop(self._timers)
        return self._timers[0][0] if self._timers else None

    def withholds(self, activity: Activity) -> bool:
        return activity in self._withheld

    def give(self, activity: Activity, take: Callable[[], bool]) -> None:
        """Let it take an input. Its events meanwhile are its own."""
        self._current, result = activity, activity.result
        try:
            changed = take()
            if activity.on_the_table:
                activity.record_result()
        finally:
            self._current = None
        activity.stir(changed=changed)
        self._outgrown |= not activity.on_the_table or activity.result is not result

    def owns(self, event: Event) -> bool:
        """Note an event, and tell whether it comes from an activity that is apart."""
        if activity := self._current:
            self._changed.add(activity)
            if isinstance(event, Entry):
                checkpoint = self._table.checkpoints + 1
                self._storing.setdefault(checkpoint, set()).add(activity)
                if isinstance(event.record, Happened | Ended):
                    self._withheld[activity] = checkpoint
        return activity is not None

    def committed(self) -> None:
        for each in self._storing.pop(self._table.committed, ()):
            if shown := self._withheld.get(each) == self._table.committed:
                del self._withheld[each]
            each.stir(changed=shown)

    def advance(self) -> bool:
        """Tick all that are stirred or due. Return whether the shared views may have changed."""
        stirred, now_ns = self._table.stirred, self._table.now_ns
        while (due_ns := self.due_ns) and due_ns <= now_ns:
            activity = heapq.heappop(self._timers)[2]
            del self._due[activity]
            activity.stir()
        while stirred:
            activity = next(iter(stirred))
            if activity.on_the_table:
                self.give(activity, partial(activity.take, Tick()))
            if stirred.pop(activity):
                self._changed.add(activity)
            timers = activity.timers() if activity.on_the_table else ()
            due_ns = min((ns for ns in timers if ns and ns > now_ns), default=None)
            if due_ns is None:
                self._due.pop(activity, None)
            elif due_ns != self._due.get(activity):
                self._due[activity] = due_ns
                heapq.heappush(self._timers, (due_ns, next(self._order), activity))
        outgrown, self._outgrown = self._outgrown, False
        return outgrown

    def take_changed(self) -> frozenset[str]:
        """Return the devices that are to be drawn again."""
        changed, self._changed = self._changed, set()
        shown = (each for each in changed if each not in self._withheld)
        return frozenset(seat.device for each in shown for seat in each.seats.values())
