"""The page on which questions in use are shown, and others are given."""

import asyncio
from asyncio import to_thread
from pathlib import Path

from aiohttp import web

from firstpress.errors import Refusal
from firstpress.files.question_sets import load_set, save_set
from firstpress.games.quiz.questions import NO_QUESTIONS, QuestionSet
from firstpress.station import Station
from firstpress.table.inputs import Supply
from firstpress.web import pages
from firstpress.web.markup import macro
from firstpress.web.quiz.media import picture_url
from firstpress.web.quiz.preview import QuestionPreview
from firstpress.web.site import answer

PATH = "/questions"


class QuestionPage:
    def __init__(self, station: Station, folder: Path) -> None:
        self._station = station
        self._folder = folder
        self._saving = asyncio.Lock()
        try:
            station.send(Supply(load_set(folder)))
        except Refusal as refusal:
            station.trouble(str(refusal))

    def routes(self) -> list[web.RouteDef]:
        preview = QuestionPreview(self._keep)
        return [
            web.get(PATH, self._show),
            web.post(f"{PATH}/delete", self._delete),
            *preview.routes(),
        ]

    async def _show(self, request: web.Request, fault: str = "") -> web.Response:
        shown = self._station.context.supply(QuestionSet)

        def draw() -> str:
            urls = {name: picture_url(picture) for name, picture in shown.pictures.items()}
            return pages.page("questions", macro("quiz/questions.html", "page", shown, urls, fault))

        return answer(await to_thread(draw), fault)

    async def _delete(self, request: web.Request) -> web.Response:
        try:
            raise web.HTTPSeeOther(await self._keep(NO_QUESTIONS, {}))
        except Refusal as refusal:
            return await self._show(request, str(refusal))

    async def _keep(self, chosen: QuestionSet, files: dict[str, bytes]) -> str:
        async with self._saving:
            await to_thread(save_set, self._folder, chosen)
            self._station.send(Supply(chosen))
        return PATH
