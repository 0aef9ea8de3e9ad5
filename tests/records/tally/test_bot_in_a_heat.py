"""What a bot finds in a pupil's seat says nothing of the pupil."""

from contextlib import closing

from firstpress.activities.register.plan import Plan
from tests.records.tally.classroom import CLASS, Classroom
from tests.records.tally.evening import Evening
from tests.records.tally.readers import class_report


def test_a_bots_finds_are_not_in_its_pupils_report(tmp_path):
    with closing(Evening(tmp_path, cards=5)) as evening:
        for _pad in range(2):
            evening.new_device("pad")
        Classroom(evening).enter(2, Plan("knockout", seconds=0))
        evening.choose("draw", "heat", "pause", "bot:1")
        evening.wait(1)
        evening.choose("go")
        evening.until(lambda: not evening.view["play"])
        rows = sorted(class_report(evening, CLASS)["Pupils"], key=lambda row: row["Place"])
        assert [(row["Right"], row["Chances"]) for row in rows] == [(0, 0), (0, 3)]
