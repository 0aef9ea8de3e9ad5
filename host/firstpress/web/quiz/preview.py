"""The preview of a file of questions."""

from collections.abc import Awaitable, Callable

from aiohttp import web

from firstpress.errors import Refusal
from firstpress.files.pictures import Album
from firstpress.files.question_sets import PICTURE_PIXELS, set_of
from firstpress.files.questions import question_reading
from firstpress.files.worker import limited
from firstpress.games.quiz.questions import QuestionSet
from firstpress.web.markup import templates
from firstpress.web.preview import Draft, Preview
from firstpress.web.quiz.media import picture_url
from firstpress.words import _

PATH = "/questions/preview"

Keep = Callable[[QuestionSet, dict[str, bytes]], Awaitable[str]]
"""Stores questions, given the files that came with them, and returns the address to go on to."""

templates.filters["picture_url"] = picture_url


class QuestionPreview(Preview[QuestionSet]):
    page = "questions"
    template = "quiz/preview.html"

    def __init__(self, keep: Keep) -> None:
        super().__init__()
        self._keep = keep

    def routes(self) -> list[web.RouteDef]:
        return [web.post(PATH, self.take)]

    def album(self) -> Album:
        return Album({}, PICTURE_PIXELS)

    def make(self, draft: Draft) -> QuestionSet:
        upload = draft.upload
        if not (listed := upload.listed()):
            raise Refusal("there are no questions yet: choose a file, or paste some")
        reading = limited(question_reading, *listed, draft.corrections)
        sent = {name.casefold() for name in upload.files}
        reading = reading.without(
            {
                row: _("the clip %(name)s is missing: keep it with the list", name=each.clip)
                for row, each in reading.entries.items()
                if each.clip and each.clip.casefold() not in sent
            }
        )
        reading = upload.album.illustrate(reading, lambda each: filter(None, [each.picture]))
        draft.reading = reading
        return set_of(reading.name, reading.settled(), upload.album)

    async def keep(self, made: QuestionSet, draft: Draft) -> str:
        return await self._keep(made, draft.upload.files)
