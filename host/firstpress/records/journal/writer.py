"""Stores what a running table does, in a thread, and tells the table when that is done."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial

from firstpress.records.journal.store import Commit, Journal
from firstpress.table.events import Event
from firstpress.table.inputs import Committed, Input

RETRY_S = 5  # after which what could not be stored is tried again


class Writer:
    """Writes to the journal in a thread.

    All that comes during one write goes into the next, so a crowd costs few of them.
    """

    def __init__(
        self,
        journal: Journal,
        thread: Executor,
        send: Callable[[Input], object],
        tell: Callable[[str], None],
    ) -> None:
        self._journal, self._thread, self._send, self._tell = journal, thread, send, tell
        self._loop = asyncio.get_running_loop()
        self._waiting: list[Commit] = []
        self._is_writing = self._is_closed = False
        self._retry: asyncio.TimerHandle | None = None
        self._fault = ""  # why the journal is behind

    def hear(self, events: list[Event]) -> None:
        if commit := Commit.of(events):
            self._waiting.append(commit)
            self._write()

    def close(self) -> None:
        """Hand the rest to the thread, which its owner then waits for."""
        self._is_closed = True
        self._stop_retrying()
        self._thread.submit(self._journal.append, *self._waiting)

    def _write(self) -> None:
        if not (self._is_writing or self._is_closed):
            self._stop_retrying()
            commits, self._waiting, self._is_writing = self._waiting, [], True
            write = self._loop.run_in_executor(self._thread, self._journal.append, *commits)
            write.add_done_callback(partial(self._written, len(commits)))

    def _written(self, commits: int, write: asyncio.Future[None]) -> None:
        fault, self._is_writing = str(write.exception() or ""), False
        if fault and fault != self._fault:
            self._tell(fault)
        self._fault = fault
        if self._waiting:
            self._write()
        elif fault and not self._is_closed:
            self._retry = self._loop.call_later(RETRY_S, self._write)
        self._send(Committed(fault, commits))

    def _stop_retrying(self) -> None:
        if self._retry:
            self._retry.cancel()
