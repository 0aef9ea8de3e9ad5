"""The teacher's pages for making and changing class lists."""

from asyncio import to_thread
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlencode

from aiohttp import web

from firstpress.errors import Refusal
from firstpress.files.classes import ClassList, delete_class, read_classes, save_class
from firstpress.files.text import tidy
from firstpress.journal.competitions import rename_class
from firstpress.station import Station
from firstpress.table.inputs import Quit
from firstpress.web import pages
from firstpress.web.classroom import lists
from firstpress.web.forms import read_form
from firstpress.web.markup import macro
from firstpress.web.site import answer


async def page(name: str, fault: str, *args: object) -> web.Response:
    def draw() -> str:
        return pages.page("classes", macro("classroom/pages.html", name, fault, *args))

    return answer(await to_thread(draw), fault)


class ListPages:
    def __init__(self, station: Station, folder: Path) -> None:
        self._station = station
        self._folder = folder

    async def listed(self, name: str) -> ClassList:
        stored, _troubles = await to_thread(read_classes, self._folder)
        if name not in stored:
            raise Refusal("there is no such class: it may have been deleted")
        return stored[name]

    async def all(
        self, request: web.Request, fault: str = "", name: str = "", text: str = ""
    ) -> web.Response:
        stored, troubles = await to_thread(read_classes, self._folder)
        return await page("all", fault, stored, troubles, name, text)

    async def preview(self, request: web.Request) -> web.Response:
        form, files = await read_form(request)
        name, text = form.get("name", ""), form.get("text", "")
        file = next(iter(files.items()), None)
        try:
            roster = await to_thread(lists.read, file, text)
        except Refusal as refusal:
            return await self.all(request, str(refusal), name, text)
        name = tidy(name) or (file[0].rpartition(".")[0][: lists.MAX_TITLE_LENGTH] if file else "")
        return await page("preview", "", name, roster.names, roster.notes, "")

    async def edit(self, request: web.Request) -> web.Response:
        listed = await self.listed(request.query.get("name", ""))
        return await page("edit", "", listed, lists.ids_of(listed), {})

    async def save(self, request: web.Request) -> web.Response:
        form, _files = await read_form(request)
        if "was" in form:
            return await self._change(await self.listed(form["was"]), form)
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
            if listed.name in stored:
                listed = lists.in_place_of(stored[listed.name], listed)
            await to_thread(save_class, self._folder, listed)
        except Refusal as refusal:
            return await page("preview", str(refusal), name, lines, (), replacing)
        raise web.HTTPSeeOther(f"/classes/one?{urlencode({'name': listed.name})}")

    async def _change(self, old: ClassList, form: Mapping[str, str]) -> web.Response:
        try:
            new = await to_thread(lists.edited, old, form)
            if new.name == old.name:
                await to_thread(save_class, self._folder, new)
            else:
                own = self._station.view()["classroom"]
                if own and own.idle and own.schedule and own.schedule.competition.name == old.name:
                    self._station.send(Quit())  # It would play on under the old name.
                await to_thread(self._rename, old.name, new)
        except Refusal as refusal:
            return await page("edit", str(refusal), old, lists.ids_of(old), form)
        raise web.HTTPSeeOther(f"/classes/one?{urlencode({'name': new.name})}")

    def _rename(self, old: str, new: ClassList) -> None:
        """In this order, a power cut leaves two lists at the worst."""
        if new.name in read_classes(self._folder)[0]:
            raise Refusal("there is another class called %(name)s", name=new.name)
        save_class(self._folder, new)
        try:
            rename_class(self._folder, old, new.name)
        except Refusal:
            delete_class(self._folder, new.name)
            raise
        delete_class(self._folder, old)
