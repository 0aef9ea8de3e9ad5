"""Cards that are turned up again are no second chance for one who has missed them."""

from contextlib import closing

from tests.records.tally.classroom import CLASS
from tests.records.tally.lesson import Lesson
from tests.records.tally.readers import class_report


def test_a_miss_is_not_also_counted_as_no_answer_after_a_pause(tmp_path):
    lesson = Lesson(tmp_path, 0)
    with closing(evening := lesson.evening):
        lesson.begin()
        lesson.see_heats()
        pupil = lesson.pupils[0]
        evening.point(pupil, right=False)
        evening.wait(1)
        evening.choose("pause", "go")
        evening.wait(10)
        evening.choose("finish")
        row = class_report(evening, CLASS)["Pupils"][0]
        assert (row["Misses"], row["Not answered"], row["Chances"]) == (1, 0, 1)
