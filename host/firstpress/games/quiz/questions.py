"""A quiz's questions."""

import re
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from firstpress.errors import Refusal
from firstpress.games.quiz.numbers import is_number, plain_number, shown
from firstpress.words import N_

MIN_CHOICES = 2
MAX_CHOICES = 8  # one for each ring button
POWER_MARK = "(*)"  # in the text of a toss-up

# What a packet tells its moderator after an answer. Other words in parentheses are the answer's.
_DIRECTIONS = re.compile(
    r"(?i) \[| ?[\[(](?:also |do not |don['’]t |anti-?)?"
    r"(?:accept|prompt|reject|or|hyväksy\w*|myös|tai|accepte[rz]|ou)\b"
)

KindName = Literal["", "buzzer", "choice", "written", "number", "tie-break", "bonus"]
KIND_NAMES: dict[KindName, str] = {
    "buzzer": N_("buzzer"),
    "choice": N_("choice"),
    "written": N_("written"),
    "number": N_("number"),
    "tie-break": N_("tie-break"),  # asked only if the leaders are level
    "bonus": N_("bonus"),  # one part of a quiz-bowl bonus
}
_MAY_HAVE_CHOICES = ("choice", "buzzer")


class Question(Struct, frozen=True):
    """One question of a quiz. If it has choices, `answer` and all of `also` are among them."""

    text: str
    answer: str
    choices: tuple[str, ...] = ()
    points: int = 1
    picture: str | None = None  # a file's name
    kind: KindName = ""  # as the list names it, if it does
    round: str = ""
    note: str = ""  # which is shown after the answer
    also: tuple[str, ...] = ()  # other answers that are right
    clip: str | None = None  # the name of a file of sound or video
    part: int = 0  # of its bonus, from 1. Parts with no number go in threes.

    @property
    def asked_as(self) -> KindName:
        """Return how it is played. A tie-break that is no number is like an ordinary question."""
        if self.kind == "tie-break" and (self.choices or not is_number(self.answer)):
            return replace(self, kind="").asked_as
        return self.listed_as

    @property
    def listed_as(self) -> KindName:
        return self.kind or ("choice" if self.choices else "buzzer")

    @property
    def right_answers(self) -> tuple[str, ...]:
        return (self.answer, *self.also)

    @property
    def told_answer(self) -> str:
        """Return the answer as people are told it."""
        if self.answer and self.asked_as in ("number", "tie-break"):
            return shown(self.answer)
        return " / ".join(self.right_answers) if self.choices else self.answer

    @property
    def bare_answer(self) -> str:
        """Return the told answer without a packet's directions, such as "(accept …)"."""
        return _DIRECTIONS.split(self.told_answer)[0] or self.told_answer


def checked(question: Question) -> Question:
    """Return a question as it is stored, or refuse one that can't be asked as its kind."""
    kind, choices = question.asked_as, question.choices
    if kind == "choice" and not choices:
        raise Refusal("its kind is 'choice', but it has no choices")
    if choices and kind not in _MAY_HAVE_CHOICES:
        raise Refusal("it has choices, so its kind must be 'choice' or 'buzzer'")
    if strays := [each for each in question.right_answers if choices and each not in choices]:
        raise Refusal("the answer '%(answer)s' is none of its choices", answer=strays[0][:40])
    question = replace(question, part=question.part if kind == "bonus" else 0)
    if kind in ("number", "tie-break"):
        return replace(question, answer=plain_number(question.answer), also=())
    return replace(question, also=tuple(dict.fromkeys(question.right_answers))[1:])


def small(picture: str) -> str:
    """Return the name of a picture's copy for phones. One that is small itself has none."""
    return f"{picture}-small"


class QuestionSet(Struct, frozen=True):
    name: str = ""
    questions: tuple[Question, ...] = ()
    pictures: dict[str, bytes] = field(default_factory=dict)  # WebP, by the questions' names


NO_QUESTIONS = QuestionSet()
