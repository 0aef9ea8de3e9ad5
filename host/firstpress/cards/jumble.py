"""A card as in the box: symbols of all sizes all over it. Its radius is 1, as in `layout`."""

import cmath
import math
from collections.abc import Container, Sequence
from functools import cache
from operator import itemgetter
from random import Random

from firstpress.cards.faces import Face
from firstpress.cards.layout import EDGE, Spot, Word
from firstpress.cards.packing import Packing, Shape, pack
from firstpress.cards.sides import wording
from firstpress.cards.wrapping import ems, wrappings

_SPREAD = 2.3  # from the smallest picture to the largest, since few fill their circles
_ARRANGEMENTS = 12  # for each number of pictures
_PICTURE_EMS = 0.95  # the radius of the smallest, among words
_LINE_EMS = 5.5  # A longer word is wrapped, if it can be.
_MARGIN_EMS = 0.1
_SPACE_EMS = 0.12  # more at its ends, so that two words don't read as one phrase
_GAP = 0.03
_TRIES = 24  # at laying words in rows


def jumble(face: Face, pictured: Container[str]) -> tuple[list[Spot], list[Word]]:
    """Place a face's symbols. The same face always looks the same."""
    rng = Random(repr(face))
    symbols = [symbol for symbol in face if symbol is not None]
    rng.shuffle(symbols)
    if not all(symbol in pictured for symbol in symbols):
        return _with_words(symbols, pictured, rng)
    # Packing takes some milliseconds, so a few arrangements are turned and mirrored for all cards.
    circles = _arrangement(len(symbols), rng.randrange(_ARRANGEMENTS))
    turn, mirrored = cmath.rect(1, rng.uniform(0, math.tau)), rng.random() < 0.5
    spots = []
    for symbol, (centre, radius) in zip(symbols, circles, strict=True):
        at = turn * (centre.conjugate() if mirrored else centre)
        spots.append(Spot(symbol, at.real, at.imag, radius, rng.randrange(360)))
    return spots, []


def _packed(shapes: Sequence[Shape], rng: Random) -> Packing:
    return pack(shapes, False, rng, EDGE, _GAP)


def _in_rows(shapes: Sequence[Shape], rng: Random) -> Packing:
    """Pack words in rows. That is as good and ten times as fast, which a whole class needs."""
    widths = [2 * (shape.half_width + shape.radius) for shape in shapes]

    def attempt() -> tuple[float, list[tuple[float, float, list[int]]]]:
        """Return its scale, and each row's middle, furthest edge and words."""
        count = rng.randint(math.ceil(math.sqrt(len(shapes))), len(shapes))
        chords = [math.sqrt(1 - ((2 * at + 1) / count - 1) ** 2) for at in range(count)]
        rows, taken = [list[int]() for _ in chords], [0.0] * count
        for word in sorted(range(len(shapes)), key=lambda it: -widths[it] * rng.uniform(1, 1.4)):
            at = min(range(count), key=lambda it: (taken[it] + widths[word]) / chords[it])
            rows[at].append(word)
            taken[at] += widths[word]
        rows = [row for row in rows if row]
        halves = [max(shapes[it].half_height + shapes[it].radius for it in row) for row in rows]
        top, placed, reach = -sum(halves), [], 0.0
        for row, half in zip(rows, halves, strict=True):
            edge = max(abs(top), abs(top + 2 * half))
            placed.append((top + half, edge, row))
            top += 2 * half
            reach = max(reach, math.hypot(sum(widths[it] for it in row) / 2, edge))
        return EDGE / reach, placed

    scale, rows = max((attempt() for _ in range(_TRIES)), key=itemgetter(0))
    centres, way = [0j] * len(shapes), rng.choice((-1, 1))
    for y, edge, row in rows:
        rng.shuffle(row)
        half = math.sqrt((EDGE / scale) ** 2 - edge**2)
        slack = max(2 * half - sum(widths[it] for it in row), 0)
        gaps, x = [rng.uniform(0.3, 1) for _ in range(len(row) + 1)], -half
        for word, gap in zip(row, gaps, strict=False):
            x += slack * gap / sum(gaps) + widths[word]
            centres[word] = complex(x - widths[word] / 2, way * y) * scale
    return Packing(scale, centres)


def _sizes(number: int) -> list[float]:
    return [_SPREAD ** ((n / max(number - 1, 1)) ** 1.4) for n in range(number)]


@cache
def _arrangement(pictures: int, seed: int) -> list[tuple[complex, float]]:
    """Pack circles so that one of them lies on the middle."""
    rng, sizes = Random(seed), _sizes(pictures)
    while True:
        scale, centres = _packed([Shape(radius=size) for size in sizes], rng)
        circles = [(centre, size * scale) for centre, size in zip(centres, sizes, strict=True)]
        if pictures < 7 or any(abs(centre) < radius for centre, radius in circles):
            return circles


def _lines(symbol: str) -> tuple[str, ...]:
    """Return the fewest lines that are short enough. A word is cut only if it is very long."""
    text = wording(symbol)
    ways = list(wrappings(text, 1 if ems(text) < 1.5 * _LINE_EMS else 0))
    return next((lines for lines in ways if max(map(ems, lines)) <= _LINE_EMS), ways[-1])


def _with_words(
    symbols: Sequence[str], pictured: Container[str], rng: Random
) -> tuple[list[Spot], list[Word]]:
    """Place a face that has words. The smallest counts, so all but the widest have one size."""
    pictures = [symbol for symbol in symbols if symbol in pictured]
    words = [Word(s, 0, 0, 1, _lines(s)) for s in symbols if s not in pictured]
    shapes = [Shape(radius=_PICTURE_EMS * size**0.7) for size in _sizes(len(pictures))]
    shapes += [Shape(word.half_width + _SPACE_EMS, word.half_height) for word in words]
    widths = [shape.radius for shape in shapes[: len(pictures)]] + [w.half_width for w in words]
    sizes = [1.0] * len(shapes)
    sizes[widths.index(max(widths))] = max(2.02 * min(widths) / max(widths), 1)
    grown = [
        Shape(width * size, height * size, radius * size or _MARGIN_EMS)
        for (width, height, radius), size in zip(shapes, sizes, strict=True)
    ]
    scale, centres = (_packed if pictures else _in_rows)(grown, rng)
    spots = [
        Spot(symbol, at.real, at.imag, shape.radius * scale, rng.randrange(360))
        for symbol, at, shape in zip(pictures, centres, grown, strict=False)
    ]
    placed = zip(words, centres[len(spots) :], sizes[len(spots) :], strict=True)
    return spots, [w._replace(x=at.real, y=at.imag, size=size * scale) for w, at, size in placed]
