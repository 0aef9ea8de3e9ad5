"""Gamepads and USB quiz buzzers, from the raw state that a browser reports."""

import math
import re
from collections.abc import Container, Iterator, Sequence
from typing import Literal, NamedTuple

# Sony's Buzz: four handsets of five buttons, the big red one first.
_HANDSETS = re.compile(r"buzz|054c\D+(0002|1000)\b|^54c-(2|1000)-", re.IGNORECASE)
_HANDSET_BUTTONS = (0, 5, 3, 7, 1)  # The coloured ones work the menus.
_FIRE = range(8)  # of a standard gamepad: its face buttons, shoulders and triggers
_START = 9
_DPAD = {12: (0, -1), 13: (0, 1), 14: (-1, 0), 15: (1, 0)}
_TILT = 0.5


class Change(NamedTuple):
    device: str
    button: int | Literal["pause"]
    down: bool


def _sector(x: float, y: float) -> int:
    if math.hypot(x, y) < _TILT:
        return 0
    return round(math.atan2(x, -y) / math.tau * 8) % 8 + 1


class Gamepad:
    def __init__(self, index: int, name: str, *, standard: bool) -> None:
        self._index = index
        self._handsets = bool(_HANDSETS.search(name))
        self._standard = standard
        self._down: dict[int, Change] = {}

    def changes(
        self, down: Sequence[int], axes: Sequence[float], seated: Container[str], *, one_each: bool
    ) -> Iterator[Change]:
        """Yield what has gone down or up. With a direction, a button is one of the ring's."""
        for number in [number for number in self._down if number not in down]:
            yield self._down.pop(number)._replace(down=False)
        x, y = (*axes, 0, 0)[:2]
        if self._standard:
            x += sum(_DPAD[number][0] for number in down if number in _DPAD)
            y += sum(_DPAD[number][1] for number in down if number in _DPAD)
        for number in down:
            if number not in self._down and (change := self._press(number, x, y, seated, one_each)):
                self._down[number] = change
                yield change

    def _press(
        self, number: int, x: float, y: float, seated: Container[str], one_each: bool
    ) -> Change | None:
        whole, alone = f"gamepad:{self._index}", f"button:{self._index}-{number}"
        if self._handsets:
            handset, button = divmod(number, len(_HANDSET_BUTTONS))
            return Change(f"button:{self._index}-{handset}", _HANDSET_BUTTONS[button], True)
        if self._standard and number not in _FIRE:
            return Change(whole, "pause", True) if number == _START else None
        # An unknown device may be an encoder with one player's buzzer on each input.
        if alone in seated or (one_each and not self._standard and whole not in seated):
            return Change(alone, 0, True)
        return Change(whole, _sector(x, y), True)
