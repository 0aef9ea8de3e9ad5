"""The terms on which each seat claims."""

from msgspec import Struct

from firstpress.claims.pauses import TOP_LEVEL
from firstpress.claims.styles import POINT, Style


class Terms(Struct, frozen=True):
    style: Style = POINT
    head_start_ns: int = 0  # The others wait for it, after new cards and after each own move.
    top_level: int | None = TOP_LEVEL  # of its pauses, or None for no pauses
    person: bool = True
