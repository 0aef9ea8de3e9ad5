"""Questions with their pictures, and the file that keeps them."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from firstpress.errors import Refusal
from firstpress.files.pictures import Album
from firstpress.files.store import Store
from firstpress.games.quiz.questions import NO_QUESTIONS, Question, QuestionSet
from firstpress.words import N_

FILE_NAME = "questions.json"
PICTURE_PIXELS = 900
_LONGEST_NAME = 60
_STORE = Store(
    1,
    N_("can't read %(path)s (%(why)s): load the quiz's questions again"),
    N_("can't keep the questions in %(path)s: %(why)s"),
)


def set_of(name: str, questions: Sequence[Question], album: Album) -> QuestionSet:
    found = album.gather(each.picture for each in questions if each.picture)
    # By content, so that a resumed quiz can never show a later list's picture of the same name.
    digests = {name: sha256(picture).hexdigest()[:16] for name, picture in found.items()}
    named = tuple(replace(each, picture=digests.get(each.picture or "")) for each in questions)
    pictures = {digests[name]: picture for name, picture in found.items()}
    return QuestionSet(name[:_LONGEST_NAME], named, pictures)


def load_set(folder: Path) -> QuestionSet:
    path = folder / FILE_NAME
    loaded = _STORE.read(path, QuestionSet) if path.exists() else NO_QUESTIONS
    for each in loaded.questions:
        if each.choices and each.answer not in each.choices:
            raise Refusal(
                "%(path)s has an answer that is none of its choices: load them again", path=path
            )
    return loaded


def save_set(folder: Path, questions: QuestionSet) -> None:
    _STORE.write(folder / FILE_NAME, questions if questions.questions else None)
