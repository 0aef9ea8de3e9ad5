"""Team relay: each team has a pad, and its members take it in turn, one leg each."""

from typing import Any, ClassVar, Self

from msgspec import structs

from firstpress.contests.draw import FINAL, Draw, Heat, smallest, snake
from firstpress.contests.heats import open_round
from firstpress.words import N_


class Relay(Draw, frozen=True, kw_only=True, tag="relay"):
    resizable: ClassVar[bool] = False
    title: ClassVar[str] = N_("Team relay")
    summary: ClassVar[str] = N_("Each team has a pad, and its members take turns to win it points.")

    rounds: int
    teams: dict[int, int]  # by pupil

    @classmethod
    def start(cls, order: tuple[int, ...], size: int, rounds: int) -> Self:
        size = min(size, len(order))
        return cls(order=order, size=size, rounds=rounds, teams=snake(order, size))

    @property
    def team_count(self) -> int:
        return max(self.teams.values()) + 1

    def members(self) -> dict[int, list[int]]:
        """Return those who are here, by team, in their running order."""
        members: dict[int, list[int]] = {team: [] for team in range(self.team_count)}
        for pupil in self.present:
            members[self.teams[pupil]].append(pupil)
        return members

    def points(self) -> dict[int, int]:
        points = dict.fromkeys(self.order, 0)
        for heat in self.played:
            for pupil in () if heat.extra else heat.pupils:
                points[pupil] += self.team_count - heat.ahead_of(pupil)
        return points

    def totals(self) -> dict[int, int]:
        totals = dict.fromkeys(range(self.team_count), 0)
        for pupil, points in self.points().items():
            totals[self.teams[pupil]] += points
        return totals

    def _entered(self, pupil: int) -> Self:
        team = smallest(range(self.team_count), (self.teams[each] for each in self.present))
        return structs.replace(self, teams={pupil: team} | self.teams)

    def known(self) -> list[Heat]:
        teams = {team: members for team, members in self.members().items() if members}
        if len(teams) < 2 or any(heat.extra for heat in self.played):
            return []
        number, waiting = open_round(self, self.rounds)
        if not waiting:
            totals = self.totals()
            level = [m[0] for team, m in teams.items() if totals[team] == max(totals.values())]
            return [Heat(FINAL, tuple(level), 1, extra="decider")] if len(level) > 1 else []
        # A team that is short sends somebody twice, and another in the next round.
        queues = [[pupil for pupil in members if pupil in waiting] for members in teams.values()]
        legs = max(map(len, queues))
        for queue, members in zip(queues, teams.values(), strict=True):
            runs = {
                p: sum(p in heat.pupils for heat in self.played) + (p in queue) for p in members
            }
            while len(queue) < legs:
                queue.append(min(runs, key=runs.__getitem__))
                runs[queue[-1]] += 1
        return [Heat(number, pupils) for pupils in zip(*queues, strict=True)]

    def merits(self) -> dict[int, tuple[Any, ...]]:
        deciders = {self.teams[heat.places[0][0]] for heat in self.played if heat.extra}
        totals = self.totals()
        return {pupil: (totals[team], team in deciders) for pupil, team in self.teams.items()}
