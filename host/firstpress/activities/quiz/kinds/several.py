"""Everybody ticks all the right choices with the ring, and hands them in with the centre."""

from firstpress.activities.quiz.kinds.choice import MultipleChoice
from firstpress.activities.quiz.race import QuestionRace
from firstpress.games.quiz.game import Quiz
from firstpress.timing.verdict import Press


class SeveralChoices(MultipleChoice):
    """Ticks that were never handed in count too, but earn nothing for speed."""

    name = "several"

    def taking(self, quiz: Quiz, race: QuestionRace, seat: int, press: Press) -> QuestionRace:
        if not quiz.armed or press.button > len(quiz.question.choices):
            return race
        if press.button:
            return race.ticking(seat, press)
        return race.taking(seat, press, false_starts=False) if seat in race.ticks else race

    def picks(self, race: QuestionRace, seat: int) -> tuple[int, ...]:
        return race.ticks.get(seat, ())

    def is_right(self, chosen: set[str], right: set[str]) -> bool:
        return chosen == right
