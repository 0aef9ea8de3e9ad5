"""One part of a quiz-bowl bonus. A team confers and answers aloud, and nobody presses."""

from firstpress.activities.quiz.kinds.buzzer import Kind
from firstpress.activities.quiz.match import Match
from firstpress.activities.quiz.race import QuestionRace
from firstpress.games.quiz import bowl
from firstpress.games.quiz.game import Quiz
from firstpress.table.menu import Menu


class Bonus(Kind):
    name, raced = "bonus", False

    def shows_text(self, quiz: Quiz) -> bool:
        return False

    def rulings(self, match: Match, *, private: bool) -> Menu | None:
        turn = match.quiz.turn
        return Menu({"onward": self.right_and_wrong(match, turn)}) if turn else None

    def ruled(self, quiz: Quiz, race: QuestionRace, right: bool) -> Quiz:
        return bowl.rule_part(quiz, right)
