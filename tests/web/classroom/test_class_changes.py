"""A class's list and names are changed while its pupils are at the table."""

import re
from html import unescape

import pytest

from firstpress.stored.classes import read_classes
from firstpress.table import inputs as m
from firstpress.table.seats import Viewer
from tests.lesson import Lesson
from tests.records.past import played, write
from tests.web.classroom.teacher import NAME, Teacher, eventually
from tests.web.simulated_site import showing

PUPILS = ("Ada", "Boo", "Cy")


@pytest.fixture
def teacher(tmp_path):
    """A listed class's lesson is being set up, and each pupil has a phone. Game 1 is an old one."""
    write(tmp_path, played("Old", "Older"))
    lesson = Lesson(0)
    with showing(lesson, tmp_path) as (url, act):
        teacher = Teacher(lesson, tmp_path, url, act)
        teacher.save(NAME, "\n".join(PUPILS))
        teacher.one(dict.fromkeys(range(3), "on"))
        act(lambda: [lesson.join(name) for name in PUPILS])
        yield teacher


def on_phone(teacher, seat):
    return teacher.act(lambda: teacher.school.on_phone(seat)["phone"])


def on_phones(teacher):
    """Return the name on each phone that waits for its lesson."""
    seats = teacher.act(lambda: list(teacher.school.whole.seats))
    shown = [unescape(on_phone(teacher, seat)) for seat in seats]
    return [re.search("<bdi>(.*?)</bdi>", it)[1] for it in shown if "You're in" in it]


def play_a_little(teacher):
    lesson = teacher.school
    teacher.act(lambda: lesson.wait(40_000_000_000))
    teacher.act(lambda: lesson.choose("finish", "sure"))
    teacher.act(lesson.play_out)


def test_a_name_that_is_corrected_in_a_lesson_is_corrected_everywhere(teacher):
    lesson = teacher.school
    teacher.act(lambda: lesson.begin(70).choose("pupils", "rename"))
    teacher.act(lambda: lesson.station.send(m.Write("added:1", "Bea", Viewer("screen"))))
    teacher.act(lambda: lesson.choose("back"))
    play_a_little(teacher)
    eventually(lambda: read_classes(teacher.folder)[0][NAME].pupils == ("Ada", "Bea", "Cy"))
    results = unescape(re.search(r'"(/classes/results[^"]*)', teacher.one())[1])
    heats = teacher.page("/history?heats=2")
    oldest = re.findall(r"game=(\d+)", heats)[-1]
    for path in (
        *(results, results.replace("?", ".csv?"), results.replace("?", ".csv?sheet=Heats&")),
        *("/history?heats=2", f"/history?game={oldest}", "/history/bests", "/history/export.csv"),
    ):
        page = teacher.page(path)
        assert ("Bea" in page, "Boo" in page) == (True, False), path
    steps = re.findall("Round [12]: [^<]*", teacher.page("/history?game=2"))
    assert ("Bea" in str(steps), "Boo" in str(steps)) == (True, False)
    assert ("Bea" in teacher.one(), "Boo" in teacher.one()) == (True, False)
    teacher.one(dict.fromkeys(range(3), "on"))
    assert on_phones(teacher) == ["Ada", "Bea", "Cy"]


def test_the_set_up_follows_a_list_that_is_edited(teacher):
    teacher.page("/classes/edit", {"was": NAME, "name": NAME, "pupil:Boo": "Bea", "pupils": "Di"})
    assert on_phones(teacher) == ["Ada", "Bea", "Cy"]
    seat = teacher.act(teacher.school.join)
    assert re.findall(r'"me:(\d)".*?<bdi>(.*?)<', on_phone(teacher, seat)) == [("3", "Di")]
    teacher.act(lambda: teacher.school.pick(seat, "me:3"))
    assert "4 of 4 have a device" in teacher.act(teacher.school.drawn)["regions"]["panel"]


def test_the_set_up_follows_a_list_that_is_read_in_again(teacher):
    teacher.save(NAME, "Aaron\nCy\nAda", over=NAME)
    assert on_phones(teacher) == ["Ada", "Cy"]
    assert re.findall(r'"me:\d".*?<bdi>(.*?)<', on_phone(teacher, 2)) == ["Aaron"]


def test_the_phones_stay_when_their_class_is_renamed(teacher):
    assert "6B" in teacher.page("/classes/edit", {"was": NAME, "name": "6B"})
    assert on_phones(teacher) == list(PUPILS)
    assert "<bdi>6B</bdi>" in teacher.act(teacher.school.drawn)["regions"]["panel"]
    teacher.act(teacher.school.begin)
    play_a_little(teacher)
    assert "/classes/results" in teacher.page("/classes/one?name=6B")
    assert re.findall('class="entry".*?<bdi>(.*?)<', teacher.page("/classes")) == ["6B"]


def test_the_phones_stay_when_an_old_game_is_deleted(teacher):
    assert "Deleted." in teacher.page("/history/delete?game=1", {})
    assert "Older" not in teacher.page("/history")
    assert on_phones(teacher) == list(PUPILS)
