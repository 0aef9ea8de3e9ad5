"""What the teacher's screens are shown of a class, and what one pupil's device is."""

from typing import Any, Literal

from msgspec import Struct, field

from firstpress.activities.register.ledger import Ledger
from firstpress.activities.register.schedule import Schedule
from firstpress.contests.draw import Heat
from firstpress.games.quiz.programme import programme
from firstpress.games.quiz.questions import QuestionSet

Page = Literal["choose", "setup", "next", "round", "pupils", "over"]
Doing = Literal["picking", "waiting", "called", "to-a-pad", "paused", "over", "away", "shared"]


class ClassView(Struct, frozen=True):
    kind: str  # the name of the activity that is on, or is being set up
    page: Page
    schedule: Schedule | None  # whose upcoming heats are those for the screen
    written: int  # how many questions a quiz would have
    turns: int = 0  # of the standings' pages
    playing: list[Heat] = field(default_factory=list)  # on the pupils' own devices
    paused: bool = False
    ready: frozenset[int] = frozenset()  # for a competition's next heat
    minutes_left: int = 0  # of a lesson

    @property
    def idle(self) -> bool:
        """Tell whether another competition could take this one's place, with nothing lost."""
        return self.page in ("choose", "setup", "over")


class PupilView(Struct, frozen=True):
    doing: Doing
    names: list[str]  # only for picking one
    points: int | None


def class_view(ledger: Ledger, kind: str, page: Page, **facts: Any) -> ClassView:
    asked = programme(ledger.table.supply(QuestionSet).questions)
    return ClassView(kind, page, ledger.schedule, len(asked.questions), **facts)


def pupil_view(ledger: Ledger, seat: int, doing: Doing | None = None) -> PupilView:
    """`doing` is for a pupil who has picked a name, while the class is not over."""
    schedule, own = ledger.schedule, ledger.table.seats.get(seat)
    if not (schedule and own and ledger.devices.is_personal(own.device)):
        return PupilView("shared", [], None)
    if (pupil := ledger.devices.owners.get(own.device)) is not None:
        doing = doing or ("away" if pupil in schedule.draw.away else "waiting")
        return PupilView("over" if ledger.is_over else doing, [], ledger.points.get(pupil))
    if ledger.is_over:
        return PupilView("waiting", [], None)
    return PupilView("picking", [] if schedule.competition.listless else schedule.names, None)
