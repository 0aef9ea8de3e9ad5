"""What the teacher's screens are shown of a class, and what one pupil's device is."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from firstpress.activities.classroom.schedule import Schedule
from firstpress.contests.draw import Heat
from firstpress.contests.lesson import Lesson
from firstpress.games.quiz.programme import programme
from firstpress.games.quiz.questions import QuestionSet

if TYPE_CHECKING:
    from firstpress.activities.classroom.activity import Classroom

Page = Literal["choose", "setup", "next", "round", "pupils", "over"]
IDLE = ("choose", "setup", "over")


class ClassView(Struct, frozen=True):
    page: Page
    schedule: Schedule | None  # whose upcoming heats are those for the screen
    ready: frozenset[int]
    turns: int  # of the standings' pages
    written: int  # how many questions a quiz would have
    playing: list[Heat]  # on the pupils' own devices
    so_far: dict[int, int]  # a lesson's points in those
    paused: bool
    minutes_left: int  # of a lesson

    @property
    def idle(self) -> bool:
        """Tell whether another competition could take this one's place, with nothing lost."""
        return self.page in IDLE


class PupilView(Struct, frozen=True):
    doing: Literal["picking", "waiting", "called", "to-a-pad", "paused", "over", "away", "shared"]
    names: list[str]  # only for picking one
    points: int | None


def class_view(classroom: "Classroom") -> ClassView:
    ledger, rounds, page = classroom.ledger, classroom.rounds, classroom.page
    schedule, lesson = ledger.schedule, ledger.schedule and ledger.schedule.draw
    left = 0
    if isinstance(lesson, Lesson):
        on = max((heat.round for heat in rounds.playing), default=lesson.rounds_played + 1)
        left = max(lesson.rounds - on + 1, 0)
    if schedule and page in ("next", "round"):
        schedule = replace(schedule, upcoming=classroom.upcoming)
    listed = classroom.table.supply(QuestionSet).questions
    return ClassView(
        page=page,
        schedule=schedule,
        ready=frozenset(classroom.ready),
        turns=classroom.turns,
        written=len(programme(listed, classroom.table.settings.quiz.by_house_rules()).questions),
        playing=rounds.playing,
        so_far=rounds.so_far() if isinstance(lesson, Lesson) else {},
        paused=rounds.paused_ns is not None,
        minutes_left=left,
    )


def pupil_view(classroom: "Classroom", seat: int) -> PupilView:
    ledger, own = classroom.ledger, classroom.table.seats.get(seat)
    schedule = ledger.schedule
    if not (schedule and own and ledger.devices.is_personal(own.device)):
        return PupilView("shared", [], None)
    if (pupil := ledger.devices.owners.get(own.device)) is None:
        names = schedule.names * (not schedule.competition.listless)
        return (
            PupilView("waiting", [], None) if ledger.is_over else PupilView("picking", names, None)
        )
    points, heat = ledger.points.get(pupil), next(iter(classroom.upcoming), None)
    if ledger.is_over or classroom.rounds.paused_ns is not None:
        return PupilView("over" if ledger.is_over else "paused", [], points)
    if classroom.page == "next" and heat and pupil in heat.pupils:
        return PupilView("called" if seat in schedule.seating(heat) else "to-a-pad", [], points)
    return PupilView("away" if pupil in schedule.draw.away else "waiting", [], points)
