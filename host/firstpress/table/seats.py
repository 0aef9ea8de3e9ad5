"""Who sits where, and who is watching."""

from collections.abc import Container
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from firstpress.errors import Refusal
from firstpress.words import N_, _

LOBBY_SEATS = 8
MAX_SEATS = 232  # in a class or a quiz: 200 pupils' own devices, and some more
MAX_NAME_LENGTH = 40
BOT_NAMES = {"easy": N_("easy bot"), "medium": N_("medium bot"), "hard": N_("hard bot")}  # by speed

DeviceKind = Literal["pad", "keys", "gamepad", "button", "touch", "phone"]
_PAGE_KINDS: tuple[DeviceKind, ...] = ("keys", "gamepad", "button", "touch", "phone")


def kind_of(device: str) -> DeviceKind:
    """A page's devices are named by their kind and a colon, which no pad's id has."""
    return next((kind for kind in _PAGE_KINDS if device.startswith(f"{kind}:")), "pad")


class Mascot(Struct, frozen=True):
    animal: str
    picture: str  # its name in OpenMoji
    rgb: int
    lap: int = 0  # the animals come round again in a large quiz

    @property
    def name(self) -> str:
        animal = _(self.animal)
        return f"{animal} {self.lap + 1}" if self.lap else animal


_EIGHT = {
    1: Mascot(N_("Fox"), "1F98A", 0xFF8A3D),
    2: Mascot(N_("Whale"), "1F433", 0x4DB5FF),
    3: Mascot(N_("Frog"), "1F438", 0x6FD65A),
    4: Mascot(N_("Pig"), "1F437", 0xFF8FC7),
    5: Mascot(N_("Lion"), "1F981", 0xFFD43B),
    6: Mascot(N_("Owl"), "1F989", 0xB79BFF),
    7: Mascot(N_("Panda"), "1F43C", 0x45E0CE),
    8: Mascot(N_("Ladybird"), "1F41E", 0xFF6B6B),
}
MASCOTS = _EIGHT | {
    lap * LOBBY_SEATS + number: structs.replace(each, lap=lap)
    for lap in range(1, MAX_SEATS // LOBBY_SEATS)
    for number, each in _EIGHT.items()
}


def on_one_line(text: str) -> str:
    """Return typed text with nothing in it that steers a terminal or turns text round."""
    words = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text).split()
    return " ".join(words)


def tidy_name(text: str) -> str:
    if len(name := on_one_line(text)) > MAX_NAME_LENGTH:
        raise Refusal("A name may have %(most)d letters.", most=MAX_NAME_LENGTH)
    return name


class Seat(Struct, frozen=True):
    number: int
    device: str
    bot: str | None = None  # its speed
    head_start_s: int = 0
    gentle: bool = False  # its pauses stay short
    label: str = ""  # its player's name, if one was given

    @property
    def kind(self) -> DeviceKind:
        return kind_of(self.device)

    @property
    def name(self) -> str:
        return self.who.name

    @property
    def who(self) -> "Who":
        return Who(self.number, self.label)

    def is_away(self, connected: Container[str]) -> bool:
        return self.kind in ("pad", "phone") and self.device not in connected


class Who(NamedTuple):
    """A player in an event. With no label, they are their seat's animal in any language."""

    seat: int
    label: str

    @property
    def name(self) -> str:
        return self.label or MASCOTS[self.seat].name

    def __str__(self) -> str:
        return self.name


class Viewer(NamedTuple):
    """Who is looking or choosing. With a seat, it is at the activity which that seat faces."""

    role: Literal["screen", "referee", "phone"]
    seat: int | None = None

    @property
    def phone(self) -> int | None:
        return self.seat if self.role == "phone" else None


SCREEN = Viewer("screen")
REFEREE = Viewer("referee")


class Seating(dict[int, Seat]):
    """The seats that are taken, by their numbers."""

    def of(self, device: str) -> Seat | None:
        return next((seat for seat in self.values() if seat.device == device), None)

    def free(self, most: int) -> int | None:
        return next((number for number in range(1, most + 1) if number not in self), None)

    def sit(self, number: int, device: str, bot: str | None, label: str) -> None:
        """Seat a device. If it takes over a seat, that keeps its name and its handicap."""
        seat = self.get(number, Seat(number, ""))
        self[number] = structs.replace(seat, device=device, bot=bot, label=seat.label or label)
