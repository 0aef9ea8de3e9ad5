"""The ring's marks, read from the screen's own templates and styles."""

import math
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import firstpress.web
from firstpress.errors import Refusal
from hardware.source.circuit import PINS

Point = tuple[float, float]

_WEB = Path(firstpress.web.__file__).parent
_RADIUS = 10
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)"


class Mark(NamedTuple):
    colour: str
    outline: list[Point]  # about 1 in radius, with y upward


def _arc(x: float, y: float, radius: float, degrees: range) -> list[Point]:
    angles = map(math.radians, degrees)
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def trace(path: str) -> list[Point]:
    """Follow an SVG path of straight lines and upper half circles."""
    points: list[Point] = []
    for verb, rest in re.findall(r"([A-Za-z])([^A-Za-z]*)", path):
        x, y = points[-1] if points else (0.0, 0.0)
        numbers = [float(number) for number in re.findall(_NUMBER, rest)]
        match verb, numbers:
            case "M" | "L", _:
                points += zip(numbers[::2], numbers[1::2], strict=True)
            case "H" | "h", [to]:
                points.append((to + x * verb.islower(), y))
            case "V" | "v", [to]:
                points.append((x, to + y * verb.islower()))
            case "a", [radius, _, _, _, 1, across, 0] if across == 2 * radius:
                points += _arc(x + radius, y, radius, range(190, 361, 10))
            case "z" | "Z", _:
                pass
            case _:
                raise Refusal(f"a mark's path has '{verb}{rest}', which marks.py can't follow")
    return points


@cache
def marks() -> dict[int, Mark]:
    templates, styles = (
        "".join(path.read_text(encoding="utf-8") for path in sorted(_WEB.glob(pattern)))
        for pattern in ("page/*.html", "**/*.css")
    )
    found = {}
    for button in range(1, PINS.BUTTONS):
        shape = re.search(rf'id="mark-{button}" ([dr])="([^"]+)"', templates)
        colour = re.search(rf"\.sector-{button} {{ --sector: (#\w+)", styles)
        if not shape or not colour:
            raise Refusal(f"the screen has no mark or no colour for ring button {button}")
        drawn = shape[2]
        points = trace(drawn) if shape[1] == "d" else _arc(0, 0, float(drawn), range(0, 360, 10))
        outline = [(round(x / _RADIUS, 3) + 0, round(-y / _RADIUS, 3) + 0) for x, y in points]
        found[button] = Mark(colour[1], outline)
    return found


def write_scad(path: Path) -> None:
    rows = [f"    {[list(point) for point in mark.outline]}," for mark in marks().values()]
    lines = [
        "// Written by `make hardware`, from the screen's marks and the firmware's pin map.",
        f"light_count = {PINS.LED_COUNT};",
        "marks = [",
        *rows,
        "];\n",
    ]
    path.write_text("\n".join(lines), encoding="utf-8")
