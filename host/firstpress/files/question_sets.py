"""Questions with their pictures, and the file that keeps them."""

from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from firstpress.cards.sides import is_file_name
from firstpress.errors import Refusal
from firstpress.files.pictures import gather
from firstpress.files.questions import read_questions
from firstpress.files.store import Store
from firstpress.games.quiz.questions import NO_QUESTIONS, QuestionSet
from firstpress.words import N_, _

FILE_NAME = "questions.json"
PICTURE_PIXELS = 900
_LONGEST_NAME = 60
_STORE = Store(
    1,
    N_("can't read %(path)s (%(why)s): load the quiz's questions again"),
    N_("can't keep the questions in %(path)s: %(why)s"),
)


def make_set(pasted: str, files: dict[str, bytes]) -> tuple[QuestionSet, tuple[str, ...]]:
    """Read one list, pasted or among the files, and the pictures that it names. Also give notes."""
    lists = {name: data for name, data in files.items() if not is_file_name(name)}
    if pasted.strip():
        lists[_("the pasted text")] = pasted.encode(errors="replace")
    if not lists:
        raise Refusal("there are no questions yet: choose a file, or paste some")
    if len(lists) > 1:
        one, other = list(lists)[:2]
        raise Refusal(
            "%(one)s and %(other)s are two lists: give one, with any pictures", one=one, other=other
        )
    [(name, data)] = lists.items()
    questions, notes = read_questions(name, data)
    found = gather((each.picture for each in questions if each.picture), files, PICTURE_PIXELS)
    # By content, so that a resumed quiz can never show a later list's picture of the same name.
    digests = {name: sha256(picture).hexdigest()[:16] for name, picture in found.items()}
    named = tuple(replace(each, picture=digests.get(each.picture or "")) for each in questions)
    pictures = {digests[name]: picture for name, picture in found.items()}
    return QuestionSet(name[:_LONGEST_NAME], named, pictures), notes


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
