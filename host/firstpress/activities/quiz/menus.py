"""What the quizmaster can choose: the options, and the way through a question."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from firstpress.activities.quiz.match import Match
from firstpress.games.quiz.options import Options
from firstpress.table import items
from firstpress.table.inputs import Set
from firstpress.table.items import next_of
from firstpress.table.menu import Item, Menu
from firstpress.table.seats import LOBBY_SEATS
from firstpress.words import N_, _, pgettext

_POINTS = (1, 2, 3, 5, 10)
_CHOICE_COUNTS = (0, 4, 5, 6, 7, 8, 2, 3)


def _seconds(*choices: int) -> dict[int, str]:
    return {seconds: f"{seconds} s" for seconds in choices} | {0: N_("no limit")}


_OPTIONS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "false_starts": (N_("An early press"), {True: N_("false start"), False: N_("interrupts")}),
    "press_seconds": (N_("Time to press"), _seconds(5, 10, 20, 30, 60)),
    "word_seconds": (N_("Time to answer"), _seconds(3, 5, 10, 20, 30)),
    "overtime": (N_("Out of time"), {"wrong": N_("is wrong"), "ruled": N_("you rule")}),
    "penalty": (N_("Wrong costs"), {points: str(points) for points in (0, 1, 2, 5, 10, 100)}),
    "rebound": (
        N_("After a wrong answer"),
        {"queue": N_("next in queue"), "rearm": N_("press again")},
    ),
    "level": (
        N_("Too close to call"),
        {"duel": N_("duel"), "estimate": N_("best estimate"), "question": N_("new question")},
    ),
    "ring": (N_("Multiple choice"), {True: N_("all, on the ring"), False: N_("first to press")}),
    "speed_points": (N_("Speed points"), {True: N_("on"), False: N_("off")}),
}


def options(chosen: Options) -> list[Item]:
    def option(name: str, label: str, texts: Mapping[Any, str]) -> Item:
        value = getattr(chosen, name)
        changed = replace(chosen, **{name: next_of(list(texts), value)})
        return items.option(name, _(label), Set("quiz", changed), _(texts.get(value, str(value))))

    return [option(name, *each) for name, each in _OPTIONS.items()]


def onward(match: Match, duel: Callable[[Iterable[int]], None]) -> Menu:
    """The referee's "next" chooses the main item. There is none where it would be a ruling."""

    def menu(main: Item, *others: Item) -> Menu:
        return Menu({"onward": [main, *others]}, main=main.key)

    quiz, question = match.quiz, match.quiz.question
    then = Item("next", _("Next question"), match.pose)
    if 0 < len(match.questions) <= quiz.number:
        then = Item("end", _("Show the results"), match.end)
    match quiz.stage:
        case "reading":
            arm = Item("arm", match.kind.arming(quiz.options), match.arm)
            own = _shaping(match) if not (question.answer or quiz.answers) else []
            return menu(arm, *own, replace(then, label=_("Skip")))
        case "open":
            return menu(Item("stop", _("Call time"), match.stop))
        case "word":
            right = Item(f"right:{quiz.word}", _("✓ Right"), partial(match.rule, True))
            wrong = Item(f"wrong:{quiz.word}", _("✗ Wrong"), partial(match.rule, False))
            return Menu({"onward": [right, wrong]})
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
            silent = quiz.eligible - match.race.buzzes.keys()
            more = [Item("arm", _("More time"), match.arm)] * bool(silent)
            if question.answer:
                return menu(Item("reveal", _("Show the answer"), match.reveal), *more)
            keys = [
                Item(f"key:{at + 1}", _is_right(it), partial(match.reveal, at))
                for at, it in enumerate(question.choices)
            ]
            return Menu({"onward": [*keys, *more]}) if keys else menu(then, *more)
    return menu(then, *[Item("end", _("End the quiz"), match.end)] * (not match.questions))


def _is_right(letter: str) -> str:
    # Translators: the letter must come first, since a narrow button shows no more.
    return _("%(letter)s is right", letter=letter)


def _shaping(match: Match) -> list[Item]:
    points, choices = match.quiz.question.points, len(match.quiz.question.choices)
    more_points = partial(match.shape, next_of(_POINTS, points), choices)
    more_choices = partial(match.shape, points, next_of(_CHOICE_COUNTS, choices))
    count = str(choices or pgettext("choices", "none"))
    return [
        items.option("points", _("Points"), more_points, str(points)),
        *[items.option("choices", _("Choices"), more_choices, count)] * match.quiz.options.ring,
    ]
