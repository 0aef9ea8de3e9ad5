"""What can happen in a class's competition. Each step may also be the one that decides it."""

from typing import Literal

from msgspec import Struct

from firstpress.activities.classroom.competition import Stage, team_name
from firstpress.table.events import Step
from firstpress.words import _, listed


class Winners(Struct, frozen=True, omit_defaults=True):
    pupils: tuple[str, ...] = ()
    teams: tuple[int, ...] = ()

    @property
    def names(self) -> str:
        return listed(self.pupils or sorted(map(team_name, self.teams)))


class ClassStep(Step, frozen=True, kw_only=True):
    reopens: bool = False  # a competition that had been won
    winners: Winners | None = None

    def news(self) -> str:
        raise NotImplementedError

    def words(self) -> str:
        won = self.winners and _("%(names)s won.", names=self.winners.names)
        return f"{self.news()}. {won}" if won else self.news()

    def facts(self) -> object:
        return {"undone": 0} if self.reopens else None


class Attended(ClassStep, frozen=True, tag="class-attended"):
    name: str
    here: bool

    def news(self) -> str:
        return (
            _("%(name)s joins", name=self.name)
            if self.here
            else _("%(name)s leaves", name=self.name)
        )


class HeatPlayed(ClassStep, frozen=True, tag="class-heat"):
    stage: Stage
    places: list[list[str]]

    def news(self) -> str:
        return f"{self.stage.name}: {', '.join(' = '.join(place) for place in self.places)}"


class TakenBack(ClassStep, frozen=True, tag="class-undone"):
    what: Literal["heat", "draw"]

    def news(self) -> str:
        return _("The last heat is undone") if self.what == "heat" else _("The draw is undone")


class HeatStruckOut(Step, frozen=True, tag="class-struck-out"):
    """In the heat's own game, which is nobody's win any more."""

    def words(self) -> str:
        return _("The last heat is undone")

    def facts(self) -> object:
        return {"undone": -1}
