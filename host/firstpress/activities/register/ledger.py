"""The competition as it stands. Each change goes through here, to the schedule and the journal."""

from collections.abc import Callable

from msgspec.structs import replace

from firstpress.activities.register import steps
from firstpress.activities.register.competition import Bout, Change, Competition, stage_of
from firstpress.activities.register.devices import Devices
from firstpress.activities.register.plan import Plan
from firstpress.activities.register.schedule import Schedule, look_ahead, room_for
from firstpress.cards.deck import Deck
from firstpress.errors import Refusal
from firstpress.table.activity import Activity
from firstpress.table.events import Abandoned, Happened, Log


class Ledger:
    def __init__(self, classroom: Activity, with_outlook: Callable[[Schedule], Schedule]) -> None:
        self._classroom, self.table, self._with_outlook = classroom, classroom.table, with_outlook
        self.schedule: Schedule | None = None
        self.devices = Devices()
        self.format_is_chosen = False  # Until then, it follows the devices.
        # A lesson has up to some thousand heats, so each is stored by itself.
        self.heading: Competition | None = None
        self.heats = Log()
        self._told: tuple[Competition | None, int] = (None, 0)  # that heading, and so many heats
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
    def is_on(self) -> bool:
        return bool(self.schedule and self.competition.draw and self.schedule.upcoming)

    @property
    def points(self) -> dict[int, int]:
        if self._points[0] is not (draw := self.competition.draw):
            self._points = (draw, draw.points() if draw else {})
        return self._points[1]

    def playable(self) -> Schedule:
        """Return the schedule, or refuse if its next heat can't be played."""
        assert self.schedule
        if self.schedule.trouble:
            raise Refusal(self.schedule.trouble)
        return self.schedule

    def choose(self, plan: Plan) -> None:
        self.format_is_chosen |= plan.format != self.competition.plan.format
        self.hold(replace(self.competition, plan=plan))

    def take_up(self, competition: Competition, devices: Devices) -> None:
        self.devices, self.format_is_chosen, self._resizable = devices, True, False
        self.hold(competition)

    def follow_the_table(self, *, resizable: bool) -> None:
        """Heats take another size only between rounds."""
        self._resizable = resizable
        if self._basis != self._surroundings():
            self.hold(self.competition)

    def hold(self, competition: Competition) -> None:
        """Take it as it now stands, and work its schedule out anew."""
        before = self.schedule and self.competition
        competition = self._fitted(competition)
        if competition is not before:
            self.heading = competition.heading
        if not before or competition.bouts is not before.bouts:
            self.heats = Log(competition.heats)
        self._basis = self._surroundings()
        self.schedule = self._with_outlook(look_ahead(self.table, competition, self.devices))

    def open(self) -> None:
        """Give it its record in the journal, or go on with the one from an earlier day."""
        classroom, competition = self._classroom, self.competition
        if not classroom.key:
            own = {"form": competition.plan.form, "again": bool(competition.bouts)}
            key = classroom.begin(classroom.name, (), competition.identity, **own)
            self.go_on_in(key)

    def go_on_in(self, key: str) -> None:
        """Take it that the record of this key has all the heats so far."""
        self._classroom.key = key
        self._told = (None, len(self.heats))

    def tell(self, competition: Competition, step: steps.ClassStep) -> None:
        """Hold it, and record the step that has led to it."""
        classroom, reopens = self._classroom, self.is_over
        if competition.bouts or self.competition.bouts:
            self.open()
        self.hold(competition)
        assert self.schedule
        if not classroom.key:
            return
        heading, kept = self._told[0], min(self._told[1], len(self.heats))
        change = Change(kept, self.heats[kept:], None if self.heading == heading else self.heading)
        winners = self.schedule.winners if self.is_over else None
        step = replace(step, change=change, reopens=reopens, winners=winners)
        classroom.record(Happened(classroom.now_ns, step))
        self._told = (self.heading, len(self.heats))
        if not competition.draw:  # The next draw is another competition.
            classroom.record(Abandoned(classroom.now_ns))
            classroom.key = ""
            self.hold(replace(self.competition, identity=classroom.new_key()))

    def add(self, bout: Bout) -> None:
        """Take a heat's result."""
        assert self.schedule
        before, key = self.competition, self.table.settings.deck
        after = before.after(bout.heat, bout.places, bout.figures)
        if not before.plan.asks_questions:
            after = replace(after, deck=self.table.supply(Deck).digest, deck_key=key)
        self.tell(after, steps.HeatPlayed(stage_of(self.schedule.draw, bout.heat)))

    def _surroundings(self) -> object:
        table = self.table
        return table.connected, table.supply(Deck), table.settings, self.devices, self._resizable

    def _fitted(self, competition: Competition) -> Competition:
        """Return it with heats that fit the devices, and until it is chosen, their best format."""
        draw, plan = competition.draw, competition.plan
        if draw and not (draw.resizable and self._resizable):
            return competition
        shared_seats, own = self.devices.shared_seats(self.table), self.devices.seats(self.table)
        if draw:
            size = plan.heat_size(room_for(competition, shared_seats, own))
            return (
                competition
                if size == draw.size
                else replace(competition, draw=replace(draw, size=size))
            )
        all_have = own and (not shared_seats or own.keys() >= {*competition.order})
        suits = bool(competition.listless or all_have)
        if self.format_is_chosen or suits == (plan.format == "lesson"):
            return competition
        return replace(competition, plan=replace(plan, format="lesson" if suits else "heats"))
