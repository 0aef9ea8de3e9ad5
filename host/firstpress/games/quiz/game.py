"""The rules of a quiz: who may press, what an answer earns, and who leads. No time passes here."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from firstpress.games.dobble.minigame import Places, ranked
from firstpress.games.quiz.options import Options
from firstpress.games.quiz.questions import Question

UNWRITTEN = Question("", "")  # The quizmaster asks one of their own.

Stage = Literal["reading", "open", "level", "word", "closed", "done", "over"]


class Answer(Struct, frozen=True):
    number: int  # of its question, from 1
    question: str
    seat: int
    right: bool
    reaction_ns: int
    points: int  # for being right or wrong
    speed_points: int = 0
    choice: str | None = None


class Pick(NamedTuple):
    """A seat's answer to a multiple-choice question."""

    place: int  # among the choices
    reaction_ns: int
    fastest: bool  # no other press of this choice was certainly earlier


class Tally(Struct, frozen=True):
    right: int = 0
    wrong: int = 0
    points: int = 0
    speed_points: int = 0
    reaction_ns: int = 0  # of all the right answers together

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, f) + getattr(other, f) for f in self.__struct_fields__))


class Quiz(Struct, frozen=True):
    """A side is what scores: a team, or a seat that plays alone and has its own number."""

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
    tallies: dict[int, Tally] = field(default_factory=dict)  # by side
    corrections: dict[int, int] = field(default_factory=dict)  # by side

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
        return tally.points + tally.speed_points + self.corrections.get(side, 0)

    def scores(self) -> dict[int, int]:
        """Return each seat's side's score."""
        return {seat: self.score(self.sides[seat]) for seat in sorted(self.seats)}

    def places(self) -> Places:
        """Return the seats by their sides' scores."""
        return ranked({seat: -score for seat, score in self.scores().items()})

    @property
    def level_at_the_top(self) -> list[int]:
        """Return the seats that share first place, unless they are all of one side."""
        first = next(iter(self.places()), [])
        return first if len({self.sides[seat] for seat in first}) > 1 else []

    def seated(self, sides: Mapping[int, int]) -> "Quiz":
        """Go on with these seats. Those that have left keep what they earned for their sides."""
        quiz = replace(self, sides=self.sides | dict(sides), seats=frozenset(sides))
        lost = quiz.stage in ("word", "level") and not {quiz.word, *quiz.level} - {None} <= {*sides}
        return quiz._reopened() if lost else quiz

    def ask(self, question: Question, only: Iterable[int] = ()) -> "Quiz":
        """Go on, perhaps for some seats' sides only.

        After a level race, the question is for those sides and the same points.
        """
        if self.stage == "level":
            question = replace(question, points=self.question.points)
        return replace(
            self,
            number=self.number + 1,
            question=question,
            stage="reading",
            armed=False,
            level=(),
            only=frozenset(self.sides[seat] for seat in (*self.level, *only)),
            answers=(),
        )

    def arm(self) -> "Quiz":
        return replace(self, stage="open", armed=True)

    def raced(self, first: Iterable[int]) -> "Quiz":
        """Take the seats that nothing certainly precedes, the likeliest first."""
        seats = tuple(first)
        # Team-mates have nothing to settle between them.
        if self.options.level == "estimate" or len({self.sides[seat] for seat in seats}) == 1:
            return replace(self, stage="word", word=seats[0], level=())
        return replace(self, stage="level", word=None, level=seats)

    def rule(self, right: bool, reaction_ns: int) -> "Quiz":
        assert self.word
        quiz = self._with([self._answer(self.word, right, reaction_ns)])
        return quiz.reveal() if right else quiz._reopened()

    def mark(self, picks: Mapping[int, Pick], right_place: int) -> "Quiz":
        """Score a multiple-choice question. The fastest right answer earns its points twice."""
        choices, answers = self.question.choices, []
        for seat, pick in picks.items():
            answer = self._answer(seat, pick.place == right_place, pick.reaction_ns)
            speedy = answer.right and pick.fastest and self.options.speed_points
            answers.append(
                replace(answer, speed_points=answer.points * speedy, choice=choices[pick.place])
            )
        question = replace(self.question, answer=choices[right_place])
        return replace(self._with(answers), question=question).reveal()

    def close(self) -> "Quiz":
        return replace(self, stage="closed")

    def reveal(self) -> "Quiz":
        return replace(self, stage="done", word=None, level=())

    def correct(self, side: int, score: int) -> "Quiz":
        by = self.corrections.get(side, 0) + score - self.score(side)
        return replace(self, corrections=self.corrections | {side: by})

    def end(self) -> "Quiz":
        return replace(self, stage="over", word=None, level=())

    def _reopened(self) -> "Quiz":
        stage: Stage = "closed" if not self.eligible else "open" if self.armed else "reading"
        return replace(self, stage=stage, word=None, level=())

    def _answer(self, seat: int, right: bool, reaction_ns: int) -> Answer:
        question = self.question
        points = question.points if right else -self.options.penalty
        return Answer(self.number, question.text, seat, right, reaction_ns, points)

    def _with(self, answers: list[Answer]) -> "Quiz":
        tallies = dict(self.tallies)
        for each in answers:
            side, right = self.sides[each.seat], int(each.right)
            one = Tally(right, 1 - right, each.points, each.speed_points, each.reaction_ns * right)
            tallies[side] = tallies.get(side, Tally()) + one
        return replace(self, answers=(*self.answers, *answers), tallies=tallies)
