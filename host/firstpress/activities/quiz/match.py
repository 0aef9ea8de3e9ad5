"""A quiz that is under way: presses, clocks, rulings, and taking them back."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from firstpress.activities.quiz import steps
from firstpress.activities.quiz.kinds import Kind, kind_of
from firstpress.activities.quiz.lineup import Lineup
from firstpress.activities.quiz.race import QUEUE_SHOWN, Race, lasting
from firstpress.activities.quiz.saved import UNDOS_SAVED, Before, Past, Received, SavedMatch
from firstpress.errors import Refusal
from firstpress.games.quiz import order
from firstpress.games.quiz.game import Answer, Entry, Moment, Quiz, Stage
from firstpress.games.quiz.programme import Programme
from firstpress.games.quiz.questions import Question
from firstpress.table.activity import Activity
from firstpress.table.events import Buzzed, Happened, Log, Reseated, Teams
from firstpress.table.inputs import Announce, Withdrawn
from firstpress.table.results import Chance
from firstpress.table.set_aside import Chattered
from firstpress.table.undo import Undos
from firstpress.timing.judge import finish_of, is_due, judge
from firstpress.timing.roll_call import RollCall
from firstpress.timing.verdict import (
    Press,
    claims_to_precede,
    contenders,
    likeliest_order,
    precedes,
)
from firstpress.units import MS, SECOND
from firstpress.words import _

COLLECTING_NS = 3 * SECOND  # that phones have to hand in what is in their fields


class Match:
    def __init__(
        self, activity: Activity, saved: SavedMatch, lineup: Lineup, past: Iterable[Past] = ()
    ) -> None:
        self._activity, self._table, self.lineup = activity, activity.table, lineup
        gap_ns = self._now_ns - saved.at_ns
        self.questions, self.reserve, self.quiz = saved.questions, saved.reserve, saved.quiz
        self.race = saved.race.rebased(gap_ns)
        self.past, self._serial = Log(past), saved.serial
        self.undos = Undos(self._restore, (step.rebased(gap_ns) for step in saved.steps))
        self.paused_ns: int | None = None
        self.disputed: int | None = None  # whose press came after the ruling, and may be the first
        self.out_of_time = False
        self._saved: tuple[object, SavedMatch] = (None, saved)
        self._received = Log()
        self._collection: RollCall | None = None  # of what phones have typed, once time is up
        self.collecting = False  # while that waits for any of them
        self._to_reveal: str | None = None  # when it is done: the quizmaster's own answer, or ""

    def saved(self) -> tuple[SavedMatch, Log]:
        """Return how it stood at its last step, and the answers that have come since.

        Time alone, or a press that is far down the queue, is no reason to save again.
        """
        quiz, race = self.quiz, self.race
        verdict = (
            race.finish and (race.finish.first, race.finish.doubted),
            race.queue,
            race.since_ns,
            race.missing,
        )
        gist = (replace(quiz, entries={}), verdict, self._serial, len(self.undos), self.questions)
        if gist != self._saved[0]:
            at_ns, undos = self.paused_ns or self._now_ns, tuple(self.undos[-UNDOS_SAVED:])
            rest = (at_ns, undos, self._serial, self.reserve)
            self._saved = (gist, SavedMatch(self._activity.key, self.questions, quiz, race, *rest))
            self._received = Log()
        return self._saved[1], self._received

    @property
    def kind(self) -> Kind:
        return kind_of(self.quiz.question, self.quiz.options)

    @property
    def live(self) -> bool:
        """Tell whether a press is wanted now."""
        quiz = self.quiz
        return quiz.stage == "open" or (
            quiz.stage == "reading" and self.kind.interrupts(quiz.options)
        )

    @property
    def chances(self) -> tuple[Chance, ...]:
        return (*(chance for each in self.past for chance in each.chances), *self._chances())

    @property
    def teams(self) -> Teams | None:
        return self.lineup.teams_of({seat: self.quiz.sides[seat] for seat in self.quiz.counted})

    @property
    def written_ns(self) -> int | None:
        """Return when the text that is coming in was typed, if its phone has sent it unasked."""
        return self._table.written_ns

    @property
    def planned(self) -> Programme:
        return Programme(self.questions, self.reserve)

    def reaction_ns(self, made_ns: int | None) -> int:
        """Return how long an answer took, which is never more than the time that there was."""
        at_ns, limit = self._now_ns if made_ns is None else made_ns, self.race.limit
        return max(min(at_ns, limit.latest_ns if limit else at_ns) - self.race.since_ns, 0)

    def is_in_time(self, made_ns: int) -> bool:
        if self._collection:
            return made_ns <= self._collection.by_ns
        return bool(self.paused_ns) or not self.race.limit or made_ns <= self.race.limit.latest_ns

    def collects_from(self, seat: int) -> bool:
        call = self._collection
        return call is not None and call.listens_to(self._table.seats.known(seat).device)

    def press(self, seat: int, press: Press) -> None:
        for at in reversed(range(len(self.undos))):
            # A press that was held up on its way belongs in what an undo brings back.
            if (step := self.undos[at]).at_ns < (press.claimed_ns or press.latest_ns):
                break
            if step.race and (race := _taking(step.quiz, step.race, seat, press)) != step.race:
                self.undos[at] = replace(step, race=race)
                word = race.buzzes.get(step.quiz.word or 0)
                if word and seat in race.buzzes and _may_precede(press, word.press):
                    self.disputed = seat
                    self._activity.record(Happened(self._now_ns, steps.Disputed(seat, press)))
        before, self.race = self.race, _taking(self.quiz, self.race, seat, press)
        if self.race.missing != before.missing:
            self._activity.record(Happened(self._now_ns, steps.Missing((seat,))))
            self._activity.tell_too_late(seat)
        elif press.is_stale and self.race is before and seat not in (self.disputed, *before.buzzes):
            self._activity.tell_too_late(seat)
        elif seat in self.race.early and seat not in before.early:
            self._activity.cue([seat], "wrong")
        elif not self.kind.raced and self.race is not before:
            race = self.race
            ticks, ticked_ns = race.ticks.get(seat, ()), race.ticked_ns.get(seat, 0)
            self._receive(seat, buzz=race.buzzes.get(seat), ticks=ticks, ticked_ns=ticked_ns)
            self._activity.cue([seat], "count")

    def withdraw(self, seat: int, chatter: Withdrawn) -> None:
        """What the quizmaster has ruled meanwhile stands, and an undo goes by the truth."""
        for at, step in enumerate(self.undos):
            if step.race and step.at_ns >= chatter.since_ns:
                self.undos[at] = replace(step, race=step.race.without(seat, chatter))
        quiz, before = self.quiz, self.race
        if not quiz.takes_presses or (race := before.without(seat, chatter)) is before:
            return
        self.race, self._saved = race, (None, self._saved[1])
        if seat not in before.buzzes or seat in race.buzzes:
            return
        if self.kind.raced:
            withdrawn = Chattered(seat, (before.buzzes[seat].press,))
            self._activity.record(Happened(self._now_ns, withdrawn))
        if seat in (quiz.word, *quiz.level) or (quiz.stage == "closed" and not self.kind.raced):
            stage: Stage = "open" if quiz.armed else "reading"
            self.quiz = replace(quiz, stage=stage, word=None, level=())
            self.race, self.out_of_time = race.unjudged(), False

    def advance(self) -> bool:
        if self.paused_ns:
            return False
        if self.collecting and self._collection and not self._collection.waits:
            self._end_collection(self._collection)
            return True
        if (word := self.race.word) and self._now_ns >= word.latest_ns and not self.out_of_time:
            if self.quiz.options.overtime == "wrong":
                self.rule(False, late=True)
            else:
                self._activity.cue([self.quiz.word or 0], "wrong")
                self.out_of_time = True
        if self._judge():
            return True
        if settled := self.quiz.stage == "open" and self._is_settled():
            self.quiz = self.quiz.close()
            if self.kind.typed:
                self._collect()
        return settled

    def timers(self) -> list[int | None]:
        spans = (None, None) if self.paused_ns else (self.race.limit, self.race.word)
        return [span.latest_ns if span else None for span in spans]

    def pose(self, only: Sequence[int] = ()) -> None:
        """Go on to the next question."""
        if chances := self._chances():
            self.past = self.past.plus(Past(self.quiz.number, chances))
        quiz = order.ask_next(self.quiz, self.planned, only)
        title = quiz.rounds[-1].title if quiz.rounds else ""
        asked = steps.Asked(quiz.number, quiz.question.text, title, quiz.options.is_bowl)
        self._do(asked, quiz, self._new_race())

    def pose_part(self, quiz: Quiz) -> None:
        self._do(steps.PartAsked(quiz.question.part, quiz.question.text), quiz, self._new_race())
        self._activity.cue([quiz.turn or 0], "word")

    def end_round(self) -> None:
        self._do(steps.RoundEnded(), replace(self.quiz, stage="break"), self.race.unjudged())

    def go_on_with(self, listed: Sequence[Question]) -> None:
        """Ask these in place of all that have not been armed or answered."""
        quiz, before = self.quiz, self.planned
        self.quiz = replace(quiz, number=order.asked_so_far(quiz))
        self.questions, self.reserve = order.continued(self.quiz, before, listed, self._table.rng)
        if self.quiz.number < quiz.number or quiz.stage in ("done", "break", "over"):
            self.go_on()
            self.pose()
        else:
            self._do(steps.Loaded(), quiz, None, told=False)
            self._table.send(Announce(_("The new questions come after this one.")))
        self.undos[-1] = replace(self.undos[-1], quiz=quiz, **before._asdict())

    def shape(self, question: Question) -> None:
        """Say what the quizmaster's own question is like, before it is armed."""
        self.quiz, self.race = replace(self.quiz, question=question), self._new_race()

    def replay(self) -> None:
        self.quiz = replace(self.quiz, replays=self.quiz.replays + 1)

    def date_press(self, moment: Moment) -> None:
        self.quiz = replace(self.quiz, moment=moment)

    def enter(self, entry: Entry) -> None:
        quiz = self.quiz
        self.quiz = replace(quiz, entries=quiz.entries | {quiz.sides[entry.seat]: entry})
        self._receive(entry.seat, entry=entry)

    def mark(self, right: bool, *values: str) -> None:
        """Rule on all the written answers that have these values."""
        quiz = self.quiz
        texts = {each.value: each.text for each in quiz.entries.values()}
        marked = replace(quiz, marks=quiz.marks | dict.fromkeys(values, right))
        self._do(steps.Marked(" / ".join(texts[it] for it in values), right), marked, self.race)

    def arm(self) -> None:
        race = self.race
        if self.quiz.armed or not self.kind.raced:
            race = replace(race, opened_ns=self._now_ns)
        race = race.armed(self._seconds, self._now_ns)
        self._do(steps.Armed(self.kind.raced), self.quiz.arm(), race, told=False)
        self._activity.cue(self.quiz.eligible, "go")

    def stop(self) -> None:
        self._do(steps.TimeCalled(), self.quiz, self.race.stopped(self._now_ns), told=False)

    def give(self, seat: int, *, by_duel: bool) -> None:
        """Give the word to one of those who were level."""
        race, finish = self.race.unjudged() if by_duel else self.race, self.race.finish
        finish = replace(finish, winner=seat) if finish and not by_duel else None
        word = lasting(self.quiz.options.word_seconds, self._now_ns)
        race = replace(race, word=word, finish=finish, duelled=True, judged=0)
        self._do(steps.GivenTheWord(seat, by_duel), self.quiz.raced([seat]), race)
        self._activity.cue([seat], "word")

    def rule(self, right: bool, *, late: bool = False) -> None:
        quiz, race = self.kind.ruled(self.quiz, self.race, right), self.race.unjudged()
        answer, options = quiz.answers[-1], quiz.options
        if right:
            race = replace(race, finish=self.race.finish)
        elif options.rebound == "rearm":
            race = replace(race, opened_ns=self._now_ns, buzzes={})
        rearmed = quiz.stage == "open" and not race.waiting(quiz.eligible)
        if rearmed:
            race = race.armed(self._seconds, self._now_ns)
        self._do(replace(self._answered(quiz, answer), late=late), quiz, race)
        self._activity.cue([answer.seat], "right" if right else "wrong")
        self._activity.cue(quiz.eligible if rearmed else (), "go")

    def reveal(self, own_answer: str = "") -> None:
        """Show the answer, and give whatever points can be given."""
        if self.collecting:
            self._to_reveal = own_answer
            return
        before = self.quiz
        question = replace(before.question, answer=own_answer or before.question.answer)
        quiz = self.kind.revealed(replace(before, question=question), self.race)
        told = not before.is_revealed and (question.answer or not quiz.entries)
        step = steps.Revealed(question.told_answer) if told else steps.Scored()
        self._do(step, quiz, self.race.unjudged(), told=bool(told) or quiz.stage == "done")
        for answer in quiz.answers[len(before.answers) :]:
            answered = replace(self._answered(quiz, answer), serial=self._serial)
            self._activity.record(Happened(self._now_ns, answered))
            self._activity.cue([answer.seat], "right" if answer.right else "wrong")
        if quiz.silent and not self.kind.raced:
            self._activity.record(Happened(self._now_ns, self._unanswered()))

    def correct(self, side: int, score: int) -> None:
        step = steps.Corrected(side, score, self.lineup.team(side))
        self._do(step, self.quiz.correct(side, score), None)

    def end(self) -> None:
        self._do(steps.Finished(), self.quiz.end(), self.race.unjudged())
        places, self.paused_ns = self.quiz.places(), None
        self._activity.cue(places[0] if places else (), "won")

    def go_on(self) -> None:
        if self.paused_ns:
            self.race, self.paused_ns = self.race.continued(self.paused_ns, self._now_ns), None

    def line_up(self, lineup: Lineup) -> None:
        """Go on with these seats, under their names and in their teams."""
        self.lineup = lineup
        self._seat(lineup.sides)
        seats = tuple(map(self._table.seats.known, lineup.sides))
        self._activity.record(Reseated(self._now_ns, seats, self.quiz.scores(), self.teams))

    def check_move(self, seat: int) -> None:
        """Refuse a change of team by which points or an answer would go astray."""
        quiz, name = self.quiz, self._table.seats.name(seat)
        if _has_part(quiz, self.race, seat):
            raise Refusal("%(name)s has a part in this question. Move them at the next.", name=name)
        side = quiz.sides[seat]
        is_alone = all(quiz.sides[each] != side for each in quiz.counted - {seat})
        if is_alone and (side in quiz.tallies or side in quiz.corrections):
            raise Refusal(
                "%(name)s is the last of %(team)s, which has a score. Move another there first.",
                name=name,
                team=self.lineup.name(side),
            )

    @property
    def _now_ns(self) -> int:
        return self._table.now_ns

    @property
    def _seconds(self) -> int:
        """A clip takes as long as it takes, and the quizmaster calls time."""
        return 0 if self.quiz.question.clip else self.kind.seconds(self.quiz.options)

    def _collect(self) -> None:
        seats, limit = self._activity.seats, self.race.limit
        phones = (seats[n].device for n in self.quiz.eligible if seats[n].kind == "phone")
        by_ns, roll = limit.latest_ns if limit else self._now_ns, self._table.arbiter.roll
        self._collection = roll.call(phones, by_ns, COLLECTING_NS, collects=True)
        self.collecting = self._collection.waits

    def _end_collection(self, call: RollCall) -> None:
        quiz, seats, self.collecting = self.quiz, self._activity.seats, False
        unanswered = quiz.eligible.difference(self.kind.heard_from(quiz, self.race))
        if missing := tuple(n for n in sorted(unanswered) if seats[n].device in call.silent):
            self.race = replace(self.race, missing=missing)
            self._activity.record(Happened(self._now_ns, steps.Missing(missing)))
        if self._to_reveal is not None:
            self.reveal(self._to_reveal)

    def _drop_collection(self) -> None:
        self._collection, self.collecting, self._to_reveal = None, False, None

    def _new_race(self) -> Race:
        return Race(self._now_ns, self._now_ns)

    def _receive(self, seat: int, **answer: Any) -> None:
        at_ns = self.paused_ns or self._now_ns
        self._received = self._received.plus(Received(at_ns, seat, **answer))

    def _chances(self) -> tuple[Chance, ...]:
        """Return what came of this question for each seat that could answer it."""
        quiz = self.quiz
        answers = [each for each in quiz.answers if not each.part]
        text = answers[0].question if answers else quiz.question.text
        is_spent = quiz.stage == "closed" and self.kind.raced
        beaten = self.kind.raced and any(each.right for each in answers)
        return (
            *(
                Chance(it.seat, text, "right", it.reaction_ns // MS)
                if it.right
                else Chance(it.seat, text, "wrong")
                for it in answers
            ),
            *(
                Chance(seat, text, "beaten" if beaten else "unanswered")
                for seat in sorted(quiz.eligible if is_spent else quiz.silent)
            ),
        )

    def _answered(self, quiz: Quiz, answer: Answer) -> steps.Answered:
        team = self.lineup.team(quiz.sides[answer.seat])
        return steps.Answered(answer, quiz.question.told_answer, team=team)

    def _unanswered(self) -> steps.Unanswered:
        quiz = self.quiz
        sides = sorted({quiz.sides[seat] for seat in quiz.silent})
        teams = tuple(filter(None, map(self.lineup.team, sides)))
        seats = () if teams else tuple(sides)
        return steps.Unanswered(quiz.question.told_answer, seats, teams, serial=self._serial)

    def _seat(self, sides: dict[int, int]) -> None:
        before, self.quiz = self.quiz, self.quiz.seated(sides)
        buzzes = {seat: buzz for seat, buzz in self.race.buzzes.items() if seat in sides}
        ticks = {seat: own for seat, own in self.race.ticks.items() if seat in sides}
        self.race = replace(self.race, buzzes=buzzes, ticks=ticks, judged=0, queue=())
        if self.quiz.stage != before.stage:
            self.race = self.race.unjudged()

    def _restore(self, before: Before) -> None:
        for seat, side in self.lineup.sides.items():
            has_moved = before.quiz.sides.get(seat, side) != side
            if has_moved and before.race and _has_part(before.quiz, before.race, seat):
                self.undos.append(before)
                raise Refusal(
                    "%(name)s has changed teams since. To undo this, move them back first.",
                    name=self._table.seats.name(seat),
                )
        now, at_ns = self.quiz, self.paused_ns or self._now_ns
        self.questions = self.questions if before.questions is None else before.questions
        self.reserve = self.reserve if before.reserve is None else before.reserve
        if before.race is None:
            self.quiz = replace(now, corrections=before.quiz.corrections)
        else:
            self.quiz, race = before.quiz, before.race.continued(before.at_ns, at_ns)
            seconds = self.quiz.options.word_seconds if self.quiz.word else 0
            self.race = replace(race, word=lasting(seconds, at_ns))
            self.past = Log(each for each in self.past if each.number < self.quiz.number)
            self._seat(self.lineup.sides)
            self._drop_collection()
            self.disputed, self.out_of_time = None, False
            self.paused_ns = None if self.quiz.stage == "over" else self.paused_ns
        undone = steps.TakenBack(before.step)
        self._activity.record(Happened(self._now_ns, undone, counts=self.quiz.scores()))

    def _is_settled(self) -> bool:
        """Tell whether no more presses can count."""
        if not self.kind.raced and self.quiz.eligible <= self.race.buzzes.keys():
            return True
        limit = self.race.limit
        return bool(limit and self._table.arbiter.horizon_ns(self._now_ns) > limit.latest_ns)

    def _judge(self) -> bool:
        """Say who has the word, as soon as no earlier press can be on its way."""
        quiz, race, arbiter = self.quiz, self.race, self._table.arbiter
        if len(race.buzzes) == race.judged or not quiz.takes_presses or not self.kind.raced:
            return False
        if not (seats := race.waiting(eligible := quiz.eligible)):
            return False
        if race.duelled:
            queue = likeliest_order(
                [p for p, seat in seats.items() if seat != quiz.word], QUEUE_SHOWN
            )
            self.race = replace(race, judged=len(race.buzzes), queue=tuple(seats[p] for p in queue))
            return True
        if not is_due(contenders([*seats]), arbiter.horizon_ns(self._now_ns)):
            return False
        entrants = {seat.device: n for n, seat in self._activity.seats.items() if n in eligible}
        since_ns = race.counts_from_ns(false_starts=quiz.options.false_starts)
        verdict = judge([*seats], entrants, since_ns, arbiter, QUEUE_SHOWN)
        presses, before = (*verdict.first, *verdict.behind), {quiz.word or 0, *quiz.level}
        order = tuple(seats[press] for press in presses)
        self.quiz = quiz.raced(order[: len(verdict.first)])
        word, first = self.quiz.word, {self.quiz.word or 0, *self.quiz.level}
        news = race.finish is None or first != before
        corrected = bool(race.finish and (news or race.finish.corrected))
        finish = finish_of(verdict, seats, entrants, by_estimate=bool(word), corrected=corrected)
        behind = order[1 if word else len(verdict.first) :][:QUEUE_SHOWN]
        self.race = replace(race, judged=len(race.buzzes), finish=finish, queue=behind)
        if news or behind != race.queue or (race.finish and race.finish.doubted != finish.doubted):
            evidence = (finish.certainty, order, presses, verdict.doubted, since_ns)
            self._activity.tell_verdict(finish, {press: seats[press] for press in presses})
            self._activity.record(Buzzed(self._now_ns, quiz.number, *evidence))
        if news:
            seconds = quiz.options.word_seconds if word else 0
            self.race = replace(self.race, word=lasting(seconds, self._now_ns))
            self._activity.cue(before - first, "wrong")
            self._activity.cue(first, "word" if word else "level")
            self.out_of_time = False
        return True

    def _do(
        self, step: steps.QuizStep, quiz: Quiz, race: Race | None, *, told: bool = True
    ) -> None:
        self._serial += 1
        before, step, scores = self.quiz, replace(step, serial=self._serial), quiz.scores()
        at_ns = self.paused_ns or self._now_ns
        self.undos.append(Before(at_ns, before, race and self.race, step))
        self.quiz = quiz
        if race:
            self.race, self.disputed, self.out_of_time = race, None, False
            self._drop_collection()
        if told:
            counts = scores if scores != before.scores() else {}
            self._activity.record(Happened(self._now_ns, step, counts=counts))


def _may_precede(press: Press, other: Press) -> bool:
    return not precedes(other, press) or claims_to_precede(press, other)


def _has_part(quiz: Quiz, race: Race, seat: int) -> bool:
    """Tell whether something that a seat has done in this question may still be scored."""
    answered = any(each.seat == seat for each in quiz.answers)
    if answered and quiz.options.is_bowl:  # A bonus goes to the team of whoever won its toss-up.
        return True
    typed = any(each.seat == seat for each in quiz.entries.values())
    involved = answered or typed or seat in race.buzzes or seat in race.ticks
    return involved and quiz.stage not in ("done", "break")


def _taking(quiz: Quiz, race: Race, seat: int, press: Press) -> Race:
    if not quiz.takes_presses or seat not in quiz.eligible:
        return race
    return kind_of(quiz.question, quiz.options).taking(quiz, race, seat, press)
