"""A quiz as an undo and a resumed table need it."""

from msgspec import Struct, field
from msgspec.structs import replace

from firstpress.activities.quiz.lineup import Lineup
from firstpress.activities.quiz.race import Race
from firstpress.activities.quiz.steps import QuizStep, Worded
from firstpress.games.quiz.game import Answer, Quiz
from firstpress.games.quiz.programme import Reserve
from firstpress.games.quiz.questions import Question

UNDOS_SAVED = 20


class Before(Struct, frozen=True):
    """All that the undo of a step restores."""

    at_ns: int
    quiz: Quiz
    race: Race | None  # None for a correction, which leaves the question alone
    serial: int
    step: QuizStep | None = None
    text: str = ""  # where there is no step
    questions: tuple[Question, ...] | None = None  # if the step brought others
    reserve: Reserve | None = None  # likewise

    @property
    def what(self) -> QuizStep:
        return self.step or Worded(self.text, serial=self.serial)

    def rebased(self, by_ns: int) -> "Before":
        return replace(self, at_ns=self.at_ns + by_ns, race=self.race and self.race.rebased(by_ns))


class SavedMatch(Struct, frozen=True):
    key: str
    questions: tuple[Question, ...]
    quiz: Quiz
    race: Race
    at_ns: int
    earlier: tuple[Answer, ...] = ()  # to the questions before this one
    steps: tuple[Before, ...] = ()
    serial: int = 0  # of the latest step, undone or not
    reserve: Reserve = field(default_factory=dict)


class SavedQuiz(Struct, frozen=True):
    lineup: Lineup
    match: SavedMatch | None
    heat: bool
