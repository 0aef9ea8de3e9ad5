"""A quiz as an undo and a resumed table need it."""

from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from firstpress.activities.quiz.lineup import Lineup
from firstpress.activities.quiz.race import Buzz, QuestionRace
from firstpress.activities.quiz.steps import QuizStep
from firstpress.games.quiz.game import Entry, Quiz
from firstpress.games.quiz.programme import Reserve
from firstpress.games.quiz.questions import Question
from firstpress.table.results import Chance

UNDOS_SAVED = 20


class Before(Struct, frozen=True):
    """All that the undo of a step restores."""

    at_ns: int
    quiz: Quiz
    race: QuestionRace | None  # None for a correction, which leaves the question alone
    step: QuizStep
    questions: tuple[Question, ...] | None = None  # if the step brought others
    reserve: Reserve | None = None  # likewise

    def rebased(self, by_ns: int) -> "Before":
        return replace(self, at_ns=self.at_ns + by_ns, race=self.race and self.race.rebased(by_ns))


class Past(Struct, frozen=True):
    """What came of a question before the one that is on."""

    number: int
    chances: tuple[Chance, ...]


class Received(Struct, frozen=True, omit_defaults=True):
    """One seat's answer as it now stands, typed or chosen. It is stored by itself."""

    at_ns: int
    seat: int
    entry: Entry | None = None
    buzz: Buzz | None = None
    ticks: tuple[int, ...] = ()
    ticked_ns: int = 0


class SavedMatch(Struct, frozen=True):
    key: str
    questions: tuple[Question, ...]
    quiz: Quiz
    race: QuestionRace
    at_ns: int
    steps: tuple[Before, ...] = ()
    serial: int = 0  # of the latest step, undone or not
    reserve: Reserve = field(default_factory=dict)

    def having(self, received: Iterable[Received]) -> "SavedMatch":
        """Return it with the answers that came after it was saved."""
        race, entries, at_ns = self.race, dict(self.quiz.entries), self.at_ns
        buzzes, ticks, ticked_ns = dict(race.buzzes), dict(race.ticks), dict(race.ticked_ns)
        for each in received:
            at_ns = each.at_ns
            if each.entry:
                entries[self.quiz.sides[each.seat]] = each.entry
            elif each.buzz:
                buzzes[each.seat] = each.buzz
            else:
                ticks[each.seat], ticked_ns[each.seat] = each.ticks, each.ticked_ns
        ticks = {seat: own for seat, own in ticks.items() if own}
        race = replace(race, buzzes=buzzes, ticks=ticks, ticked_ns=ticked_ns)
        return replace(self, quiz=replace(self.quiz, entries=entries), race=race, at_ns=at_ns)


class SavedQuiz(Struct, frozen=True):
    lineup: Lineup
    match: SavedMatch | None
