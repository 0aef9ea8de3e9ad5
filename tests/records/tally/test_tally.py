"""Whatever happens to people, every record of a game agrees with a plain tally.

Each driver plays one activity, and keeps its tally from what it made people do. It prints each
thing that it does, so a failure's captured output has the steps to it.
"""

from contextlib import closing
from functools import partial

import pytest

from tests.records.tally.bowl import QuizBowl
from tests.records.tally.buzzers import Buzzers
from tests.records.tally.competition import Competition
from tests.records.tally.dobble import Dobble
from tests.records.tally.lesson import Lesson
from tests.records.tally.quiz import Quiz
from tests.records.tally.split import Split
from tests.records.tally.word_quiz import WordQuiz

DRIVERS = {
    "dobble": partial(Dobble, kind="single"),
    "series": partial(Dobble, kind="series"),
    "tournament": partial(Dobble, kind="tournament"),
    "buzzers": Buzzers,
    "quiz": Quiz,
    "quiz-in-teams": partial(Quiz, teams=3),
    "quiz-bowl": QuizBowl,
    "split": Split,
    "lesson": Lesson,
    "word-quiz": WordQuiz,
    "competition-on-pads": partial(Competition, own_devices=False),
    "competition-on-devices": partial(Competition, own_devices=True),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("activity", DRIVERS)
def test_every_record_agrees_with_the_tally(tmp_path, activity, seed):
    driver = DRIVERS[activity](tmp_path, seed)
    with closing(driver.evening):
        driver.play()
