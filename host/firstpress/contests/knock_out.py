"""Knock-out: a bracket in which those who go through from two heats meet in the next."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self

from msgspec import structs

from firstpress.contests.draw import FINAL, Draw, Heat, snake
from firstpress.words import N_


class Slot(NamedTuple):
    """One box of the bracket."""

    pupils: list[int]  # who have reached it
    through: list[int]  # none until it is settled
    bye: bool
    out: Sequence[int] = ()  # who lost here


def _spread(rounds: int) -> list[int]:
    """Return each seed's box, so that the first two can meet only in the final, and so on."""
    seeds = [0]
    for _ in range(rounds - 1):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return [seeds.index(seed) for seed in range(len(seeds))]


class KnockOut(Draw, frozen=True, kw_only=True, tag="knockout"):
    title: ClassVar[str] = N_("Knock-out")
    summary: ClassVar[str] = N_("The better half of each heat goes on, up to the final.")

    rounds: int  # with the final
    through: int
    entries: dict[int, tuple[int, int]]  # the round and the box at which each pupil came in

    @classmethod
    def start(cls, order: tuple[int, ...], size: int) -> Self:
        rounds = 1 + (-(-len(order) // size) - 1).bit_length()
        boxes = _spread(rounds)
        through = max(min(size, -(-len(order) // len(boxes)) + 1) // 2, 1)
        entries = {pupil: (1, boxes[seed]) for pupil, seed in snake(order, len(boxes)).items()}
        return cls(order=order, size=size, rounds=rounds, through=through, entries=entries)

    def level(self, heat: Heat) -> int:
        """Return a heat's round, counted from 1 in the final too."""
        return min(heat.round, self.rounds)

    def _boxes(self, level: int) -> list[list[int]]:
        """Return who is still in, by their box in a round."""
        boxes: list[list[int]] = [[] for _ in range(2 ** (self.rounds - level))]
        out = self._out()
        for pupil in self.present:
            if pupil not in out and (box := self._box(pupil, level)) is not None:
                boxes[box].append(pupil)
        return boxes

    def _heats(self, level: int) -> list[Heat]:
        number, through = (FINAL, 1) if level == self.rounds else (level, self.through)
        return [
            heat
            for box, rivals in enumerate(self._boxes(level))
            for heat in self._thinning(rivals, Heat(number, (), through, box))
        ]

    def known(self) -> list[Heat]:
        latest = self.level(self.played[-1]) if self.played else 1
        levels = range(latest, self.rounds + 1)
        return next(filter(None, map(self._heats, levels)), [])

    @property
    def current(self) -> int:
        return self.level(heats[0]) if (heats := self.upcoming) else self.rounds

    def _box(self, pupil: int, level: int) -> int | None:
        first, box = self.entries[pupil]
        return box >> (level - first) if first <= level else None

    def _entered(self, pupil: int) -> Self:
        """Put a latecomer in the emptiest unplayed box of the round that is on.

        So is one who comes back, if a heat of theirs was played without them.
        """
        heats = [heat for heat in self.played if not heat.extra and pupil not in heat.pupils]
        if pupil in self._out() or (
            pupil in self.entries
            and all(self._box(pupil, self.level(heat)) != heat.group for heat in heats)
        ):
            return self
        level = self.current
        boxes, over = self._boxes(level), {h.group for h in heats if self.level(h) == level}
        free = [box for box in range(len(boxes)) if box not in over]
        box = min(free, key=lambda box: len(boxes[box]), default=0)
        return structs.replace(self, entries=self.entries | {pupil: (level, box)})

    def bracket(self) -> list[list[Slot]]:
        """Return the boxes of each round."""
        rounds = [self._slots(level) for level in range(1, self.current + 1)]
        while len(rounds) < self.rounds:
            feeders = zip(rounds[-1][::2], rounds[-1][1::2], strict=True)
            rounds.append([Slot(one.through + other.through, [], False) for one, other in feeders])
        return rounds

    def _slots(self, level: int) -> list[Slot]:
        heats = [heat for heat in self.played if self.level(heat) == level]
        fell = {pupil: self.level(heat) for pupil, heat in self._out().items()}
        coming = {heat.group for heat in self.upcoming if self.level(heat) == level}
        boxes = self._boxes(level)
        for pupil, last in fell.items():
            if last > level and (box := self._box(pupil, level)) is not None:
                boxes[box].append(pupil)
        slots = []
        for box, rivals in enumerate(boxes):
            met = [pupil for heat in heats if heat.group == box for pupil in heat.pupils]
            through = [] if box in coming else rivals
            pupils = list(dict.fromkeys(met + rivals))
            out = [pupil for pupil in met if fell.get(pupil) == level]
            slots.append(Slot(pupils, through, bool(through and not met), out))
        return slots

    def merits(self) -> dict[int, tuple[Any, ...]]:
        """Rank by the round reached. All who went out in one share a place, except in the final."""
        merits: dict[int, tuple[Any, ...]] = dict.fromkeys(self.order, (0,))
        for heat in self.played:
            for pupil in heat.pupils:
                last = heat.round == FINAL and not heat.extra
                won = pupil not in heat.out
                merits[pupil] = (self.level(heat), last, -heat.ahead_of(pupil) if last else won)
        return merits | dict.fromkeys(self._boxes(self.rounds)[0], (FINAL,))
