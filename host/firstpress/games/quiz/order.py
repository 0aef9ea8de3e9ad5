"""Which question of its programme a quiz goes on with."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from firstpress.games.quiz import bowl
from firstpress.games.quiz.game import UNWRITTEN, Quiz
from firstpress.games.quiz.programme import Programme, are_alike, programme, shuffled
from firstpress.games.quiz.questions import Question


def ask_next(quiz: Quiz, planned: Programme, only: Sequence[int]) -> Quiz:
    """Past the last written question, the quizmaster asks their own."""
    if only and (question := tie_break(quiz, planned)):
        spent = quiz.spent | {"tie-break": quiz.spent.get("tie-break", 0) + 1}
        return replace(quiz.ask(question, only), spent=spent)
    written, own = len(planned.questions), replace(UNWRITTEN, points=quiz.question.points)
    question = planned.questions[quiz.number] if quiz.number < written else own
    if quiz.options.is_bowl:
        return bowl.ask_toss_up(quiz, question, written, only, tie_break(quiz, planned))
    return quiz.ask(question, only)


def tie_break(quiz: Quiz, planned: Programme) -> Question | None:
    spent = quiz.spent.get("tie-break", 0)
    return next(iter(planned.reserve.get("tie-break", ())[spent:]), None)


def next_round(quiz: Quiz, planned: Programme) -> str:
    """Return its title, if the next question starts one."""
    following = planned.questions[quiz.number : quiz.number + 1]
    return "".join(each.round for each in following if quiz.starts_round(each))


def is_new(quiz: Quiz, planned: Programme, listed: Sequence[Question]) -> bool:
    """Tell whether a list could be gone on with, and would not simply come next."""
    if quiz.options.is_bowl and quiz.stage == "over" and not quiz.level_at_the_top:
        return False  # Another packet is for another match.
    old, new = planned.questions, programme(listed, quiz.options).questions
    if not are_alike(old[len(old) - len(new) :], new):
        return True
    return bool(new) and quiz.stage == "over" and are_alike(old[quiz.number :], new)


def continued(quiz: Quiz, planned: Programme, listed: Sequence[Question], rng: Random) -> Programme:
    """Put a list in place of all that the quiz has not come to."""
    questions, reserve = programme(listed, quiz.options)
    asked = (*planned.questions, *[UNWRITTEN] * quiz.number)[: quiz.number]
    spent = {kind: planned.reserve.get(kind, ())[: quiz.spent.get(kind, 0)] for kind in reserve}
    return Programme(
        asked + shuffled(questions, quiz.options, rng),
        {kind: spent[kind] + own for kind, own in reserve.items()},
    )
