"""A class's quiz that is taken up again after its end is not over."""

from contextlib import closing

import pytest

from tests.records.tally.classroom import CLASS
from tests.records.tally.readers import class_report, history
from tests.records.tally.word_quiz import WordQuiz


@pytest.mark.parametrize("way_back", ["undo", "next"])
def test_it_has_no_result_and_outlasts_a_power_cut(tmp_path, way_back):
    quiz = WordQuiz(tmp_path, 0)
    with closing(evening := quiz.evening):
        quiz.begin()
        quiz.ask()
        evening.choose("pause", "end")
        assert class_report(evening, CLASS)
        evening.choose(way_back)
        assert not class_report(evening, CLASS)
        assert history(evening)[-1]["state"] == "unfinished"
        evening.restart()
        quiz.check_screen()
