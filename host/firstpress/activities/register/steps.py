"""What can happen in a class's competition. Each step may also be the one that decides it."""

from typing import Literal

from msgspec import Struct

from firstpress.activities.register.competition import Change, Stage, team_name
from firstpress.table.events import Naming, Step
from firstpress.words import N_, _, listed


class Winners(Struct, frozen=True, omit_defaults=True):
    pupils: tuple[int, ...] = ()
    teams: tuple[int, ...] = ()

    def names(self, name: Naming) -> str:
        return listed(map(name, self.pupils) if self.pupils else sorted(map(team_name, self.teams)))


class ClassStep(Step, frozen=True, kw_only=True):
    change: Change = Change()
    reopens: bool = False  # a competition that had been won
    winners: Winners | None = None

    @property
    def is_undo(self) -> bool:
        return self.reopens

    def news(self, name: Naming) -> str:
        return super().words(name)

    def words(self, name: Naming) -> str:
        won = self.winners and _("%(names)s won.", names=self.winners.names(name))
        return f"{self.news(name)}. {won}" if won else self.news(name)


class QuotedStep(ClassStep, frozen=True, tag="class-quoted"):
    """A step of the first release, which stored its words and no type."""

    text: str

    def news(self, name: Naming) -> str:
        return self.text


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

    def news(self, name: Naming) -> str:
        heat, _figures = self.change.added[-1]
        places = (" = ".join(map(name, place)) for place in heat.places)
        return f"{self.stage.name}: {', '.join(places)}"


class LessonTimed(ClassStep, frozen=True, tag="class-lesson-timed"):
    says = N_("The lesson is to take %(minutes)d minutes")
    minutes: int


class LessonEnded(ClassStep, frozen=True, tag="class-lesson-ended"):
    says = N_("The lesson ends")


class TakenBack(ClassStep, frozen=True, tag="class-undone"):
    what: Literal["heat", "draw"]

    def news(self, name: Naming) -> str:
        return _("The last heat is undone") if self.what == "heat" else _("The draw is undone")


class HeatStruckOut(Step, frozen=True, tag="class-struck-out"):
    """A heat is undone. This goes in its own game's record, which is then nobody's win."""

    says = N_("The last heat is undone")
    is_undo = True
