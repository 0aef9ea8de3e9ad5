"""Round robin: within a group, everybody meets everybody, one against one."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec import structs

from firstpress.contests.draw import Heat, smallest, snake
from firstpress.contests.league import League
from firstpress.words import N_

WIN_POINTS = 2  # and 1 each for a level match


def _pairings(members: list[int]) -> Iterator[tuple[int, tuple[int, int]]]:
    """Yield each round's number and pairs. The circle method gives nobody two in a round."""
    circle: list[int | None] = [*members, None] if len(members) % 2 else [*members]
    for number in range(1, len(circle)):
        for one, other in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            if one is not None and other is not None:
                yield number, (one, other)
        circle.insert(1, circle.pop())


class RoundRobin(League, frozen=True, kw_only=True, tag="roundrobin"):
    title: ClassVar[str] = N_("Round robin")
    summary: ClassVar[str] = N_(
        "All in a group meet one against one, then its best plays the final."
    )

    groups: dict[int, int]  # by pupil

    @classmethod
    def start(cls, order: tuple[int, ...], size: int, group_size: int) -> Self:
        return cls(order=order, size=size, groups=snake(order, -(-len(order) // group_size)))

    def members(self) -> dict[int, list[int]]:
        members: dict[int, list[int]] = {}
        for pupil in self.order:
            members.setdefault(self.groups[pupil], []).append(pupil)
        return dict(sorted(members.items()))

    def points(self) -> dict[int, int]:
        points = dict.fromkeys(self.order, 0)
        for pupil, heat in self.scoring():
            if pupil in heat.places[0]:
                points[pupil] += WIN_POINTS // len(heat.places[0])
        return points

    def _entered(self, pupil: int) -> Self:
        group = smallest(self.members(), (self.groups[each] for each in self.present))
        return structs.replace(self, groups={pupil: group} | self.groups)

    def _matches(self) -> list[Heat]:
        met, away = {frozenset(heat.pupils) for heat in self.played}, set(self.away)
        matches = (
            Heat(number, pair, group=group)
            for group, members in self.members().items()
            for number, pair in _pairings(members)
            if frozenset(pair) not in met and away.isdisjoint(pair)
        )
        return sorted(matches, key=lambda heat: heat.round)

    def _best(self) -> list[int]:
        scores, best = self.scores(), list[int]()
        for members in self.members().values():
            here = [pupil for pupil in members if pupil not in self.away]
            best += (p for p in here if scores[p] == max(map(scores.__getitem__, here)))
        return sorted(best, key=scores.__getitem__, reverse=True)
