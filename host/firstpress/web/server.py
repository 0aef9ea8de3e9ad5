"""The host's own pages, on loopback. Whoever sits at this computer may do anything."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from functools import partial

from aiohttp import web

from firstpress.pads.ports import Ports
from firstpress.station import Station
from firstpress.stored.decks import DeckShelf
from firstpress.table.inputs import Examining, ScreensChanged
from firstpress.table.seats import REFEREE, SCREEN
from firstpress.web.api.routes import Api
from firstpress.web.classroom.routes import ClassPages
from firstpress.web.decks.routes import DeckPage
from firstpress.web.doctor import doctor_page
from firstpress.web.doctor.pad_setup import PadSetup
from firstpress.web.hearing.ear import Ear
from firstpress.web.history.routes import HistoryPages
from firstpress.web.live import pages
from firstpress.web.live.inputs import PageInputs
from firstpress.web.live.page_clock import PageClock
from firstpress.web.live.sockets import Message, Sockets, stream
from firstpress.web.live.sounds import Sounds
from firstpress.web.phones.routes import PhoneSite
from firstpress.web.quiz.library.routes import QuizPages
from firstpress.web.site import Site, application, html, listen

MAX_UPLOAD_BYTES = 64_000_000

_ADDRESS = "127.0.0.1"
_DOCTOR_S = 0.06


class _Screens:
    def __init__(self, station: Station, sockets: Sockets, setup: PadSetup) -> None:
        self._setup = setup
        self._station = station
        self._sockets = sockets
        self._screens: set[PageInputs] = set()
        self._visible = self._doctors = 0
        self._sounds = Sounds(station)

    async def page(self, request: web.Request) -> web.Response:
        return html(pages.page(request.path.strip("/") or "screen"))

    async def live(self, request: web.Request) -> web.WebSocketResponse:
        socket, inputs = await self._sockets.accept(request), PageInputs(self._station)
        draw = partial(pages.draw, self._station, SCREEN)

        def take(text: str) -> None:
            inputs.take(text)
            self._count_screens()

        self._screens.add(inputs)
        self._count_screens()
        try:
            sounds = self._sounds.play(socket)
            await self._sockets.follow(socket, inputs.clock, take, draw, sounds)
        finally:
            self._screens.remove(inputs)
            self._count_screens()
        return socket

    async def referee_live(self, request: web.Request) -> web.WebSocketResponse:
        socket, inputs = await self._sockets.accept(request), PageInputs(self._station, REFEREE)
        draw = partial(pages.draw, self._station, REFEREE)
        await self._sockets.follow(socket, inputs.clock, inputs.take, draw)
        return socket

    async def overlay_live(self, request: web.Request) -> web.WebSocketResponse:
        socket, clock = await self._sockets.accept(request), PageClock(self._station)
        draw = partial(pages.overlay, self._station)
        await self._sockets.follow(socket, clock, lambda text: None, draw)
        return socket

    def _count_screens(self) -> None:
        if (count := sum(each.visible for each in self._screens)) != self._visible:
            self._visible = count
            self._station.send(ScreensChanged(count))

    async def doctor_live(self, request: web.Request) -> web.WebSocketResponse:
        socket, doctor = await self._sockets.accept(request), self._station.doctor

        def draw() -> Message:
            regions = doctor_page.regions(doctor, self._setup)
            return {"phase": "doctor", "deal": 0, "keys": [], "regions": regions}

        self._doctors += 1
        self._station.send(Examining(True))
        try:
            drawing = stream(socket, draw, partial(asyncio.sleep, _DOCTOR_S))
            take = partial(doctor_page.take, doctor, self._setup)
            await self._sockets.talk(socket, take, drawing, self._setup.look())
        finally:
            self._doctors -= 1
            if not self._doctors:
                doctor.check_loop_back(False)
                doctor.rings.lessons.clear()
                self._station.send(Examining(False))
        return socket


@contextlib.asynccontextmanager
async def serve(station: Station, site: Site, ports: Ports | None = None) -> AsyncIterator[str]:
    """Serve the host's pages, and yield the screen's address."""
    api = Api(station)  # first, so that it hears of a verdict before the pages do
    sockets = Sockets(station)
    screens = _Screens(station, sockets, PadSetup(station, ports, site.folder))
    app = application(lambda name: name in (_ADDRESS, "localhost"), MAX_UPLOAD_BYTES)
    for path in ("/", "/referee", "/overlay", "/doctor"):
        app.router.add_get(path, screens.page)
    app.router.add_get("/live", screens.live)
    app.router.add_get("/referee/live", screens.referee_live)
    app.router.add_get("/doctor/live", screens.doctor_live)
    app.router.add_get("/overlay/live", screens.overlay_live)
    app.add_routes(api.routes())
    app.on_shutdown.append(api.close)
    history = HistoryPages(station, site.folder)
    app.add_routes(history.routes())
    app.on_cleanup.append(history.close)
    app.add_routes(DeckPage(station, DeckShelf(site.folder)).routes())
    app.add_routes(QuizPages(station, site.folder).routes())
    app.add_routes(ClassPages(station, site.folder).routes())
    ear = Ear(station)
    app.router.add_get("/microphone", ear.microphone)
    app.on_shutdown.append(ear.close)
    app.on_shutdown.append(sockets.close)
    async with contextlib.AsyncExitStack() as stack:
        runner, port = await listen(app, _ADDRESS, site.port, or_any=site.any_port)
        stack.push_async_callback(runner.cleanup)
        phones = PhoneSite(station, site)
        stack.push_async_callback(phones.turn_off)
        if site.phones is not None:
            await phones.turn_on()
        yield f"http://{_ADDRESS}:{port}/"
