"""Multiple choice on the ring."""

import json

import pytest

from firstpress.activities.quiz import steps
from firstpress.units import MS, SECOND
from firstpress.web.live.inputs import PageInputs
from tests.activities.quiz.quiz_table import MAMMAL, QuizTable, choose


@pytest.mark.parametrize(("speed_points", "bonus"), [(True, 2), (False, 0)])
def test_right_answers_stand_apart_from_speed(speed_points, bonus):
    table = QuizTable(3, MAMMAL, speed_points=speed_points)
    table.choose("arm")
    choose(table, (1, 1, 500), (2, 2, 2000), (3, 2, 1000))
    assert (table.quiz.stage, table.scores) == ("closed", [0, 0, 0])
    table.choose("reveal")
    assert table.scores == [0, 2, 2 + bonus]
    keys = ("seat", "right", "choice", "points", "speed_points")
    assert [
        (*(getattr(step.answer, key) for key in keys), round(step.answer.reaction_ns / MS, -1))
        for step in table.steps(steps.Answered)
    ] == [
        (1, False, "shark", 0, 0, 500),
        (3, True, "whale", 2, bonus, 1000),
        (2, True, "whale", 2, 0, 2000),
    ]


def test_right_answers_that_are_too_close_to_call_all_get_the_speed_points():
    table = QuizTable(3, MAMMAL)
    table.choose("arm")
    choose(table, (1, 2, 500), (2, 2, 500), (3, 2, 520))
    table.choose("reveal")
    assert table.scores == [4, 4, 2]


def test_only_the_first_choice_in_time_counts_and_other_buttons_cost_nothing():
    table = QuizTable(3, MAMMAL, press_seconds=5, penalty=1, speed_points=False)
    choose(table, (1, 1, 0))
    table.choose("arm")
    choose(table, (1, 0, 10), (1, 4, 200), (1, 2, 400), (2, 3, 100), (2, 2, 400), (3, 2, 5050))
    table.wait(3 * SECOND)
    table.choose("reveal")
    assert table.scores == [2, -1, 0]


def test_the_quizmasters_own_question_can_have_choices_and_its_key_can_be_undone():
    table = QuizTable(2, speed_points=False)
    table.choose("choices", "points", "arm")
    choose(table, (1, 4, 100), (2, 1, 200))
    table.referee("next")
    table.choose("key:1")
    assert table.scores == [0, 2]
    table.choose("undo", "key:4")
    assert table.scores == [2, 0]


def test_one_button_pads_buzz_for_a_question_with_choices():
    table = QuizTable(2, MAMMAL, ring=False)
    assert table.whole.mode.one_button
    table.choose("arm")
    table.buzz(2)
    table.rule("right")
    assert table.scores == [0, 2]


@pytest.mark.parametrize(("ring", "seats"), [(True, 1), (False, 3)])
def test_each_key_takes_a_seat_unless_the_ring_is_needed(ring, seats):
    table = QuizTable(0, MAMMAL, begin=False, ring=ring)
    for code in ("KeyA", "KeyS", "KeyD"):
        PageInputs(table.station).take(json.dumps({"do": "key", "code": code, "at": 0}))
        table.wait(100 * MS)
    assert len(table.whole.seats) == seats
