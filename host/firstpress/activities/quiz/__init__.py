"""The quiz: its set-up, its questions' races, and the quizmaster's rulings."""

from firstpress.activities.quiz.activity import QuizActivity
from firstpress.activities.quiz.lineup import team_name

__all__ = ["QuizActivity", "team_name"]
