"""Every team writes its answer. The quizmaster rules on near misses, all equal ones at once."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from firstpress.activities.quiz.kinds.typed import Typed
from firstpress.activities.quiz.race import Race
from firstpress.games.quiz.game import Entry, Quiz
from firstpress.games.quiz.writing import levelled, verdict
from firstpress.table.menu import Item, Menu
from firstpress.words import _

if TYPE_CHECKING:
    from firstpress.activities.quiz.match import Match


class Written(Typed):
    name = "written"

    def read(self, typed: Entry, before: Entry | None, *, by_master: bool) -> Entry:
        return replace(typed, value=levelled(typed.text))

    def revealed(self, quiz: Quiz, race: Race) -> Quiz:
        """Unless all are right, the points wait: a list can't name every way to be right."""
        if quiz.stage != "marking":
            texts = {each.value: each.text for each in quiz.entries.values() if each.value}
            right = quiz.question.right_answers
            quiz = replace(quiz, marks={it: verdict(text, right) for it, text in texts.items()})
            if not all(quiz.marks.values()):
                return replace(quiz, stage="marking")
        entries = quiz.counted_entries.values()
        return quiz.scoring(quiz.entered(it, bool(quiz.marks[it.value])) for it in entries).reveal()

    def rulings(self, match: "Match", *, private: bool) -> Menu | None:
        if match.quiz.stage != "marking":
            return None

        def pair(right: str, wrong: str, number: int, value: str) -> list[Item]:
            return [
                Item(f"{right}:{number}", _("✓ Right"), partial(match.mark, True, value)),
                Item(f"{wrong}:{number}", _("✗ Wrong"), partial(match.mark, False, value)),
            ]

        groups = list(enumerate(match.quiz.marks, 1))
        rows = {f"group:{n}": pair("accept", "reject", n, it) for n, it in groups if private}
        if doubts := [group for group in groups if match.quiz.marks[group[1]] is None]:
            reject_all = partial(match.mark, False, *(value for _number, value in doubts))
            rest = [Item("none", _("All in doubt are wrong"), reject_all)] * bool(
                private and doubts[1:]
            )
            return Menu({"onward": pair("right", "wrong", *doubts[0]) + rest, **rows})
        score = Item("next", _("Give the points"), match.reveal)
        return Menu({"onward": [score], **rows}, main="next")
