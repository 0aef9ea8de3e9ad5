"""What can happen in a class's competition. Each step may also be the one that decides it."""

from typing import Literal

from msgspec import Struct

from firstpress.activities.classroom.competition import Stage, team_name
from firstpress.table.events import Step
from firstpress.words import N_, _, listed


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
        return super().words()

    def words(self) -> str:
        won = self.winners and _("%(names)s won.", names=self.winners.names)
        return f"{self.news()}. {won}" if won else self.news()

    def facts(self) -> object:
        return {"undone": 0} if self.reopens else None


class Joined(ClassStep, frozen=True, tag="class-joined"):
    says = N_("%(name)s joins")
    name: str


class Left(ClassStep, frozen=True, tag="class-left"):
    says = N_("%(name)s leaves")
    name: str


class Respelt(ClassStep, frozen=True, tag="class-respelt"):
    says = N_("%(old)s is corrected to %(new)s")
    old: str
    new: str


class HeatPlayed(ClassStep, frozen=True, tag="class-heat"):
    stage: Stage
    places: list[list[str]]

    def news(self) -> str:
        return f"{self.stage.name}: {', '.join(' = '.join(place) for place in self.places)}"


class LessonTimed(ClassStep, frozen=True, tag="class-lesson-timed"):
    says = N_("The lesson is to take %(minutes)d minutes")
    minutes: int


class LessonEnded(ClassStep, frozen=True, tag="class-lesson-ended"):
    says = N_("The lesson ends")


class TakenBack(ClassStep, frozen=True, tag="class-undone"):
    what: Literal["heat", "draw"]

    def news(self) -> str:
        return _("The last heat is undone") if self.what == "heat" else _("The draw is undone")


class HeatStruckOut(Step, frozen=True, tag="class-struck-out"):
    """In the heat's own game, which is nobody's win any more."""

    says = N_("The last heat is undone")

    def facts(self) -> object:
        return {"undone": -1}
