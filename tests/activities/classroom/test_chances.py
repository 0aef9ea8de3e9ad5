"""A report counts what a pupil was asked or shown, whether or not they answered."""

import pytest
from msgspec.structs import replace

from firstpress.activities.register.learning import in_list
from firstpress.activities.register.results import by_word, most_missed
from firstpress.cards.making import make
from firstpress.records.report import tables
from firstpress.table import inputs as m
from firstpress.table.seats import REFEREE, Viewer
from firstpress.units import MS, SECOND
from tests.lesson import Lesson
from tests.rigs import after_a_power_cut


def report(table, sheet, earlier=()):
    header, *rows = tables(table.competition, earlier)[sheet]
    return [dict(zip(header, row, strict=True)) for row in rows]


def cells(row, *headings):
    return [row[heading] for heading in headings]


def projected(table):
    return {each.who: each.count if each.place else None for each in table.whole.standings}


def answer(table, seats, spelt):
    table.choose("arm")
    table.wait(500 * MS)
    question = table.station.view(REFEREE)["quiz"].quiz.question
    for seat in seats:
        if spelt:
            [field] = table.station.view(Viewer("phone", seat)).menu.fields
            table.say(seat, "write", key=field.key, text=question.answer)
        else:
            table.say(seat, "button", button=question.choices.index(question.answer) + 1)
        table.wait(200 * MS)
    table.wait(63 * SECOND)
    table.choose(*["reveal"] * ("reveal" in table.whole.menu.items))


@pytest.mark.parametrize("key", ["quiz:0", "spell:0"])
def test_a_pupil_who_answers_2_of_20_knows_a_tenth(key):
    table = Lesson(3, bots=False, words=20)
    table.choose(key)
    for number in range(20):
        table.choose(*["next"] * bool(number))
        answer(table, (1, 2, 3) if number < 2 else (1,), key == "spell:0")
    table.choose("end")
    scores = [side.score for side in table.station.view(REFEREE)["quiz"].standings.values()]
    table.choose("quit")
    first, second, _third = pupils = report(table, "Pupils")
    assert cells(first, "Right", "Not answered", "Chances", "Right (%)") == [20, 0, 20, 100]
    assert cells(second, "Right", "Not answered", "Chances", "Right (%)") == [2, 18, 20, 10]
    assert len(second["Missed"].split(", ")) == 18
    assert [row["Right (%)"] for row in report(table, "Words")] == [33] * 18 + [100] * 2
    assert [row["Points"] for row in pupils] == scores


def test_pupils_who_find_nothing_are_reported_with_what_they_were_shown():
    table = Lesson(3, bots=False, format="lesson", minutes=1).begin()
    for _find in range(5):
        table.tap(1)
        table.wait(4 * SECOND)
    table.play_out()
    finder, other, _third = report(table, "Pupils")
    assert cells(finder, "Right", "Not answered", "A rival was quicker") == [5, 1, 0]
    assert cells(other, "Right", "Not answered", "A rival was quicker") == [0, 1, 5]
    assert cells(other, "Chances", "Right (%)") == [6, 0]
    words = report(table, "Words")
    told = {*other["Missed"].split(", "), *other["Shown, never found"].split(", ")}
    assert told == {row["Word or question"] for row in words}
    assert max(row["Right (%)"] for row in words) == 33
    assert min(row["Pupils who never found it"] for row in words) == 2


def test_a_pupil_with_no_device_did_not_play():
    table = Lesson(3, devices=2, format="lesson", minutes=1).begin(20)
    assert projected(table)[2] is None
    table.play_out()
    row = report(table, "Pupils")[2]
    assert cells(row, "Place", "Points", "Right", "Note") == [None, None, None, "did not play"]


def test_a_lesson_resumes_with_the_points_that_the_projector_showed(tmp_path):
    table = Lesson(12, format="lesson", minutes=3).begin(40)
    shown = projected(table)
    assert (sum(shown.values()) > 10, table.competition.bouts) == (True, ())
    again = after_a_power_cut(table, tmp_path)
    assert projected(again) == shown


def test_two_lessons_with_no_list_are_not_compared_though_each_has_an_emma():
    def lesson(seed):
        table = Lesson(0, words=7)
        table.station.context.rng.seed(seed)
        table.choose("quit", "start:class", "invite")
        for name in ("Emma", "Leo"):
            table.join(name)
        return table.begin().play_out()

    first, second = lesson(1), lesson(2)
    assert "Right before (%)" not in report(second, "Pupils", [first.competition])[0]
    before = second.competition
    second.choose("missed")
    second.play_out()
    assert report(second, "Pupils", [before])[0]["Chances before"]


def test_a_missed_word_is_in_the_next_lesson_with_its_corrected_spelling():
    table = Lesson(8, format="lesson", minutes=2).begin().play_out()
    missed = most_missed(table.competition)[0]
    corrected = missed.replace("sana", "sanat")
    words = [corrected if it == missed else it for it in table.whole["deck"].whole_list]
    deck = make(words)
    table.station.send(m.Supply(replace(deck, spare=tuple(words[len(deck.symbols) :]))))
    table.choose("missed")
    assert corrected in by_word(table.play_out().competition)


@pytest.mark.parametrize(
    ("missed", "today"),
    [
        ("hevonen|hors", "hevonen|horse"),
        ("hevnen|hors", "hevonen|horse"),
        ("necesary", "necessary"),
        ("kissa|cat", None),
    ],
)
def test_a_word_is_known_again_after_a_correction_but_not_taken_for_another(missed, today):
    whole = ["hevonen|horse", "necessary", "koira|dog", "lehmä|cow"]
    assert in_list([missed], whole).get(missed) == today
