"""The class as an activity. Its seats are stations, which bear a pupil's name during a heat."""

from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from firstpress.activities.classroom import steps
from firstpress.activities.classroom.competition import Competition, HeatFigures, stage_of
from firstpress.activities.classroom.heat import CurrentHeat, heat_questions
from firstpress.activities.classroom.menus import options
from firstpress.activities.classroom.plan import QUIZ, Plan
from firstpress.activities.classroom.results import strongest_first
from firstpress.activities.classroom.schedule import Schedule, look_ahead
from firstpress.activities.dobble import Game, dealt
from firstpress.activities.quiz import QuizActivity
from firstpress.cards.deck import Deck
from firstpress.claims.styles import Either
from firstpress.contests.relay import Relay
from firstpress.errors import Refusal
from firstpress.games.dobble.minigame import Minigame
from firstpress.games.quiz.questions import QuestionSet
from firstpress.table import inputs as m
from firstpress.table import items
from firstpress.table.activity import Activity, LeftOff, Mode, Returned
from firstpress.table.events import Abandoned, Happened, Saved, restored
from firstpress.table.menu import Field, Item, Menu, Question
from firstpress.table.results import Result
from firstpress.table.seats import Seat, Viewer, kind_of, tidy_name
from firstpress.table.undo import Undos
from firstpress.units import SECOND
from firstpress.words import _, listed

LEAVING_NS = 2 * SECOND  # in which a press still comes from the last heat's pupil

Page = Literal["choose", "setup", "next", "pupils", "over"]
_IDLE = ("choose", "setup", "over")


class Enter(m.Input, frozen=True):
    """Bring a competition to the table, new or from an earlier day."""

    competition: Competition


class ClassView(Struct, frozen=True):
    page: Page
    schedule: Schedule | None
    ready: frozenset[int]
    turns: int  # of the standings' pages
    written: int  # how many questions a quiz would have

    @property
    def idle(self) -> bool:
        """Tell whether another competition could take this one's place, with nothing lost."""
        return self.page in _IDLE


class _Saved(Struct, frozen=True):
    competition: Competition
    key: str
    running: CurrentHeat | None
    quiz: Any


