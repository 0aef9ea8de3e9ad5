"""The competition as it stands. Each change goes through here, to the schedule and the journal."""

from msgspec.structs import replace

from firstpress.activities.classroom import steps
from firstpress.activities.classroom.competition import Bout, Competition, stage_of
from firstpress.activities.classroom.devices import Devices
from firstpress.activities.classroom.plan import QUIZ
from firstpress.activities.classroom.schedule import Schedule, look_ahead, room_for
from firstpress.cards.deck import Deck
from firstpress.contests.lesson import Lesson
from firstpress.contests.relay import Relay
from firstpress.table.activity import Activity
from firstpress.table.events import Happened


class Ledger:
    def __init__(self, classroom: Activity) -> None:
        self._classroom, self.table = classroom, classroom.table
        self.schedule: Schedule | None = None
        self.devices = Devices()
        self.format_is_chosen = False  # Until then, it follows the devices.
        # A lesson has up to some thousand heats, so each is stored alone, after a whole state.
        self.base: Competition | None = None
        self.log: tuple[Bout, ...] = ()
        self._basis: object = None  # what the schedule was worked out from
        self._resizable = True
        self._points: tuple[object, dict[int, int]] = (None, {})

    @property
    def competition(self) -> Competition:
        assert self.schedule
        return self.schedule.competition

    @property
    def is_over(self) -> bool:
        return bool(self.schedule and self.competition.draw and not self.schedule.upcoming)

    @property
    def points(self) -> dict[int, int]:
        if self._points[0] is not (draw := self.competition.draw):
            self._points = (draw, draw.points() if draw else {})
        return self._points[1]

    def take_up(self, competition: Competition, devices: Devices) -> None:
        self.devices, self.format_is_chosen, self._resizable = devices, True, False
        self.hold(competition)

    def follow_the_table(self, *, resizable: bool) -> None:
        """Heats take another size only between rounds."""
        self._resizable = resizable
        if self._basis != self._surroundings():
            self.hold(self.competition)

    def hold(self, competition: Competition, after: Bout | None = None) -> None:
        given = competition
        competition = self._fitted(competition)
        if after and competition is given:
            self.log += (after,)
        elif not self.schedule or competition is not self.competition:
            self.base, self.log = competition, ()
        self._basis = self._surroundings()
        self.schedule = look_ahead(self.table, competition, self.devices)
        self._classroom.event = competition.name

    def tell(
        self, competition: Competition, step: steps.ClassStep, after: Bout | None = None
    ) -> None:
        classroom, reopens = self._classroom, self.is_over
        after = after if classroom.key else None
        self.hold(competition, after)
        assert self.schedule
        if competition.bouts and not classroom.key:
            classroom.key = classroom.begin(classroom.name, ())
        if classroom.key:
            winners = self.schedule.winners if self.is_over else None
            step = replace(step, reopens=reopens, winners=winners)
            classroom.record(Happened(classroom.now_ns, step, after or competition))

    def add(self, bout: Bout, *, alone: bool = False) -> None:
        """Take a heat's result. One of many is stored `alone`."""
        assert self.schedule
        before, names = self.competition, self.schedule.names
        places = [[names[pupil] for pupil in place] for place in bout.places]
        step = steps.HeatPlayed(stage_of(self.schedule.draw, bout.heat), places)
        after = before.with_bouts([bout])
        key = self.table.settings.deck
        if alone and before.deck and before.deck_key == key:
            self.tell(after, step, bout)
            return
        has_cards = before.plan.is_lesson or before.plan.game != QUIZ
        deck = self.table.supply(Deck).digest * has_cards
        self.tell(replace(after, deck=deck, deck_key=deck and key), step)

    def _surroundings(self) -> object:
        table = self.table
        return table.connected, table.supply(Deck), table.settings, self.devices, self._resizable

    def _fitted(self, competition: Competition) -> Competition:
        """Return it with heats that fit the devices, and until it is chosen, their best format."""
        draw, plan = competition.draw, competition.plan
        if draw and (isinstance(draw, Relay | Lesson) or not self._resizable):
            return competition
        stations, own = self.devices.stations(self.table), self.devices.seats(self.table)
        if draw:
            size = plan.heat_size(room_for(competition, stations, own))
            return (
                competition
                if size == draw.size
                else replace(competition, draw=replace(draw, size=size))
            )
        all_have = own and (not stations or own.keys() >= {*competition.order})
        suits = bool(competition.listless or all_have)
        if self.format_is_chosen or suits == plan.is_lesson:
            return competition
        return replace(competition, plan=replace(plan, format="lesson" if suits else "heats"))
