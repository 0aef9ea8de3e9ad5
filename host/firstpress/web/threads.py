"""Long work in a thread, beside the loop that gives verdicts."""

import asyncio
import sys
from collections.abc import Callable
from typing import TypeVar

from firstpress.station import Station

_T = TypeVar("_T")

_USUAL_TURN_S = sys.getswitchinterval()
_TURN_S = 0.0002


async def journal_has_all(station: Station) -> None:
    """Wait until the journal's thread has all that the table has done."""
    while not station.glance().is_stored:  # noqa: ASYNC110 (the table is pure, and has no event)
        await asyncio.sleep(0.01)


def giving_way(work: Callable[[], _T]) -> _T:
    """A busy thread otherwise keeps Python's lock for 5 ms, each time that the loop wants it."""
    sys.setswitchinterval(_TURN_S)
    try:
        return work()
    finally:
        sys.setswitchinterval(_USUAL_TURN_S)
