"""The question that is buzzed for, and all that another kind can change."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import TYPE_CHECKING

from firstpress.activities.quiz.race import Race
from firstpress.games.quiz.game import Quiz
from firstpress.games.quiz.options import Options
from firstpress.table.menu import Field, Item, Menu
from firstpress.timing.verdict import Press
from firstpress.words import _

if TYPE_CHECKING:
    from firstpress.activities.quiz.match import Match


class Kind:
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
        """Those who may interrupt must not read ahead of the quizmaster."""
        return quiz.armed or quiz.is_revealed or not self.interrupts(quiz.options)

    def taking(self, quiz: Quiz, race: Race, seat: int, press: Press) -> Race:
        """Take a press of a seat that may answer."""
        return race.taking(seat, press, false_starts=quiz.options.false_starts, raced=True)

    def heard_from(self, quiz: Quiz, race: Race) -> Collection[int]:
        """Return the seats that have pressed or answered."""
        return race.buzzes.keys()

    def picks(self, race: Race, seat: int) -> tuple[int, ...]:
        """Return the ring buttons that a seat has chosen."""
        return ()

    def rulings(self, match: "Match", *, private: bool) -> Menu | None:
        """Return the quizmaster's menu while a ruling is due. The screen's is not `private`."""
        word = match.quiz.word
        return Menu({"onward": right_and_wrong(match, word)}) if word else None

    def own_menu(self, match: "Match", seat: int) -> Menu:
        """Return a phone's menu."""
        return Menu({})

    def from_paper(self, match: "Match", phoneless: Mapping[int, str]) -> tuple[Field, ...]:
        """Return the quizmaster's fields for the sides with no phone, given by seat and name."""
        return ()

    def ruled(self, quiz: Quiz, race: Race, right: bool) -> Quiz:
        assert quiz.word
        return quiz.rule(quiz.answer(quiz.word, right, race.buzzes[quiz.word].reaction_ns))

    def revealed(self, quiz: Quiz, race: Race) -> Quiz:
        return quiz.reveal()


def right_and_wrong(match: "Match", seat: int) -> list[Item]:
    return [
        Item(f"right:{seat}", _("✓ Right"), partial(match.rule, True)),
        Item(f"wrong:{seat}", _("✗ Wrong"), partial(match.rule, False)),
    ]
