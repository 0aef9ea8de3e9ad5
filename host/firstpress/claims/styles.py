"""The ways to claim. A style says what a press is, and who rules on a call."""

from typing import ClassVar

from msgspec import Struct

from firstpress.claims.pauses import TOP_LEVEL
from firstpress.timing.verdict import Press


class Style(Struct, frozen=True):
    """By itself it is the pointing style. In every style, a tap points."""

    points: ClassVar[bool] = True  # with the ring

    refereed: bool = False  # Otherwise the players confirm each other's calls.

    def calls(self, press: Press) -> bool:
        return False

    def confirms(self, press: Press) -> bool:
        """Tell whether the press answers a call that is being made."""
        return not self.refereed and press.symbol is None and not (self.points and press.button)

    def of_seat(self, *, can_call: bool, can_point: bool) -> "Style":
        if not can_call:
            return Style(self.refereed)
        return self if can_point else Call(self.refereed)


class Call(Style, frozen=True):
    points: ClassVar[bool] = False

    def calls(self, press: Press) -> bool:
        return press.symbol is None


class Either(Style, frozen=True):
    """The ring points and the centre calls, for a duel among buzzers of any kind."""

    def calls(self, press: Press) -> bool:
        return press.symbol is None and not press.button


POINT = Style()
STYLES: dict[str, Style] = {
    "point": POINT,
    "call": Call(),
    "referee": Call(refereed=True),
    "hear": Call(),  # which is what it comes to, whenever the table can't tell
}


class Terms(Struct, frozen=True):
    """How one seat claims."""

    style: Style = POINT
    head_start_ns: int = 0  # The others wait for it, after new cards and after each own move.
    top_level: int | None = TOP_LEVEL  # of its pauses, or None for no pauses
    person: bool = True


def agreed(setting: str, wanted: Style) -> Style:
    """Return a game's style. Where the table calls, it does so in every game."""
    own = STYLES[setting]
    return type(wanted if own.points else own)(own.refereed or wanted.refereed)
