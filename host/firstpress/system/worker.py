"""Reads users' files in a process of its own, under limits of time and memory.

A small file can keep a parser busy for minutes. In the table's process it would compete with
verdicts for Python's lock, and nothing could stop it.
"""

import contextlib
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from queue import Empty, SimpleQueue
from typing import IO, Any, Concatenate, ParamSpec, TypeVar

import psutil

from firstpress.errors import Refusal
from firstpress.system.catalogues import speak
from firstpress.words import N_, language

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
        self._process: subprocess.Popen[bytes] | None = None
        self._watched: Any = None
        self._closed = False
        self._changing = threading.Lock()

    def call(self, name: str, job: object) -> Any:
        """Return a job's result. If the process is ended from outside, one more is tried."""
        with contextlib.suppress(Interrupted):
            return self._try(name, job)
        return self._try(name, job)

    def _try(self, name: str, job: object) -> Any:
        answers: SimpleQueue[Any] = SimpleQueue()
        process, is_too_heavy = self._started(), True
        threading.Thread(target=self._ask, args=(process, job, answers)).start()
        began, used = time.monotonic(), None
        while True:
            with contextlib.suppress(Empty):
                if (answer := answers.get(timeout=_LOOK_SECONDS)) is None:
                    is_too_heavy = _has_run_out_of_memory(process)
                    break
                if isinstance(answer, Exception):
                    raise answer
                return answer[0]
            with contextlib.suppress(psutil.Error):
                if watched := self._watched:
                    busy = sum(watched.cpu_times()[:2])
                    used = busy if used is None else used
                    late = time.monotonic() - began > MAX_SECONDS and busy - used > _FAIR_SECONDS
                    if late or watched.memory_info().rss > MAX_BYTES:
                        break
        self._end()
        if not is_too_heavy:
            raise Interrupted(_STOPPED, name=name)
        raise Refusal(
            "%(name)s takes too much time or memory to read: save a smaller or plainer copy",
            name=name,
        )

    def _started(self) -> "subprocess.Popen[bytes]":
        with self._changing:
            if self._closed:
                raise InterruptedError
            if self._process is None:
                pipe, command = subprocess.PIPE, (sys.executable, "-P", "-m", __name__, language())
                # Linux may share the processor by session, and it must not use the table's share.
                self._process = subprocess.Popen(
                    command,
                    stdin=pipe,
                    stdout=pipe,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                    # With lxml, openpyxl would take a lack of memory for a damaged file.
                    env=os.environ | {"OPENPYXL_LXML": "False"},
                )
            return self._process

    def _ask(self, process: Any, job: object, answers: "SimpleQueue[Any]") -> None:
        answer = None
        try:
            with contextlib.suppress(OSError, ValueError, EOFError, pickle.UnpicklingError):
                if self._watched is None:
                    # On Windows, the process that was started only launches the real one.
                    with contextlib.suppress(psutil.Error):
                        self._watched = psutil.Process(pickle.load(process.stdout))
                _send(process.stdin, job)
                answer = pickle.load(process.stdout)
        finally:
            answers.put(answer)

    def _end(self) -> None:
        with self._changing:
            process, watched = self._process, self._watched
            self._process = self._watched = None
        if watched:
            with contextlib.suppress(psutil.Error):  # It may have ended by itself.
                watched.kill()
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()

    def close(self) -> None:
        self._closed = True
        self._end()


def _has_run_out_of_memory(process: "subprocess.Popen[bytes]") -> bool:
    """Tell why a process has stopped answering."""
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(MAX_SECONDS)
    return process.returncode in (_OUT_OF_MEMORY, *_CRASHES)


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


async def apart(
    function: Callable[_Args, _Result], /, *args: _Args.args, **kwargs: _Args.kwargs
) -> _Result:
    """Wait in a thread for something that reads files. Cancelling it ends the worker."""
    from asyncio import to_thread

    with working() as worker:

        def run() -> _Result:
            with contextlib.closing(worker):  # here, so that the table doesn't wait for its end
                return function(*args, **kwargs)

        return await to_thread(run)


def _send(pipe: IO[bytes], value: object) -> None:
    pickle.dump(value, pipe)  # A copy of a large file would hold Python's lock.
    pipe.flush()


def _serve() -> None:
    """Answer each job with its result in a tuple, or its exception."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # lest a library print among the answers
    _send(answers, os.getpid())
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, ValueError):
            import resource  # It holds between two looks of the watcher, too.

            resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))
    speak(sys.argv[1])
    jobs = os.fdopen(0, "rb")
    while jobs.peek(1):
        faulthandler.dump_traceback_later(_LAST_SECONDS, exit=True)
        answer: object
        try:
            read, args, kwargs = pickle.load(jobs)
            answer = (read(*args, **kwargs),)
        except MemoryError:
            raise
        except Exception as error:
            answer = error
        _send(answers, answer)
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    try:
        _serve()
    except MemoryError:
        os._exit(_OUT_OF_MEMORY)
