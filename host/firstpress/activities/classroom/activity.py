"""The class as an activity: what its teacher and its pupils can do, and which heats are on."""

from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec import Struct, field
from msgspec.structs import replace

from firstpress.activities.classroom import menus, steps
from firstpress.activities.classroom.competition import Bout, Competition, HeatFigures, Played
from firstpress.activities.classroom.devices import Devices
from firstpress.activities.classroom.heat import CurrentHeat
from firstpress.activities.classroom.learning import in_list, padded
from firstpress.activities.classroom.ledger import Ledger
from firstpress.activities.classroom.plan import Plan
from firstpress.activities.classroom.register import Register, Relisted
from firstpress.activities.classroom.results import most_missed, strongest_first
from firstpress.activities.classroom.rounds import Begun, Rounds, fits_devices, side_by_side
from firstpress.activities.classroom.schedule import Schedule
from firstpress.activities.classroom.view import IDLE, Page, class_view, pupil_view
from firstpress.activities.dobble import Game, dealt
from firstpress.activities.quiz import QuizActivity
from firstpress.cards.deck import Deck
from firstpress.cards.sides import spoken
from firstpress.claims.styles import Either
from firstpress.contests.draw import Heat
from firstpress.contests.lesson import Lesson
from firstpress.errors import Refusal
from firstpress.games.dobble.minigame import Minigame
from firstpress.games.quiz.programme import share
from firstpress.games.quiz.questions import QuestionSet
from firstpress.games.quiz.word_quiz import word_quiz
from firstpress.table import inputs as m
from firstpress.table.activity import Activity, Decided, LeftOff, Mode, Progressed, Returned
from firstpress.table.events import Abandoned, Happened, Log, Saved, restored
from firstpress.table.menu import Menu
from firstpress.table.results import Chance, Result
from firstpress.table.seats import LOBBY_SEATS, MAX_SEATS, Viewer, kind_of
from firstpress.table.undo import Undos
from firstpress.units import SECOND
from firstpress.words import _, listed

LEAVING_NS = 2 * SECOND  # in which a press still comes from the last heat's pupil
MORE_MINUTES = 2
QUIZ_WORDS = 20

_GLANCE_NS = 2 * SECOND  # how often the standings follow the heats that are on


class Enter(m.Input, frozen=True):
    """Bring a competition to the table, new or from an earlier day."""

    competition: Competition
    at_once: bool = False  # with no set-up, if it can be played


class Dismiss(m.Input, frozen=True):
    """End the class, with any quiz whose result it is showing."""


class _Saved(Struct, frozen=True, omit_defaults=True):
    heading: Competition
    key: str
    running: CurrentHeat | None = None
    devices: Devices = field(default_factory=Devices)
    begun: dict[str, Heat] = field(default_factory=dict)  # on the pupils' devices
    asked: dict[str, str] = field(default_factory=dict)  # the word of each question


