"""The quizmaster's way through a question."""

from collections.abc import Callable, Iterable
from functools import partial
from string import ascii_uppercase

from msgspec.structs import replace

from firstpress.activities.quiz import quizmaster
from firstpress.activities.quiz.kinds import kind_of
from firstpress.activities.quiz.match import Match
from firstpress.games.quiz.game import Quiz
from firstpress.games.quiz.questions import KIND_NAMES
from firstpress.table import items
from firstpress.table.menu import Item, Menu
from firstpress.table.seats import LOBBY_SEATS
from firstpress.words import _, pgettext

_POINTS = (1, 2, 3, 5, 10)
_CHOICE_COUNTS = (0, 4, 5, 6, 7, 8, 2, 3)
_OWN_KINDS = ("", "written", "number")


def onward(match: Match, duel: Callable[[Iterable[int]], None], *, private: bool) -> Menu:
    """Return the menu for this stage. "Next" chooses its main item, which is never a ruling."""
    quiz, question, kind = match.quiz, match.quiz.question, kind_of(match)
    arm, pose = partial(quizmaster.arm, match), partial(quizmaster.pose, match)
    waited_for = quiz.stage == "closed" and (
        quiz.eligible if kind.typed else quiz.eligible - match.race.buzzes.keys()
    )
    more = [Item("arm", _("More time"), arm)] if waited_for else []
    if own := kind.rulings(match, private=private):
        return replace(own, rows=own.rows | {"onward": own.row("onward") + more})
    then = _sequel(match)
    match quiz.stage:
        case "reading":
            label = _("Play the clip") if question.clip else kind.arming(quiz.options)
            row = [Item("arm", label, arm)]
            if match.rules.shapes_questions and not (question.answer or quiz.answers):
                row += _shaping(match)
            is_replaced = match.rules.replaces_skipped(quiz, match.planned)
            skip = replace(then, label=_("Skip"))
            row.append(Item("next", skip.label, pose) if is_replaced else skip)
        case "open":
            row = [Item("stop", _("Call time"), partial(quizmaster.stop, match))]
            if question.clip:
                row.append(Item("replay", _("Play it again"), partial(quizmaster.replay, match)))
        case "level":
            give = partial(quizmaster.give, match, quiz.level[0], by_duel=False)
            row = [
                Item("next", _("Deciding question"), pose),
                Item("estimate", _("Best estimate"), give),
            ]
            if quiz.options.level == "duel" and len(quiz.level) <= LOBBY_SEATS:
                row.insert(0, Item("duel", _("Start the duel"), partial(duel, quiz.level)))
        case "closed":
            reveal = Item("reveal", _("Show the answer"), partial(kind.reveal, match))
            row = [reveal if question.answer or kind.typed else then, *more]
        case _:
            is_endless = not match.questions and then.key != "end"
            row = [then, ending(match)] if is_endless else [then]
    return Menu({"onward": row}, main=row[0].key)


def ending(match: Match) -> Item:
    return Item("end", _("End the quiz"), partial(quizmaster.end, match))


def _sequel(match: Match) -> Item:
    label, what = match.rules.sequel(match.quiz, match.planned)
    if isinstance(what, Quiz):
        return Item("next", label, partial(quizmaster.pose_part, match, what))
    if what == "results":
        return replace(ending(match), label=label)
    step = quizmaster.end_round if what == "standings" else quizmaster.pose
    return Item("next", label, partial(step, match))


def _shaping(match: Match) -> list[Item]:
    question = match.quiz.question

    def option(key: str, label: str, value: object, **change: object) -> Item:
        changed = replace(question, **change)
        return items.option(key, label, partial(quizmaster.shape, match, changed), str(value))

    count, points, kind = len(question.choices), question.points, question.kind
    letters = tuple(ascii_uppercase[: items.next_of(_CHOICE_COUNTS, count)])
    choices = option("choices", _("Choices"), count or pgettext("choices", "none"), choices=letters)
    named = _(KIND_NAMES[question.asked_as])
    row = [
        option("points", _("Points"), points, points=items.next_of(_POINTS, points)),
        option("kind", _("Kind"), named, kind=items.next_of(_OWN_KINDS, kind), choices=()),
    ]
    return [*row, choices] if match.quiz.options.ring and not kind else row
