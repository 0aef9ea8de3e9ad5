"""What can be chosen just now. Mouse, pads and the referee's buttons all choose from it."""

from typing import Literal

from msgspec import Struct

from firstpress.table.messages import Action

Screen = Literal[
    "lobby",
    "settings",
    "handicaps",
    "points",
    "names",
    "intro",
    "play",
    "paused",
    "result",
    "buzzer",
    "buzzer-menu",
    "sheet",
    "resume",
    "sure",
    "phones",
    "activity",
    "activity-play",
    "off",
]
PLAYED = ("play", "buzzer", "activity-play")


class Item(Struct, frozen=True):
    key: str
    label: str
    action: Action
    value: str = ""
    voted: bool = False  # from the pads, it takes everybody's press
    question: str = ""  # that is put to everybody first, if a pad chooses it


class Field(Struct, frozen=True):
    """A number or a text that can be typed."""

    key: str
    label: str
    value: int | str


class Menu(Struct, frozen=True):
    screen: Screen
    rows: list[list[Item]]
    fields: tuple[Field, ...] = ()
    owner: int | None = None  # the only seat whose buttons choose
    start: str = ""  # the item that has the cursor at first, if not the very first

    @property
    def items(self) -> dict[str, Item]:
        return {item.key: item for row in self.rows for item in row}

    @property
    def steerable(self) -> bool:
        """Tell whether buttons work the menu. Otherwise they play."""
        return self.screen not in PLAYED
