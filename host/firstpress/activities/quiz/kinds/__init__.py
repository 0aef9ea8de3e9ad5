"""The kinds of question.

Each is drawn by the template of its name in `web/quiz/kinds`, and what that lacks by its parents'.
"""

from firstpress.activities.quiz.kinds.bonus import Bonus
from firstpress.activities.quiz.kinds.buzzer import Kind
from firstpress.activities.quiz.kinds.choice import MultipleChoice
from firstpress.activities.quiz.kinds.number import ClosestNumber
from firstpress.activities.quiz.kinds.several import SeveralChoices
from firstpress.activities.quiz.kinds.toss_up import TossUp
from firstpress.activities.quiz.kinds.written import Written
from firstpress.activities.quiz.match import Match
from firstpress.activities.quiz.rules import Rules
from firstpress.games.quiz.options import Options
from firstpress.games.quiz.questions import Question

KINDS = {
    kind.name: kind()
    for kind in (Kind, MultipleChoice, SeveralChoices, Written, ClosestNumber, TossUp, Bonus)
}


def kind_for(rules: Rules, question: Question, options: Options) -> Kind:
    return KINDS[rules.kind_name(question, options)]


def kind_of(match: Match) -> Kind:
    """Return the kind of the question that is on."""
    return kind_for(match.rules, match.quiz.question, match.quiz.options)
