"""The items that several menus have."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from firstpress.table import messages as m
from firstpress.table.menu import Field, Item
from firstpress.table.seats import Seat, Seating
from firstpress.words import _

_T = TypeVar("_T")


def next_of(values: Sequence[Any], value: object) -> Any:
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]


def steppers(field: Field) -> list[Item]:
    assert isinstance(field.value, int)
    return [
        Item(f"{field.key}{sign}", label, m.Write(field.key, str(field.value + step)))
        for sign, label, step in (("-", "−", -1), ("+", "+", 1))
    ]


def asking_first(item: Item, question: str, detail: str) -> Item:
    return replace(item, action=m.Confirm(question, detail, item.label, item.action))


def leaving_question(seat: Seat) -> str:
    return _("Is %(name)s leaving?", name=seat.name)


def seat_changes(seats: Iterable[Seat]) -> list[list[Item]]:
    """Return a row for each seat of a paused game."""
    return [_changes_of(seat) for seat in seats]


def _changes_of(seat: Seat) -> list[Item]:
    number, question = seat.number, _("Change how %(name)s plays?", name=seat.name)
    return [
        Item(f"device:{number}", _("Other buttons"), m.HandOver(number), question=question),
        Item(f"touch:{number}", _("Mouse or touch"), m.Join(number), question=question),
        Item(f"bot:{number}", _("Bot"), m.AddBot("medium", number), question=question),
        asking_first(
            replace(removal(seat), label=_("Leave")),
            leaving_question(seat),
            _("There is no way back into this game."),
        ),
    ]


def in_rows(items: list[_T], across: int) -> list[list[_T]]:
    return [items[at : at + across] for at in range(0, len(items), across)]


def removal(seat: Seat) -> Item:
    return Item(f"leave:{seat.number}", _("Remove %(name)s", name=seat.name), m.Leave(seat.number))


def removals(seats: Seating) -> list[Item]:
    return [removal(seat) for seat in seats.in_order().values()]


def to_lobby() -> Item:
    return Item("quit", _("Back to the lobby"), m.Quit())


def end_game(*, ask: bool) -> Item:
    item = Item("quit", _("End the game"), m.Quit())
    return asking_first(item, _("End the game?"), _("It can't be taken up again.")) if ask else item


def to_phones() -> Item:
    return Item("phones", _("Phones"), m.Open("phones"))


def pause() -> Item:
    return Item("pause", _("Pause"), m.Pause())


def go_on() -> Item:
    return Item("go", _("Go on"), m.Continue())


def undo() -> Item:
    return Item("undo", _("Undo"), m.Undo(), question=_("Undo the last ruling?"))
