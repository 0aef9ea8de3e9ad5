"""Packs the symbols of a card that has no sectors, as large as they will go.

The card reaches from -1 to 1 in both directions.
"""

import math
from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

EDGE = 0.93  # leaves room for a crooked cut
GAP = 0.05

_STEPS = 140


class Shape(NamedTuple):
    """A box with `radius` added all around: a picture has the radius only."""

    half_width: float = 0
    half_height: float = 0
    radius: float = 0


class Packing(NamedTuple):
    scale: float  # for all the shapes alike
    centres: list[complex]


def pack(
    shapes: Sequence[Shape], square: bool, rng: Random, edge: float = EDGE, least_gap: float = GAP
) -> Packing:
    """Inflate the shapes while they push each other aside, and return the best moment."""
    pairs = [
        (one, other, Shape(*map(sum, zip(shapes[one], shapes[other], strict=True))))
        for one, other in combinations(range(len(shapes)), 2)
    ]

    def jostled(scale: float, start: list[complex], gap: float) -> list[complex]:
        centres = list(start)
        for one, other, both in pairs:
            push = _apart(centres[one] - centres[other], both, scale, gap) / 2
            centres[one] += push
            centres[other] -= push
        return [
            centre + _inward(centre, shape, scale, square, edge - 1e-9)
            for centre, shape in zip(centres, shapes, strict=True)
        ]

    def fits(scale: float, centres: list[complex], gap: float) -> bool:
        return not (
            any(_apart(centres[a] - centres[b], both, scale, gap) for a, b, both in pairs)
            or any(_inward(c, s, scale, square, edge) for c, s in zip(centres, shapes, strict=True))
        )

    centres = [complex(rng.uniform(-0.5, 0.5), rng.uniform(-0.5, 0.5)) for _ in shapes]
    scale = 0.5 / math.hypot(*(math.hypot(w, h) + radius for w, h, radius in shapes))
    best = Packing(0, centres)
    for step in range(_STEPS):
        # Pushing further than is needed leaves some slack, so that the jostling comes to rest.
        centres = jostled(scale, centres, least_gap + 0.03 * (1 - step / _STEPS) + 0.004)
        if fits(scale, centres, least_gap):
            best = Packing(scale, centres) if scale > best.scale else best
            scale *= 1.035
        else:
            scale *= 0.995 if best.scale else 0.95

    # One long word can stop the growth early. The room that is left goes between the shapes.
    (scale, centres), gap = best, least_gap
    for _ in range(_STEPS // 5):
        centres = jostled(scale, centres, gap + 0.03)
        if fits(scale, centres, gap):
            best, gap = Packing(scale, centres), gap + 0.015
    return best


def _apart(offset: complex, both: Shape, scale: float, gap: float) -> complex:
    """Return the least move that takes one shape clear of another."""
    x = abs(offset.real) - both.half_width * scale
    y = abs(offset.imag) - both.half_height * scale
    clear = both.radius * scale + gap
    if x >= clear or y >= clear:
        return 0
    if x > 0 and y > 0:
        grow = max(clear / math.hypot(x, y) - 1, 0)
        x, y = x * grow, y * grow
    else:
        x, y = (clear - x, 0) if x > y else (0, clear - y)
    return complex(math.copysign(x, offset.real), math.copysign(y, offset.imag))


def _inward(centre: complex, shape: Shape, scale: float, square: bool, edge: float) -> complex:
    """Return the move that takes a shape's outer corner back on to the card."""
    x = abs(centre.real) + shape.half_width * scale
    y = abs(centre.imag) + shape.half_height * scale
    room = edge - shape.radius * scale
    if square:
        x, y = max(x - room, 0), max(y - room, 0)
    else:
        over = max(1 - room / (math.hypot(x, y) or 1), 0)
        x, y = x * over, y * over
    return -complex(math.copysign(x, centre.real), math.copysign(y, centre.imag))
