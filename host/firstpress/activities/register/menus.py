"""What the teacher's menus of a lesson and of a competition have in common."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from firstpress.activities.register.ledger import Ledger
from firstpress.activities.register.plan import FORMATS, Plan
from firstpress.activities.register.register import Register
from firstpress.activities.register.results import most_missed
from firstpress.cards.deck import Deck
from firstpress.games.quiz.word_quiz import directions
from firstpress.table import inputs as m
from firstpress.table import items
from firstpress.table.menu import Confirmation, Item, Menu
from firstpress.words import N_, _


class Again(m.Input, frozen=True):
    """Go on with the same pupils: from a new set-up, or at once on the missed words or a quiz."""

    missed: bool = False
    asked_side: int | None = None
    spelt: bool = False


def option(ledger: Ledger, name: str, label: str, texts: Mapping[Any, str]) -> Item:
    """Return an item that steps one of the plan's fields through the values of `texts`."""
    plan = ledger.competition.plan
    value = getattr(plan, name)
    changed: Plan = replace(plan, **{name: items.next_of(list(texts), value)})
    text = texts.get(value) or next(iter(texts.values()))
    return items.option(name, label, partial(ledger.choose, changed), text)


def format_option(ledger: Ledger) -> Item:
    return option(ledger, "format", _("Format"), {key: _(it.title) for key, it in FORMATS.items()})


def shared_seats(ledger: Ledger) -> list[Item]:
    seats, is_personal = ledger.table.seats, ledger.devices.is_personal
    return items.removals({n: seat for n, seat in seats.items() if not is_personal(seat.device)})


def to_pupils(register: Register) -> Item:
    return Item("pupils", _("Pupils"), partial(register.show, True))


def hide(ledger: Ledger) -> Item:
    plan = ledger.competition.plan
    label = _("Show all") if plan.top_only else _("Hide the bottom")
    return Item("top", label, partial(ledger.choose, replace(plan, top_only=not plan.top_only)))


def stop(ledger: Ledger) -> Item:
    kept = _("The results so far are kept, and you can go on another day from the class's page.")
    detail = kept if ledger.competition.bouts else _("No heat has been played yet.")
    sure = Confirmation(
        _("Stop here?"), detail, _("Stop for today"), _("Keep playing"), "stop", False
    )
    return Item("end", _("Stop"), m.Quit(), ask=sure)


def pupils_page(register: Register, ledger: Ledger) -> Menu:
    done = items.done(partial(register.show, False))
    return register.menu([done, stop(ledger)], shared_seats(ledger))


def result_page(register: Register, ledger: Ledger, undos: list[Item], turn: Item) -> Menu:
    schedule, more = ledger.schedule, []
    assert schedule
    ways = [items.to_lobby(), Item("again", _("Play again"), Again()), *undos]
    if not schedule.draw.decided:
        ways.append(to_pupils(register))
    if schedule.own_seats:
        ways.append(hide(ledger))
        if most_missed(schedule.competition):
            more.append(Item("missed", _("A lesson on the missed words"), Again(missed=True)))
        more += quizzes(ledger.table.supply(Deck))
    return Menu({"ways": [*ways, turn], "more": more})


def quizzes(deck: Deck) -> list[Item]:
    """Return a quiz and a spelling test in each direction, named by one of the pairs."""

    def quiz(key: str, label: str, side: int, example: tuple[str, str]) -> Item:
        asked, answer = (each[:14] for each in example)
        start = Again(asked_side=side, spelt=key == "spell")
        return Item(f"{key}:{side}", _(label, asked=asked, answer=answer), start)

    if not deck.paired:
        return [Item("spell", _("Spelling test"), Again(asked_side=0, spelt=True))]
    labels = {
        "quiz": N_("Quiz: %(asked)s → %(answer)s"),
        "spell": N_("Spell: %(asked)s → %(answer)s"),
    }
    return [
        quiz(key, label, side, example)
        for key, label in labels.items()
        for side, example in directions(deck.cards[0], spelt=key == "spell").items()
    ]
