"""Runs the listener in a process of its own, so that it can neither hold up nor harm the table."""

import asyncio
import contextlib
import subprocess
from collections.abc import Callable

from firstpress.cards.deck import Deck
from firstpress.hearing.messages import Reply, Request, Sound, State
from firstpress.settings import Settings
from firstpress.system.children import Child
from firstpress.table.hearing import Listen
from firstpress.words import _

WORKER = "firstpress.hearing.worker"
_RESTARTS = 3  # with no call judged in between
_BACKLOG = 750_000  # bytes of sound, which only a listener that hangs leaves unread
_GENTLY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # on Windows


class ListenerProcess:
    def __init__(self, folder: str, tell: Callable[[Reply | State], object]) -> None:
        self.folder = folder
        self._tell = tell
        self._ready: Child | None = None
        self._waiting: Child | None = None  # to begin the download
        self._crashes = 0
        self.task = asyncio.create_task(self._keep_running())

    def sound(self, pcm: bytes, arrived_ns: int) -> None:
        """Pass sound on. The first lets the download begin: without any, the model is no use."""
        if pcm and self._waiting:
            self._waiting.send("download")
            self._waiting = None
        self._send(Sound(pcm, arrived_ns))

    def ask(self, number: int, listen: Listen, settings: Settings, deck: Deck) -> None:
        self._send(Request(number, listen, settings.spoken_with(deck), settings.names))

    def _send(self, message: Sound | Request) -> None:
        if not (child := self._ready):
            return
        if sum(len(each.pcm) for each in child.unsent if isinstance(each, Sound)) > _BACKLOG:
            child.stop()
        else:
            child.send(message)

    async def _keep_running(self) -> None:
        fault = ""
        while not fault and self._crashes <= _RESTARTS:
            self._tell(State("loading"))
            with contextlib.suppress(OSError):
                fault = await self._run()
            self._crashes += 1
        self._tell(State("failed", fault=fault or _("the speech model keeps stopping")))

    async def _run(self) -> str:
        """Return why the model can't be had, or "" if it has crashed."""
        child = Child(WORKER, creationflags=_GENTLY)
        try:
            child.send(self.folder)
            while True:
                message: Reply | State | None = await asyncio.wrap_future(child.receive())
                if message is None:
                    return ""
                if isinstance(message, Reply):
                    if message.answer == "symbol":
                        self._crashes = 0
                elif message.model == "failed":
                    return message.fault
                elif message.model == "off":
                    self._waiting = child
                elif message.model == "ready":
                    self._ready = child
                self._tell(message)
        finally:
            self._ready = self._waiting = None
            await asyncio.wrap_future(child.stop())
