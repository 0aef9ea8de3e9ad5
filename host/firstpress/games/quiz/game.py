"""The rules of a quiz: who may press, what an answer earns, and who leads. No time passes here."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from firstpress.games.dobble.minigame import Places, ranked
from firstpress.games.quiz.options import Options
from firstpress.games.quiz.questions import Question

UNWRITTEN = Question("", "")  # The quizmaster asks one of their own.

Stage = Literal[
    "reading",
    "open",
    "level",
    "word",
    "closed",
    "marking",  # The answer is shown, and the written ones are being ruled on.
    "turn",  # A team answers a part of a bonus.
    "done",
    "break",  # between rounds
    "over",
]
Moment = Literal["power", "reading", "end"]  # of a toss-up, at which a press came
Award = Literal["", "power", "toss-up", "penalty"]


class Answer(Struct, frozen=True):
    number: int  # of its question, from 1
    question: str
    seat: int
    right: bool
    reaction_ns: int
    points: int  # for being right or wrong
    speed_points: int = 0
    choice: str | None = None
    written: str | None = None
    award: Award = ""
    part: int = 0  # of a bonus, which is the answer of the seat's whole team


class Entry(Struct, frozen=True):
    """What a side has typed."""

    seat: int
    text: str
    reaction_ns: int
    value: str = ""  # which counts, and is equal for equal answers
    readings: tuple[str, ...] = ()  # of the text, if the side has yet to say which it meant


class Round(Struct, frozen=True):
    title: str
    before: dict[int, int]  # each side's score


class Tally(Struct, frozen=True):
    right: int = 0
    wrong: int = 0
    points: int = 0
    speed_points: int = 0
    reaction_ns: int = 0  # of all the right answers together
    bonus_points: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, f) + getattr(other, f) for f in self.__struct_fields__))


class Quiz(Struct, frozen=True):
    """How a quiz stands. A side is what scores: a team, or a lone seat under its own number."""

    options: Options
    sides: dict[int, int]  # of each seat that has ever played
    seats: frozenset[int]  # that are here now
    number: int = 0
    question: Question = UNWRITTEN
    stage: Stage = "done"
    armed: bool = False
    word: int | None = None
    level: tuple[int, ...] = ()  # the seats that were too close to call
    only: frozenset[int] = frozenset()  # the sides between which this question decides, if any
    answers: tuple[Answer, ...] = ()  # to this question
    silent: frozenset[int] = frozenset()  # the seats that had not answered when it was revealed
    answered: frozenset[int] = frozenset()  # the seats that have answered any question
    tallies: dict[int, Tally] = field(default_factory=dict)  # by side
    corrections: dict[int, int] = field(default_factory=dict)  # by side
    rounds: tuple[Round, ...] = ()  # so far
    spent: dict[str, int] = field(default_factory=dict)  # how many of each kind in reserve
    entries: dict[int, Entry] = field(default_factory=dict)  # by side
    marks: dict[str, bool | None] = field(default_factory=dict)  # by value; None is in doubt
    replays: int = 0  # of the question's clip
    toss_ups: int = 0  # that have counted in regulation time, with this one
    overtime: int = 0  # toss-ups since then
    moment: Moment | None = None  # as the moderator has set it for the seat with the word
    turn: int | None = None  # a seat of the team that is to answer a part

    @property
    def takes_presses(self) -> bool:
        return self.stage in ("reading", "open", "level", "word", "closed")

    @property
    def is_revealed(self) -> bool:
        return self.stage in ("marking", "done")

    @property
    def counted_entries(self) -> dict[int, Entry]:
        return {side: it for side, it in self.entries.items() if it.value}

    @property
    def counted(self) -> frozenset[int]:
        """Return the seats that are here, and those that have left with something to show."""
        if len(self.seats) == len(self.sides):
            return self.seats
        seats = self.seats | self.answered | {each.seat for each in self.entries.values()}
        scored = (self.tallies.keys() | self.corrections) - {self.sides[seat] for seat in seats}
        return seats | {seat for seat, side in self.sides.items() if side in scored}

    @property
    def eligible(self) -> frozenset[int]:
        """Return the seats that may still press for this question."""
        sides, barred = self.sides, {self.sides[answer.seat] for answer in self.answers}
        allowed = (self.only or set(sides.values())) - barred
        return frozenset(seat for seat in self.seats if sides[seat] in allowed)

    def tally(self, side: int) -> Tally:
        return self.tallies.get(side, Tally())

    def score(self, side: int) -> int:
        tally = self.tally(side)
        earned = tally.points + tally.speed_points + tally.bonus_points
        return earned + self.corrections.get(side, 0)

    def subtotals(self, side: int) -> tuple[int, ...]:
        """Return what a side has gained in each round, with any corrections made in it."""
        scores = [*(each.before.get(side, 0) for each in self.rounds), self.score(side)]
        return tuple(after - before for before, after in pairwise(scores))

    def scores(self) -> dict[int, int]:
        """Return each seat's side's score."""
        return {seat: self.score(self.sides[seat]) for seat in sorted(self.counted)}

    def places(self) -> Places:
        """Return the seats by their sides' scores."""
        return ranked({seat: -score for seat, score in self.scores().items()})

    @property
    def level_at_the_top(self) -> list[int]:
        """Return the seats that share first place, unless they are all of one side."""
        first = next(iter(self.places()), [])
        return first if len({self.sides[seat] for seat in first}) > 1 else []

    def seated(self, sides: Mapping[int, int]) -> "Quiz":
        """Go on with these seats. Those that have left keep their places, and their sides too."""
        quiz = replace(self, sides=self.sides | dict(sides), seats=frozenset(sides))
        lost = quiz.stage in ("word", "level") and not {quiz.word, *quiz.level} - {None} <= {*sides}
        return quiz._reopened() if lost else quiz

    def ask(self, question: Question, only: Iterable[int] = ()) -> "Quiz":
        """Go on, perhaps for some seats' sides only.

        After a level race, the question is for those sides and the same points.
        """
        if self.stage == "level":
            question = replace(question, points=self.question.points)
        rounds = self.rounds
        if self.starts_round(question):
            if self.number and not rounds:
                rounds = (Round("", {}),)  # for the questions before the first that has a title
            rounds += (Round(question.round, {it: self.score(it) for it in self.sides.values()}),)
        return replace(
            self,
            number=self.number + 1,
            question=question,
            stage="reading",
            armed=False,
            level=(),
            only=frozenset(self.sides[seat] for seat in (*self.level, *only)),
            answers=(),
            silent=frozenset(),
            rounds=rounds,
            entries={},
            marks={},
            replays=0,
        )

    def starts_round(self, question: Question) -> bool:
        title = self.rounds[-1].title if self.rounds else ""
        return question.round not in ("", title) and question.kind != "tie-break"

    def arm(self) -> "Quiz":
        return replace(self, stage="open", armed=True)

    def settles(self, level: Iterable[int]) -> bool:
        """Tell whether the likeliest of these gets the word. Team-mates have nothing to settle."""
        return self.options.level == "estimate" or len({self.sides[seat] for seat in level}) == 1

    def raced(self, first: Iterable[int]) -> "Quiz":
        """Take the seats that nothing certainly precedes, the likeliest first."""
        seats = tuple(first)
        if self.settles(seats):
            return replace(self, stage="word", word=seats[0], level=(), moment=None)
        return replace(self, stage="level", word=None, level=seats)

    def rule(self, answer: Answer) -> "Quiz":
        quiz = self.scoring([answer])
        return quiz.reveal() if answer.right else quiz._reopened()

    def close(self) -> "Quiz":
        return replace(self, stage="closed")

    def reveal(self) -> "Quiz":
        silent = self.silent if self.question.part else self.eligible
        return replace(self, stage="done", word=None, level=(), turn=None, silent=silent)

    def correct(self, side: int, score: int) -> "Quiz":
        by = self.corrections.get(side, 0) + score - self.score(side)
        return replace(self, corrections=self.corrections | {side: by})

    def end(self) -> "Quiz":
        return replace(self, stage="over", word=None, level=(), turn=None)

    def answer(self, seat: int, right: bool, reaction_ns: int) -> Answer:
        question = self.question
        points = question.points if right else -self.options.penalty
        return Answer(
            self.number, question.text, seat, right, reaction_ns, points, part=question.part
        )

    def entered(self, entry: Entry, right: bool) -> Answer:
        return replace(self.answer(entry.seat, right, entry.reaction_ns), written=entry.text)

    def scoring(self, answers: Iterable[Answer]) -> "Quiz":
        tallies, answers = dict(self.tallies), tuple(answers)
        for each in answers:
            if each.part:
                one = Tally(bonus_points=each.points)
            elif each.right:
                one = Tally(1, 0, each.points, each.speed_points, each.reaction_ns)
            else:
                one = Tally(0, 1, each.points, each.speed_points)
            side = self.sides[each.seat]
            tallies[side] = tallies.get(side, Tally()) + one
        answered = self.answered | {each.seat for each in answers}
        return replace(self, answers=self.answers + answers, answered=answered, tallies=tallies)

    def _reopened(self) -> "Quiz":
        stage: Stage = "closed" if not self.eligible else "open" if self.armed else "reading"
        return replace(self, stage=stage, word=None, level=())
