"""What has been done in a quiz, as an undo, a resumed table and the journal need it."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from firstpress.games.quiz.game import Answer, Quiz
from firstpress.games.quiz.questions import Question
from firstpress.table.quiz.race import Race
from firstpress.table.records import Happened
from firstpress.table.seats import Seating
from firstpress.words import _

UNDOS_SAVED = 20


class Step(Struct, frozen=True):
    """Something that was done, with all that its undo restores."""

    text: str
    at_ns: int
    quiz: Quiz
    race: Race | None  # None for a correction, which leaves the question alone
    serial: int

    def rebased(self, by_ns: int) -> "Step":
        return replace(self, at_ns=self.at_ns + by_ns, race=self.race and self.race.rebased(by_ns))

    def told(self, after: Quiz, seats: Seating, now_ns: int) -> list[Happened]:
        """Return a record for each answer that the step has ruled on, or else one for itself."""
        facts, answers = {"step": self.serial}, after.answers[len(self.quiz.answers) :]
        told = [Happened(now_ns, self.text, facts)] * (not answers or after.on_the_ring)
        for answer in answers:
            name, choice = seats[answer.seat].name, answer.choice
            if not choice:
                text = self.text
            elif answer.right:
                text = _("%(name)s chose %(choice)s, which is right.", name=name, choice=choice)
            else:
                text = _("%(name)s chose %(choice)s, which is wrong.", name=name, choice=choice)
            more = {"name": name, "answer": after.question.answer}
            told.append(Happened(now_ns, text, asdict(answer) | facts | more))
        if (scores := after.scores()) != self.quiz.scores():
            told[0] = replace(told[0], counts=scores)
        return told


class SavedMatch(Struct, frozen=True):
    key: str
    questions: tuple[Question, ...]
    quiz: Quiz
    race: Race
    at_ns: int
    earlier: tuple[Answer, ...] = ()  # to the questions before this one
    steps: tuple[Step, ...] = ()
    serial: int = 0  # of the latest step, undone or not
