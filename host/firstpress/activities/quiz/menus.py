"""The quizmaster's way through a question."""

from collections.abc import Callable, Iterable
from functools import partial
from string import ascii_uppercase

from msgspec.structs import replace

from firstpress.activities.quiz.match import Match
from firstpress.games.quiz import bowl, order
from firstpress.games.quiz.questions import KIND_NAMES
from firstpress.table import items
from firstpress.table.items import next_of
from firstpress.table.menu import Item, Menu
from firstpress.table.seats import LOBBY_SEATS
from firstpress.words import _, pgettext

_POINTS = (1, 2, 3, 5, 10)
_CHOICE_COUNTS = (0, 4, 5, 6, 7, 8, 2, 3)
_KINDS = ("", "written", "number")


def onward(match: Match, duel: Callable[[Iterable[int]], None], *, private: bool) -> Menu:
    """The referee's "next" chooses the main item. There is none where it would be a ruling."""

    def menu(main: Item, *others: Item) -> Menu:
        return Menu({"onward": [main, *others]}, main=main.key)

    quiz, question, kind = match.quiz, match.quiz.question, match.kind
    may_go_on = quiz.stage == "closed" and (
        quiz.eligible if kind.typed else quiz.eligible - match.race.buzzes.keys()
    )
    more = [Item("arm", _("More time"), match.arm)] * bool(may_go_on)
    if own := kind.rulings(match, private=private):
        return replace(own, rows=own.rows | {"onward": own.row("onward") + more})
    then = _then(match)
    match quiz.stage:
        case "reading":
            label = _("Play the clip") if question.clip else kind.arming(quiz.options)
            is_own = not (question.answer or quiz.answers or quiz.options.is_bowl)
            skip = replace(then, label=_("Skip"))
            is_last = 0 < len(match.questions) <= quiz.number
            is_replaced = not is_last or order.tie_break(quiz, match.planned)
            if quiz.options.is_bowl and not quiz.answers and is_replaced:
                skip = Item("next", _("Skip"), match.pose)
            return menu(Item("arm", label, match.arm), *(_shaping(match) if is_own else ()), skip)
        case "open":
            again = [Item("replay", _("Play it again"), match.replay)] * bool(question.clip)
            return menu(Item("stop", _("Call time"), match.stop), *again)
        case "level":
            duels = quiz.options.level == "duel" and len(quiz.level) <= LOBBY_SEATS
            return menu(
                *[Item("duel", _("Start the duel"), partial(duel, quiz.level))] * duels,
                Item("next", _("Deciding question"), match.pose),
                Item(
                    "estimate",
                    _("Best estimate"),
                    partial(match.give, quiz.level[0], by_duel=False),
                ),
            )
        case "closed":
            reveal = Item("reveal", _("Show the answer"), match.reveal)
            return menu(reveal if question.answer or kind.typed else then, *more)
    endless = not match.questions and then.key != "end"
    return menu(then, *[Item("end", _("End the quiz"), match.end)] * endless)


def _then(match: Match) -> Item:
    """Return what follows this question."""
    quiz, written = match.quiz, len(match.questions)
    results = Item("end", _("Show the results"), match.end)
    if quiz.options.is_bowl:
        if part := bowl.ask_part(quiz, match.reserve.get("bonus", ()), written):
            label = _("Next part") if quiz.question.part else _("Read the bonus")
            return Item("next", label, partial(match.pose_part, part))
        over = bowl.is_over(quiz, written)
        return results if over else Item("next", _("Next toss-up"), match.pose)
    if quiz.stage == "break":
        return Item("next", _("Next round"), match.pose)
    if 0 < written <= quiz.number:
        return results
    if order.next_round(quiz, match.planned):
        return Item("next", _("Show the standings"), match.end_round)
    return Item("next", _("Next question"), match.pose)


def _shaping(match: Match) -> list[Item]:
    question = match.quiz.question

    def option(key: str, label: str, value: object, **change: object) -> Item:
        changed = replace(question, **change)
        return items.option(key, label, partial(match.shape, changed), str(value))

    count, points, kind = len(question.choices), question.points, question.kind
    letters = tuple(ascii_uppercase[: next_of(_CHOICE_COUNTS, count)])
    choices = option("choices", _("Choices"), count or pgettext("choices", "none"), choices=letters)
    named = _(KIND_NAMES[question.asked_as])
    return [
        option("points", _("Points"), points, points=next_of(_POINTS, points)),
        option("kind", _("Kind"), named, kind=next_of(_KINDS, kind), choices=()),
        *[choices] * (match.quiz.options.ring and not kind),
    ]
