"""Runs the listener in a process of its own, so that it can neither hold up nor harm the table."""

import asyncio
import contextlib
import subprocess
import sys
from collections.abc import Callable

from msgspec import DecodeError, json

from firstpress import words
from firstpress.cards.deck import Deck
from firstpress.hearing.messages import Reply, Request, Sound, State
from firstpress.settings import Settings
from firstpress.table.hearing import Listen
from firstpress.words import _

WORKER = (sys.executable, "-P", "-m", "firstpress.hearing.worker")
_RESTARTS = 3  # with no call judged in between
_BACKLOG = 1_000_000  # bytes, which only a listener that hangs leaves unread
_GENTLY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # on Windows


class ListenerProcess:
    def __init__(self, folder: str, tell: Callable[[Reply | State], object]) -> None:
        self.folder = folder
        self._tell = tell
        self._ready: asyncio.subprocess.Process | None = None
        self._waiting: asyncio.subprocess.Process | None = None  # to begin the download
        self._crashes = 0
        self.task = asyncio.create_task(self._keep_running())

    def sound(self, pcm: bytes, arrived_ns: int) -> None:
        """The first sound lets the download begin, since the model is of no use without any."""
        if pcm and self._waiting and self._waiting.stdin:
            self._waiting.stdin.write(b"\n")
            self._waiting = None
        self._send(Sound(pcm, arrived_ns))

    def ask(self, number: int, listen: Listen, settings: Settings, deck: Deck) -> None:
        self._send(Request(number, listen, settings.spoken_with(deck), settings.names))

    def _send(self, message: Sound | Request) -> None:
        """Never waits."""
        process = self._ready
        if not (process and process.stdin) or process.stdin.is_closing():
            return
        if process.stdin.transport.get_write_buffer_size() > _BACKLOG:
            _kill(process)
        else:
            process.stdin.write(json.encode(message) + b"\n")

    async def _keep_running(self) -> None:
        fault = ""
        while not fault and self._crashes <= _RESTARTS:
            self._tell(State("loading"))
            with contextlib.suppress(OSError, DecodeError):
                fault = await self._run()
            self._crashes += 1
        self._tell(State("failed", fault=fault or _("the speech model keeps stopping")))

    async def _run(self) -> str:
        """Return why the model can't be had, or "" if it has crashed."""
        pipe, arguments = subprocess.PIPE, (words.language(), self.folder)
        process = await asyncio.create_subprocess_exec(
            *WORKER, *arguments, stdin=pipe, stdout=pipe, creationflags=_GENTLY
        )
        assert process.stdout
        try:
            async for line in process.stdout:
                message: Reply | State = json.decode(line, type=Reply | State)
                if isinstance(message, Reply):
                    self._crashes *= message.answer != "symbol"
                elif message.model == "failed":
                    return message.fault
                elif message.model == "off":
                    self._waiting = process
                elif message.model == "ready":
                    self._ready = process
                self._tell(message)
            return ""
        finally:
            self._ready = self._waiting = None
            _kill(process)
            await process.wait()


def _kill(process: asyncio.subprocess.Process) -> None:
    with contextlib.suppress(ProcessLookupError):
        process.kill()
