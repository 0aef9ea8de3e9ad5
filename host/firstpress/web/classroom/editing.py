"""The teacher's pages for choosing and changing class lists."""

from asyncio import to_thread
from pathlib import Path
from urllib.parse import urlencode

from aiohttp import web

from firstpress.errors import Refusal
from firstpress.files.classes import ClassList, delete_class, read_classes, save_class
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

    async def all(self, request: web.Request, fault: str = "") -> web.Response:
        stored, troubles = await to_thread(read_classes, self._folder)
        return await page("all", fault, stored, troubles)

    async def edit(self, request: web.Request) -> web.Response:
        listed = await self.listed(request.query.get("name", ""))
        return await page("edit", "", listed, lists.ids_of(listed), {})

    async def save(self, request: web.Request) -> web.Response:
        form, _files = await read_form(request)
        old = await self.listed(form.get("was", ""))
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
