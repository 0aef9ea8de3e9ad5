"""The deck page's routes. Files are read and drawn in threads, away from the verdicts."""

import asyncio
from asyncio import to_thread
from collections.abc import Mapping

from aiohttp import web

from firstpress.activities.lobby import UseDeck
from firstpress.cards.deck import Deck
from firstpress.errors import Refusal
from firstpress.files.paper import Printing
from firstpress.files.print_job import pdf_of
from firstpress.files.shelf import Shelf, Shelved
from firstpress.station import Station
from firstpress.table.inputs import Announce
from firstpress.web.decks import drawing, forms
from firstpress.web.decks.drawing import UNSTORED
from firstpress.web.decks.preview import DeckPreview, Made
from firstpress.web.forms import read_form
from firstpress.web.site import answer, attachment
from firstpress.words import _


class DeckPage:
    def __init__(self, station: Station, shelf: Shelf) -> None:
        self._station = station
        self._shelf = shelf
        self._printer = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/decks", self._list),
            web.post("/decks", DeckPreview(self._shelf, self._save).take),
            web.post("/decks/edit", self._edit),
            web.get("/decks/{key}", self._one),
            web.post("/decks/{key}/{action:use|print|delete}", self._one),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        return await self._shelf_page({})

    async def _edit(self, request: web.Request) -> web.Response:
        return await self._shelf_page((await read_form(request))[0])

    async def _shelf_page(self, form: Mapping[str, str], fault: str = "") -> web.Response:
        decks, faults = await to_thread(self._shelf.listed)
        in_use = next((each.key for each in decks if self._is_in_use(each)), UNSTORED)
        if in_use == UNSTORED:
            decks.insert(0, await self._load(UNSTORED))
        page = await to_thread(drawing.shelf, decks, in_use, form, [fault] * bool(fault) + faults)
        return answer(page, fault)

    async def _save(self, made: Made, form: dict[str, str]) -> str:
        name, key = form.get("name", ""), form.get("key", "")
        shelved = await to_thread(self._shelf.save, name, made.deck, made.source, key)
        form["key"] = shelved.key  # If it can't be used yet, saving again makes no second deck.
        if form["keep"] == "use":
            return self._use_and_tell(shelved)
        if key and key == self._station.context.settings.deck:
            self._station.send(UseDeck(made.deck, key))
        return f"/decks/{shelved.key}"

    async def _one(self, request: web.Request) -> web.Response:
        try:
            shelved = await self._load(request.match_info["key"])
        except Refusal as refusal:
            return await self._shelf_page({}, str(refusal))
        form, _files = await read_form(request)
        return await self._act(shelved, request.match_info.get("action"), form)

    async def _act(
        self, shelved: Shelved, action: str | None, form: Mapping[str, str]
    ) -> web.Response:
        chosen, fault = Printing(), ""
        try:
            if action == "use":
                raise web.HTTPSeeOther(self._use_and_tell(shelved))
            if action == "delete":
                if self._is_in_use(shelved) and shelved.key != "classic":
                    self._use(await self._load("classic"))
                await to_thread(self._shelf.remove, shelved.key)
                raise web.HTTPSeeOther("/decks")
            if action == "print":
                chosen = forms.printing(form)
                async with self._printer:
                    pdf = await pdf_of(shelved.deck, chosen)
                return attachment(shelved.name, "pdf", pdf, "application/pdf")
        except Refusal as refusal:
            fault = str(refusal)
        page = await to_thread(drawing.one, shelved, self._is_in_use(shelved), chosen, fault)
        return answer(page, fault)

    async def _load(self, key: str) -> Shelved:
        if key == UNSTORED:
            return Shelved(key, _("On the table"), self._station.context.supply(Deck))
        return await to_thread(self._shelf.load, key)

    def _is_in_use(self, shelved: Shelved) -> bool:
        table = self._station.context
        is_meant = shelved.key in (table.settings.deck, UNSTORED)
        return is_meant and shelved.deck.cards == table.supply(Deck).cards

    def _use_and_tell(self, shelved: Shelved) -> str:
        self._use(shelved)
        self._station.send(Announce(_("The deck “%(name)s” is in use.", name=shelved.name)))
        return "/"

    def _use(self, shelved: Shelved) -> None:
        if shelved.key != UNSTORED:
            self._station.send(UseDeck(shelved.deck, shelved.key))
        if not self._is_in_use(shelved):
            raise Refusal("a game is on: the deck can be changed from the lobby, when it is over")
