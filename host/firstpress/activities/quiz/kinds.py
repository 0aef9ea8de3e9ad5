"""The kinds of question. Each is drawn by the template of its name, in `quiz/kinds`."""

from firstpress.activities.quiz.race import Race
from firstpress.games.quiz.game import Quiz
from firstpress.games.quiz.options import Options
from firstpress.games.quiz.questions import Question
from firstpress.timing.verdict import Press
from firstpress.words import _


class Kind:
    """By itself it is the question that is buzzed for. Other kinds override what differs."""

    name = "buzzer"
    raced = True  # The first to press has the word. Otherwise everybody answers.
    one_button = True

    def arming(self, options: Options) -> str:
        """Return what the quizmaster's button says."""
        return _("Arm the buzzers") if options.false_starts else _("Start the clock")

    def interrupts(self, options: Options) -> bool:
        """Tell whether a press counts while the question is being read."""
        return self.raced and not options.false_starts

    def taking(self, quiz: Quiz, race: Race, seat: int, press: Press) -> Race:
        """Take a press of a seat that may answer."""
        return race.taking(seat, press, false_starts=quiz.options.false_starts)

    def revealed(self, quiz: Quiz, race: Race, right_place: int | None) -> Quiz:
        """`right_place` is among the choices, if the quizmaster has to say."""
        return quiz.reveal()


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
    return MultipleChoice() if options.ring and question.choices else Kind()
