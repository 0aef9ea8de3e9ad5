"""Where cards and name plates lie on a stage of 1600 by 900, which is scaled to fit the screen.

A card that is picked by its place lies in the direction of the ring button that picks it.
"""

import math
from typing import NamedTuple

from firstpress.games.dobble.minigame import CENTRE, RING, TABLE, Scene

WIDTH = 1600
_MIDDLE_Y = 488

Point = tuple[float, float]


class Place(NamedTuple):
    x: float
    y: float
    radius: float


class Plate(NamedTuple):
    x: float
    y: float
    wide: bool = True  # with room for a name

    @property
    def half(self) -> int:
        return 118 if self.wide else 58

    @property
    def badge(self) -> Place:
        """Return where its picture is."""
        return Place(self.x - self.half + 22, self.y, 30)


class Plan(NamedTuple):
    cards: dict[int, Place]  # by spot
    plates: dict[int, Plate]  # by seat


# By how many sit on the fuller side: the centre's radius, the others', and the left side's places.
_SIDES: dict[int, tuple[int, int, dict[int, list[Point]]]] = {
    1: (275, 218, {1: [(242, _MIDDLE_Y)]}),
    2: (315, 168, {1: [(230, _MIDDLE_Y)], 2: [(230, 305), (230, 671)]}),
    3: (226, 144, {2: [(400, 281), (400, 695)], 3: [(438, 281), (160, _MIDDLE_Y), (438, 695)]}),
    4: (
        237,
        136,
        {
            3: [(432, 273), (160, _MIDDLE_Y), (432, 703)],
            4: [(432, 273), (150, 335), (150, 641), (432, 703)],
        },
    ),
}

# The places of buttons 1, 8 and 7, which give all others when they are mirrored.
_Corner = tuple[Point, Point, Point]
_NOWHERE = (0, 0)
_AROUND_A_CENTRE: dict[int, tuple[int, int, _Corner]] = {
    1: (230, 165, (_NOWHERE, _NOWHERE, (345, _MIDDLE_Y))),
    2: (222, 170, (_NOWHERE, (400, 285), (350, _MIDDLE_Y))),
    3: (185, 140, (_NOWHERE, (520, 236), (325, _MIDDLE_Y))),
    4: (120, 124, ((800, 218), (470, 255), (305, _MIDDLE_Y))),
}
_WITH_NO_CENTRE: dict[int, tuple[int, _Corner, _Corner]] = {  # the radius, cards and plates
    2: (163, (_NOWHERE, (480, 288), (480, _MIDDLE_Y)), (_NOWHERE, (150, 288), (150, _MIDDLE_Y))),
    3: (156, (_NOWHERE, (570, 280), (235, _MIDDLE_Y)), (_NOWHERE, (255, 170), (150, 705))),
    4: (133, ((800, 250), (465, 285), (180, _MIDDLE_Y)), ((800, 445), (190, 195), (140, 680))),
}
_NARROW_PLATES: _Corner = ((975, 122), (265, 215), (95, _MIDDLE_Y))
_GRID: _Corner = ((800, 220), (500, 220), (500, _MIDDLE_Y))


def _mirrored(corner: _Corner, button: int) -> Point:
    x, y = corner[{1: 0, 5: 0, 3: 2, 7: 2}.get(button, 1)]
    return (WIDTH - x if 1 < button < 5 else x, 2 * _MIDDLE_Y - y if 3 < button < 7 else y)


def _at_the_edges(seats: list[int], *, wide: bool) -> dict[int, Plate]:
    left, plates = (len(seats) + 1) // 2, {}
    x = 150 if wide else 88
    for side, at_x in ((seats[:left], x), (seats[left:], WIDTH - x)):
        for index, seat in enumerate(side):
            plates[seat] = Plate(at_x, _MIDDLE_Y + 170 * (index - (len(side) - 1) / 2), wide)
    return plates


def plan(scene: Scene, rivals: bool) -> Plan:
    seats = list(scene.counts)
    fuller = (len(seats) + 1) // 2
    if TABLE in scene.tops and CENTRE in scene.tops:  # two cards that are nobody's
        x, radius = (490, 250) if rivals else (430, 300)
        pair = {CENTRE: Place(x, _MIDDLE_Y, radius), TABLE: Place(WIDTH - x, _MIDDLE_Y, radius)}
        return Plan(pair, _at_the_edges(seats, wide=False) if rivals else {})
    if TABLE in scene.tops:
        grid = {TABLE + button: Place(*_mirrored(_GRID, button), 129) for button in range(1, 9)}
        return Plan(grid | {TABLE: Place(800, _MIDDLE_Y, 129)}, _at_the_edges(seats, wide=True))
    if CENTRE not in scene.tops:
        return _with_no_centre(seats, fuller)
    if seats[0] in scene.tops and not (scene.picks and fuller == 4):
        return _at_the_sides(seats, fuller)

    centre_radius, radius, corner = _AROUND_A_CENTRE[fuller]
    cards = {spot: Place(*_mirrored(corner, b), radius) for spot, b in scene.picks.items()}
    plates = _at_the_edges(seats, wide=False)
    if seats[0] in scene.tops:
        plates = {s: Plate(*_mirrored(_NARROW_PLATES, b), False) for s, b in scene.picks.items()}
    return Plan(cards | {CENTRE: Place(800, _MIDDLE_Y, centre_radius)}, plates)


def _at_the_sides(seats: list[int], fuller: int) -> Plan:
    centre_radius, radius, sides = _SIDES[fuller]
    points = sides[fuller] + [(WIDTH - x, y) for x, y in sides.get(len(seats) - fuller, [])]
    cards = {seat: Place(x, y, radius) for seat, (x, y) in zip(seats, points, strict=True)}
    plates = {
        seat: Plate(x, y + (radius + 22) * (-1 if y < 400 else 1))
        for seat, (x, y, _) in cards.items()
    }
    return Plan(cards | {CENTRE: Place(800, _MIDDLE_Y, centre_radius)}, plates)


def _with_no_centre(seats: list[int], fuller: int) -> Plan:
    if len(seats) == 2:
        xs = dict(zip(seats, (385, WIDTH - 385), strict=True))
        return Plan(
            {seat: Place(x, 446, 288) for seat, x in xs.items()},
            {seat: Plate(x, 826) for seat, x in xs.items()},
        )
    radius, cards, plates = _WITH_NO_CENTRE[fuller]
    ring = dict(zip(seats, RING[len(seats)], strict=True))
    return Plan(
        {seat: Place(*_mirrored(cards, button), radius) for seat, button in ring.items()},
        {seat: Plate(*_mirrored(plates, button)) for seat, button in ring.items()},
    )


def beside(plan: Plan, spot: int) -> Point:
    """Return a point on a card's edge that is clearly its own, for a card of radius 100."""
    x, y, radius = plan.cards[spot]
    others = [place for each, place in plan.cards.items() if each != spot]
    others += (Place(plate.x, plate.y, plate.half) for plate in plan.plates.values())

    def room(point: Point) -> float:
        at = (x + point[0] * radius / 100, y + point[1] * radius / 100)
        clear = (math.dist(at, other[:2]) - other.radius for other in others)
        return min(*clear, at[0], WIDTH - at[0], at[1] - 80, 920 - at[1], 60)

    # The upper left is for the size of a stack.
    return max([(80, 80), (-80, 80), (80, -80), (112, 0), (-112, 0)], key=room)
