"""The quiz as an activity: its set-up, its pauses and its end."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from firstpress.activities.dobble import Game, duel
from firstpress.activities.quiz import menus
from firstpress.activities.quiz.lineup import Lineup
from firstpress.activities.quiz.match import Match
from firstpress.activities.quiz.options import options
from firstpress.activities.quiz.race import Race
from firstpress.activities.quiz.saved import SavedMatch, SavedQuiz
from firstpress.activities.quiz.steps import Corrected
from firstpress.activities.quiz.view import Outline, SetupView, Standing, outline, show, standings
from firstpress.cards.deck import Deck
from firstpress.claims.styles import Either
from firstpress.errors import Refusal
from firstpress.games.quiz import order
from firstpress.games.quiz.game import Quiz
from firstpress.games.quiz.options import Options
from firstpress.games.quiz.programme import programme, shuffled
from firstpress.games.quiz.questions import QuestionSet
from firstpress.table import inputs as m
from firstpress.table import items
from firstpress.table.activity import Activity, LeftOff, Mode, Returned
from firstpress.table.events import Saved, restored
from firstpress.table.menu import Field, Item, Menu, Question
from firstpress.table.results import Attempt, Result
from firstpress.table.seats import MAX_SEATS, Viewer, tidy_name
from firstpress.units import MS
from firstpress.words import N_, _, pgettext

MAX_SCORE = 999_999

_IS_ON = N_("A quiz is on. Ask the quizmaster to pause it, and then join.")


class QuizActivity(Activity):
    name: ClassVar[str] = "quiz"
    most_seats: ClassVar[int] = MAX_SEATS
    supervised: ClassVar[bool] = True

    def __init__(
        self,
        parent: Activity,
        saved: Saved | None = None,
        *,
        seats: Iterable[int] | None = None,
        questions: QuestionSet | None = None,
        agreed: Options | None = None,
    ) -> None:
        """With `seats` it is a heat, which starts at once with its own `questions`."""
        super().__init__(parent, seats)
        self._heat, self._nudged = seats is not None, 0
        self._pictures = self.table.supply(Deck).pictures | self._loaded.pictures
        self._lineup = Lineup()
        self._match: Match | None = None
        self._outlined: tuple[object, Outline] | None = None
        if saved:
            kept = restored(saved["activity"], SavedQuiz)
            self._lineup = kept.lineup
            if kept.match:
                self._take_up(kept.match)
                self._pause()
                self.recorded = self.result
            self.staged += Game.resumed(self, saved)
        else:
            self._reseat()
            if questions:
                self._begin(questions, agreed)
            elif self._options.is_bowl:
                self._lineup = self._lineup.dealt(2)

    @property
    def mode(self) -> Mode:
        match, running = self._match, self._running
        admits = not (self._heat or self.staged) and (not match or match.paused_ns)
        return Mode(
            self.name,
            played=running,
            armed=bool(running and match and match.live),
            one_button=self._outline.one_button,
            handheld=bool(match and match.kind.typed),
            closed="" if admits else _IS_ON,
        )

    @property
    def result(self) -> Result | None:
        if not (match := self._match) or match.quiz.stage != "over":
            return None
        attempts = (
            Attempt(each.seat, each.question, each.right, each.reaction_ns // MS * each.right)
            for each in match.answers
            if not each.part
        )
        return Result(match.quiz.places(), match.quiz.scores(), (*attempts,), self._lineup.of_seats)

    def take(self, given: m.Input) -> bool:
        match = self._match
        match given:
            case m.Tick() if match:
                return match.advance()
            case m.Pressed(seat, press) if match:
                match.press(seat, press)
                return False  # What comes of it is cued, or judged at the next tick.
            case m.Nudged(seat):
                self._nudged = seat
            case m.SeatsChanged():
                self._reseat()
            case m.Pause():
                self._pause()
            case m.Referee("pause") if match and match.paused_ns:
                match.go_on()
            case m.Referee("right" | "wrong" | "next" as button) if match and self._running:
                self._referee(match, button)
            case Returned(game) if match:
                match.go_on()
                if game.result and (winner := game.result.places[0][0]) in match.quiz.level:
                    match.give(winner, by_duel=True)
            case _:
                return False
        return True

    def menu(self, viewer: Viewer) -> Menu:
        match = self._match
        if viewer.phone:
            plays = match and viewer.phone in match.quiz.seats
            return match.kind.own_menu(match, viewer.phone) if match and plays else Menu({})
        if not match:
            return self._setup_menu()
        sides, private = standings(match.quiz, self._lineup, self.seats), viewer.role == "referee"
        fields = tuple(
            Field(f"score:{side}", it.name, it.score, partial(self._correct, match, side))
            for side, it in sides.items()
        )
        onward = self._onward(match, private=private)
        rest = [items.undo(), items.pause()] if self._running else [items.undo()] * bool(self.undos)
        corrections = {field.key: items.steppers(field, -MAX_SCORE, MAX_SCORE) for field in fields}
        fields += onward.fields
        if private and self._running:
            fields += match.kind.from_paper(match, self._phoneless(sides.values()))
        return replace(onward, rows={**onward.rows, "rest": rest, **corrections}, fields=fields)

    def view(self, viewer: Viewer) -> dict[str, object]:
        if self._match:
            return {"quiz": show(self._match, self._lineup, self.seats, self._pictures, viewer)}
        return {"quiz": SetupView(self._lineup, self._loaded.name, self._outline, self._nudged)}

    def save(self) -> Saved | None:
        match = self._match
        if not (self._heat or match or self._lineup.sides):
            return None
        own = SavedQuiz(self._lineup, match.saved() if match else None, self._heat)
        return {**self.saved_inner(), "activity": own}

    def left_off(self) -> LeftOff:
        if not (match := self._match):
            return LeftOff()
        return LeftOff(_("Question %(number)d", number=match.quiz.number), match.quiz.scores())

    def timers(self) -> list[int | None]:
        return self._match.timers() if self._match else []

    @property
    def _loaded(self) -> QuestionSet:
        return self.table.supply(QuestionSet)

    @property
    def _options(self) -> Options:
        return self._match.quiz.options if self._match else self.table.settings.quiz.in_force()

    @property
    def _running(self) -> bool:
        return bool(self._match and not self._match.paused_ns and self._match.quiz.stage != "over")

    @property
    def _outline(self) -> Outline:
        """It is kept, since every phone's view asks for it."""
        listed = (self._match or self._loaded).questions, self._options
        if not self._outlined or self._outlined[0] != listed:
            self._outlined = (listed, outline(*listed))
        return self._outlined[1]

    def _setup_menu(self) -> Menu:
        lineup = self._lineup
        begin = Item("begin", _("Start the quiz"), partial(self._begin, self._loaded))
        count = str(lineup.teams or pgettext("teams", "none"))
        teams = items.option("teams", _("Teams"), lambda: self._line_up(lineup.redealt()), count)
        rules, *rest = options(self.table.settings.quiz, self._loaded.questions, self._agree)
        rows = {
            "ways": [begin, items.to_phones(), items.to_lobby()],
            # The rules change all the other options, so a double click must not change them back.
            "options": [
                replace(rules, repeats=False),
                *[teams] * (not self._options.is_bowl),
                *rest,
            ],
            "join": [Item("join", _("Join by mouse or touch"), m.Join())],
        }
        fields = [
            Field(f"team-name:{team}", lineup.name(team), name, partial(self._name_team, team))
            for team, name in ((n, lineup.names.get(n, "")) for n in range(1, lineup.teams + 1))
        ]
        for number, team in sorted(lineup.sides.items()):
            seat = self.seats[number]
            move = Item(f"team:{number}", lineup.name(team), partial(self._move, number))
            rows[f"seat:{number}"] = [*[move] * bool(lineup.teams), items.removal(seat)]
            fields.append(items.name_field(seat, self.table.send))
        return Menu(rows, tuple(fields), main="begin")

    def _phoneless(self, sides: Iterable[Standing]) -> dict[int, str]:
        here = (it for it in self.seats.values() if it.device in self.table.connected)
        phones = {it.number for it in here if it.kind == "phone"}
        return {side.seats[0]: side.name for side in sides if phones.isdisjoint(side.seats)}

    def _onward(self, match: Match, *, private: bool = False) -> Menu:
        if self._running:
            return menus.onward(match, self._start_duel, private=private)
        is_new = not self._heat and order.is_new(match.quiz, match.planned, self._loaded.questions)
        load = [Item("load", _("Ask the new questions"), partial(self._load, match))] * is_new
        more, level = Item("next", _("One more question"), match.pose), match.quiz.level_at_the_top
        decide = [Item("decide", _("Settle the tie"), partial(match.pose, level))] * bool(level)
        if match.quiz.stage != "over":
            end = Item("end", _("End the quiz"), match.end)
            again = Question(_("Give up this heat?"), _("It will be played again from the start."))
            give_up = [Item("quit", _("Give up the heat"), m.Quit(), ask=again)] * self._heat
            row = [items.go_on(match.go_on), *load, items.to_phones(), end, *give_up]
        elif self._heat:
            go_on = replace(items.to_lobby(), label=_("Go on"))
            row = [go_on, *decide * bool(order.tie_break(match.quiz, match.planned)), more]
        else:
            afresh = Question(_("Start a new quiz?"), _("Everybody starts from 0."))
            anew = Item("again", _("New quiz"), self._start_afresh, ask=afresh)
            row = [*load, *decide, anew, more, items.to_lobby()]
            return Menu({"onward": row}, main="load" if load else "decide" if level else "again")
        return Menu({"onward": row}, main="quit" if match.quiz.stage == "over" else "go")

    def _referee(self, match: Match, button: str) -> None:
        menu = self._onward(match)
        rulings = {item.key.partition(":")[0]: item for item in menu.row("onward")}
        item = menu.items.get(menu.main) if button == "next" else rulings.get(button)
        if item and callable(item.action):
            item.action()

    def _agree(self, agreed: Options) -> None:
        self.table.send(m.Set("quiz", agreed))
        if agreed.is_bowl and self._lineup.teams != 2:
            self._lineup = self._lineup.dealt(2)

    def _line_up(self, lineup: Lineup) -> None:
        self._lineup = lineup

    def _move(self, seat: int) -> None:
        self._lineup = self._lineup.moved(seat)

    def _name_team(self, team: int, text: str) -> None:
        self._lineup = replace(self._lineup, names=self._lineup.names | {team: tidy_name(text)})

    def _reseat(self) -> None:
        people = {number for number, seat in self.seats.items() if not seat.bot}
        known = self._match.quiz.sides if self._match else self._lineup.sides
        self._lineup = replace(self._lineup, sides=known).seating(people)
        if self._match:
            self._match.reseat(self._lineup.sides)

    def _begin(self, listed: QuestionSet, agreed: Options | None = None) -> None:
        if not (sides := self._lineup.sides):
            raise Refusal("Nobody has joined yet. Press a button to take a seat.")
        agreed, now_ns = agreed or self._options, self.now_ns
        if agreed.is_bowl and not self._heat and len({*sides.values()}) != 2:
            raise Refusal("Quiz-bowl takes two teams, with a player in each.")
        questions, reserve = programme(listed.questions, agreed)
        questions = shuffled(questions, agreed, self.table.rng)
        key, self._pictures = self.begin(self.name, sides), listed.pictures
        quiz, race = Quiz(agreed, sides, frozenset(sides)), Race(now_ns, now_ns)
        self._take_up(SavedMatch(key, questions, quiz, race, now_ns, reserve=reserve)).pose()
        self.undos.clear()

    def _take_up(self, saved: SavedMatch) -> Match:
        self.key, self._match = saved.key, Match(self, saved, lambda side: self._lineup.team(side))
        self.undos = self._match.undos
        return self._match

    def _start_afresh(self) -> None:
        self.key, self._match = "", None
        self.undos.clear()

    def _load(self, match: Match) -> None:
        match.go_on_with(self._loaded.questions)
        self._pictures = self._pictures | self._loaded.pictures

    def _pause(self) -> None:
        if self._match and self._running:
            self._match.paused_ns = self.now_ns

    def _correct(self, match: Match, side: int, text: str) -> None:
        lineup, score = self._lineup, items.whole(text, -MAX_SCORE, MAX_SCORE)
        who = lineup.team(side) or self.seats[side].who
        match.correct(Corrected(who, bool(lineup.teams), score))

    def _start_duel(self, level: Iterable[int]) -> None:
        explain, style = self.table.settings.explain, Either(refereed=True)
        self.staged.append(Game(self, duel(self.table, level), explain=explain, style=style))
        self._pause()
