"""Keeps an input from landing on something that its sender never saw.

Each item and field of a menu is dated when it appears. An input names the newest edition that its
sender had been shown. It does nothing if its control is newer, or has been there for only a moment.
A program sees no screen, so only a command that it repeats at once names an edition.
A press in a race is no choice from a menu, and never comes here.
"""

from typing import NamedTuple

from firstpress.table.menu import Menu
from firstpress.units import MS

FRESH_NS = 400 * MS  # longer than a double click, and shorter than reading a button takes


class Edition(NamedTuple):
    """The table after one of its changes."""

    number: int
    at_ns: int


class Dates:
    """Since when each control of one viewer's menu has meant what it means now."""

    def __init__(self) -> None:
        self._since: dict[str, tuple[object, Edition]] = {}

    def note(self, menu: Menu, now: Edition) -> None:
        # A key chooses whichever item is the main one, so one that takes that place is new.
        controls: dict[str, object] = {
            key: (item.about, key == menu.main) for key, item in menu.items.items()
        }
        controls |= {f"={field.key}": field.about for field in menu.fields}
        self._since = {
            key: known if (known := self._since.get(key)) and known[0] == about else (about, now)
            for key, about in controls.items()
        }

    @property
    def editions(self) -> dict[str, int]:
        return {key: since.number for key, (_about, since) in self._since.items()}

    def use_up(self, key: str) -> None:
        self._since.pop(key, None)

    def has_seen(self, field: str, seen: int | None) -> bool:
        return seen is None or self._since[f"={field}"][1].number <= seen

    def allows(self, key: str, seen: int | None, now_ns: int) -> bool:
        """Tell whether a control had been seen. With no edition, the input is the host's own."""
        since = self._since[key][1]
        return seen is None or (since.number <= seen and now_ns >= since.at_ns + FRESH_NS)
