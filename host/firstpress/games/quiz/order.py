"""Which question of its programme a quiz goes on with."""

from collections import Counter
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


def asked_so_far(quiz: Quiz) -> int:
    """Count the questions that have been armed or answered, or passed over."""
    is_unbegun = quiz.stage == "reading" and not (quiz.answers or quiz.only)
    return quiz.number - is_unbegun


def is_new(quiz: Quiz, planned: Programme, listed: Sequence[Question]) -> bool:
    """Tell whether a list could be gone on with, and would not simply come next."""
    if quiz.options.is_bowl and quiz.stage == "over" and not quiz.level_at_the_top:
        return False  # Another packet is for another match.
    done, new = asked_so_far(quiz), programme(listed, quiz.options).questions
    unasked = _unasked(planned.questions, done, new)
    if quiz.stage == "over" and len(unasked) in (0, len(new)):
        return bool(unasked)
    return bool(new) and not are_alike(planned.questions[done:], unasked)


def continued(quiz: Quiz, planned: Programme, listed: Sequence[Question], rng: Random) -> Programme:
    """Put a list in place of all that the quiz has not come to. None is asked a second time."""
    questions, reserve = programme(listed, quiz.options)
    asked = (*planned.questions, *[UNWRITTEN] * quiz.number)[: quiz.number]
    for kind, own in reserve.items():
        old, spent = planned.reserve.get(kind, ()), quiz.spent.get(kind, 0)
        reserve[kind] = (*old[:spent], *_unasked(old, spent, own))
    coming = _unasked(planned.questions, quiz.number, questions)
    return Programme(asked + shuffled(coming, quiz.options, rng), reserve)


def _unasked(old: Sequence[Question], done: int, new: Sequence[Question]) -> list[Question]:
    """Return a new list without the first `done` of an old one, of which it may be a correction.

    One that has been asked is known by its wording, or if that was corrected, by its answer.
    """
    wordings = set(map(_wording, new))
    if wordings.isdisjoint(map(_wording, old)):
        return list(new)
    known = set(map(_wording, old))
    asked = Counter(_wording(it) if _wording(it) in wordings else it.answer for it in old[:done])
    left = []
    for question in new:
        sign = _wording(question) if _wording(question) in known else question.answer
        if asked[sign]:
            asked[sign] -= 1
        else:
            left.append(question)
    return left


def _wording(question: Question) -> tuple[str | None, ...]:
    return question.text, question.picture, question.clip
