"""The kinds of question. Each is drawn by the template of its name, in `quiz/kinds`."""

from typing import ClassVar

from firstpress.activities.quiz.race import Race
from firstpress.games.quiz.game import Quiz
from firstpress.games.quiz.options import Options
from firstpress.games.quiz.questions import Question
from firstpress.timing.verdict import Press
from firstpress.words import _


class Kind:
    name: ClassVar[str]
    raced: ClassVar[bool]  # The first to press has the word. Otherwise everybody answers.
    one_button: ClassVar[bool]

    def arming(self, options: Options) -> str:
        """Return what the quizmaster's button says."""
        raise NotImplementedError

    def interrupts(self, options: Options) -> bool:
        """Tell whether a press counts while the question is being read."""
        return False

    def taking(self, quiz: Quiz, race: Race, seat: int, press: Press) -> Race:
        """Take a press of a seat that may answer."""
        raise NotImplementedError

    def revealed(self, quiz: Quiz, race: Race, right_place: int | None) -> Quiz:
        """`right_place` is among the choices, if the quizmaster has to say."""
        return quiz.reveal()


class FirstToPress(Kind):
    name, raced, one_button = "buzzer", True, True

    def arming(self, options: Options) -> str:
        return _("Arm the buzzers") if options.false_starts else _("Start the clock")

    def interrupts(self, options: Options) -> bool:
        return not options.false_starts

    def taking(self, quiz: Quiz, race: Race, seat: int, press: Press) -> Race:
        return race.taking(seat, press, false_starts=quiz.options.false_starts)


class MultipleChoice(Kind):
    """Ring button 1 is the first choice."""

    name, raced, one_button = "choice", False, False

    def arming(self, options: Options) -> str:
        return _("Show the choices")

    def taking(self, quiz: Quiz, race: Race, seat: int, press: Press) -> Race:
        chooses = quiz.armed and 0 < press.button <= len(quiz.question.choices)
        return race.taking(seat, press, false_starts=False) if chooses else race

    def revealed(self, quiz: Quiz, race: Race, right_place: int | None) -> Quiz:
        if right_place is None:
            right_place = quiz.question.choices.index(quiz.question.answer)
        return quiz.mark(race.picks(), right_place)


def kind_of(question: Question, options: Options) -> Kind:
    return MultipleChoice() if options.ring and question.choices else FirstToPress()
