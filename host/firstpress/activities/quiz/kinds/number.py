"""Every team types a number, and the closest get the points."""

from functools import partial

from msgspec.structs import replace

from firstpress.activities.quiz.kinds.typed import Typed
from firstpress.activities.quiz.match import Match
from firstpress.activities.quiz.race import QuestionRace
from firstpress.errors import Refusal
from firstpress.games.quiz.game import Entry, Quiz
from firstpress.games.quiz.numbers import distance, plain, read_number, shown
from firstpress.table.menu import Field, Item, Menu
from firstpress.words import _


class ClosestNumber(Typed):
    name = "number"

    def read(self, typed: Entry, before: Entry | None, *, by_master: bool) -> Entry:
        """Return it with its number. Of an unclear one, the team's earlier answer stands."""
        numbers, sure, _unit = read_number(typed.text)
        if numbers and not sure and not by_master:
            value = before.value if before else ""
            return replace(typed, value=value, readings=tuple(map(plain, numbers)))
        return replace(typed, value=_one_number(typed.text))

    def own_menu(self, match: Match, seat: int) -> Menu:
        """Return the field, and an unclear number's readings, which outlast the time limit."""
        menu, quiz = super().own_menu(match, seat), match.quiz
        if quiz.is_revealed or not (entry := quiz.entries.get(quiz.sides[seat])):
            return menu
        meant = (replace(entry, text=shown(it), value=it, readings=()) for it in entry.readings)
        row = [Item(f"mean:{it.value}", it.text, partial(match.enter, it)) for it in meant]
        return replace(menu, rows={"readings": row})

    def rulings(self, match: Match, *, private: bool) -> Menu | None:
        """Return the field in which the quizmaster types the answer to their own question."""
        if match.quiz.stage != "closed" or match.quiz.question.answer:
            return None

        def reveal(text: str) -> None:
            self.reveal(match, _one_number(text))

        return Menu({}, (Field("key", _("The right number"), "", reveal, confirmed=True),))

    def revealed(self, quiz: Quiz, race: QuestionRace) -> Quiz:
        """Give the points to the closest. Being further off costs nothing."""
        off = {it: distance(it.value, quiz.question.answer) for it in quiz.counted_entries.values()}
        least = min(off.values(), default=0)
        answers = (
            replace(
                quiz.entered(it, off[it] == least),
                points=quiz.question.points if off[it] == least else 0,
                written=shown(it.value),
            )
            for it in sorted(off, key=off.__getitem__)
        )
        return quiz.scoring(answers).reveal()


def _one_number(text: str) -> str:
    numbers, sure, _unit = read_number(text)
    if not numbers:
        raise Refusal("'%(text)s' is not a number. Write it in digits.", text=text[:20])
    if not sure:
        raise Refusal("'%(text)s' can be read in two ways. Write it more plainly.", text=text[:20])
    return plain(numbers[0])
