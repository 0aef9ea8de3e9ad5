"""The library of quizzes, and each quiz's own pages. Files are read and drawn in threads."""

import asyncio
import re
from asyncio import to_thread
from collections.abc import Mapping
from pathlib import Path
from random import Random

from aiohttp import web
from msgspec.structs import replace

from firstpress.errors import Refusal
from firstpress.games.quiz.questions import NO_QUESTIONS, Question, QuestionSet
from firstpress.games.quiz.word_quiz import directions, word_quiz
from firstpress.reading.media.clips import MEDIA_TYPES
from firstpress.reading.media.pictures import MEDIA_TYPE
from firstpress.reading.questions.question_lists import MAX_QUESTIONS
from firstpress.records.exports import XLSX_TYPE
from firstpress.station import Station
from firstpress.stored.decks import DeckShelf
from firstpress.stored.quizzes import QuizShelf, media_names
from firstpress.table.inputs import Supply
from firstpress.table.items import whole
from firstpress.web.live import pages
from firstpress.web.page.markup import macro, templates
from firstpress.web.preview.routes import Draft
from firstpress.web.quiz.library import editing, workbook
from firstpress.web.quiz.library.attachments import Attachments
from firstpress.web.quiz.library.preview import QuestionPreview
from firstpress.web.quiz.media import MEDIA
from firstpress.web.site import answer, attachment, read_form, telling_refusals
from firstpress.words import _

PATH = "/questions"
SAMPLE = Path(__file__).with_name("sample.xlsx")  # Phones can fetch any static file.

templates.globals.update(word_directions=directions)