class Classroom(Activity):
    name: ClassVar[str] = "class"
    supervised: ClassVar[bool] = True

    def __init__(self, parent: Activity, saved: Saved | None = None) -> None:
        super().__init__(parent)
        self._schedule: Schedule | None = None
        self._basis: object = None  # what the schedule was worked out from
        self._heat: CurrentHeat | None = None
        self._register_open = False
        self._ready: set[int] = set()
        self._turns = 0
        self._added: list[int] = []  # pupils who were typed in here
        self._since_ns = self.now_ns
        self.undos: Undos[HeatFigures | None] = Undos(self._take_back)  # None is the draw
        if saved:
            kept = restored(saved["activity"], _Saved)
            self.key, self._heat = kept.key, kept.running
            self._hold(kept.competition)
            # An earlier release saved the seats under their pupils' names.
            for seat, label in self._heat.labels.items() if self._heat else ():
                self.table.send(m.ChangeSeat(seat, {"label": label}))
            if self._heat and kept.quiz:
                quiz = {**saved, "activity": kept.quiz}
                self.staged.append(QuizActivity(self, quiz, seats=self._heat.pupils))
            else:
                self.staged += Game.resumed(self, saved)
            self._heat = self._heat if self.staged else None  # It was still being explained.
            self.recorded = self.result

    @property
    def seats(self) -> Mapping[int, Seat]:
        """No pupil's name gets to the table's own seats, which outlast the class."""
        seats, heat, schedule = super().seats, self._heat, self._schedule
        if not (heat and schedule):
            return seats
        named = {n: schedule.names[pupil] for n, pupil in heat.pupils.items() if n in seats}
        return {**seats, **{n: replace(seats[n], label=name) for n, name in named.items()}}

    @property
    def mode(self) -> Mode:
        return Mode(self.name, played=self._page == "next")

    @property
    def result(self) -> Result | None:
        won = self._schedule and self._competition.draw and not self._schedule.upcoming
        return Result([], {}) if won else None

    def take(self, given: m.Input) -> bool:
        match given:
            case m.Tick() | m.SeatsChanged() if self._is_outdated():
                self._hold(self._competition)
            case Enter(competition):
                self._enter(competition)
            case m.Pressed(seat, press) if press.earliest_ns > self._since_ns + LEAVING_NS:
                self._check_in(seat)
            case m.Referee("right") if self._page == "next":
                self._start_heat()
            case m.Pause() | m.Covered():
                self._open_register(isinstance(given, m.Pause) and self._page == "next")
            case Returned(game):
                self._end_game(game)
            case _:
                return False
        return True

    def menu(self, viewer: Viewer) -> Menu:
        lobby, seats = items.to_lobby(), items.removals(self.seats)
        if not (schedule := self._schedule):
            return Menu({"ways": [lobby], "seats": seats})
        played, undo = schedule.draw.played, Item("undo", _("Back to set-up"), m.Undo())
        if played:
            who = listed(schedule.names[pupil] for pupil in played[-1].pupils)
            again = Question(_("Play heat %(number)d again?", number=len(played)), who)
            undo = replace(undo, label=_("Undo last heat"), ask=again)
        kept = _(
            "The results so far are kept, and you can go on another day from the class's page."
        )
        detail = kept if played else _("No heat has been played yet.")
        sure = Question(
            _("Stop here?"), detail, _("Stop for today"), _("Keep playing"), "stop", False
        )
        stop = Item("end", _("Stop"), m.Quit(), ask=sure)
        turn = Item("turn", _("Next page"), self._turn, repeats=True)
        pupils = Item("pupils", _("Pupils"), partial(self._open_register, True))
        match self._page:
            case "setup":
                ways = [Item("draw", _("Make the draw"), self._draw), lobby]
                return Menu(
                    {"ways": ways, **options(schedule, self._plan), "seats": seats}, main="draw"
                )
            case "next":
                start = Item("heat", _("Start"), self._start_heat)
                return Menu({"ways": [start, pupils, undo, turn, stop]}, main="heat")
            case "pupils":
                here = set(schedule.draw.present)
                toggles = [
                    Item(f"pupil:{n}", name, partial(self._toggle, n), _("away") * (n not in here))
                    for n, name in enumerate(schedule.names)
                ]
                ways = [items.done(partial(self._open_register, False)), stop]
                # A new key for each newcomer, so that the field is empty again.
                new = Field(
                    f"new:{len(toggles)}", _("Somebody new"), "", self._add_pupil, confirmed=True
                )
                names = schedule.competition.pupils
                added = (
                    Field(
                        f"added:{n}", _("Correct the name"), names[n], partial(self._respell, n), n
                    )
                    for n in self._added
                )
                return Menu(
                    {"ways": ways, "pupils": toggles, "seats": seats}, (new, *added), main="back"
                )
        changes = [undo, *[pupils] * (not schedule.draw.decided)]
        return Menu({"ways": [lobby, Item("again", _("Play again"), self._again), *changes, turn]})

    def view(self, viewer: Viewer) -> dict[str, object]:
        """A phone is a station like any pad, and is told nothing of the class."""
        written = len(self.table.supply(QuestionSet).questions)
        own = ClassView(self._page, self._schedule, frozenset(self._ready), self._turns, written)
        return {} if viewer.role == "phone" else {"classroom": own}

    def save(self) -> Saved | None:
        if self._page in _IDLE:
            return None
        inner = self.saved_inner()
        own = _Saved(self._competition, self.key, self._heat, inner.get("activity"))
        return {**inner, "activity": own}

    def left_off(self) -> LeftOff:
        competition = self._competition
        return LeftOff(f"{competition.name}: {competition.progress}", {}, bool(competition.bouts))

    @property
    def _competition(self) -> Competition:
        assert self._schedule
        return self._schedule.competition

    @property
    def _page(self) -> Page:
        if not self._schedule:
            return "choose"
        if not self._competition.draw:
            return "setup"
        return "pupils" if self._register_open else "next" if self._schedule.upcoming else "over"

    def _surroundings(self) -> tuple[tuple[int, ...], object]:
        table = self.table
        stations = sorted(n for n, seat in table.seats.items() if not seat.is_away(table.connected))
        return tuple(stations), (table.supply(Deck), table.settings)

    def _is_outdated(self) -> bool:
        return bool(self._schedule and not self._heat and self._basis != self._surroundings())

    def _enter(self, competition: Competition) -> None:
        self.close()
        for pad in sorted(self.table.connected):
            if kind_of(pad) == "pad" and (free := self.table.seats.free(self.most_seats)):
                self.table.send(m.Sit(pad, seat=free))
        self.key, self._register_open, self._since_ns = "", False, self.now_ns
        self._added = []
        identity = competition.identity or f"{self.table.rng.getrandbits(64):016x}"
        self._hold(replace(competition, identity=identity))

    def _hold(self, competition: Competition) -> None:
        draw = competition.draw
        self._basis = stations, _rest = self._surroundings()
        if draw and not isinstance(draw, Relay) and not self._heat:
            size = competition.plan.heat_size(len(stations))
            competition = replace(competition, draw=replace(draw, size=size))
        self._schedule = look_ahead(self.table, competition, stations)
        self._ready, self._turns, self.event = set(), 0, competition.name
        self.undos[:] = [None, *competition.bouts] if draw else []

    def _tell(self, competition: Competition, step: steps.ClassStep) -> None:
        reopens = self.result is not None
        self._hold(competition)
        assert self._schedule
        if competition.bouts and not self.key:
            self.key = self.begin(self.name, ())
        if self.key:
            winners = self._schedule.winners if self.result else None
            step = replace(step, reopens=reopens, winners=winners)
            self.record(Happened(self.now_ns, step, competition))

    def _plan(self, plan: Plan) -> None:
        self._hold(replace(self._competition, plan=plan))

    def _draw(self) -> None:
        self._hold(replace(self._competition, draw=self._playable().draw))
        self._since_ns = self.now_ns

    def _again(self) -> None:
        last = self._competition
        assert last.draw
        order = tuple(strongest_first(last.pupil_ids, last.draw.present, last))
        self._enter(Competition(last.name, last.pupils, order, last.plan, ids=last.ids))

    def _turn(self) -> None:
        self._turns += 1

    def _open_register(self, wanted: bool) -> None:
        self._register_open = wanted

    def _toggle(self, pupil: int) -> None:
        after = self._competition.toggled(pupil)
        assert after.draw
        self._tell(
            after, (steps.Left if pupil in after.draw.away else steps.Joined)(after.pupils[pupil])
        )

    def _add_pupil(self, text: str) -> None:
        if name := tidy_name(text):
            self._tell(self._competition.with_newcomer(name), steps.Joined(name))
            self._added.append(len(self._competition.pupils) - 1)

    def _respell(self, pupil: int, text: str) -> None:
        if name := tidy_name(text):
            step = steps.Respelt(self._competition.pupils[pupil], name)
            self._tell(self._competition.with_name(pupil, name), step)

    def _take_back(self, heat: HeatFigures | None) -> None:
        for key in heat.games if heat else ():
            self.record(Happened(self.now_ns, steps.HeatStruckOut()), key)
            self.record(Abandoned(self.now_ns), key)
        step = steps.TakenBack("heat" if heat else "draw")
        self._tell(self._competition.undone(), step)
        self._register_open, self._since_ns = False, self.now_ns
        self.table.send(m.Announce(f"{step.news()}."))

    def _playable(self) -> Schedule:
        assert self._schedule
        if self._schedule.trouble:
            raise Refusal(self._schedule.trouble)
        return self._schedule

    def _check_in(self, seat: int) -> None:
        """The heat starts when each of its pupils has pressed."""
        assert self._schedule
        if seat in (seats := self._schedule.seating(self._schedule.upcoming[0])):
            self._ready.add(seat)
            self.cue([seat], "count")
            if all(each in self._ready or self.seats[each].bot for each in seats):
                self._start_heat()

    def _start_heat(self) -> None:
        schedule, table, plan = self._playable(), self.table, self._competition.plan
        pupils = schedule.seating(schedule.upcoming[0])
        if plan.game == QUIZ and any(self.seats[seat].bot for seat in pupils):
            raise Refusal("A bot can't play a quiz. Remove it under Pupils.")
        cards = None if plan.game == QUIZ else dealt(table, plan.game, pupils, table.rng)
        labels = {seat: self.seats[seat].label for seat in pupils}
        self._heat = CurrentHeat(schedule.upcoming[0], pupils, labels)
        if cards:
            explain = table.settings.explain and not self.key
            self._stage(cards, explain=explain, limit_ns=plan.seconds * SECOND)
        else:
            questions = heat_questions(table.supply(QuestionSet), self._competition)
            self.staged.append(QuizActivity(self, seats=pupils, questions=questions))

    def _stage(self, cards: Minigame, **how: Any) -> None:
        assert self._heat
        self.staged.append(Game(self, cards, decisive=self._heat.decisive, duels_only=True, **how))

    def _end_game(self, game: Activity) -> None:
        """A quiz that leaves a tie which can't stand is followed by a duel."""
        assert self._heat
        assert self._schedule
        heat, since_ns, self._since_ns = self._heat, self._since_ns, self.now_ns
        if result := game.result:
            heat = heat.after(game.key, result)
        if result and isinstance(game, QuizActivity):
            self._heat = heat = replace(heat, scores=result.counts)
            if level := heat.tie_break():
                self._stage(level, style=Either())
                self._since_ns = since_ns
                return
        self._heat, self._ready = None, set()
        if result:
            figures = HeatFigures(heat.attempts, (self.now_ns - since_ns) // SECOND, heat.games)
            after = self._competition.after(heat.heat, heat.standings, figures)
            deck = "" if after.plan.game == QUIZ else self.table.supply(Deck).digest
            places = [[self._schedule.names[pupil] for pupil in at] for at in heat.standings]
            step = steps.HeatPlayed(stage_of(self._schedule.draw, heat.heat), places)
            self._tell(replace(after, deck=deck, deck_key=deck and self.table.settings.deck), step)
