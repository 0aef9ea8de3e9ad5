"""The kinds of question.

Each is drawn by the template of its name, in `quiz/kinds`, and what that lacks by its parents'.
"""

from firstpress.activities.quiz.kinds.bonus import Bonus
from firstpress.activities.quiz.kinds.buzzer import Kind
from firstpress.activities.quiz.kinds.choice import MultipleChoice
from firstpress.activities.quiz.kinds.number import ClosestNumber
from firstpress.activities.quiz.kinds.several import SeveralChoices
from firstpress.activities.quiz.kinds.toss_up import TossUp
from firstpress.activities.quiz.kinds.written import Written
from firstpress.games.quiz.options import Options
from firstpress.games.quiz.questions import Question

__all__ = ["Kind", "kind_of"]


def kind_of(question: Question, options: Options) -> Kind:
    match question.asked_as:
        case "tie-break":
            return ClosestNumber()
        case name if options.is_bowl:
            return Bonus() if name == "bonus" else TossUp()
        case "written":
            return Written()
        case "number":
            return ClosestNumber()
        case "choice" if options.ring:
            wants_all = question.also and options.several == "all"
            return SeveralChoices() if wants_all else MultipleChoice()
    return Kind()
