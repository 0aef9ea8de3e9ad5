"""The teacher's menus."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from firstpress.activities.classroom.plan import FORMATS, GAME_TITLES, QUIZ, Plan
from firstpress.activities.classroom.results import most_missed
from firstpress.activities.classroom.schedule import Schedule
from firstpress.cards.deck import Deck
from firstpress.games.quiz.word_quiz import directions
from firstpress.table import inputs as m
from firstpress.table import items
from firstpress.table.menu import Item, Menu, Question
from firstpress.table.seats import LOBBY_SEATS
from firstpress.words import N_, _, listed, pgettext

if TYPE_CHECKING:
    from firstpress.activities.classroom.activity import Classroom

_SECONDS = (60, 90, 120, 180, 0, 30, 45)
_MINUTES = (15, 20, 30, 45, 3, 5, 10)


def menu(classroom: "Classroom") -> Menu:
    ledger, lobby = classroom.ledger, items.to_lobby()
    personal = ledger.devices.is_personal
    seats = items.removals({n: s for n, s in classroom.seats.items() if not personal(s.device)})
    invite = Item("invite", _("Pupils' own devices"), classroom.let_pupils_join)
    if not (schedule := ledger.schedule):
        return Menu({"ways": [invite, lobby], "seats": seats})
    plan, played = schedule.competition.plan, schedule.draw.played
    undo = Item("undo", _("Back to set-up"), m.Undo())
    if played:
        who = listed(schedule.names[pupil] for pupil in played[-1].pupils)
        again = Question(_("Play heat %(number)d again?", number=len(played)), who)
        undo = replace(undo, label=_("Undo last heat"), ask=again)
    undos = [undo] * bool(classroom.undos)
    kept = _("The results so far are kept, and you can go on another day from the class's page.")
    detail = kept if played else _("No heat has been played yet.")
    sure = Question(_("Stop here?"), detail, _("Stop for today"), _("Keep playing"), "stop", False)
    stop = Item("end", _("Stop"), m.Quit(), ask=sure)
    turn = Item("turn", _("Next page"), classroom.turn, repeats=True)
    pupils = Item("pupils", _("Pupils"), partial(classroom.register.show, True))
    phones = items.to_phones() if classroom.table.invitation.addresses else invite

    def choose(plan: Plan) -> None:
        ledger.format_is_chosen |= plan.format != ledger.competition.plan.format
        ledger.hold(replace(ledger.competition, plan=plan))

    top = _("Show all") if plan.top_only else _("Hide the bottom")
    hide = Item("top", top, partial(choose, replace(plan, top_only=not plan.top_only)))
    match classroom.page:
        case "setup":
            start = Item(
                "draw", _("Start") if plan.is_lesson else _("Make the draw"), classroom.draw
            )
            ways = [start, pupils, phones, lobby]
            rows = {
                "ways": ways,
                **options(schedule, choose),
                "more": _quizzes(classroom) * plan.is_lesson,
            }
            return Menu({**rows, "seats": seats}, main="draw")
        case "next":
            start = Item("heat", _("Start"), classroom.start_heat)
            return Menu({"ways": [start, pupils, *undos, turn, stop]}, main="heat")
        case "round":
            paused = classroom.rounds.paused_ns is not None
            first = items.go_on(partial(classroom.pause, False)) if paused else items.pause()
            more = Item("more", _("2 more minutes"), classroom.add_time)
            ask = Question(_("End the lesson?"), _("The heats that are on count as they stand."))
            finish = Item(
                "finish", _("End the lesson"), classroom.end_lesson, ask=replace(ask, screen="stop")
            )
            last = [more, finish] if plan.is_lesson else [stop]
            return Menu({"ways": [first, hide, turn, pupils, *last]}, main=first.key)
        case "pupils":
            done = items.done(partial(classroom.register.show, False))
            return classroom.register.menu([done, stop], seats)
    missed = Item(
        "missed", _("A lesson on the missed words"), partial(classroom.again, missed=True)
    )
    has_misses = bool(most_missed(schedule.competition))
    more_words = [missed] * has_misses + _quizzes(classroom)
    changes = [*undos, *[pupils] * (not schedule.draw.decided), *[hide] * bool(schedule.own_seats)]
    ways = [lobby, Item("again", _("Play again"), classroom.again), *changes, turn]
    return Menu({"ways": ways, "more": more_words * bool(schedule.own_seats)})


def _quizzes(classroom: "Classroom") -> list[Item]:
    """Return a quiz and a spelling test in each direction, named by one of the pairs."""
    deck = classroom.table.supply(Deck)

    def quiz(key: str, label: str, side: int, example: tuple[str, str]) -> Item:
        asked, answer = (each[:14] for each in example)
        start = partial(classroom.again, asked_side=side, spelt=key == "spell")
        return Item(f"{key}:{side}", _(label, asked=asked, answer=answer), start)

    if not deck.paired:
        dictate = partial(classroom.again, asked_side=0, spelt=True)
        return [Item("spell", _("Spelling test"), dictate)]
    labels = {
        "quiz": N_("Quiz: %(asked)s → %(answer)s"),
        "spell": N_("Spell: %(asked)s → %(answer)s"),
    }
    return [
        quiz(key, label, side, example)
        for key, label in labels.items()
        for side, example in directions(deck.cards[0], spelt=key == "spell").items()
    ]


def options(schedule: Schedule, choose: Callable[[Plan], None]) -> dict[str, list[Item]]:
    plan = schedule.competition.plan

    def option(name: str, label: str, texts: Mapping[Any, str]) -> Item:
        value = getattr(plan, name)
        changed: Plan = replace(plan, **{name: items.next_of(list(texts), value)})
        return items.option(
            name, label, partial(choose, changed), texts.get(value) or next(iter(texts.values()))
        )

    most = max(schedule.room, 2)
    # "As many as there are pads" stays so when another is plugged in.
    sizes = {LOBBY_SEATS: str(most)} | {size: str(size) for size in range(2, most)}
    size = option("size", _("Teams") if plan.format == "relay" else _("Pupils in a heat"), sizes)
    counts = {count: str(count) for count in (1, 2, 3, 4, 5)}
    groups = {count: str(count) for count in (3, 4, 5, 6, 8, 12)}
    games = {name: _(title) for name, title in GAME_TITLES.items()}
    seconds = {s: f"{s} s" if s else _("no limit") for s in _SECONDS}
    own = {
        "heats": [size, option("rounds", _("Rounds"), counts)],
        "knockout": [size],
        "roundrobin": [option("group_size", _("Most in a group"), groups)],
        "relay": [size, option("rounds", _("Turns for each"), counts)],
    }
    formats = option("format", _("Format"), {name: _(it.title) for name, it in FORMATS.items()})
    if plan.is_lesson:
        return {
            "options": [formats, option("minutes", _("Minutes"), {n: str(n) for n in _MINUTES})]
        }
    return {
        "options": [
            formats,
            option("game", pgettext("which", "Game"), games),
            option("questions", _("Questions in a heat"), {n: str(n) for n in (1, 2, 3, 5, 7, 10)})
            if plan.game == QUIZ
            else option("seconds", _("Time for a heat"), seconds),
        ],
        "options:own": own[plan.format],
    }
