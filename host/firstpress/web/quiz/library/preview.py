"""The preview of a file of questions."""

from collections.abc import Callable, Iterable

from firstpress.errors import Refusal
from firstpress.games.quiz.questions import QuestionSet
from firstpress.reading.media.clips import check_clip
from firstpress.reading.media.pictures import Album
from firstpress.reading.questions.question_lists import question_reading
from firstpress.stored.quizzes import PICTURE_PIXELS, set_of
from firstpress.system.worker import limited
from firstpress.web.page.markup import templates
from firstpress.web.preview.routes import Draft, Keep, Preview
from firstpress.web.quiz.media import picture_url
from firstpress.words import _

Stored = Callable[[Iterable[str]], dict[str, bytes]]
"""Returns those of these pictures and clips that the library has, by their exported names."""

templates.filters["picture_url"] = picture_url


class QuestionPreview(Preview[QuestionSet]):
    page = "questions"
    template = "quiz/library/preview.html"

    def __init__(self, keep: Keep[QuestionSet], stored: Stored) -> None:
        super().__init__(keep)
        self._stored = stored

    def album(self) -> Album:
        return Album({}, PICTURE_PIXELS)

    def make(self, draft: Draft) -> QuestionSet:
        upload = draft.upload
        if not (listed := upload.listed()):
            raise Refusal("there are no questions yet: choose a file, or paste some")
        reading = limited(question_reading, *listed, draft.corrections)
        entries = reading.entries.values()
        named = {name for each in entries for name in (each.picture, each.clip) if name}
        upload.add(upload.text, self._stored(named))
        sent = {name.casefold(): data for name, data in upload.files.items()}
        faults = {row: _clip_fault(each.clip, sent) for row, each in reading.entries.items()}
        reading = reading.without({row: fault for row, fault in faults.items() if fault})
        reading = upload.album.illustrate(reading, lambda each: filter(None, [each.picture]))
        draft.reading = reading
        return set_of(reading.name, reading.settled(), upload.album)


def _clip_fault(name: str | None, sent: dict[str, bytes]) -> str:
    if not name:
        return ""
    if name.casefold() not in sent:
        return _("the clip %(name)s is missing: keep it with the list", name=name)
    try:
        check_clip(name, sent[name.casefold()])
    except Refusal as refusal:
        return str(refusal)
    return ""
