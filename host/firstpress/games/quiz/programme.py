"""The order in which a list's questions are asked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from firstpress.games.quiz.options import Options
from firstpress.games.quiz.questions import Question

BONUS_PARTS = 3

Reserve = dict[str, tuple[Question, ...]]
"""What is asked only when it is needed, by its kind: tie-breaks, and the parts of bonuses."""


class Programme(NamedTuple):
    questions: tuple[Question, ...]
    reserve: Reserve


class Position(NamedTuple):
    """Where a question stands in its round."""

    number: int
    of: int


def with_rounds(questions: Iterable[Question]) -> tuple[Question, ...]:
    """Put each question that names no round in that of the one before."""
    title = ""
    return tuple(replace(each, round=(title := each.round or title)) for each in questions)


def programme(questions: Iterable[Question], *, with_bonuses: bool = False) -> Programme:
    """Set aside what is kept in reserve. Without bonuses, their parts are ordinary questions."""
    asked, tie_breaks, parts = list[Question](), list[Question](), list[Question]()
    for each in questions:
        if each.kind == "tie-break":
            tie_breaks.append(replace(each, points=each.points or 1))
        elif each.kind == "bonus" and with_bonuses:
            last = parts[-1].part if parts else 0
            follows = each.part > 1 or (not each.part and last < BONUS_PARTS)
            parts.append(replace(each, part=last + 1 if follows else 1))
        else:
            asked.append(replace(each, part=0))
    return Programme(tuple(asked), {"tie-break": tuple(tie_breaks), "bonus": tuple(parts)})


def shuffled(questions: Sequence[Question], options: Options, rng: Random) -> tuple[Question, ...]:
    """Return them shuffled as the options say, each within its round."""
    if options.shuffle in ("questions", "both"):
        rounds = [list(own) for _title, own in groupby(questions, lambda each: each.round)]
        questions = [each for own in rounds for each in rng.sample(own, len(own))]
    if options.shuffle in ("choices", "both"):
        return tuple(
            replace(each, choices=tuple(rng.sample(each.choices, len(each.choices))))
            for each in questions
        )
    return tuple(questions)


def are_alike(some: Iterable[Question], others: Iterable[Question]) -> bool:
    """Tell whether two lists differ only by shuffling."""

    def counted(questions: Iterable[Question]) -> Counter[Question]:
        return Counter(replace(each, choices=tuple(sorted(each.choices))) for each in questions)

    return counted(some) == counted(others)


def share(questions: Sequence[Question], count: int, turn: int) -> list[Question]:
    """Return one heat's questions. They follow the last heat's, and start over at the end."""
    asked, reserve = programme(questions)
    count, tie_breaks = min(count, len(asked)), reserve["tie-break"]
    own = [asked[at % len(asked)] for at in range(turn * count, (turn + 1) * count)]
    return [*own, tie_breaks[turn % len(tie_breaks)]] if tie_breaks else own


def position(questions: Sequence[Question], number: int) -> Position | None:
    """Return a question's place in its round, or None past the last written question."""
    for _title, own in groupby(questions, lambda each: each.round):
        if number <= (count := len(list(own))):
            return Position(number, count)
        number -= count
    return None
