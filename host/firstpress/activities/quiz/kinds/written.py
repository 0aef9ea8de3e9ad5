"""Every team writes its answer. The quizmaster rules on near misses, all equal ones at once."""

from functools import partial

from msgspec.structs import replace

from firstpress.activities.quiz import scoring
from firstpress.activities.quiz.kinds.typed import Typed
from firstpress.activities.quiz.match import Match
from firstpress.activities.quiz.race import QuestionRace
from firstpress.games.quiz.game import Entry, Quiz
from firstpress.games.quiz.writing import levelled, verdict
from firstpress.table import items
from firstpress.table.menu import Item, Menu
from firstpress.words import _


class Written(Typed):
    name = "written"

    def read(self, typed: Entry, before: Entry | None, *, by_master: bool) -> Entry:
        return replace(typed, value=levelled(typed.text))

    def revealed(self, quiz: Quiz, race: QuestionRace) -> Quiz:
        """Score the answers once they are marked. A list can't name every way to be right."""
        if quiz.stage != "marking":
            texts = {each.value: each.text for each in quiz.entries.values() if each.value}
            right = quiz.question.right_answers
            quiz = replace(quiz, marks={it: verdict(text, right) for it, text in texts.items()})
            if not all(quiz.marks.values()):
                return replace(quiz, stage="marking")
        entries = quiz.counted_entries.values()
        return quiz.scoring(quiz.entered(it, bool(quiz.marks[it.value])) for it in entries).reveal()

    def rulings(self, match: Match, *, private: bool) -> Menu | None:
        if match.quiz.stage != "marking":
            return None

        def pair(number: int, value: str) -> list[Item]:
            return items.right_and_wrong(number, lambda right: scoring.mark(match, right, value))

        def of_group(number: int, value: str) -> list[Item]:
            both = zip(("accept", "reject"), pair(number, value), strict=True)
            return [replace(item, key=f"{key}:{number}", role=None) for key, item in both]

        groups = list(enumerate(match.quiz.marks, 1))
        rows = {f"group:{n}": of_group(n, it) for n, it in groups if private}
        if doubts := [group for group in groups if match.quiz.marks[group[1]] is None]:
            reject_all = partial(scoring.mark, match, False, *(value for _number, value in doubts))
            onward = pair(*doubts[0])
            if private and len(doubts) > 1:
                onward.append(Item("none", _("All in doubt are wrong"), reject_all))
            return Menu({"onward": onward, **rows})
        score = Item("next", _("Give the points"), partial(self.reveal, match))
        return Menu({"onward": [score], **rows}, main="next")
