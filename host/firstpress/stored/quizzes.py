"""The quizzes in the data folder. Their pictures and clips lie beside them, named by content."""

import contextlib
import re
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from pathlib import Path, PurePath

from msgspec import Struct
from msgspec.structs import replace

from firstpress.errors import Refusal
from firstpress.games.quiz.programme import with_rounds
from firstpress.games.quiz.questions import NO_QUESTIONS, Question, QuestionSet, checked, small
from firstpress.reading.media.clips import MEDIA_TYPES, check_clip
from firstpress.reading.media.pictures import Album, Cleaned, shrunk
from firstpress.stored.shelf import MAX_NAME_LENGTH, Shelf, new_key
from firstpress.stored.store import DAMAGED, Store
from firstpress.system.disk import on_disk, write_whole
from firstpress.words import N_, _

FIRST_LIST = "questions.json"  # the one list that the first release kept
PICTURE_PIXELS = 1600
HANDHELD_PIXELS = 640  # Two hundred phones may want a picture at once, over one Wi-Fi.

_MEDIA_NAME = re.compile(
    rf"[0-9a-f]{{16}}((-small)?\.webp|{'|'.join(map(re.escape, MEDIA_TYPES))})"
)


class _Stored(Struct):
    name: str
    questions: tuple[Question, ...]


class _InUse(Struct):
    key: str


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def set_of(name: str, questions: Sequence[Question], album: Album) -> QuestionSet:
    """Return questions that have been read as a quiz, with their pictures."""
    found = album.gather(each.picture for each in questions if each.picture)
    # By content, so that a resumed quiz can never show a later list's picture of the same name.
    digests = {name: digest(picture) for name, picture in found.items()}
    named = tuple(replace(each, picture=digests.get(each.picture or "")) for each in questions)
    pictures = {digests[name]: picture for name, picture in found.items()}
    return QuestionSet(name[:MAX_NAME_LENGTH], named, pictures)


def media_names(questions: Iterable[Question]) -> set[str]:
    """Return the files of stored questions."""
    named = ((each.picture and f"{each.picture}.webp", each.clip) for each in questions)
    return {name for both in named for name in both if name}


def _with_copies(questions: Sequence[Question]) -> set[str]:
    copies = {f"{small(each.picture)}.webp" for each in questions if each.picture}
    return media_names(questions) | copies


class QuizShelf(Shelf[QuestionSet]):
    _store = Store(
        N_("can't keep the questions in %(path)s: %(why)s"),
        N_("can't read %(path)s (%(why)s): load the quiz's questions again"),
    )
    _key = re.compile(r"[0-9a-f]{12}")
    _no_such = N_("'%(name)s' is not the name of a stored quiz")

    def __init__(self, data_folder: Path) -> None:
        super().__init__(data_folder / "quizzes")
        self._data_folder = data_folder
        self._media = self._folder / "media"
        self._choice = self._folder / "in-use.json"

    def move_in(self) -> None:
        """Make the first release's list a quiz like any other, and the one in use."""
        if (first := self._data_folder / FIRST_LIST).exists():
            quiz = _sound(first, self._store.read(first, QuestionSet))
            # After a power cut in between, it is moved to the same place again.
            key = digest(repr((quiz.name, quiz.questions)).encode())[:12]
            self.use(self.save(quiz, key=key))
            self._store.write(first, None)

    def opened(self) -> QuestionSet:
        """Return the quiz that is in use."""
        return self.load(key) if (key := self.in_use) else NO_QUESTIONS

    @property
    def in_use(self) -> str:
        with contextlib.suppress(Refusal):
            key = self._store.read(self._choice, _InUse).key
            return key if self._path(key).exists() else ""
        return ""

    def use(self, key: str) -> None:
        self._store.write(self._choice, _InUse(key) if key else None)

    def read(self, key: str) -> QuestionSet:
        stored = self._store.read(self._path(key), _Stored)
        return _sound(self._path(key), QuestionSet(stored.name, stored.questions))

    def load(self, key: str) -> QuestionSet:
        quiz = self.read(key)
        found = self.stored(name for name in _with_copies(quiz.questions) if name.endswith(".webp"))
        pictures = {PurePath(name).stem: bytes(data) for name, data in found.items()}
        return replace(quiz, pictures=pictures)

    def path_of(self, name: str) -> Path | None:
        """Return the file of a stored picture or clip."""
        path = self._media / name
        return path if _MEDIA_NAME.fullmatch(name) and path.is_file() else None

    def stored(self, names: Iterable[str]) -> dict[str, bytes]:
        """Return those of these pictures and clips that are here."""
        paths = filter(None, map(self.path_of, names))
        with on_disk(self._store.unsaved, self._media):
            return {path.name: Cleaned(path.read_bytes()) for path in paths}

    def save(
        self, quiz: QuestionSet, clips: Mapping[str, bytes] | None = None, key: str = ""
    ) -> str:
        """Store it in place of the one with that key, and beside any other of its name.

        A picture or clip that doesn't come with it is one that is stored already.
        """
        key = key or new_key()
        sent = {name.casefold(): data for name, data in (clips or {}).items()}
        media: dict[str, bytes] = {}

        def with_media(question: Question) -> Question:
            picture, clip = question.picture, question.clip
            if data := quiz.pictures.get(picture or ""):
                media[f"{(picture := digest(data))}.webp"] = data
                file = f"{small(picture)}.webp"
                is_kept = file in media or self.path_of(file)
                if not is_kept and (copy := shrunk(data, HANDHELD_PIXELS)):
                    media[file] = copy
            if clip and clip.casefold() in sent:
                check_clip(clip, data := sent[clip.casefold()])
                media[clip := digest(data) + PurePath(clip).suffix.lower()] = data
            return replace(question, picture=picture, clip=clip)

        questions = tuple(map(with_media, with_rounds(quiz.questions)))
        with on_disk(self._store.unsaved, self._media):
            for file, data in media.items():
                if not self.path_of(file):
                    self._media.mkdir(parents=True, exist_ok=True)
                    write_whole(self._media / file, data)
        name = self._free_name(quiz.name, _("My quiz"), key)
        self._store.write(self._path(key), _Stored(name, questions))
        self._sweep()
        return key

    def remove(self, key: str) -> None:
        super().remove(key)
        self._sweep()

    def _sweep(self) -> None:
        """Delete the pictures and clips that no quiz names. A damaged one might name any."""
        quizzes, faults = self.listed()
        wanted = _with_copies([each for quiz in quizzes.values() for each in quiz.questions])
        if faults:
            return
        for path in list(self._media.glob("*")):
            if path.name not in wanted and _MEDIA_NAME.fullmatch(path.name):
                with contextlib.suppress(OSError):  # Windows keeps a clip that is being played.
                    path.unlink()

    def _keys(self) -> list[str]:
        return [key for key in super()._keys() if key != self._choice.stem]


def _sound(path: Path, quiz: QuestionSet) -> QuestionSet:
    try:
        return replace(quiz, questions=tuple(map(checked, quiz.questions)))
    except Refusal as refusal:
        raise Refusal(DAMAGED, path=path, why=refusal) from refusal
