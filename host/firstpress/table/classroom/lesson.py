"""The class as an activity. Its seats are stations, which bear a pupil's name during a heat."""

from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from firstpress.contests.relay import Relay
from firstpress.errors import Refusal
from firstpress.table import messages as m
from firstpress.table import records
from firstpress.table.activity import Activity, restored
from firstpress.table.classroom import menus
from firstpress.table.classroom.competition import Bout, Competition, heat_name
from firstpress.table.classroom.plan import QUIZ, Plan
from firstpress.table.classroom.results import strongest_first
from firstpress.table.classroom.running import Running, heat_questions
from firstpress.table.classroom.view import IDLE, ClassView, Outlook, Page, look_ahead
from firstpress.table.menu import Menu
from firstpress.table.play import Play
from firstpress.table.quiz.night import QuizNight
from firstpress.table.room import Room
from firstpress.table.saved import LeftOff
from firstpress.table.seats import MAX_SEATS, kind_of, tidy_name
from firstpress.timing.verdict import Press
from firstpress.units import SECOND
from firstpress.words import N_, _

LEAVING_NS = 2 * SECOND  # in which a press still comes from the last heat's pupil


class _Saved(Struct, frozen=True):
    competition: Competition
    key: str
    running: Running | None
    quiz: Any


class Lesson(Activity):
    name: ClassVar[str] = "class"
    title: ClassVar[str] = N_("Class")
    picture: ClassVar[str] = "1F3EB"
    supervised: ClassVar[bool] = True

    def __init__(self, room: Room, now_ns: int) -> None:
        super().__init__(room, now_ns)
        self._outlook: Outlook | None = None
        self._basis: object = None  # what the outlook was worked out from
        self._key = ""
        self._running: Running | None = None
        self._opened: Page | None = None
        self._ready: set[int] = set()
        self._turns = 0
        self._since_ns = now_ns

    @classmethod
    def resumed(cls, room: Room, saved: object, now_ns: int) -> Self:
        lesson, kept = cls(room, now_ns), restored(saved, _Saved)
        lesson._key, lesson._running = kept.key, kept.running
        lesson._take(kept.competition)
        if kept.quiz:
            lesson.guest = QuizNight.resumed(room, kept.quiz, now_ns)
        return lesson

    @classmethod
    def left_off(cls, saved: object) -> LeftOff:
        kept = restored(saved, _Saved)
        games = [kept.key] * bool(kept.key)
        games += QuizNight.left_off(kept.quiz).games if kept.quiz else []
        note = f"{kept.competition.name}: {kept.competition.progress}"
        return LeftOff(games, note, {}, kept=bool(kept.competition.bouts))

    def saved(self) -> object:
        if self._page in IDLE:
            return None
        return _Saved(
            self._competition, self._key, self._running, self.guest and self.guest.saved()
        )

    @property
    def _competition(self) -> Competition:
        assert self._outlook
        return self._outlook.competition

    @property
    def _page(self) -> Page:
        if not self._outlook:
            return "choose"
        if not self._competition.draw:
            return "setup"
        return self._opened or ("next" if self._outlook.upcoming else "over")

    def menu(self) -> Menu:
        return menus.menu(self.room, self._page, self._outlook)

    def view(self, now_ns: int) -> ClassView:
        ready = frozenset(self._ready)
        return ClassView(self._page, self._outlook, ready, self._turns, self.room.questions)

    @property
    def admits(self) -> bool:
        return not self._running

    @property
    def finished(self) -> bool:
        return self._page == "over"

    @property
    def takes_presses(self) -> bool:
        return self._page == "next"

    def ask(self, ask: m.Ask, now_ns: int) -> None:
        match ask.request:
            case Competition() as competition:
                self._load(competition, now_ns)
            case Plan() as plan:
                self._take(replace(self._competition, plan=plan))
            case menus.Wish("draw"):
                assert self._outlook
                self._require_playable()
                self._take(replace(self._competition, draw=self._outlook.draw))
                self._since_ns = now_ns
            case menus.Wish("heat"):
                self._start_heat(now_ns)
            case menus.Wish("toggle", pupil):
                competition = self._competition.toggled(pupil)
                name = competition.pupils[pupil]
                if competition.draw and pupil in competition.draw.away:
                    self._record(competition, _("%(name)s leaves", name=name), now_ns)
                else:
                    self._record(competition, _("%(name)s joins", name=name), now_ns)
            case menus.Wish("turn"):
                self._turns += 1
            case menus.Wish("again"):
                last = self._competition
                assert last.draw
                order = tuple(strongest_first(last.pupils, last.draw.present, last))
                self._load(Competition(last.name, last.pupils, order, last.plan), now_ns)
            case menus.Wish("pupils" | "end" as page):
                self._opened = page
            case menus.Wish("back"):
                self._opened = None
            case _:
                raise Refusal(_("Only the teacher's buttons run the class."))

    def press(self, seat: int, press: Press, now_ns: int) -> None:
        """The heat starts when each of its pupils has pressed."""
        assert self._outlook
        seats = self._outlook.seating(self._outlook.upcoming[0])
        if seat in seats and press.earliest_ns > self._since_ns + LEAVING_NS:
            self._ready.add(seat)
            self.room.cue([seat], "count")
            self.room.redraw()
            if all(each in self._ready or self.room.seats[each].bot for each in seats):
                self._start_heat(now_ns)

    def referee(self, event: m.Referee, now_ns: int) -> bool:
        if starts := self._page == "next" and event.button == "right":
            self._start_heat(now_ns)
        return starts

    def write(self, key: str, text: str, now_ns: int) -> None:
        if name := tidy_name(text):
            competition = self._competition.with_newcomer(name)
            self._record(competition, _("%(name)s joins", name=name), now_ns)

    def pause(self, now_ns: int) -> None:
        self._opened = "pupils" if self._page == "next" else None

    def undo(self, now_ns: int) -> None:
        if not self._outlook:
            raise Refusal(_("There is nothing to undo."))
        text = _("The last heat is undone") if self._competition.bouts else _("The draw is undone")
        for bout in self._competition.bouts[-1:]:
            for key in bout.games:  # which are nobody's win any more
                self.room.store(key, records.Happened(now_ns, text, {"undone": -1}))
                self.room.store(key, records.Abandoned(now_ns))
        self._record(self._competition.undone(), text, now_ns)
        self._opened, self._since_ns = None, now_ns
        self.room.announce(f"{text}.", now_ns)

    def staged(self, play: Play | None, now_ns: int) -> None:
        assert self._running
        self._end_heat(self._running.played(play) if play else None, now_ns)

    def dismiss(self, now_ns: int) -> None:
        """A quiz that leaves a tie which can't stand is followed by a duel."""
        quiz, self.guest = self.guest, None
        assert self._running
        assert isinstance(quiz, QuizNight)
        quiz.close(now_ns)
        if not (quiz.match and quiz.finished):
            self._end_heat(None, now_ns)
            return
        self._running = self._running.quizzed(quiz.match)
        self.staging = self._running.tie_break()
        if not self.staging:
            self._end_heat(self._running, now_ns)

    def reseat(self, now_ns: int) -> None:
        self.advance(now_ns)

    def advance(self, now_ns: int) -> None:
        if self._outlook and not self._running and self._basis != self._surroundings():
            self._take(self._competition)

    def close(self, now_ns: int) -> None:
        if self._key and not self._is_won:
            self.room.store(self._key, records.Abandoned(now_ns))

    @property
    def _is_won(self) -> bool:
        return bool(self._outlook and self._competition.draw and not self._outlook.upcoming)

    def _surroundings(self) -> tuple[tuple[int, ...], object]:
        room = self.room
        stations = tuple(sorted(n for n, seat in room.seats.items() if not room.is_away(seat)))
        return stations, (room.deck, room.settings)

    def _load(self, competition: Competition, now_ns: int) -> None:
        room = self.room
        self.close(now_ns)
        for pad in sorted(room.pads):
            if kind_of(pad) == "pad" and not room.seats.of(pad) and len(room.seats) < MAX_SEATS:
                room.seats.sit(number := room.seats.require_free(MAX_SEATS), pad, None, "")
                room.cue([number], "seated")
        room.watch()
        self._key, self._opened, self._since_ns = "", None, now_ns
        identity = competition.identity or f"{room.rng.getrandbits(64):016x}"
        self._take(replace(competition, identity=identity))

    def _take(self, competition: Competition) -> None:
        room, draw = self.room, competition.draw
        self._basis = stations, _rest = self._surroundings()
        if draw and not isinstance(draw, Relay) and not self._running:
            size = competition.plan.heat_size(len(stations))
            competition = replace(competition, draw=replace(draw, size=size))
        self._outlook = look_ahead(room, competition, stations)
        self._ready, self._turns = set(), 0
        room.event, room.changed = competition.name, True
        room.redraw()

    def _record(self, competition: Competition, text: str, now_ns: int) -> None:
        facts = {"undone": 0} if self._is_won else None  # which takes back its end
        self._take(competition)
        assert self._outlook
        if competition.bouts and not self._key:
            self._key = self.room.begin(self.name, now_ns, players=())
        if self._key:
            if self._is_won:
                text += ". " + _("%(names)s won.", names=self._outlook.winners)
            self.room.store(self._key, records.Happened(now_ns, text, facts, competition))
            if self._is_won:
                self.room.store(self._key, records.Ended(now_ns, [], {}))
        self.room.commit_first()

    def _require_playable(self) -> None:
        if self._outlook and self._outlook.trouble:
            raise Refusal(self._outlook.trouble)

    def _start_heat(self, now_ns: int) -> None:
        room, outlook, competition = self.room, self._outlook, self._competition
        assert outlook
        self._require_playable()
        running = Running(outlook.upcoming[0], outlook.seating(outlook.upcoming[0]))
        if competition.plan.game != QUIZ:
            self.staging = running.staging(room, competition.plan, first=not self._key)
        elif any(room.seats[seat].bot for seat in running.pupils):
            raise Refusal(_("A bot can't play a quiz. Remove it under Pupils."))
        self._running = running.seated(room, outlook.names)
        if not self.staging:
            questions = heat_questions(room.questions, competition)
            self.guest = QuizNight.heat(room, questions, room.settings.quiz, running.pupils, now_ns)
        room.changed = True

    def _end_heat(self, ended: Running | None, now_ns: int) -> None:
        assert self._running
        assert self._outlook
        self._running.unseat(self.room)
        self._running, self._ready = None, set()
        if ended:
            names, draw = self._outlook.names, self._outlook.draw
            order = ", ".join(" = ".join(names[pupil] for pupil in at) for at in ended.standings)
            bout = Bout(ended.attempts, (now_ns - self._since_ns) // SECOND, ended.games)
            after = self._competition.after(ended.heat, ended.standings, bout)
            after = replace(after, deck="" if after.plan.game == QUIZ else self.room.deck.digest)
            self._record(after, f"{heat_name(draw, ended.heat)}: {order}", now_ns)
        self._since_ns = now_ns
