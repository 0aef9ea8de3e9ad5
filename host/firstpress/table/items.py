"""The items that several menus have."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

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


def seat_changes(seats: Iterable[int]) -> list[list[Item]]:
    """Return a row for each seat of a paused game."""
    return [
        [
            Item(f"device:{seat}", _("Other buttons"), m.HandOver(seat)),
            Item(f"touch:{seat}", _("Mouse or touch"), m.Join(seat)),
            Item(f"bot:{seat}", _("Bot"), m.AddBot("medium", seat)),
            Item(f"leave:{seat}", _("Leave"), m.Leave(seat)),
        ]
        for seat in seats
    ]


def in_rows(items: list[_T], across: int) -> list[list[_T]]:
    return [items[at : at + across] for at in range(0, len(items), across)]


def removal(seat: Seat) -> Item:
    return Item(f"leave:{seat.number}", _("Remove %(name)s", name=seat.name), m.Leave(seat.number))


def removals(seats: Seating) -> list[Item]:
    return [removal(seat) for seat in seats.in_order().values()]


def to_lobby() -> Item:
    return Item("quit", _("Back to the lobby"), m.Quit())


def end_game() -> Item:
    return Item("quit", _("End the game"), m.Quit())


def to_phones() -> Item:
    return Item("phones", _("Phones"), m.Open("phones"))


def pause() -> Item:
    return Item("pause", _("Pause"), m.Pause())


def go_on() -> Item:
    return Item("go", _("Go on"), m.Continue())


def undo() -> Item:
    return Item("undo", _("Undo"), m.Undo())
