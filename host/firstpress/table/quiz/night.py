"""The quiz as an activity: its set-up, and the way from each button to the match."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from firstpress.claims.call import BOUNCE_NS
from firstpress.errors import Refusal
from firstpress.games.quiz.game import Quiz
from firstpress.games.quiz.options import Options
from firstpress.games.quiz.questions import QuestionSet
from firstpress.table import messages as m
from firstpress.table import records
from firstpress.table.activity import Activity, Staging, restored
from firstpress.table.fields import whole
from firstpress.table.items import next_of
from firstpress.table.menu import Menu
from firstpress.table.play import Play
from firstpress.table.quiz.lineup import Lineup
from firstpress.table.quiz.match import Match
from firstpress.table.quiz.menus import Wish, match_menu, setup_menu
from firstpress.table.quiz.race import Race
from firstpress.table.quiz.steps import SavedMatch
from firstpress.table.quiz.view import QuizView, SetupView, Standing, standings
from firstpress.table.room import Room
from firstpress.table.saved import LeftOff
from firstpress.table.seats import MOST_SEATS, tidy_name
from firstpress.timing.verdict import Press
from firstpress.words import N_, _

MAX_SCORE = 999_999
_POINTS = (1, 2, 3, 5, 10)
_CHOICE_COUNTS = (0, 4, 5, 6, 7, 8, 2, 3)


class _Saved(Struct, frozen=True):
    lineup: Lineup
    match: SavedMatch | None
    heat: bool


class QuizNight(Activity):
    name: ClassVar[str] = "quiz"
    title: ClassVar[str] = N_("Quiz")
    picture: ClassVar[str] = "1F3A4"
    most_seats: ClassVar[int] = MOST_SEATS
    supervised: ClassVar[bool] = True

    def __init__(self, room: Room, now_ns: int) -> None:
        super().__init__(room, now_ns)
        self.match: Match | None = None
        self._lineup = Lineup()
        self._pictures = room.questions.pictures
        self._heat = False
        self._nudged = 0
        self.reseat(now_ns)

    @classmethod
    def heat(
        cls, room: Room, questions: QuestionSet, options: Options, seats: Iterable[int], now_ns: int
    ) -> Self:
        """Start at once, for another activity, which passes on all that the table tells it.

        When it has `finished`, the result is in `match.quiz.places()` and `match.answers`.
        """
        night = cls(room, now_ns)
        night._heat, night._lineup = True, Lineup().seating(seats)
        night._begin(questions, options, now_ns)
        return night

    @classmethod
    def resumed(cls, room: Room, saved: object, now_ns: int) -> Self:
        night, kept = cls(room, now_ns), restored(saved, _Saved)
        night._lineup, night._heat = kept.lineup, kept.heat
        if kept.match:
            night.match = Match(room, kept.match, now_ns)
            night.pause(now_ns)
        return night

    @classmethod
    def left_off(cls, saved: object) -> LeftOff:
        if not (match := restored(saved, _Saved).match):
            return LeftOff([])
        note = _("Question %(number)d", number=match.quiz.number)
        return LeftOff([match.key] * (match.quiz.stage != "over"), note, match.quiz.scores())

    def saved(self) -> object:
        if not self._heat and (self.finished or not (self.match or self._lineup.sides)):
            return None
        return _Saved(self._lineup, self.match.saved() if self.match else None, self._heat)

    def menu(self) -> Menu:
        if self.match:
            sides, loaded = self._standings(self.match.quiz).values(), self.room.questions.questions
            return match_menu(self.match, sides, loaded, heat=self._heat)
        return setup_menu(self.room, self._lineup)

    def view(self, now_ns: int) -> SetupView | QuizView:
        if not (match := self.match):
            return SetupView(self._lineup, self.room.questions, self._nudged)
        return QuizView(
            quiz=match.quiz,
            race=match.race,
            written=len(match.questions),
            picture=self._pictures.get(match.quiz.question.picture or ""),
            in_teams=bool(self._lineup.teams),
            standings=self._standings(match.quiz),
            eligible=match.quiz.eligible,
            paused=bool(match.paused_ns),
            out_of_time=match.out_of_time,
            disputed=match.disputed,
            last_step=match.steps[-1].text if match.steps else "",
        )

    @property
    def admits(self) -> bool:
        return not self._heat and (not self.match or bool(self.match.paused_ns))

    @staticmethod
    def wait_to_join() -> str:
        return _("A quiz is on. Ask the quizmaster to pause it, and then join.")

    @property
    def finished(self) -> bool:
        return bool(self.match and self.match.quiz.stage == "over")

    @property
    def takes_presses(self) -> bool:
        return bool(self.match and not self.match.paused_ns and not self.finished)

    @property
    def armed(self) -> bool:
        return bool(self.match and self.match.quiz.live)

    @property
    def one_button(self) -> bool:
        match, room = self.match, self.room
        questions = match.questions if match else room.questions.questions
        ring = (match.quiz.options if match else room.settings.quiz).ring
        return not (ring and any(question.choices for question in questions))

    def ask(self, ask: m.Ask, now_ns: int) -> None:
        if not isinstance(wish := ask.request, Wish):
            raise Refusal(_("Only the quizmaster's buttons run the quiz."))
        if self.match:
            self._run(self.match, wish, now_ns)
        elif wish.deed == "begin":
            self._begin(self.room.questions, self.room.settings.quiz, now_ns)
        elif wish.deed == "team":
            self._lineup = self._lineup.moved(wish.number)
        else:
            self._lineup = self._lineup.redealt()
        self.room.changed = True

    def press(self, seat: int, press: Press, now_ns: int) -> None:
        if self.match:
            self.match.press(seat, press, now_ns)

    def nudge(self, seat: int) -> None:
        self._nudged = seat

    def referee(self, event: m.Referee, now_ns: int) -> bool:
        match = self.match
        if match and match.paused_ns and event.button == "pause":
            match.go_on(now_ns)
            return True
        if not match or not self.takes_presses or event.button in ("undo", "pause"):
            return False
        if match.quiz.word:
            # A key doesn't say whom it means, and the word may have just passed on.
            passed_ns = match.steps[-1].at_ns if match.quiz.answers and match.steps else 0
            if event.button != "next" and now_ns >= passed_ns + BOUNCE_NS:
                match.rule(event.button == "right", now_ns)
        elif event.button == "next":
            first = self.menu().rows[0][0].action
            if isinstance(first, m.Ask) and first.request.deed != "key":
                self.ask(first, now_ns)
        return True

    def write(self, key: str, text: str, now_ns: int) -> None:
        room, lineup = self.room, self._lineup
        kind, number = key.partition(":")[0], int(key.partition(":")[2])
        if match := self.match:
            name = self._standings(match.quiz)[number].name
            match.correct(number, name, whole(text, -MAX_SCORE, MAX_SCORE), now_ns)
        elif kind == "name":
            room.seats.rename(number, tidy_name(text))
        else:
            self._lineup = replace(lineup, names=lineup.names | {number: tidy_name(text)})
        room.changed = True

    def pause(self, now_ns: int) -> None:
        if self.match and self.takes_presses:
            self.match.paused_ns = now_ns

    def undo(self, now_ns: int) -> None:
        if self.match:
            self.match.undo(now_ns)
        else:
            super().undo(now_ns)

    def reseat(self, now_ns: int) -> None:
        people = {number for number, seat in self.room.seats.items() if not seat.bot}
        known = self.match.quiz.sides if self.match else self._lineup.sides
        playing = people & known.keys() if self._heat else people
        self._lineup = replace(self._lineup, sides=known).seating(playing)
        if self.match:
            self.match.reseat(self._lineup.sides, now_ns)

    def staged(self, play: Play | None, now_ns: int) -> None:
        assert self.match
        self.match.go_on(now_ns)
        if play and (winner := play.progress.places[0][0]) in self.match.quiz.level:
            self.match.give(winner, now_ns)

    def advance(self, now_ns: int) -> None:
        if self.match:
            self.match.advance(now_ns)

    def timers(self, now_ns: int) -> list[int | None]:
        return self.match.timers() if self.match else []

    def close(self, now_ns: int) -> None:
        if self.match and not self.finished:
            self.room.store(self.match.key, records.Abandoned(now_ns))

    def _begin(self, questions: QuestionSet, options: Options, now_ns: int) -> None:
        if not (sides := self._lineup.sides):
            raise Refusal(_("Nobody has joined yet. Press a button to take a seat."))
        key = self.room.begin(self.name, now_ns, players=sides.keys() & self.room.seats.keys())
        quiz = Quiz(options, sides, frozenset(sides))
        start = SavedMatch(key, questions.questions, quiz, Race(now_ns, now_ns), now_ns)
        self.match, self._pictures = Match(self.room, start, now_ns), questions.pictures
        self.match.pose(now_ns)
        self.match.steps.clear()

    def _run(self, match: Match, wish: Wish, now_ns: int) -> None:
        room, quiz = self.room, match.quiz
        points, choices = quiz.question.points, len(quiz.question.choices)
        match wish.deed:
            case "right" | "wrong":
                match.rule(wish.deed == "right", now_ns)
            case "key":
                match.reveal(now_ns, wish.number - 1)
            case "choices":
                match.shape(points, next_of(_CHOICE_COUNTS, choices), now_ns)
            case "points":
                match.shape(next_of(_POINTS, points), choices, now_ns)
            case "duel":
                duel = room.duel(quiz.level)
                explain = room.settings.explain
                self.staging = Staging(duel, explain=explain, either_style=True, refereed=True)
                match.paused_ns = now_ns
            case "estimate":
                match.give_by_estimate(now_ns)
            case "decide":
                match.pose(now_ns, quiz.level_at_the_top)
            case "load":
                match.go_on_with(room.questions.questions, now_ns)
                self._pictures = self._pictures | room.questions.pictures
            case "again":
                self.match = None
            case deed:
                steps = {"arm": match.arm, "stop": match.stop, "reveal": match.reveal}
                (steps | {"next": match.pose, "end": match.end, "go": match.go_on})[deed](now_ns)

    def _standings(self, quiz: Quiz) -> dict[int, Standing]:
        return standings(quiz, self._lineup, self.room.seats)
