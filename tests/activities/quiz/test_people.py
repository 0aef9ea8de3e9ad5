"""Whoever comes, goes or changes sides, each keeps what they won."""

import pytest

from firstpress.games.quiz.questions import Question, QuestionSet
from firstpress.table import inputs as m
from firstpress.table.events import Ended
from firstpress.units import SECOND
from tests.activities.quiz.quiz_table import QuizTable
from tests.activities.quiz.test_bowl import TOSS_UPS, match, play
from tests.records.past import exported

WRITTEN = [Question(f"Word {n}?", f"word {n}", kind="written") for n in range(1, 4)]


def column(rows, heading, by="Player"):
    header, *rest = rows
    return {row[header.index(by)]: row[header.index(heading)] for row in rest}


def join(table, name):
    device = f"phone:{name}"
    table.station.send(m.Sit(device, label=name))
    table.station.send(m.PadChanged(device, True))
    return table.station.context.seats.of(device).number


def test_a_substitute_does_not_get_the_leavers_power(tmp_path):
    table = match(TOSS_UPS, toss_ups=2).rename("Eve", "Bo", "Cy", "Di")
    play(table, "1 next right next")
    table.choose("pause", "players", "leave:1")
    table.add_pad(9)
    [sub] = (number for number, seat in table.whole.seats.items() if seat.device == "pad9")
    table.station.send(m.ChangeSeat(sub, {"label": "Sub"}))
    table.choose("back", "go")
    table.wait(SECOND)
    assert play(table, "9 wrong 2 wrong next") == [10, 0]
    sheets = exported(tmp_path, table)
    header, *rows = sheets["Scoresheet"]
    totals = dict(zip(header, rows[-1], strict=True))
    assert [totals[name] for name in ("Eve", "Sub", "Team 1: score")] == [15, -5, 10]
    assert column(sheets["Results"], "Right") == {"Eve": 1, "Bo": 0, "Cy": 0, "Di": 0, "Sub": 0}


def test_a_substitute_does_not_get_the_leavers_written_answer(tmp_path):
    table = QuizTable(0, WRITTEN, phones=2).rename("Eve", "Bo")
    table.answer("word 1", "word 1")
    table.choose("next", "pause", "players", "leave:1")
    join(table, "Sub")
    table.choose("back", "go")
    table.answer("word 2", "word 2")
    table.choose("pause", "end")
    assert {it.name: it.score for it in table.it.standings.values()} == {
        "Eve": 1,
        "Bo": 2,
        "Sub": 1,
    }
    header, *rows = exported(tmp_path, table)["Answers"]
    given = [(row[header.index("Player")], row[header.index("Answer")]) for row in rows]
    assert given == [("Eve", "word 1"), ("Bo", "word 1"), ("Bo", "word 2"), ("Sub", "word 2")]


def test_a_team_stands_with_its_points_when_its_only_phone_is_removed(tmp_path):
    table = QuizTable(0, WRITTEN, teams=4, phones=4)
    table.answer("word 1")
    table.choose("next", "pause", "players", "leave:1", "back", "end")
    assert table.scores == [1, 0, 0, 0]
    assert "share" not in table.drawn()["regions"]["panel"]
    places = column(exported(tmp_path, table)["Results"], "Place")
    assert places == {"Fox": 1, "Whale": 2, "Frog": 2, "Pig": 2}


def test_a_substitute_who_lands_in_the_other_team_is_moved_in_the_pause():
    table = QuizTable(3, teams=2)
    table.answer_aloud(1)
    table.choose("next", "pause")
    table.add_pad(4)
    table.choose("players", "leave:1")
    assert table.quiz.sides[4] == 2
    table.choose("team:4", "back", "go")
    table.answer_aloud(4)
    assert table.scores == [2, 0]


def test_points_stay_with_the_team_that_they_were_won_for(tmp_path):
    table = QuizTable(3, teams=2)
    table.answer_aloud(1)
    table.choose("next", "pause", "players", "team:1", "back", "go")
    table.answer_aloud(1)
    table.choose("pause", "end")
    assert table.scores == [1, 1]
    header, *rows = exported(tmp_path, table)["Answers"]
    assert [row[header.index("Team")] for row in rows] == ["Team 1", "Team 2"]


def test_a_correction_is_a_line_of_the_scoresheet_whose_rows_add_up(tmp_path):
    table = match(TOSS_UPS, toss_ups=2)
    play(table, "1 right")
    table.station.send(m.Write("score:2", "25"))
    assert play(table, "next 2 right next") == [10, 35]
    header, *rows = exported(tmp_path, table)["Scoresheet"]
    correction, score = header.index("Team 2: correction"), header.index("Team 2: score")
    assert [(row[0], row[correction], row[score]) for row in (*rows[:3], rows[-1])] == [
        (1, None, 0),
        ("Correction", 25, 25),
        (2, None, 35),
        ("Points", 25, 35),
    ]


def test_a_question_before_the_first_round_is_in_a_subtotal():
    table = QuizTable(2, [Question("Warm-up?", "a"), Question("Film?", "b", round="Films")])
    table.answer_aloud(1)
    table.choose("next")
    table.choose(*["next"] * (table.quiz.stage == "break"))
    table.answer_aloud(1)
    [first, _second] = table.it.standings.values()
    assert (first.score, list(first.subtotals)) == (2, [1, 1])


def test_a_corrected_question_is_asked_in_its_turn_and_none_twice():
    listed = [Question(f"Question {n}?", f"answer {n}") for n in (1, 2, 3)]
    table = QuizTable(2, listed)
    table.answer_aloud(1)
    table.choose("next", "arm", "pause")
    corrected = Question("Question 3, corrected?", "answer 3")
    table.station.send(m.Supply(QuestionSet("test", (*listed[:2], corrected))))
    table.choose("load")
    table.choose(*["go"] * table.it.paused)
    assert (table.quiz.number, table.quiz.question.text) == (2, "Question 2?")
    table.buzz(2)
    table.rule("right")
    table.choose("next")
    assert (table.quiz.number, table.quiz.question.text) == (3, corrected.text)


def test_another_quiz_after_the_end_starts_from_nothing_by_the_main_button():
    table = QuizTable(2, [Question("Old?", "a")])
    table.answer_aloud(1)
    table.choose("pause", "end")
    table.station.send(m.Supply(QuestionSet("other", (Question("New?", "b"),))))
    assert table.whole.menu.main == "again"
    table.choose("again", "sure", "begin")
    assert (table.scores, table.quiz.question.text) == ([0, 0], "New?")
    assert len(table.stored(Ended)) == 1


@pytest.mark.parametrize(
    ("texts", "told"), [((), "Nobody had it."), (("word 1",), "1 of 3 had it.")]
)
def test_the_screen_counts_the_silent_among_those_who_were_asked(texts, told):
    table = QuizTable(0, WRITTEN, phones=3)
    table.answer(*texts)
    assert told in "".join(table.drawn()["regions"].values())
