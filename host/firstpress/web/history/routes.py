"""The history's addresses. Only the host's own site has them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from aiohttp import web

from firstpress.activities.classroom import Dismiss
from firstpress.activities.lobby import Resume
from firstpress.activities.register.view import ClassView
from firstpress.errors import Refusal
from firstpress.records import deleting, game_sheets
from firstpress.records.archive import Scope, open_archive
from firstpress.records.exports import CSV_TYPE, XLSX_TYPE
from firstpress.station import Station
from firstpress.table.events import Belongs
from firstpress.table.inputs import Forget
from firstpress.web.history import drawing
from firstpress.web.site import attachment, html, telling_refusals
from firstpress.web.threads import giving_way, journal_has_all
from firstpress.words import _

_T = TypeVar("_T")


def _number(request: web.Request, key: str) -> int | None:
    text = request.query.get(key)
    if text is not None and not (text.isdecimal() and len(text) < 16):
        raise Refusal("in this address, %(key)s must be a whole number", key=key)
    return None if text is None else int(text)


def _scope(request: web.Request) -> Scope:
    if (game := _number(request, "game")) == 0:
        raise Refusal("there is no game %(number)s", number=0)
    if game:
        return Scope(game)
    return Scope(None, request.query.get("class"), _number(request, "heats"))


class HistoryPages:
    def __init__(self, station: Station, folder: Path) -> None:
        self._station = station
        self._folder = folder
        # Only one, so that no read stands in a deletion's way, and many tabs can't crowd the loop.
        self._thread = ThreadPoolExecutor(1, "history")

    def routes(self) -> list[web.RouteDef]:
        return [
            web.route(method, f"/history{path}", telling_refusals(handler, self._refused))
            for method, path, handler in (
                ("GET", "", self._games),
                ("GET", "/bests", self._bests),
                ("GET", "/export.{form:csv|xlsx}", self._export),
                ("GET", "/delete", self._ask),
                ("POST", "/delete", self._delete),
            )
        ]

    async def _run(self, work: Callable[..., _T], *args: object) -> _T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, giving_way, partial(work, *args))

    async def close(self, app: web.Application) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _refused(self, request: web.Request, fault: str) -> web.Response:
        return html(await self._run(drawing.telling, fault), 409)

    async def _games(self, request: web.Request) -> web.Response:
        if (scope := _scope(request)).game:
            step = _number(request, "step") or 1
            return html(await self._run(drawing.replay, self._folder, scope.game, step))
        return html(await self._run(drawing.games, self._folder, scope, _number(request, "before")))

    async def _bests(self, request: web.Request) -> web.Response:
        skip = _number(request, "skip") or 0
        return html(await self._run(drawing.bests, self._folder, _scope(request), skip))

    async def _export(self, request: web.Request) -> web.Response:
        scope, form, bests = _scope(request), request.match_info["form"], "bests" in request.query

        def read() -> bytes:
            with open_archive(self._folder) as archive:
                return game_sheets.export(archive, scope, form, bests=bests)

        name = "bests" if bests else f"game-{scope.game}" if scope.game else "games"
        media_type = CSV_TYPE if form == "csv" else XLSX_TYPE
        return attachment(f"firstpress-{name}", form, await self._run(read), media_type)

    async def _ask(self, request: web.Request) -> web.Response:
        return html(await self._run(drawing.asking, self._folder, _scope(request)))

    async def _delete(self, request: web.Request) -> web.Response:
        scope, station = _scope(request), self._station
        if scope.part_of or (scope == Scope() and "all" not in request.query):
            raise Refusal("this address doesn't say what to delete")
        await self._run(deleting.question, self._folder, scope)
        offered = await self._run(deleting.takes, self._folder, scope)
        view = station.view()
        classroom: ClassView | None = view["classroom"]
        if view.activity != "lobby" and not (classroom and classroom.idle):
            raise Refusal("a game is on, so nothing was deleted: go back to the lobby first")
        if classroom and await self._takes_the_class(scope, classroom):
            station.send(Dismiss())
        if offered:
            station.send(Resume(False))
        await journal_has_all(station)
        await self._run(deleting.delete, self._folder, scope)
        if scope == Scope():  # only now, since a full disk may have refused all of it
            station.send(Forget())
        return html(await self._run(drawing.telling, _("Deleted.")))

    async def _takes_the_class(self, scope: Scope, classroom: ClassView) -> bool:
        """Tell whether the class at the table has names that are to go."""
        if not (schedule := classroom.schedule):
            return False
        belongs = Belongs((schedule.competition.identity,), schedule.competition.name)
        return await self._run(deleting.takes, self._folder, scope, belongs)
