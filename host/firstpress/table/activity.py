"""Anything that takes the table over and is no Dobble minigame: Split, a quiz, a class event."""

from typing import ClassVar, NamedTuple, Self, TypeVar

import msgspec

from firstpress.errors import Refusal
from firstpress.games.dobble.minigame import Minigame
from firstpress.table import messages as m
from firstpress.table.menu import Menu
from firstpress.table.play import Play
from firstpress.table.room import Room
from firstpress.table.saved import LeftOff
from firstpress.table.seats import MAX_SEATS
from firstpress.timing.verdict import Press
from firstpress.words import _

_T = TypeVar("_T")


class Staging(NamedTuple):
    """A Dobble game that an activity wants played, by up to eight of its seats."""

    game: Minigame
    decisive: tuple[int, ...] = (0,)
    explain: bool = False
    either_style: bool = False
    limit_ns: int | None = None
    refereed: bool = False  # whatever the table's claim style
    duels_only: bool = False  # for its ties, however many are level


def restored(saved: object, kind: type[_T]) -> _T:
    """Return what an activity saved, which comes back from the journal as plain JSON values."""
    try:
        return msgspec.json.decode(msgspec.json.encode(saved), type=kind)
    except msgspec.ValidationError as error:
        raise Refusal(
            _("the unfinished game is damaged (%(why)s), and can't be resumed", why=error)
        ) from error


class Activity:
    """It journals through `room.store`, and after each change it calls `room.redraw`."""

    name: ClassVar[str]
    title: ClassVar[str]
    picture: ClassVar[str]  # its name in OpenMoji
    most_seats: ClassVar[int] = MAX_SEATS
    supervised: ClassVar[bool] = False  # if so, players' buttons neither pause nor work its menus

    def __init__(self, room: Room, now_ns: int) -> None:
        """Start from the lobby, or refuse."""
        self.room = room
        self.staging: Staging | None = None  # set it, and the game is played
        self.guest: Activity | None = None  # set it, and that has the table until it is quit

    @classmethod
    def resumed(cls, room: Room, saved: object, now_ns: int) -> Self:
        """Go on from what `saved` gave, as `restored` reads it. The seats are back already."""
        raise NotImplementedError

    @classmethod
    def left_off(cls, saved: object) -> LeftOff:
        raise NotImplementedError

    def saved(self) -> object:
        """Return immutable data for `resumed`, or None if there is nothing to lose."""
        raise NotImplementedError

    def menu(self) -> Menu:
        """Return the menu, whose screen is "activity-play" if `takes_presses`, or "activity"."""
        raise NotImplementedError

    def view(self, now_ns: int) -> object:
        """Return immutable data for `web.activities`, which keeps its secrets from each viewer."""
        raise NotImplementedError

    def ask(self, ask: m.Ask, now_ns: int) -> None:
        raise NotImplementedError

    @property
    def admits(self) -> bool:
        """Tell whether a newcomer may take a seat now."""
        return False

    @staticmethod
    def wait_to_join() -> str:
        """Say when a newcomer may, if not now. This default serves Dobble's games too."""
        return _("A game is on. You can join when it is over.")

    @property
    def finished(self) -> bool:
        return False

    @property
    def takes_presses(self) -> bool:
        return False

    @property
    def armed(self) -> bool:
        return False

    @property
    def one_button(self) -> bool:
        """Tell whether a single key is enough for a seat."""
        return False

    def press(self, seat: int, press: Press, now_ns: int) -> None:
        pass

    def nudge(self, seat: int) -> None:
        """A seat has pressed while a menu is shown."""

    def referee(self, event: m.Referee, now_ns: int) -> bool:
        """Return False to let the button do what it does elsewhere."""
        return False

    def write(self, key: str, text: str, now_ns: int) -> None:
        pass

    def pause(self, now_ns: int) -> None:
        pass

    def go_on(self, now_ns: int) -> None:
        """Take a `Continue`, which ends a pause."""

    def undo(self, now_ns: int) -> None:
        raise Refusal(_("There is nothing to undo."))

    def reseat(self, now_ns: int) -> None:
        """Follow the room's seats, one of which has come, left or has a new device."""

    def staged(self, play: Play | None, now_ns: int) -> None:
        """Take the result of a staged game, or None if it was given up."""

    def dismiss(self, now_ns: int) -> None:
        """Take the table back from the guest."""

    def advance(self, now_ns: int) -> None:
        pass

    def timers(self, now_ns: int) -> list[int | None]:
        return []

    def close(self, now_ns: int) -> None:
        """The table goes back to the lobby."""
