"""Heats: everybody plays once in each round, beside others with as many points."""

from typing import ClassVar, Self

from firstpress.contests.draw import FINAL, Draw, Heat
from firstpress.contests.league import League
from firstpress.words import N_


def open_round(draw: Draw, rounds: int) -> tuple[int, list[int]]:
    """Return the round that is on, and who has yet to play in it: nobody, after the last."""
    latest = max((heat.round for heat in draw.played if heat.round != FINAL), default=1)
    done = {pupil for heat in draw.played if heat.round == latest for pupil in heat.pupils}
    waiting = [pupil for pupil in draw.present if pupil not in done]
    return (latest, waiting) if waiting or latest >= rounds else (latest + 1, draw.present)


class Heats(League, frozen=True, kw_only=True, tag="heats"):
    title: ClassVar[str] = N_("Heats")
    summary: ClassVar[str] = N_("All play in every round, then the best play a final.")

    rounds: int
    top: int  # the points for a win; each place below earns one less

    @classmethod
    def start(cls, order: tuple[int, ...], size: int, rounds: int) -> Self:
        return cls(order=order, size=size, rounds=rounds, top=min(size, len(order)))

    def scoring(self) -> list[tuple[int, Heat]]:
        """Return each pupil's first heat of each round. Filling up another earns nothing."""
        firsts: dict[tuple[int, int], Heat] = {}
        for pupil, heat in super().scoring():
            firsts.setdefault((pupil, heat.round), heat)
        return [(pupil, heat) for (pupil, _), heat in firsts.items()]

    def points(self) -> dict[int, int]:
        points = dict.fromkeys(self.order, 0)
        for pupil, heat in self.scoring():
            points[pupil] += max(self.top - heat.ahead_of(pupil), 1)
        return points

    def _matches(self) -> list[Heat]:
        number, waiting = open_round(self, self.rounds)
        if len(self.present) < 2:
            return []
        scores = self.scores()
        waiting.sort(key=scores.__getitem__, reverse=True)
        heats = []
        for left in range(-(-len(waiting) // self.size), 0, -1):
            count = -(-len(waiting) // left)
            pupils, waiting = waiting[:count], waiting[count:]
            if count == 1:
                pupils.append([each for each in self.present if each not in pupils][-1])
            heats.append(Heat(number, tuple(pupils)))
        return heats

    def _best(self) -> list[int]:
        """Return the finalists, with all who are level with the last and so play qualifiers."""
        scores = self.scores()
        ranked = sorted(self.present, key=scores.__getitem__, reverse=True)
        return [p for p in ranked if scores[p] >= scores[ranked[: self.size][-1]]]
