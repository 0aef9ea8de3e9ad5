"""The question that is buzzed for, and all that another kind can change."""

from collections.abc import Collection, Mapping
from functools import partial

from msgspec.structs import replace

from firstpress.activities.quiz import scoring
from firstpress.activities.quiz.match import Match
from firstpress.activities.quiz.race import QuestionRace
from firstpress.games.quiz.game import Quiz
from firstpress.games.quiz.options import Options
from firstpress.table import items
from firstpress.table.menu import Field, Item, Menu
from firstpress.table.results import Chance
from firstpress.timing.verdict import Press
from firstpress.units import MS
from firstpress.words import _


class Kind:
    """A way to play a question. A new one overrides what differs, and is listed in `KINDS`."""

    name = "buzzer"
    raced = True  # The first to press has the word. Otherwise everybody answers.
    one_button = True
    typed = False  # on phones

    @property
    def lineage(self) -> tuple[str, ...]:
        """Return its parents' names, and then its own."""
        return tuple(kind.name for kind in reversed(type(self).__mro__) if issubclass(kind, Kind))

    def arming(self, options: Options) -> str:
        """Return what the quizmaster's button says."""
        return _("Arm the buzzers") if options.false_starts else _("Start the clock")

    def seconds(self, options: Options) -> int:
        return options.press_seconds

    def interrupts(self, options: Options) -> bool:
        """Tell whether a press counts while the question is being read."""
        return self.raced and not options.false_starts

    def shows_text(self, quiz: Quiz) -> bool:
        """Tell whether players see the question. Those who may interrupt must not read ahead."""
        return quiz.armed or quiz.is_revealed or not self.interrupts(quiz.options)

    def taking(self, quiz: Quiz, race: QuestionRace, seat: int, press: Press) -> QuestionRace:
        """Take a press of a seat that may answer."""
        return race.taking(seat, press, false_starts=quiz.options.false_starts, raced=True)

    def heard_from(self, quiz: Quiz, race: QuestionRace) -> Collection[int]:
        """Return the seats that have pressed or answered."""
        return race.buzzes.keys()

    def picks(self, race: QuestionRace, seat: int) -> tuple[int, ...]:
        """Return the ring buttons that a seat has chosen."""
        return ()

    def rulings(self, match: Match, *, private: bool) -> Menu | None:
        """Return the quizmaster's menu while a ruling is due. The screen's is not `private`."""
        word = match.quiz.word
        return Menu({"onward": self.right_and_wrong(match, word)}) if word else None

    def own_menu(self, match: Match, seat: int) -> Menu:
        """Return a phone's menu."""
        return Menu({})

    def from_paper(self, match: Match, phoneless: Mapping[int, str]) -> tuple[Field, ...]:
        """Return the quizmaster's fields for the sides with no phone, given by seat and name."""
        return ()

    def ruled(self, quiz: Quiz, race: QuestionRace, right: bool) -> Quiz:
        """Return the quiz after a ruling on a spoken answer."""
        assert quiz.word
        return quiz.rule(quiz.answer(quiz.word, right, race.buzzes[quiz.word].reaction_ns))

    def revealed(self, quiz: Quiz, race: QuestionRace) -> Quiz:
        """Return the quiz with its answer shown, and whatever points can be given."""
        return quiz.reveal()

    # What follows from those, for every kind

    def is_live(self, quiz: Quiz) -> bool:
        """Tell whether a press is wanted now."""
        return quiz.stage == "open" or (quiz.stage == "reading" and self.interrupts(quiz.options))

    def time_limit(self, quiz: Quiz) -> int:
        """Return the seconds to press in. With a clip there is none: the quizmaster calls time."""
        return 0 if quiz.question.clip else self.seconds(quiz.options)

    def right_and_wrong(self, match: Match, seat: int) -> list[Item]:
        return items.right_and_wrong(seat, partial(self.rule, match))

    def rule(self, match: Match, right: bool, *, late: bool = False) -> None:
        ruled = self.ruled(match.quiz, match.race, right)
        scoring.rule(match, ruled, self.time_limit(match.quiz), late=late)

    def reveal(self, match: Match, own_answer: str = "") -> None:
        if match.collector.waits:
            match.collector.to_reveal = own_answer
            return
        quiz = match.quiz
        if own_answer:
            quiz = replace(quiz, question=replace(quiz.question, answer=own_answer))
        scoring.reveal(match, self.revealed(quiz, match.race), raced=self.raced)

    def chances(self, quiz: Quiz) -> tuple[Chance, ...]:
        """Return what came of the question for each seat that could answer it."""
        answers = [each for each in quiz.answers if not each.part]
        text = answers[0].question if answers else quiz.question.text
        is_spent = quiz.stage == "closed" and self.raced
        beaten = self.raced and any(each.right for each in answers)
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
