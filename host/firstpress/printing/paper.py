"""How cards lie on a sheet of paper. Lengths are in millimetres."""

from msgspec import Struct

from firstpress.errors import Refusal
from firstpress.words import decimal

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
SIZES_MM = (40, 190)
MOST_BLEED_MM = 10

_EDGE = 6  # which printers can't reach
_FOOT = 9  # for the credit
_BETWEEN = 2
_MARK = 2
_HAIR = 0.12


class Printing(Struct, frozen=True):
    paper: str = "a4"
    size: float = 85
    square: bool = False
    bleed: float = 0
    outline: bool = True
    index: bool = False
    side: int | None = None  # 1 or 2 of each pair, or else both by turns


def centres(printing: Printing) -> list[tuple[float, float]]:
    """Return the centres of as many cards as a sheet holds."""
    width, height = PAPERS[printing.paper]
    pitch = printing.size + 2 * printing.bleed + _BETWEEN

    def spread(start: float, end: float) -> list[float]:
        count = int((end - start + _BETWEEN) / pitch)
        return [(start + end) / 2 + pitch * (n - (count - 1) / 2) for n in range(count)]

    found = [(x, y) for y in spread(_EDGE, height - _FOOT) for x in spread(_EDGE, width - _EDGE)]
    if not found:
        raise Refusal(
            "a card of %(size)s mm with a bleed of %(bleed)s mm doesn't fit on"
            " %(paper)s paper, which has room for %(room)s mm",
            size=decimal(f"{printing.size:g}"),
            bleed=decimal(f"{printing.bleed:g}"),
            paper=printing.paper.title(),
            room=decimal(f"{width - 2 * _EDGE:g}"),
        )
    return found


def crop_marks(printing: Printing) -> list[tuple[float, float, float, float]]:
    """Return the centre and size of each tick around the cards, in line with their edges."""
    if printing.outline and not printing.bleed:
        return []
    half, out = printing.size / 2, printing.size / 2 + printing.bleed + _MARK / 2 + 1
    xs, ys = (sorted(set(axis)) for axis in zip(*centres(printing), strict=True))
    beside, above_and_below = (xs[0] - out, xs[-1] + out), (ys[0] - out, ys[-1] + out)
    return [
        *((x + d, y, _HAIR, _MARK) for x in xs for d in (-half, half) for y in above_and_below),
        *((x, y + d, _MARK, _HAIR) for y in ys for d in (-half, half) for x in beside),
    ]
