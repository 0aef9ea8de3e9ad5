"""The deck page's routes. Files are read and drawn in threads, away from the verdicts."""

import asyncio
import secrets
from asyncio import to_thread
from collections.abc import Mapping
from typing import NamedTuple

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
from firstpress.web.forms import read_form
from firstpress.web.site import answer, attachment, html
from firstpress.words import _


class _Draft(NamedTuple):
    wish: forms.Making  # with a token, lest an older preview save a deck that it doesn't show
    made: forms.Made


class DeckPage:
    def __init__(self, station: Station, shelf: Shelf) -> None:
        self._station = station
        self._shelf = shelf
        self._draft: _Draft | None = None
        self._printer = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/decks", self._list),
            web.post("/decks", self._preview),
            web.post("/decks/edit", self._edit),
            web.post("/decks/save", self._save),
            web.get("/decks/{key}", self._one),
            web.post("/decks/{key}/{action:use|print|delete}", self._one),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        return await self._shelf_page(forms.Making())

    async def _edit(self, request: web.Request) -> web.Response:
        return await self._shelf_page(forms.making((await read_form(request))[0]))

    async def _shelf_page(self, wish: forms.Making, fault: str = "") -> web.Response:
        decks, faults = await to_thread(self._shelf.listed)
        in_use = next((each.key for each in decks if self._is_in_use(each)), UNSTORED)
        if in_use == UNSTORED:
            decks.insert(0, await self._load(UNSTORED))
        page = await to_thread(drawing.shelf, decks, in_use, wish, [fault] * bool(fault) + faults)
        return answer(page, fault)

    async def _preview(self, request: web.Request) -> web.Response:
        form, files = await read_form(request)
        wish = forms.making(form)
        try:
            made = await to_thread(forms.made, wish, files, await self._pictures_so_far(wish))
        except Refusal as refusal:
            return await self._shelf_page(wish, str(refusal))
        wish = wish._replace(text=made.source.text, size=made.source.size)
        draft = self._draft = _Draft(wish._replace(token=secrets.token_hex(8)), made)
        return html(await to_thread(drawing.preview, *draft))

    async def _pictures_so_far(self, wish: forms.Making) -> dict[str, bytes]:
        decks: list[Shelved | forms.Made] = [await self._load(wish.key)] if wish.key else []
        if self._draft and self._draft.wish.token == wish.token:
            decks.append(self._draft.made)
        return {name: picture for each in decks for name, picture in each.deck.pictures.items()}

    async def _save(self, request: web.Request) -> web.Response:
        form, draft = (await read_form(request))[0], self._draft
        if not draft or form.get("token") != draft.wish.token:
            fault = _("that preview has been saved already, or a newer one has replaced it")
            return await self._shelf_page(forms.making(form), fault)
        self._draft = None
        name, key, (deck, _notes, source) = form.get("name", ""), draft.wish.key, draft.made
        try:
            shelved = await to_thread(self._shelf.save, name, deck, source, key)
        except Refusal as refusal:
            self._draft = self._draft or draft
            return answer(await to_thread(drawing.preview, *draft, str(refusal)), str(refusal))
        if key and key == self._station.context.settings.deck and "use" not in form:
            self._station.send(UseDeck(deck, key))
        if "use" in form:
            return await self._act(shelved, "use", {})
        raise web.HTTPSeeOther(f"/decks/{shelved.key}")

    async def _one(self, request: web.Request) -> web.Response:
        try:
            shelved = await self._load(request.match_info["key"])
        except Refusal as refusal:
            return await self._shelf_page(forms.Making(), str(refusal))
        form, _files = await read_form(request)
        return await self._act(shelved, request.match_info.get("action"), form)

    async def _act(
        self, shelved: Shelved, action: str | None, form: Mapping[str, str]
    ) -> web.Response:
        chosen, fault = Printing(), ""
        try:
            if action == "use":
                self._use(shelved)
                self._station.send(Announce(_("The deck “%(name)s” is in use.", name=shelved.name)))
                raise web.HTTPSeeOther("/")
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

    def _use(self, shelved: Shelved) -> None:
        if shelved.key != UNSTORED:
            self._station.send(UseDeck(shelved.deck, shelved.key))
        if not self._is_in_use(shelved):
            raise Refusal("a game is on: the deck can be changed from the lobby, when it is over")
