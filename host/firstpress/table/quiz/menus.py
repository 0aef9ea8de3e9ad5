"""What the quizmaster can choose."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from firstpress.games.quiz.options import Options
from firstpress.games.quiz.questions import Question
from firstpress.table import items
from firstpress.table import messages as m
from firstpress.table.menu import Field, Item, Menu
from firstpress.table.quiz.lineup import Lineup
from firstpress.table.quiz.match import Match
from firstpress.table.quiz.view import Standing
from firstpress.table.room import Room
from firstpress.table.seats import MASCOTS, MAX_SEATS
from firstpress.words import N_, _, pgettext

Deed = Literal[
    "teams", "team", "begin", "points", "choices", "arm", "stop", "right", "wrong", "duel",
    "reveal", "key", "next", "end", "go", "again", "estimate", "decide", "load",
]  # fmt: skip


class Wish(NamedTuple):
    """No page can spell one, so each comes from the menu of the moment."""

    deed: Deed
    number: int = 0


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


def _item(deed: Deed, label: str, number: int = 0, value: str = "") -> Item:
    return Item(f"{deed}:{number}" if number else deed, label, m.Ask(Wish(deed, number)), value)


def _option(options: Options, name: str) -> Item:
    (label, texts), value = _OPTIONS[name], getattr(options, name)
    changed = replace(options, **{name: items.next_of(list(texts), value)})
    return Item(name, _(label), m.Set("quiz", changed), _(texts.get(value, str(value))))


def setup_menu(room: Room, lineup: Lineup) -> Menu:
    rows = [
        [_item("begin", _("Start the quiz")), items.to_phones(), items.to_lobby()],
        [
            _item("teams", _("Teams"), value=str(lineup.teams or pgettext("teams", "none"))),
            *(_option(room.settings.quiz, name) for name in _OPTIONS),
        ],
        [Item("join", _("Join by mouse or touch"), m.Join())],
    ]
    fields = [
        Field(f"team-name:{team}", _("Team %(team)s", team=team), lineup.names.get(team, ""))
        for team in range(1, lineup.teams + 1)
    ]
    for number, team in sorted(lineup.sides.items()):
        seat = room.seats[number]
        move = [_item("team", lineup.name(team), number)] if lineup.teams else []
        rows.append([*move, items.removal(seat)])
        fields.append(Field(f"name:{number}", MASCOTS[number].name, seat.label))
    return Menu("activity", rows, tuple(fields))


def match_menu(
    match: Match, standings: Iterable[Standing], loaded: tuple[Question, ...], *, heat: bool
) -> Menu:
    """The first row has what comes next, the second the rest, and the others correct scores."""
    load = [_item("load", _("Ask the new questions"))] * (not heat and match.is_new(loaded))
    fields = tuple(Field(f"score:{each.side}", each.name, each.score) for each in standings)
    rest = [items.undo()] * bool(match.steps)
    corrections = [items.steppers(field) for field in fields]
    if match.quiz.stage == "over":
        more, done = (
            _item("next", _("One more question")),
            replace(items.to_lobby(), label=_("Go on")),
        )
        decide = [_item("decide", _("Settle the tie"))] * bool(match.quiz.level_at_the_top)
        again = items.asking_first(
            _item("again", _("New quiz")), _("Start a new quiz?"), _("Everybody starts from 0.")
        )
        onward = [done, more] if heat else [*load, *decide, again, more, items.to_lobby()]
        return Menu("activity", [onward, rest, *corrections], fields)
    if match.paused_ns:
        onward = [
            _item("go", _("Go on")),
            *load,
            items.to_phones(),
            _item("end", _("End the quiz")),
        ]
        return Menu("activity", [onward, rest, *corrections], fields)
    rest.append(items.pause())
    return Menu("activity-play", [_onward(match), rest, *corrections], fields)


def _onward(match: Match) -> list[Item]:
    quiz = match.quiz
    question, last = quiz.question, 0 < len(match.questions) <= quiz.number
    onward = _item("end", _("Show the results")) if last else _item("next", _("Next question"))
    match quiz.stage:
        case "reading":
            arm = _("Start the clock") if not quiz.options.false_starts else _("Arm the buzzers")
            row = [_item("arm", _("Show the choices") if quiz.on_the_ring else arm)]
            if not question.answer and not quiz.answers:
                count = str(len(question.choices) or pgettext("choices", "none"))
                row.append(_item("points", _("Points"), value=str(question.points)))
                row += [_item("choices", _("Choices"), value=count)] * quiz.options.ring
            return [*row, replace(onward, label=_("Skip"))]
        case "open":
            return [_item("stop", _("Call time"))]
        case "word" if quiz.word:
            return [
                _item("right", _("✓ Right"), quiz.word),
                _item("wrong", _("✗ Wrong"), quiz.word),
            ]
        case "level":
            duels = quiz.options.level == "duel" and len(quiz.level) <= MAX_SEATS
            return [
                *[_item("duel", _("Start the duel"))] * duels,
                _item("next", _("Deciding question")),
                _item("estimate", _("Best estimate")),
            ]
        case "closed":
            more = [_item("arm", _("More time"))] * bool(quiz.eligible - match.race.buzzes.keys())
            if question.answer:
                return [_item("reveal", _("Show the answer")), *more]
            # Translators: the letter must come first, since a narrow button shows no more.
            keys = [
                _item("key", _("%(letter)s is right", letter=letter), number)
                for number, letter in enumerate(question.choices, 1)
            ]
            return [*(keys or [onward]), *more]
    return [onward, *[_item("end", _("End the quiz"))] * (not match.questions)]
