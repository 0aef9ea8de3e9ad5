"""The interface over HTTP."""

import asyncio
import contextlib
import re
import time

import msgspec
from aiohttp import web

from firstpress.activities.catalogue import GAMES
from firstpress.errors import Refusal
from firstpress.station import Station
from firstpress.table.events import Event
from firstpress.web.api import types
from firstpress.web.api.commands import Commands
from firstpress.web.api.feed import Feed
from firstpress.web.api.schema import openapi
from firstpress.web.api.state import state_of
from firstpress.web.site import API
from firstpress.words import _

MAX_COMMAND_BYTES = 4096
_HEARTBEAT_S = 15  # by which a reader that has gone is found out


def _json(thing: object, status: int = 200) -> web.Response:
    body = msgspec.json.encode(thing) + b"\n"
    return web.Response(body=body, status=status, content_type="application/json")


class Api:
    def __init__(self, station: Station) -> None:
        self._station = station
        self._commands = Commands(station)
        self._feed: Feed | None = None  # A table that nobody has asked does none of this work.
        self._news = asyncio.Event()
        self._closing = False
        station.listeners.append(self._hear)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(f"{API}/state", self._state),
            web.get(f"{API}/events", self._events, allow_head=False),
            web.post(f"{API}/commands", self._command),
            web.get(f"{API}/schema", self._schema),
        ]

    async def close(self, app: web.Application) -> None:
        self._closing = True
        self._wake()

    def _hear(self, events: list[Event]) -> None:
        if self._feed:
            try:
                self._feed.hear(events)
            except Exception:
                self._wake()  # lest a command's answer wait for ever
                raise

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def _following(self) -> Feed:
        # Ids begin at the time, so that one from before a restart is not taken for one of these.
        self._feed = self._feed or Feed(self._station, time.time_ns() // 1000, self._wake)
        return self._feed

    async def _schema(self, request: web.Request) -> web.Response:
        return _json(openapi())

    async def _state(self, request: web.Request) -> web.Response:
        self._following()
        while self._station.glance().withheld and not self._closing:
            await self._news.wait()
        return _json(state_of(self._station.view()))

    async def _command(self, request: web.Request) -> web.Response:
        self._following()
        try:
            body = await request.clone(client_max_size=MAX_COMMAND_BYTES).read()
            command = msgspec.json.decode(body, type=types.Command)
        except web.HTTPRequestEntityTooLarge:
            why = _("A command may have %(most)d bytes.", most=MAX_COMMAND_BYTES)
            return _json(types.Fault(why), 400)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            return _json(types.Fault(str(error)), 400)
        if isinstance(command, types.Start) and command.game not in GAMES:
            why = _("There is no game called '%(name)s'.", name=command.game)
            return _json(types.Fault(f"{why} ({', '.join(GAMES)})"), 400)
        try:
            self._commands.carry_out(command)
        except Refusal as refusal:
            return _json(types.Fault(str(refusal)), 409)
        return await self._state(request)

    async def _events(self, request: web.Request) -> web.StreamResponse:
        """Each reader has only its place in the feed, so a slow one costs and delays nothing."""
        feed, seen = self._following(), request.headers.get("Last-Event-ID", "")
        due: list[types.Event] = [types.Hello(feed.state, id=feed.last_id)]
        if seen:
            due = feed.after(int(seen) if re.fullmatch("[0-9]{1,19}", seen) else -1)
        last_id = feed.last_id
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream; charset=utf-8"})
        with contextlib.suppress(ConnectionError):
            await response.prepare(request)
            while not self._closing:
                lines = (b"id: %d\ndata: %s\n\n" % (it.id, msgspec.json.encode(it)) for it in due)
                await response.write(b"".join(lines) or b":\n\n")
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_HEARTBEAT_S):
                        while last_id == feed.last_id and not self._closing:
                            await self._news.wait()
                due, last_id = feed.after(last_id), feed.last_id
        return response
