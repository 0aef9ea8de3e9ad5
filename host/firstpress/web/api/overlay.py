"""A transparent page for a video stream: who pressed, and the scores. It takes no input."""

from aiohttp import web

from firstpress import words
from firstpress.station import Station
from firstpress.web.api.state import state_of
from firstpress.web.live import pages
from firstpress.web.live.page_clock import PageClock
from firstpress.web.live.sockets import Message, Sockets
from firstpress.web.page.markup import macro, naming
from firstpress.web.site import html


class Overlay:
    def __init__(self, station: Station, sockets: Sockets) -> None:
        self._station, self._sockets = station, sockets

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/overlay", self._page), web.get("/overlay/live", self._live)]

    async def _page(self, request: web.Request) -> web.Response:
        return html(pages.page("overlay"))

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        socket, clock = await self._sockets.accept(request), PageClock(self._station)
        await self._sockets.follow(socket, clock, lambda text: None, self._draw)
        return socket

    def _draw(self) -> Message:
        view = self._station.view()
        with naming(view.left | view.seats):
            regions = {"overlay": macro("api/overlay.html", "overlay", state_of(view))}
        return {"phase": "overlay", "keys": [], "regions": regions, "language": words.language()}
