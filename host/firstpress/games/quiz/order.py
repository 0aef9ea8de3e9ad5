"""Which question of its programme a quiz goes on with."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from firstpress.games.quiz.game import UNWRITTEN, Quiz
from firstpress.games.quiz.programme import Programme, are_alike, shuffled
from firstpress.games.quiz.questions import Question


def next_question(quiz: Quiz, planned: Programme) -> Question:
    """Return the next written question, or past the last, one of the quizmaster's own."""
    if quiz.number < len(planned.questions):
        return planned.questions[quiz.number]
    return replace(UNWRITTEN, points=quiz.question.points)


def ask_tie_break(quiz: Quiz, planned: Programme, level: Sequence[int]) -> Quiz | None:
    """Go on to a tie-break, if some seats are level and one is left."""
    if not (level and (question := tie_break(quiz, planned))):
        return None
    spent = quiz.spent | {"tie-break": quiz.spent.get("tie-break", 0) + 1}
    return replace(quiz.ask(question, level), spent=spent)


def tie_break(quiz: Quiz, planned: Programme) -> Question | None:
    spent = quiz.spent.get("tie-break", 0)
    return next(iter(planned.reserve.get("tie-break", ())[spent:]), None)


def next_round(quiz: Quiz, planned: Programme) -> str:
    """Return the title of the round that the next question starts, if it starts one."""
    following = planned.questions[quiz.number : quiz.number + 1]
    return "".join(each.round for each in following if quiz.starts_round(each))


def asked_so_far(quiz: Quiz) -> int:
    """Count the questions that have been armed or answered, or passed over."""
    is_unbegun = quiz.stage == "reading" and not (quiz.answers or quiz.only)
    return quiz.number - 1 if is_unbegun else quiz.number


def is_new(quiz: Quiz, planned: Programme, new: Sequence[Question]) -> bool:
    """Tell whether a list could be gone on with, and would not simply come next."""
    done = asked_so_far(quiz)
    unasked = _unasked(planned.questions, done, new)
    if quiz.stage == "over" and len(unasked) in (0, len(new)):
        return bool(unasked)
    return bool(new) and not are_alike(planned.questions[done:], unasked)


def continued(quiz: Quiz, planned: Programme, new: Programme, rng: Random) -> Programme:
    """Put a list in place of all that the quiz has not come to. None is asked a second time."""
    questions, reserve = new.questions, dict(new.reserve)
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
