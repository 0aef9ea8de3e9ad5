"""Reads users' files in a process of its own, under limits of time and memory.

A small file can keep a parser busy for minutes. In the table's process it would compete with
verdicts for Python's lock, and nothing could stop it.
"""

import contextlib
import faulthandler
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextvars import ContextVar
from typing import Any, Concatenate, ParamSpec, TypeVar

import psutil

from firstpress.errors import Refusal
from firstpress.system.children import Child, Parent
from firstpress.words import N_

MAX_SECONDS = 4.0
MAX_BYTES = 440_000_000

_FAIR_SECONDS = 1.1  # of the processor's own time, which a file gets however busy the computer is
_LAST_SECONDS = 60  # after which the process ends itself, even if the table has gone
_LOOK_SECONDS = 0.01
_OUT_OF_MEMORY = 3  # the process's exit status, which is also that of an abort on Windows
# Compiled libraries end in these ways when they get no more memory.
_CRASHES = (-signal.SIGABRT, -signal.SIGSEGV, 0xC0000005, 0xC00000FD, 0xC0000409)

_STOPPED = N_("the program that reads files was stopped before it had read %(name)s: try again")

_Args = ParamSpec("_Args")
_Result = TypeVar("_Result")


class Interrupted(Refusal):
    """The worker was ended from outside, which says nothing about the file."""


class _Worker:
    """One process, for one file after another. It is replaced if a file has been too much."""

    def __init__(self) -> None:
        self._child: Child | None = None
        self._closed = False
        self._changing = threading.Lock()

    def call(self, name: str, job: object) -> Any:
        """Return a job's result. If the process is ended from outside, one more is tried."""
        with contextlib.suppress(Interrupted):
            return self._try(name, job)
        return self._try(name, job)

    def _try(self, name: str, job: object) -> Any:
        child = self._started()
        child.send(job)
        coming = child.receive()
        if not _is_within_limits(child, coming):
            is_too_heavy = True
        elif (answer := coming.result()) is None:
            is_too_heavy = child.exit_status(MAX_SECONDS) in (_OUT_OF_MEMORY, *_CRASHES)
        elif isinstance(answer, Exception):
            raise answer
        else:
            return answer[0]
        self._end()
        if not is_too_heavy:
            raise Interrupted(_STOPPED, name=name)
        raise Refusal(
            "%(name)s takes too much time or memory to read: save a smaller or plainer copy",
            name=name,
        )

    def _started(self) -> Child:
        with self._changing:
            if self._closed:
                raise InterruptedError
            if self._child is None:
                # Linux may share the processor by session, and it must not use the table's share.
                self._child = Child(__name__, stderr=subprocess.DEVNULL, start_new_session=True)
            return self._child

    def _end(self) -> None:
        with self._changing:
            child, self._child = self._child, None
        if child:
            child.stop().result()

    def close(self) -> None:
        self._closed = True
        self._end()


def _is_within_limits(child: Child, answer: Future[Any]) -> bool:
    """Wait for an answer, and return False as soon as it has taken too much time or memory."""
    began, used = time.monotonic(), None
    while not wait([answer], _LOOK_SECONDS).done:
        with contextlib.suppress(psutil.Error):
            if process := child.process:
                busy = sum(process.cpu_times()[:2])
                used = busy if used is None else used
                is_late = time.monotonic() - began > MAX_SECONDS and busy - used > _FAIR_SECONDS
                if is_late or process.memory_info().rss > MAX_BYTES:
                    return False
    return True


_current: ContextVar[_Worker | None] = ContextVar("worker", default=None)


@contextlib.contextmanager
def working() -> Iterator[_Worker]:
    """Share one process among the files that are read in here, and end it on the way out."""
    if worker := _current.get():
        yield worker
        return
    token = _current.set(worker := _Worker())
    try:
        yield worker
    finally:
        _current.reset(token)
        worker.close()


def limited(
    read: Callable[Concatenate[str, _Args], _Result],
    name: str,
    /,
    *args: _Args.args,
    **kwargs: _Args.kwargs,
) -> _Result:
    """Return `read(name, ...)` from the worker, or refuse the file of that name as too heavy."""
    with working() as worker:
        result: _Result = worker.call(name, (read, (name, *args), kwargs))
        return result


async def read_in_thread(
    function: Callable[_Args, _Result], /, *args: _Args.args, **kwargs: _Args.kwargs
) -> _Result:
    """Wait in a thread for something that reads files. Cancelling it ends the worker."""
    from asyncio import to_thread

    with working() as worker:

        def run() -> _Result:
            with contextlib.closing(worker):  # here, so that the table doesn't wait for its end
                return function(*args, **kwargs)

        return await to_thread(run)


def _serve() -> None:
    """Answer each job with its result in a tuple, or its exception."""
    table = Parent()
    # With lxml, openpyxl would take a lack of memory for a damaged file.
    os.environ["OPENPYXL_LXML"] = "False"
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, ValueError):
            import resource  # It holds between two looks of the watcher, too.

            resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))
    while table.has_more():
        faulthandler.dump_traceback_later(_LAST_SECONDS, exit=True)
        answer: object
        try:
            read, args, kwargs = table.receive()
            answer = (read(*args, **kwargs),)
        except MemoryError:
            raise
        except Exception as error:
            answer = error
        table.send(answer)
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    try:
        _serve()
    except MemoryError:
        os._exit(_OUT_OF_MEMORY)
