"""The teacher's pages of class lists and results. Files are read in threads."""

from asyncio import to_thread
from pathlib import Path
from random import Random
from urllib.parse import urlencode

from aiohttp import web
from msgspec.structs import replace

from firstpress.activities.classroom import ClassView, Enter
from firstpress.activities.classroom.competition import Competition, numbered
from firstpress.activities.lobby import Start, UseDeck
from firstpress.cards.deck import Deck
from firstpress.errors import Refusal
from firstpress.files import exports
from firstpress.files.classes import ClassList, read_classes, save_class
from firstpress.files.shelf import Shelf
from firstpress.files.text import tidy
from firstpress.journal.competitions import Kept, competitions
from firstpress.station import Station
from firstpress.table import inputs as m
from firstpress.web import pages
from firstpress.web.classroom import lists, report
from firstpress.web.forms import read_form
from firstpress.web.markup import macro
from firstpress.web.site import answer, attachment, telling_refusals
from firstpress.words import _


async def _page(name: str, fault: str, *args: object) -> web.Response:
    def draw() -> str:
        return pages.page("classes", macro("classroom/pages.html", name, fault, *args))

    return answer(await to_thread(draw), fault)


class ClassPages:
    def __init__(self, station: Station, folder: Path) -> None:
        self._station = station
        self._folder = folder

    def routes(self) -> list[web.RouteDef]:
        return [
            web.route(method, f"/classes{path}", telling_refusals(handler, self._all))
            for method, path, handler in (
                ("GET", "", self._all),
                ("POST", "", self._preview),
                ("GET", "/edit", self._edit),
                ("POST", "/edit", self._save),
                ("GET", "/one", self._one),
                ("POST", "/one", self._play),
                ("GET", "/results", self._results),
                ("POST", "/results", self._go_on),
                ("GET", "/results.{form:csv|xlsx}", self._export),
            )
        ]

    async def _all(
        self, request: web.Request, fault: str = "", name: str = "", text: str = ""
    ) -> web.Response:
        stored, troubles = await to_thread(read_classes, self._folder)
        return await _page("all", fault, stored, troubles, name, text)

    async def _preview(self, request: web.Request) -> web.Response:
        form, files = await read_form(request)
        name, text = form.get("name", ""), form.get("text", "")
        file = next(iter(files.items()), None)
        try:
            roster = await to_thread(lists.read, file, text)
        except Refusal as refusal:
            return await self._all(request, str(refusal), name, text)
        name = tidy(name) or (file[0].rpartition(".")[0][: lists.MAX_TITLE_LENGTH] if file else "")
        return await _page("preview", "", name, roster.names, roster.notes, "")

    async def _edit(self, request: web.Request) -> web.Response:
        listed = await self._listed(request)
        return await _page("preview", "", listed.name, listed.pupils, (), listed.name)

    async def _save(self, request: web.Request) -> web.Response:
        form, _files = await read_form(request)
        name, replacing = form.get("name", ""), form.get("over", "")
        lines = form.get("pupils", "").splitlines()
        try:
            listed = await to_thread(lists.checked, name, lines)
            stored, _troubles = await to_thread(read_classes, self._folder)
            if listed.name in stored and listed.name != replacing:
                replacing = listed.name
                raise Refusal(
                    "there is a list called %(name)s: save again to replace it", name=replacing
                )
            await to_thread(save_class, self._folder, listed)
        except Refusal as refusal:
            return await _page("preview", str(refusal), name, lines, (), replacing)
        raise web.HTTPSeeOther(f"/classes/one?{urlencode({'name': listed.name})}")

    async def _one(
        self, request: web.Request, fault: str = "", here: list[str] | None = None
    ) -> web.Response:
        listed = await self._listed(request)
        if here is None and (entered := self._being_set_up(listed)):
            here = [str(pupil) for pupil in entered.order]
        earlier, damaged = await to_thread(competitions, self._folder, listed.name)
        return await _page("one", fault, listed, numbered(listed.pupils), here, earlier, damaged)

    async def _play(self, request: web.Request) -> web.Response:
        listed, here = await self._listed(request), list((await read_form(request))[0])
        earlier, _damaged = await to_thread(competitions, self._folder, listed.name)
        lot = Random(self._station.context.rng.random())
        try:
            if "go-on" in here and earlier:
                await self._bring(lists.attended(earlier[0].competition, listed, here))
            else:
                new = await to_thread(lists.entered, listed, here, earlier, lot)
                await self._bring(replace(new, plan=(self._being_set_up(listed) or new).plan))
        except Refusal as refusal:
            return await self._one(request, str(refusal), here)
        raise web.HTTPSeeOther("/")

    async def _results(self, request: web.Request, fault: str = "") -> web.Response:
        kept, own = await self._kept(request), self._at_the_table()
        tables = await to_thread(report.tables, kept.competition)
        on = own and own.schedule and own.schedule.competition.identity == kept.competition.identity
        return await _page("results", fault, kept, tables, bool(on))

    async def _go_on(self, request: web.Request) -> web.Response:
        kept = await self._kept(request)
        try:
            await self._bring(kept.competition)
        except Refusal as refusal:
            return await self._results(request, str(refusal))
        raise web.HTTPSeeOther("/")

    async def _export(self, request: web.Request) -> web.Response:
        kept, sheet = await self._kept(request), request.query.get("sheet", "Pupils")
        tables = await to_thread(report.tables, kept.competition)
        name = f"{kept.competition.name} {kept.started:%Y-%m-%d}"
        if request.match_info["form"] == "xlsx":
            sheets = {_(title): rows for title, rows in tables.items()}
            data = await to_thread(exports.xlsx_bytes, sheets)
            return attachment(name, "xlsx", data, exports.XLSX_TYPE)
        if sheet not in tables:
            raise Refusal("the results have the sheets %(sheets)s", sheets=", ".join(tables))
        data = await to_thread(exports.csv_bytes, tables[sheet])
        return attachment(f"{name} {_(sheet).lower()}", "csv", data, exports.CSV_TYPE)

    async def _listed(self, request: web.Request) -> ClassList:
        stored, _troubles = await to_thread(read_classes, self._folder)
        if (listed := stored.get(request.query.get("name", ""))) is None:
            raise Refusal("there is no such class: it may have been deleted")
        return listed

    async def _kept(self, request: web.Request) -> Kept:
        earlier, _damaged = await to_thread(
            competitions, self._folder, tidy(request.query.get("name", ""))
        )
        for kept in earlier:
            if kept.competition.identity == request.query.get("id"):
                return kept
        raise Refusal("there are no such results: they may have been deleted")

    def _at_the_table(self) -> ClassView | None:
        own: ClassView | None = self._station.view()["classroom"]
        return own

    def _being_set_up(self, listed: ClassList) -> Competition | None:
        own = self._at_the_table()
        entered = own.schedule.competition if own and own.schedule and own.page == "setup" else None
        is_it = entered and (entered.name, entered.pupils) == (listed.name, listed.pupils)
        return entered if is_it else None

    async def _bring(self, competition: Competition) -> None:
        """One that is taken up again gets its own deck back."""
        has_deck = competition.deck in ("", self._station.context.supply(Deck).digest)
        shelved = None if has_deck else await to_thread(Shelf(self._folder).find, competition.deck)
        if self._station.view().screen == "lobby":
            self._station.send(Start("class"))
        own = self._at_the_table()
        if not own or not own.idle:
            raise Refusal("something else is on at the table: end it there first")
        if shelved:
            self._station.send(UseDeck(shelved.deck, shelved.key))
        self._station.send(Enter(competition))
        if not (has_deck or shelved):
            self._station.send(m.Announce(_("Its deck is not stored, so the table's is played.")))
