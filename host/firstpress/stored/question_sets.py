"""Questions that have been read, with their pictures."""

from collections.abc import Sequence

from msgspec.structs import replace

from firstpress.games.quiz.questions import Question, QuestionSet
from firstpress.reading.media.pictures import Album
from firstpress.stored.quizzes import MAX_NAME_LENGTH, digest

PICTURE_PIXELS = 1600


def set_of(name: str, questions: Sequence[Question], album: Album) -> QuestionSet:
    found = album.gather(each.picture for each in questions if each.picture)
    # By content, so that a resumed quiz can never show a later list's picture of the same name.
    digests = {name: digest(picture) for name, picture in found.items()}
    named = tuple(replace(each, picture=digests.get(each.picture or "")) for each in questions)
    pictures = {digests[name]: picture for name, picture in found.items()}
    return QuestionSet(name[:MAX_NAME_LENGTH], named, pictures)