class Classroom(Activity):
    name: ClassVar[str] = "class"
    most_seats: ClassVar[int] = MAX_SEATS
    supervised: ClassVar[bool] = True

    def __init__(self, parent: Activity, saved: Saved | None = None) -> None:
        super().__init__(parent)
        self.ledger = Ledger(self)
        self.register = Register(self.ledger)
        self.rounds = Rounds(self, self.ledger)
        self.ready: set[int] = set()
        self.turns = 0  # of the standings' pages
        self.undos: Undos[HeatFigures | None] = Undos(self._take_back)  # None is the draw
        self._heat: CurrentHeat | None = None  # on the screen
        self._waiting: list[Heat] = []  # for the screen, in a round that has begun on devices
        self._asked: dict[str, str] = {}
        self._arranged: Schedule | None = None
        self._quiz_result: Result | None = None  # of a lesson that is a quiz, as it was counted
        self._ending = False
        self._since_ns = self._glance_ns = self.now_ns
        if saved:
            self._resume(saved)

    @property
    def mode(self) -> Mode:
        schedule = self.ledger.schedule
        return Mode(
            self.name,
            played=self.page == "next",
            handheld=True,
            admits_phones=schedule is not None,
            names_phones=schedule is not None and not schedule.competition.listless,
        )

    @property
    def result(self) -> Result | None:
        return Result([], {}) if self.ledger.is_over else None

    @property
    def page(self) -> Page:
        if not self.ledger.schedule:
            return "choose"
        if self.register.is_open or not self.ledger.competition.draw:
            return "pupils" if self.register.is_open else "setup"
        return "over" if self.ledger.is_over else "next" if self.upcoming else "round"

    @property
    def upcoming(self) -> list[Heat]:
        """Return the heats that are to be called up on the screen."""
        schedule, rounds = self.ledger.schedule, self.rounds
        if not schedule or schedule.competition.plan.is_lesson or rounds.paused_ns is not None:
            return []
        return self._waiting if rounds.heats or self._waiting else schedule.upcoming

    def inner(self, seat: int | None) -> Activity | None:
        """A pupil who is not in the screen's heat faces the class."""
        inner, own = super().inner(seat), self.table.seats.get(seat or 0)
        is_out = inner and own and not inner.has_seat(seat)
        return None if own and is_out and self.ledger.devices.is_personal(own.device) else inner

    def take(self, given: m.Input) -> bool:
        match given:
            case m.Tick():
                return self._advance()
            case m.SeatsChanged():
                self.register.follow_seats()
            case Enter(competition, at_once):
                self.enter(competition, at_once=at_once)
            case m.Pressed(seat, press) if press.earliest_ns > self._since_ns + LEAVING_NS:
                return self._check_in(seat)
            case m.Referee("right") if self.page == "next":
                self.start_heat()
            case m.Pause() if self.page == "round":
                self.pause(self.rounds.paused_ns is None)
            case m.Pause() | m.Covered():
                self.register.show(isinstance(given, m.Pause) and self.page == "next")
            case Dismiss():
                self.leave()
            case Relisted():
                self.register.follow_list(given)
            case Progressed(game, chances):
                self.rounds.progressed(game, chances)
            case Decided(game) if game.apart:
                self.rounds.decided(game)
            case Decided(game) if self.ledger.competition.plan.is_lesson:
                self._follow_word_quiz(game)
            case Returned(game) if game.apart:
                self.rounds.returned(game)
                self._arranged = None
            case Returned(game):
                self._end_game(game)
            case _:
                return False
        return True

    def menu(self, viewer: Viewer) -> Menu:
        return self.register.picker(viewer.phone) if viewer.phone else menus.menu(self)

    def view(self, viewer: Viewer) -> dict[str, object]:
        """A phone is told of its own pupil alone, once it has one."""
        if viewer.seat in self.table.apart:
            return {}
        if viewer.phone:
            return {"pupil": pupil_view(self, viewer.phone)}
        return {"classroom": class_view(self)}

    def timers(self) -> Iterable[int | None]:
        running = self.rounds.heats and self.rounds.paused_ns is None
        return [self._glance_ns, self.rounds.ends_ns] if running else ()

    def save(self) -> Saved | None:
        ledger = self.ledger
        if not ledger.heading or ledger.is_over:
            return None
        if self.page in IDLE and not ledger.devices.owners:
            return None
        begun, chances = self.rounds.begun
        own = _Saved(ledger.heading, self.key, self._heat, ledger.devices, begun, self._asked)
        return {**self.saved_inner(), "class": own, "heats": ledger.heats, "chances": chances}

    def left_off(self) -> LeftOff:
        competition = self.ledger.competition
        return LeftOff(f"{competition.name}: {competition.progress}", {}, bool(competition.bouts))

    def close(self) -> None:
        self.rounds.close()
        super().close()
        self.table.send(m.Lend({}))

    def leave(self) -> None:
        super().leave()
        for seat in self.ledger.devices.seats(self.table).values():
            self.table.send(m.Leave(seat))

    # What the teacher does

    def enter(
        self, competition: Competition, *, at_once: bool = False, same_format: bool = False
    ) -> None:
        self.close()
        table = self.table
        pads = sorted(each for each in table.connected if kind_of(each) == "pad")
        for pad in pads:
            has_room = sum(seat.kind != "phone" for seat in table.seats.values()) < LOBBY_SEATS
            if has_room and (free := table.seats.free(self.most_seats)):
                table.send(m.Sit(pad, seat=free))
        self.key, self._since_ns, self._waiting, self._ending = "", self.now_ns, [], False
        self._heat, self._asked = None, {}
        self.rounds.learn_from(competition)
        identity = competition.identity or self.new_key()
        chosen = at_once or same_format
        self.register.enter(replace(competition, identity=identity), format_is_chosen=chosen)
        if at_once and self.ledger.schedule and not self.ledger.schedule.trouble:
            self.draw()

    def let_pupils_join(self) -> None:
        """With no class chosen, they type their own names."""
        self.table.send(m.Phones("on"))
        if not self.ledger.schedule:
            self.enter(Competition(_("My class"), (), (), Plan("lesson"), listless=True))

    def draw(self) -> None:
        schedule = self._playable()
        self.ledger.hold(replace(schedule.competition, draw=schedule.draw))
        self._since_ns, focus = self.now_ns, schedule.competition.focus
        if lost := sorted(focus - in_list(focus, self.table.supply(Deck).whole_list).keys()):
            text = _("No longer among the words: %(words)s.", words=listed(map(spoken, lost)))
            self.table.send(m.Announce(text))
        if schedule.competition.plan.is_lesson and schedule.competition.plan.is_quiz:
            self._start_word_quiz()

    def again(
        self, *, missed: bool = False, asked_side: int | None = None, spelt: bool = False
    ) -> None:
        """Make a new competition of this one. A lesson on the missed words or a quiz starts now."""
        last, at_once = self.ledger.competition, missed or asked_side is not None
        if at_once and len(self.ledger.devices.owners) < 2:
            raise Refusal("It takes two pupils with their own devices. Let them scan the code.")
        order = strongest_first(last.pupil_ids, last.present, last) if last.draw else last.order
        plan = replace(last.plan, asked_side=asked_side, spelt=spelt)
        plan = replace(plan, format="lesson") if at_once else plan
        focus = most_missed(last) if missed else () if last.draw else last.focus
        new = Competition(last.name, last.pupils, (*order,), plan, ids=last.ids)
        self.enter(
            replace(new, listless=last.listless, focus=focus), at_once=at_once, same_format=True
        )

    def pause(self, wanted: bool) -> None:
        self.rounds.pause(wanted)
        self._arranged = None

    def add_time(self) -> None:
        competition = self.ledger.competition
        draw = competition.draw
        assert isinstance(draw, Lesson)
        longer = replace(competition, draw=replace(draw, rounds=draw.rounds + MORE_MINUTES))
        self.ledger.tell(longer, steps.LessonTimed(draw.rounds + MORE_MINUTES))

    def end_lesson(self) -> None:
        """The heats that are on count as they stand."""
        self._ending, self._arranged = True, None
        self.rounds.call_time()

    def turn(self) -> None:
        self.turns += 1

    def start_heat(self) -> None:
        schedule, table = self._playable(), self.table
        competition, heat = schedule.competition, self.upcoming[0]
        pupils, plan = schedule.seating(heat), competition.plan
        if plan.is_quiz and any(self.seats[seat].bot for seat in pupils):
            raise Refusal("A bot can't play a quiz. Remove it under Pupils.")
        if plan.is_quiz:
            self._put_on(heat, pupils)
            whole, turn = table.supply(QuestionSet), len(competition.bouts)
            agreed = table.settings.quiz.by_house_rules()
            own = replace(whole, questions=(*share(whole.questions, plan.questions, turn),))
            self.staged.append(QuizActivity(self, seats=pupils, questions=own, agreed=agreed))
            return
        deck = self.rounds.deck(competition, heat.pupils, small=False)
        cards = dealt(table, plan.game, sorted(pupils), table.rng, deck=deck)
        explain = table.settings.explain and not self.key
        self._put_on(heat, pupils)
        self._stage(cards, explain=explain, limit_ns=plan.seconds * SECOND, deck=deck)

    # What follows from it

    def _resume(self, saved: Saved) -> None:
        kept, heats = restored(saved["class"], _Saved), saved.get("heats", ())
        competition = kept.heading.with_heats(restored(heats, list[Played]))
        self._heat, self._asked = kept.running, kept.asked
        self.ledger.take_up(competition, kept.devices)
        self.ledger.go_on_in(kept.key)
        self.rounds.learn_from(competition)
        chances = restored(saved.get("chances", ()), list[tuple[str, Chance]])
        over = {key for figures in competition.bouts for key in figures.games}
        for key, heat in kept.begun.items():
            if key not in over:
                self.record(Abandoned(self.now_ns), key)
                self.rounds.cut(key, heat, Begun(kept.begun, Log(chances)))
        self._name_seats()
        if self._heat and saved.get("quiz"):
            self.staged.append(QuizActivity(self, saved, seats=self._heat.pupils))
        else:
            self.staged += Game.resumed(self, saved)
        self._heat = self._heat if self.staged else None  # It was still being explained.
        if kept.devices.owners and competition.draw and not (self.staged or self.result):
            self.rounds.pause(True)  # until the devices are back
        self.recorded = self.result

    def _advance(self) -> bool:
        ledger, rounds, now_ns = self.ledger, self.rounds, self.now_ns
        if not ledger.schedule:
            return False
        ledger.follow_the_table(resizable=not (self._heat or rounds.heats or self._waiting))
        running = bool(rounds.heats) and rounds.paused_ns is None
        if running and rounds.ends_ns and now_ns >= rounds.ends_ns:
            rounds.call_time()
        if due := running and now_ns >= self._glance_ns:
            self._glance_ns = now_ns + _GLANCE_NS
        if self._arranged is ledger.schedule:
            return due
        before, self._arranged = self._arranged, ledger.schedule
        self._arrange(ledger.schedule)
        if not before or before.upcoming[:1] != ledger.schedule.upcoming[:1]:
            self.ready, self.turns = set(), 0
        return True

    def _arrange(self, schedule: Schedule) -> None:
        """Put on the heats that need no call-up, and let everybody else practise."""
        competition, rounds = schedule.competition, self.rounds
        present, plan = set(competition.present), competition.plan
        own = {pupil: seat for pupil, seat in schedule.own_seats.items() if pupil in present}
        self._name_seats()
        rounds.keep_to(own)
        self._waiting = [heat for heat in self._waiting if present.issuperset(heat.pupils)]
        is_on = competition.draw and not self.ledger.is_over
        if is_on and not (rounds.heats or self._heat or self._waiting):
            if isinstance(competition.draw, Lesson):
                self._next_round(competition.draw, own)
            elif not plan.is_quiz and rounds.paused_ns is None:
                heats = side_by_side(schedule.upcoming)
                if apart := [heat for heat in heats if fits_devices(heat, own)]:
                    self._waiting = [heat for heat in heats if heat not in apart]
                    rounds.begin(competition, apart, own)
        called = self._heat.heat if self._heat else next(iter(self.upcoming), None)
        busy = {*(called.pupils if called else ()), *(rounds.pupils if plan.is_lesson else ())}
        idle = is_on and not (self._ending or self.ledger.is_over)
        # A device may have changed hands during the screen's heat.
        busy |= {pupil for pupil, seat in own.items() if self._heat and seat in self._heat.pupils}
        rounds.practise(competition, {p: own[p] for p in own if idle and p not in busy})
        undoable = competition.draw and not (plan.is_lesson or rounds.heats or self._waiting)
        self.undos[:] = [None, *competition.bouts] if undoable else []

    def _next_round(self, lesson: Lesson, own: dict[int, int]) -> None:
        competition, rounds, table = self.ledger.competition, self.rounds, self.table
        rounds.pupils = frozenset()
        if self._ending or lesson.quiz or lesson.rounds_played >= lesson.rounds:
            self._end_lesson()
        elif rounds.paused_ns is None:
            here = [p for p, seat in own.items() if not table.seats[seat].is_away(table.connected)]
            matches = rounds.learners.matched(here, table.rng)
            if matches:
                rounds.begin(
                    competition, [Heat(lesson.rounds_played + 1, it) for it in matches], own
                )

    def _end_lesson(self) -> None:
        """One in which nothing was played goes back to its set-up."""
        competition, lesson = self.ledger.competition, self.ledger.competition.draw
        assert isinstance(lesson, Lesson)
        self.rounds.pause(False)
        self._ending = False
        if lesson.played:
            ended = replace(competition, draw=lesson.ended())
        else:
            plan = replace(competition.plan, asked_side=None)
            ended = replace(competition, draw=None, plan=plan, order=(*lesson.present,))
        self.ledger.tell(ended, steps.LessonEnded())

    def _name_seats(self) -> None:
        schedule = self.ledger.schedule
        assert schedule
        pupils = {seat: pupil for pupil, seat in schedule.own_seats.items()}
        pupils |= self._heat.pupils if self._heat else {}
        players = schedule.competition.players
        self.table.send(m.Lend({seat: players[pupil] for seat, pupil in pupils.items()}))

    def _take_back(self, heat: HeatFigures | None) -> None:
        for key in heat.games if heat else ():
            self.record(Happened(self.now_ns, steps.HeatStruckOut()), key)
            self.record(Abandoned(self.now_ns), key)
        step = steps.TakenBack("heat" if heat else "draw")
        self.ledger.tell(self.ledger.competition.undone(), step)
        self.register.show(False)
        self._since_ns = self.now_ns
        self.table.send(m.Announce(f"{step.news(str)}."))

    def _playable(self) -> Schedule:
        schedule = self.ledger.schedule
        assert schedule
        if schedule.trouble:
            raise Refusal(schedule.trouble)
        return schedule

    def _check_in(self, seat: int) -> bool:
        """The heat starts when each of its pupils has pressed."""
        schedule = self.ledger.schedule
        assert schedule
        if self._heat or seat not in (seats := schedule.seating(self.upcoming[0])):
            return False
        self.ready.add(seat)
        self.cue([seat], "count")
        if all(each in self.ready or self.seats[each].bot for each in seats):
            self.start_heat()
        return True

    def _put_on(self, heat: Heat, pupils: dict[int, int]) -> None:
        self._heat, self._arranged, self._quiz_result = CurrentHeat(heat, pupils), None, None
        self.ledger.open()
        self.rounds.stop_practice(pupils)
        self._name_seats()

    def _start_word_quiz(self) -> None:
        schedule, deck = self._playable(), self.table.supply(Deck)
        competition, own = schedule.competition, schedule.own_seats
        pupils = {own[pupil]: pupil for pupil in competition.present if pupil in own}
        words, side = padded(competition.focus, deck.whole_list), competition.plan.asked_side or 0
        rng, spelt = self.table.rng, competition.plan.spelt
        questions, self._asked = word_quiz(deck, words, side, QUIZ_WORDS, rng, spelt=spelt)
        agreed = self.table.settings.quiz.by_house_rules()
        self._put_on(Heat(1, (*pupils.values(),)), pupils)
        self.staged.append(QuizActivity(self, seats=pupils, questions=questions, agreed=agreed))

    def _stage(self, cards: Minigame, **how: Any) -> None:
        assert self._heat
        self.staged.append(Game(self, cards, through=self._heat.heat.through, **how))

    def _bout(self, heat: CurrentHeat) -> Bout:
        words = self._asked
        chances = (replace(it, sought=words.get(it.sought, it.sought)) for it in heat.chances)
        figures = HeatFigures((*chances,), (self.now_ns - self._since_ns) // SECOND, heat.games)
        return Bout(heat.heat, heat.standings, figures)

    def _follow_word_quiz(self, quiz: Activity) -> None:
        """Its result is the lesson's as soon as it is shown, and with any correction."""
        if not self._heat or (result := quiz.result) == self._quiz_result:
            return
        self._quiz_result = result
        if self.ledger.competition.bouts:
            self.ledger.tell(self.ledger.competition.undone(), steps.TakenBack("heat"))
        if result:
            heat = self._heat.after(quiz.key, result)
            scores = tuple(result.counts.get(seat, 0) for seat in heat.pupils)
            self.ledger.add(self._bout(replace(heat, heat=replace(heat.heat, scores=scores))))
            self._end_lesson()

    def _end_game(self, game: Activity) -> None:
        """A quiz that leaves a tie which can't stand is followed by a duel."""
        assert self._heat
        if self.ledger.competition.plan.is_lesson:
            self._follow_word_quiz(game)
        elif result := game.result:
            heat = self._heat.after(game.key, result)
            if isinstance(game, QuizActivity):
                self._heat = heat = replace(heat, scores=result.counts)
                if level := heat.tie_break():
                    self._stage(level, style=Either())
                    return
            self._waiting = [each for each in self._waiting if each != heat.heat]
            self.ledger.add(self._bout(heat))
        self._asked, self._heat, self._arranged, self._since_ns = {}, None, None, self.now_ns
