"""The quiz: its set-up, its questions' races, and the quizmaster's rulings."""

from firstpress.activities.quiz.activity import QuizActivity