class QuizPages:
    def __init__(self, station: Station, folder: Path) -> None:
        self._station = station
        self._library, self._shelf = QuizShelf(folder), DeckShelf(folder)
        self._saving = asyncio.Lock()
        self._attachments = Attachments()
        for start in (self._library.move_in, lambda: station.send(Supply(self._library.opened()))):
            try:
                start()
            except Refusal as refusal:
                station.trouble(str(refusal))

    def routes(self) -> list[web.RouteDef]:
        one = f"{PATH}/{{key:[0-9a-f]{{12}}}}"
        question = f"{one}/{{number:[1-9][0-9]{{0,3}}}}"
        own = (
            ("GET", PATH, self._show_all),
            ("GET", f"{PATH}/sample-quiz.xlsx", self._sample),
            ("POST", f"{PATH}/new", self._new),
            ("POST", f"{PATH}/spelling", self._spelling),
            ("POST", f"{PATH}/none", self._use),
            ("GET", f"{MEDIA}/{{name}}", self._media),
            ("GET", one, self._show_one),
            ("POST", f"{one}/use", self._use),
            ("POST", f"{one}/rename", self._rename),
            ("POST", f"{one}/delete", self._delete),
            ("GET", f"{one}/export.{{form:xlsx|zip}}", self._export),
            ("GET", question, self._show_question),
            ("POST", question, self._edit),
        )
        return [
            *(web.route(how, path, telling_refusals(it, self._show_all)) for how, path, it in own),
            web.post(f"{PATH}/preview", QuestionPreview(self._add, self._library.stored).take),
        ]

    async def _show_all(self, request: web.Request, fault: str = "") -> web.Response:
        def draw() -> str:
            quizzes, faults = self._library.listed()
            decks = list(self._shelf.listed()[0].values())
            return _page("library", quizzes, self._library.in_use, decks, [fault, *faults])

        return answer(await to_thread(draw), fault)

    async def _show_one(self, request: web.Request) -> web.Response:
        key = request.match_info["key"]

        def draw() -> str:
            return _page("one", key, self._library.read(key), key == self._library.in_use)

        return answer(await to_thread(draw), "")

    async def _sample(self, request: web.Request) -> web.StreamResponse:
        return web.FileResponse(SAMPLE, headers={"Content-Type": XLSX_TYPE})

    async def _media(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info["name"]
        headers = {"Content-Type": MEDIA_TYPES.get(Path(name).suffix, MEDIA_TYPE)}
        if path := self._library.path_of(name):
            return web.FileResponse(path, headers=headers)
        if name in self._attachments.files:
            return web.Response(body=self._attachments.files[name], headers=headers)
        raise web.HTTPNotFound

    async def _export(self, request: web.Request) -> web.Response:
        quiz = await to_thread(self._library.read, request.match_info["key"])
        if request.match_info["form"] == "xlsx":
            data = await to_thread(workbook.workbook, quiz.questions)
            return attachment(quiz.name, "xlsx", data, XLSX_TYPE)
        media = filter(None, map(self._library.path_of, sorted(media_names(quiz.questions))))
        file = await to_thread(workbook.archive, quiz.questions, media)
        return attachment(quiz.name, "zip", file, "application/zip")

    async def _add(self, made: QuestionSet, draft: Draft) -> str:
        name = draft.form.get("name") or re.sub(r"\.[a-zA-Z]{2,4}$", "", made.name)
        return await self._keep(replace(made, name=name), draft.upload.files)

    async def _keep(self, quiz: QuestionSet, files: dict[str, bytes]) -> str:
        async with self._saving:
            await self._put_in_use(await to_thread(self._library.save, quiz, files))
        return PATH

    async def _new(self, request: web.Request) -> web.Response:
        async with self._saving:
            key = await to_thread(self._library.save, NO_QUESTIONS)
        raise web.HTTPSeeOther(f"{PATH}/{key}")

    async def _spelling(self, request: web.Request) -> web.Response:
        deck_key, _colon, side = (await read_form(request))[0].get("words", "").partition(":")
        shelved = await to_thread(self._shelf.load, deck_key)
        deck, name = shelved.deck, _("%(deck)s: spelling", deck=shelved.name)
        quiz, _words = word_quiz(
            deck, deck.whole_list, int(side == "1"), MAX_QUESTIONS, Random(), spelt=True
        )
        raise web.HTTPSeeOther(await self._keep(replace(quiz, name=name), {}))

    async def _use(self, request: web.Request) -> web.Response:
        async with self._saving:
            await self._put_in_use(request.match_info.get("key", ""))
        raise web.HTTPSeeOther(PATH)

    async def _rename(self, request: web.Request) -> web.Response:
        key, (form, _files) = request.match_info["key"], await read_form(request)
        async with self._saving:
            quiz = await to_thread(self._library.read, key)
            await self._replace(key, replace(quiz, name=form.get("name", "")), {})
        raise web.HTTPSeeOther(f"{PATH}/{key}")

    async def _delete(self, request: web.Request) -> web.Response:
        async with self._saving:
            if (key := request.match_info["key"]) == self._library.in_use:
                await self._put_in_use("")
            await to_thread(self._library.remove, key)
        raise web.HTTPSeeOther(PATH)

    async def _show_question(self, request: web.Request) -> web.Response:
        """Show a question's form. A number past the last is a new one, much like the last."""
        key = request.match_info["key"]
        quiz = await to_thread(self._library.read, key)
        number = min(int(request.match_info["number"]), len(quiz.questions) + 1)
        last = quiz.questions[-1] if quiz.questions else Question("", "")
        new = Question("", "", points=last.points, kind=last.kind, round=last.round)
        form = editing.form_of((*quiz.questions, new)[number - 1], number)
        form["edition"] = editing.edition(quiz.questions)
        return answer(_page("question", key, quiz, number, form, []), "")

    async def _edit(self, request: web.Request) -> web.Response:
        key, number = request.match_info["key"], int(request.match_info["number"])
        form, files = await read_form(request)
        async with self._saving:
            quiz = await to_thread(self._library.read, key)
            refusals = [] if "delete" in form else await self._attachments.take(files, form)
            try:
                if form.get("edition") != editing.edition(quiz.questions):
                    # Saving again then adds it, and so can't overwrite what has moved here.
                    form["edition"] = editing.edition(quiz.questions)
                    number = len(quiz.questions) + 1
                    raise Refusal(
                        "the quiz has changed since this page was opened: save again to add this"
                        " as a new question"
                    )
                if not refusals:
                    await self._change(key, quiz, number, form)
            except Refusal as refusal:
                refusals.append(refusal)
            if faults := [str(each) for each in refusals]:
                return answer(_page("question", key, quiz, number, form, faults), faults[0])
        place = number if "delete" in form else whole(form["number"], 1, MAX_QUESTIONS)
        raise web.HTTPSeeOther(f"{PATH}/{key}#q{place}")

    async def _change(self, key: str, quiz: QuestionSet, number: int, form: dict[str, str]) -> None:
        """Save a question's form, with the files that it names, or delete that question."""
        others = quiz.questions[: number - 1] + quiz.questions[number:]
        if "delete" in form:
            await self._replace(key, replace(quiz, questions=others), {})
            return
        question, held = editing.question_of(form), self._attachments.files
        questions = editing.placed(others, question, form.get("number", ""))
        named = media_names([question])
        new = {name: held[name] for name in named if name in held}
        for name in named - new.keys() - media_names(quiz.questions):
            if not self._library.path_of(name):
                del form["clip" if name == question.clip else "picture"]
                raise Refusal("the picture or clip is no longer here: choose it again")
        pictures = {Path(name).stem: data for name, data in new.items() if name != question.clip}
        await self._replace(key, replace(quiz, questions=questions, pictures=pictures), new)
        for name in new:
            del held[name]

    async def _replace(self, key: str, quiz: QuestionSet, clips: Mapping[str, bytes]) -> None:
        await to_thread(self._library.save, quiz, clips, key)
        if key == self._library.in_use:
            await self._put_in_use(key)

    async def _put_in_use(self, key: str) -> None:
        quiz = await to_thread(self._library.load, key) if key else NO_QUESTIONS
        await to_thread(self._library.use, key)
        self._station.send(Supply(quiz))


def _page(name: str, *args: object) -> str:
    return pages.page("questions", macro("quiz/library/questions.html", name, *args))
