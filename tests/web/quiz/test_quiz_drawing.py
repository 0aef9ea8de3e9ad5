"""Every viewer's picture of a quiz, through seeded runs of anything that people might do."""

import re
from random import Random

import pytest

from firstpress.activities.quiz.steps import Answered, TakenBack
from firstpress.activities.quiz.view import QuizView
from firstpress.games.quiz.questions import Question
from firstpress.records.journal.rows import Row
from firstpress.table import inputs as m
from firstpress.table.events import Happened
from firstpress.table.inputs import Sit
from firstpress.table.seats import REFEREE, Viewer
from firstpress.units import MS, SECOND
from firstpress.web.live import pages
from firstpress.web.live.keys import BLOCKS
from firstpress.web.quiz import drawing
from tests.activities.quiz.quiz_table import MAMMAL, QuizTable

PHONE = Viewer("phone", 5)
MARKUP = "<blink>&'\""
QUESTIONS = [
    Question(f"Which{MARKUP}?", f"B{MARKUP}", (f"A{MARKUP}", f"B{MARKUP}", "C"), 2)
    if number % 3 == 1
    else Question(f"What{MARKUP}?", f"secret{MARKUP}", points=number)
    for number in range(9)
]
EVERY_KIND = [
    Question("Write?", f"secret{MARKUP}", kind="written", round=MARKUP, also=("secret too",)),
    Question("Guess?", "7 secrets", kind="number", note=f"secret note{MARKUP}", round=MARKUP),
    Question("Tick?", "A", ("A", "B", "C"), also=("C",), round="Two", note="a secret"),
    Question("Hear (*) it?", "secret", clip="0123.mp3", round="Two"),
    *[Question(MARKUP, "secret part", kind="bonus", round="Two")] * 3,
    Question("Year?", "9 secrets", kind="tie-break"),
]


def drawn(message):
    return "".join(html for name, html in message["regions"].items() if name != "pictures")


def check(table):
    public = drawn(table.drawn()) + drawn(pages.phone(table.station, "phone:a"))
    private, it = drawn(table.drawn(REFEREE)), table.it
    assert "<blink>" not in public + private
    if isinstance(it, QuizView) and (table.whole.screen, table.whole.steerable) == ("quiz", False):
        if it.quiz.stage != "break" and "secret" in it.quiz.question.answer:
            assert "secret" in private
        if not it.quiz.is_revealed:
            assert "secret" not in public
            assert ' key"' not in public


def journalled_points(table):
    steps = [Row.of(record).record().step for record in table.stored(Happened)]
    undone = {it.step.serial for it in steps if isinstance(it, TakenBack)}
    answers = [it.answer for it in steps if isinstance(it, Answered) and it.serial not in undone]
    return sum(answer.points + answer.speed_points for answer in answers)


@pytest.mark.parametrize("seed", range(14))
def test_no_run_leaks_an_answer_or_markup_and_the_journal_adds_up_to_the_scores(seed):
    rng = Random(seed)
    table = QuizTable(
        4,
        QUESTIONS * (seed % 4 != 3) if seed < 6 else EVERY_KIND * 3,
        teams=rng.choice([0, 2]) * (seed <= 10),
        rules="bowl" if seed > 10 else "house",
        several="all",
        shuffle="both",
        begin=False,
        false_starts=seed % 3 > 0,
        penalty=seed % 2,
        word_seconds=3,
        press_seconds=5,
        rebound=rng.choice(["queue", "rearm"]),
        level=("duel", "estimate", "question")[seed % 3],
    )
    send = table.station.send
    send(m.Sit("phone:a", label=MARKUP))
    send(m.Write("team-name:1", MARKUP))
    check(table)
    table.choose("begin")
    for _ in range(80):
        menu, draw = table.whole.menu, rng.random()
        if fields := table.station.view(REFEREE).menu.fields[len(table.it.standings) :]:
            viewer, text = rng.choice([REFEREE, PHONE]), rng.choice([MARKUP, "2.000", "6", "secre"])
            send(
                m.Write(
                    rng.choice([*fields, *table.station.view(PHONE).menu.fields]).key, text, viewer
                )
            )
        if draw < 0.4:
            for seat in rng.sample(list(table.pads), rng.randint(1, 3)):
                table.pads[seat].stall(rng.choice([0, 0, 0, 600]) * MS)
                table.press(seat, rng.randint(0, 3), rng.choice([0, 0, 30]) * MS)
        elif table.view:
            send(m.Quit())
        elif table.station.table.finished:
            table.choose(rng.choice(["undo", "next"]))
        elif draw < 0.55:
            table.referee(rng.choice(["right", "wrong", "next", "undo", "pause"]))
        elif draw < 0.58 and len(table.whole.seats) > 2:
            send(m.Leave(rng.choice(list(table.whole.seats))))
        else:
            keys = [item.key for item in menu.row("onward")] or ["undo"]
            table.choose(rng.choice([keys[0], rng.choice([*keys, *list(menu.items)[-1:]])]))
            send(m.Choose("back"))
        table.wait(rng.choice([10, 300, 1500]) * MS)
        check(table)
    tallies = table.quiz.tallies.values()
    assert journalled_points(table) == sum(
        each.points + each.speed_points + each.bonus_points for each in tallies
    )
    assert len(table.stored(Happened)) > 5


def test_a_phone_shows_which_choices_were_right_only_once_they_are_revealed():
    def looks():
        drawn = "".join(drawing.phone(table.station.view(Viewer("phone", 1))).values())
        return re.findall(r'<button class="(?:sector-\d|hand-in) ?(.*?)"', drawn)

    primes = Question("Prime?", "2", ("2", "3", "4", "6"), also=("3",))
    table = QuizTable(1, [primes], several="all")
    table.choose("arm")
    table.buzz(1, button=1)
    table.buzz(1, button=3)
    assert looks() == ["ticked", "", "ticked", "", ""]
    table.close()
    assert looks() == ["ticked", "other", "ticked", "other", "other"]
    table.choose("reveal")
    assert looks() == ["ticked key", "key", "ticked other", "other", "other"]


def test_each_choice_shows_the_keys_of_those_who_play_by_keyboard():
    table = QuizTable(1, MAMMAL, begin=False)
    table.station.send(Sit(next(iter(BLOCKS))))
    table.choose("begin", "arm")
    table.wait(SECOND)
    drawn = "".join(table.drawn()["regions"].values())
    assert re.findall(r'class="own seat-2"[^>]*>(\w)', drawn) == ["W", "E", "D"]
