"""A quiz that is under way: presses, clocks, rulings, and taking them back."""

from collections.abc import Sequence
from string import ascii_uppercase

from msgspec.structs import replace

from firstpress.errors import Refusal
from firstpress.games.quiz.game import UNWRITTEN, Answer, Quiz
from firstpress.games.quiz.questions import Question
from firstpress.table import records
from firstpress.table.quiz.judge import judge
from firstpress.table.quiz.race import Race, lasting
from firstpress.table.quiz.steps import UNDOS_SAVED, SavedMatch, Step
from firstpress.table.room import Room
from firstpress.timing.verdict import Press, precedes
from firstpress.words import _


class Match:
    def __init__(self, room: Room, saved: SavedMatch, now_ns: int) -> None:
        self._room, self._now_ns = room, now_ns
        self.key, self.questions, self.quiz = saved.key, saved.questions, saved.quiz
        self.race = saved.race.rebased(now_ns - saved.at_ns)
        self._earlier, self._serial = saved.earlier, saved.serial
        self.steps = [step.rebased(now_ns - saved.at_ns) for step in saved.steps]
        self.paused_ns: int | None = None
        self.disputed: int | None = None  # whose press came after the ruling, and may be the first
        self.out_of_time = False

    def saved(self) -> SavedMatch:
        steps, at_ns = tuple(self.steps[-UNDOS_SAVED:]), self.paused_ns or self._now_ns
        return SavedMatch(
            self.key,
            self.questions,
            self.quiz,
            self.race,
            at_ns,
            self._earlier,
            steps,
            self._serial,
        )

    @property
    def answers(self) -> tuple[Answer, ...]:
        return self._earlier + self.quiz.answers

    def press(self, seat: int, press: Press, now_ns: int) -> None:
        for at in reversed(range(len(self.steps))):
            # A press that was held up on its way belongs in what an undo brings back.
            if (step := self.steps[at]).at_ns < press.latest_ns:
                break
            if step.race and (race := step.race.taking(step.quiz, seat, press)) != step.race:
                self.steps[at] = replace(step, race=race)
                word = race.buzzes.get(step.quiz.word or 0)
                if word and seat in race.buzzes and not precedes(word.press, press):
                    self._dispute(seat, press, now_ns)
        before, self.race = self.race, self.race.taking(self.quiz, seat, press)
        if seat in self.race.early and seat not in before.early:
            self._room.cue([seat], "wrong")
            self._room.redraw()
        elif self.quiz.on_the_ring and self.race is not before:
            self._room.cue([seat], "count")
            self._room.changed = True
            self._room.redraw()

    def advance(self, now_ns: int) -> None:
        room, self._now_ns = self._room, now_ns
        if self.paused_ns:
            return
        if (word := self.race.word) and now_ns >= word.latest_ns and not self.out_of_time:
            if self.quiz.options.overtime == "wrong":
                self.rule(False, now_ns, late=True)
            else:
                room.cue([self.quiz.word or 0], "wrong")
                self.out_of_time = True
                room.redraw()
        if judged := judge(room, self.quiz, self.race, now_ns):
            before = {self.quiz.word or 0, *self.quiz.level}
            self.quiz, self.race, evidence, news = judged
            if evidence:
                room.store(self.key, evidence)
            if news:
                first = {self.quiz.word or 0, *self.quiz.level}
                room.cue(before - first, "wrong")
                room.cue(first, "word" if self.quiz.word else "level")
                self.out_of_time = False
            room.redraw()
        elif self.quiz.stage == "open" and self._is_settled(now_ns):
            self.quiz, room.changed = self.quiz.close(), True
            room.redraw()

    def timers(self) -> list[int | None]:
        spans = (None, None) if self.paused_ns else (self.race.limit, self.race.word)
        return [span.latest_ns if span else None for span in spans]

    def pose(self, now_ns: int, only: Sequence[int] = ()) -> None:
        """Go on to the next question. Past the last written one, the quizmaster asks their own."""
        number, own = self.quiz.number, replace(UNWRITTEN, points=self.quiz.question.points)
        question = self.questions[number] if number < len(self.questions) else own
        text = (
            _("Question %(number)d: %(text)s", number=number + 1, text=question.text)
            if question.text
            else _("Question %(number)d.", number=number + 1)
        )
        self._earlier += self.quiz.answers
        self._do(text, self.quiz.ask(question, only), Race(now_ns, now_ns), now_ns)

    def is_new(self, questions: tuple[Question, ...]) -> bool:
        """Tell whether a list could be gone on with, and would not simply come next."""
        if self.questions[len(self.questions) - len(questions) :] != questions:
            return True
        unasked = self.questions[self.quiz.number :]
        return bool(questions) and self.quiz.stage == "over" and unasked == questions

    def go_on_with(self, questions: tuple[Question, ...], now_ns: int) -> None:
        """Ask these in place of all that have not been armed or answered."""
        quiz = self.quiz
        unbegun = quiz.stage == "reading" and not (quiz.answers or quiz.only)
        asked = quiz.number - unbegun
        self.questions = (*self.questions, *[UNWRITTEN] * asked)[:asked] + questions
        if unbegun:
            self.quiz = replace(quiz, number=asked)
        if unbegun or quiz.stage in ("done", "over"):
            self.go_on(now_ns)
            self.pose(now_ns)
            self.steps[-1] = replace(self.steps[-1], quiz=quiz)
        else:
            self._room.announce(_("The new questions come after this one."), now_ns)

    def shape(self, points: int, choices: int, now_ns: int) -> None:
        """Say what the quizmaster's own question is like, before it is armed."""
        question = replace(UNWRITTEN, choices=tuple(ascii_uppercase[:choices]), points=points)
        self.quiz, self.race = replace(self.quiz, question=question), Race(now_ns, now_ns)

    def arm(self, now_ns: int) -> None:
        race = self.race
        if self.quiz.on_the_ring or self.quiz.armed:
            race = replace(race, opened_ns=now_ns)
        race = race.armed(self.quiz.options.press_seconds, now_ns)
        self._do(_("The buzzers are armed."), self.quiz.arm(), race, now_ns, ruling=False)
        self._room.cue(self.quiz.eligible, "go")

    def stop(self, now_ns: int) -> None:
        self._do(
            _("The time is called."), self.quiz, self.race.stopped(now_ns), now_ns, ruling=False
        )

    def give(self, seat: int, now_ns: int) -> None:
        """Give the word to the winner of a duel."""
        word = lasting(self.quiz.options.word_seconds, now_ns)
        race = replace(self.race.unjudged(), word=word, duelled=True)
        text = _("%(name)s wins the duel.", name=self._name(seat))
        self._do(text, self.quiz.raced([seat]), race, now_ns)
        self._room.cue([seat], "word")

    def give_by_estimate(self, now_ns: int) -> None:
        seat, finish = self.quiz.level[0], self.race.finish
        word = lasting(self.quiz.options.word_seconds, now_ns)
        race = replace(self.race, word=word, finish=finish and replace(finish, winner=seat))
        text = _("%(name)s has the word, by the best estimate.", name=self._name(seat))
        self._do(text, self.quiz.raced([seat]), replace(race, duelled=True, judged=0), now_ns)
        self._room.cue([seat], "word")

    def rule(self, right: bool, now_ns: int, *, late: bool = False) -> None:
        seat, options = self.quiz.word, self.quiz.options
        assert seat
        quiz, race = self.quiz.rule(right, self.race.buzzes[seat].reaction_ns), self.race.unjudged()
        if right:
            race = replace(race, finish=self.race.finish)
        elif options.rebound == "rearm":
            race = replace(race, opened_ns=now_ns, buzzes={})
        rearmed = quiz.stage == "open" and not race.waiting(quiz.eligible)
        if rearmed:
            race = race.armed(options.press_seconds, now_ns)
        if late:
            text = _("%(name)s is out of time.", name=self._name(seat))
        elif right:
            text = _("%(name)s is right.", name=self._name(seat))
        else:
            text = _("%(name)s is wrong.", name=self._name(seat))
        self._do(text, quiz, race, now_ns)
        self._room.cue(quiz.eligible if rearmed else (), "go")

    def reveal(self, now_ns: int, right_place: int | None = None) -> None:
        quiz, question = self.quiz.reveal(), self.quiz.question
        if self.quiz.on_the_ring:
            place = question.choices.index(question.answer) if right_place is None else right_place
            quiz = self.quiz.mark(self.race.picks(), place)
        answer = quiz.question.answer
        text = _("The answer is %(answer)s.", answer=answer) if answer else _("Nobody has it.")
        self._do(text, quiz, self.race.unjudged(), now_ns)

    def correct(self, side: int, name: str, score: int, now_ns: int) -> None:
        text = _("The score of %(name)s is set to %(score)d.", name=name, score=score)
        self._do(text, self.quiz.correct(side, score), None, now_ns)

    def end(self, now_ns: int) -> None:
        self._do(_("The quiz ends."), self.quiz.end(), self.race.unjudged(), now_ns)
        quiz, self.paused_ns = self.quiz, None
        places, scores = quiz.places(), quiz.scores()
        self._room.store(self.key, records.Ended(now_ns, places, scores))
        self._room.cue(places[0] if places else (), "won")

    def go_on(self, now_ns: int) -> None:
        if self.paused_ns:
            self.race, self.paused_ns = self.race.continued(self.paused_ns, now_ns), None

    def reseat(self, sides: dict[int, int], now_ns: int) -> None:
        self._seat(sides)
        if self.quiz.stage != "over":
            seats = tuple(self._room.seats[seat] for seat in sides)
            self._room.store(self.key, records.Reseated(now_ns, seats))

    def _seat(self, sides: dict[int, int]) -> None:
        before, self.quiz = self.quiz, self.quiz.seated(sides)
        buzzes = {seat: buzz for seat, buzz in self.race.buzzes.items() if seat in sides}
        self.race = replace(self.race, buzzes=buzzes, judged=0, queue=())
        if self.quiz.stage != before.stage:
            self.race = self.race.unjudged()

    def undo(self, now_ns: int) -> None:
        if not self.steps:
            raise Refusal(_("There is nothing to undo."))
        step, now = self.steps.pop(), self.quiz
        if step.race is None:
            self.quiz = replace(now, corrections=step.quiz.corrections)
        else:
            self.quiz, race = step.quiz, step.race.continued(step.at_ns, self.paused_ns or now_ns)
            seconds = self.quiz.options.word_seconds if self.quiz.word else 0
            self.race = replace(race, word=lasting(seconds, self.paused_ns or now_ns))
            self._earlier = tuple(a for a in self._earlier if a.number < self.quiz.number)
            self._seat({seat: now.sides[seat] for seat in now.seats})
            self.disputed, self.out_of_time = None, False
        text = _("Undone: %(step)s", step=step.text)
        undone = records.Happened(now_ns, text, {"undone": step.serial}, counts=self.quiz.scores())
        self._room.store(self.key, undone)
        self._room.commit_first()

    def _is_settled(self, now_ns: int) -> bool:
        """Tell whether no more presses can count."""
        limit, eligible = self.race.limit, self.quiz.eligible
        if self.quiz.on_the_ring and eligible <= self.race.buzzes.keys():
            return True
        return bool(limit and self._room.arbiter.horizon_ns(now_ns) > limit.latest_ns)

    def _do(
        self, text: str, quiz: Quiz, race: Race | None, now_ns: int, *, ruling: bool = True
    ) -> None:
        room, before = self._room, self.quiz
        self._serial += 1
        at_ns = self.paused_ns or now_ns
        self.steps.append(Step(text, at_ns, before, race and self.race, self._serial))
        self.quiz = quiz
        if race:
            self.race, self.disputed, self.out_of_time = race, None, False
        room.changed = True
        if ruling:
            for record in self.steps[-1].told(quiz, room.seats, now_ns):
                room.store(self.key, record)
            for answer in quiz.answers[len(before.answers) :]:
                room.cue([answer.seat], "right" if answer.right else "wrong")
            room.commit_first()

    def _dispute(self, seat: int, press: Press, now_ns: int) -> None:
        self.disputed = seat
        text = _(
            "A press of %(name)s arrived after the ruling, and may have been first.",
            name=self._name(seat),
        )
        self._room.store(self.key, records.Happened(now_ns, text, {"late": seat, "press": press}))
        self._room.redraw()

    def _name(self, seat: int) -> str:
        return self._room.seats[seat].name
