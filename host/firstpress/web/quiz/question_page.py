"""The page on which questions are uploaded or pasted, looked over, and taken into use."""

import asyncio
import secrets
from asyncio import to_thread
from collections.abc import Sequence
from pathlib import Path

from aiohttp import web

from firstpress.errors import Refusal
from firstpress.files.question_sets import load_set, make_set, save_set
from firstpress.games.quiz.questions import NO_QUESTIONS, QuestionSet
from firstpress.station import Station
from firstpress.table.inputs import Supply
from firstpress.web import pages
from firstpress.web.forms import read_form
from firstpress.web.markup import macro
from firstpress.web.quiz.drawing import picture_url
from firstpress.web.site import answer

PATH = "/questions"


class QuestionPage:
    def __init__(self, station: Station, folder: Path) -> None:
        self._station = station
        self._folder = folder
        self._drafts: dict[str, QuestionSet] = {}  # the latest, by a token that its preview has
        self._saving = asyncio.Lock()
        try:
            station.send(Supply(load_set(folder)))
        except Refusal as refusal:
            station.trouble(str(refusal))

    def routes(self) -> list[web.RouteDef]:
        return [web.get(PATH, self._show), web.post(PATH, self._take)]

    async def _show(self, request: web.Request) -> web.Response:
        return await self._page(self._station.context.supply(QuestionSet))

    async def _take(self, request: web.Request) -> web.Response:
        texts, files = await read_form(request)
        pasted = texts.get("text", "")
        try:
            if "use" not in texts:
                draft, notes = await to_thread(make_set, pasted, files)
                token = secrets.token_hex(8)
                self._drafts = {token: draft}
                return await self._page(draft, pasted, token=token, notes=notes)
            if (chosen := (self._drafts | {"none": NO_QUESTIONS}).get(texts["use"])) is None:
                raise Refusal("a newer preview has replaced that one")
            async with self._saving:
                await to_thread(save_set, self._folder, chosen)
                self._station.send(Supply(chosen))
        except Refusal as refusal:
            return await self._page(
                self._station.context.supply(QuestionSet), pasted, fault=str(refusal)
            )
        raise web.HTTPSeeOther(PATH)

    async def _page(
        self,
        shown: QuestionSet,
        pasted: str = "",
        *,
        token: str = "",
        notes: Sequence[str] = (),
        fault: str = "",
    ) -> web.Response:
        def draw() -> str:
            urls = {name: picture_url(picture) for name, picture in shown.pictures.items()}
            body = macro("quiz/questions.html", "page", shown, urls, pasted, token, notes, fault)
            return pages.page("questions", body)

        return answer(await to_thread(draw), fault)
