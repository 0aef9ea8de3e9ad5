"""Child processes: the one way to start, talk to, watch and stop them.

A child is a new interpreter that runs one of our modules, so it needs no `fork`. The table holds
a `Child`, the module makes a `Parent`, and they send each other pickled values.
"""

import contextlib
import os
import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from typing import IO, Any

import psutil

from firstpress.system.catalogues import speak
from firstpress.words import language

_PYTHON = (sys.executable, "-P", "-m")


class Child:
    """A running module. Its pipes have a thread each, so that no caller has to wait for them."""

    def __init__(self, module: str, **popen_options: Any) -> None:
        pipe, command = subprocess.PIPE, (*_PYTHON, module, language())
        self._started = subprocess.Popen(command, stdin=pipe, stdout=pipe, **popen_options)
        self._reader, self._writer = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self.unsent: list[object] = []  # the messages that it has yet to take in
        # Known once it runs. On Windows, the process that was started only launches this one.
        self.process: psutil.Process | None = None
        self._reader.submit(self._find_process)

    def send(self, message: object) -> None:
        self.unsent.append(message)
        self._writer.submit(self._write)

    def receive(self) -> Future[Any]:
        """Return its next message, which is None if it has ended or makes no sense."""
        return self._reader.submit(self._read)

    def exit_status(self, patience_s: float) -> int | None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._started.wait(patience_s)
        return self._started.returncode

    def stop(self) -> Future[None]:
        """Kill it, and return a future that is done when nothing is left of it."""
        if self.process:
            with contextlib.suppress(psutil.Error):  # It may have ended by itself.
                self.process.kill()
        with contextlib.suppress(OSError):
            self._started.kill()
        return self._reader.submit(self._close)

    def _find_process(self) -> None:
        if pid := self._read():
            with contextlib.suppress(psutil.Error):
                self.process = psutil.Process(pid)

    def _read(self) -> Any:
        assert self._started.stdout
        try:
            return pickle.load(self._started.stdout)
        except Exception:  # Bytes that are no whole pickle can raise nearly anything.
            return None

    def _write(self) -> None:
        assert self._started.stdin
        try:
            _dump(self.unsent[0], self._started.stdin)
        except OSError:
            pass  # It has ended, which `receive` tells.
        except Exception:  # It would wait for ever for the rest of the message.
            self.stop()
        del self.unsent[0]

    def _close(self) -> None:
        with contextlib.suppress(OSError), self._started:
            pass  # Leaving closes the pipes, and waits for the process.


class Parent:
    """The table, as a child sees it. Making it takes over the standard streams and the language."""

    def __init__(self) -> None:
        self._in, self._out = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # lest a library print among the messages
        self.send(os.getpid())
        speak(sys.argv[1])

    def send(self, message: object) -> None:
        _dump(message, self._out)

    def has_more(self) -> bool:
        """Wait for a message, and return False if the table has gone instead."""
        return bool(self._in.peek(1))

    def receive(self) -> Any:
        return pickle.load(self._in)


def _dump(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)  # A copy of a large file would hold Python's lock.
    pipe.flush()
