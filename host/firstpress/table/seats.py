"""Who sits where."""

from collections.abc import Container
from typing import Literal

from msgspec import Struct, structs

from firstpress.errors import Refusal
from firstpress.words import N_, _

MAX_SEATS = 8  # at a card game
MOST_SEATS = 88  # in a quiz: 64 phones and 24 pads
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
    lap * MAX_SEATS + number: structs.replace(each, lap=lap)
    for lap in range(1, MOST_SEATS // MAX_SEATS)
    for number, each in _EIGHT.items()
}


def tidy_name(text: str) -> str:
    """Return a name on one line, with nothing in it that steers a terminal or turns text round."""
    words = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text).split()
    if len(name := " ".join(words)) > MAX_NAME_LENGTH:
        raise Refusal(_("A name may have %(most)d letters.", most=MAX_NAME_LENGTH))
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
        return self.label or MASCOTS[self.number].name

    def is_away(self, connected: Container[str]) -> bool:
        return self.kind in ("pad", "phone") and self.device not in connected


class Seating(dict[int, Seat]):
    """The seats that are taken, by their numbers."""

    def in_order(self) -> dict[int, Seat]:
        return dict(sorted(self.items()))

    def of(self, device: str) -> Seat | None:
        return next((seat for seat in self.values() if seat.device == device), None)

    def require_free(self, most: int) -> int:
        for number in range(1, most + 1):
            if number not in self:
                return number
        raise Refusal(_("All %(most)d seats are taken.", most=most))

    def rename(self, number: int, label: str) -> None:
        self[number] = structs.replace(self[number], label=label)

    def sit(self, number: int, device: str, bot: str | None, label: str) -> None:
        """Seat a device. If it takes over a seat, that keeps its name and its handicap."""
        seat = self.get(number, Seat(number, ""))
        self[number] = structs.replace(seat, device=device, bot=bot, label=seat.label or label)
