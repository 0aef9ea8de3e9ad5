"""Rounds, shuffling, notes, several right choices, and clips."""

import msgspec
import pytest

from firstpress.games.quiz.programme import share
from firstpress.games.quiz.questions import Question, QuestionSet
from firstpress.table import inputs as m
from firstpress.table.seats import Viewer
from firstpress.units import SECOND
from tests.activities.quiz.quiz_table import QuizTable, choose
from tests.records.past import exported
from tests.rigs import after_a_power_cut

NIGHT = [
    Question(f"{title} {number}?", "a", points=number, round=title, note="So there.")
    for title in ("Rivers", "Films")
    for number in (1, 2)
]
PRIMES = [Question("Which are prime?", "2", ("2", "4", "5", "9"), also=("5",))]


def test_rounds_have_subtotals_and_standings_on_the_screen_and_in_the_export(tmp_path):
    table = QuizTable(2, NIGHT, teams=2)
    assert (table.it.position, table.whole["quiz"].quiz.question.note) == ((1, 2), "")
    table.answer_aloud(1)
    assert table.whole["quiz"].quiz.question.note == "So there."
    table.choose("next")
    table.answer_aloud(2)
    table.choose("next", "score:1+")
    assert (table.quiz.stage, table.it.next_round) == ("break", "Films")
    table.buzz(1)
    again = after_a_power_cut(table, tmp_path)
    again.choose("go")
    assert "Next round: <bdi>Films" in again.drawn()["regions"]["panel"]
    table.referee("next", "undo", "next")
    table.answer_aloud(2)
    table.referee("undo")
    table.rule("wrong")
    table.choose("stop")
    table.wait(SECOND)
    table.choose("reveal", "next")
    table.answer_aloud(1)
    table.choose("end")
    assert [side.subtotals for side in table.it.standings.values()] == [(2, 2), (2, 0)]
    (folder := tmp_path / "whole").mkdir()
    sheets = exported(folder, table)
    assert sheets["Rounds"] == [
        ("Team", "Rivers", "Films", "Total"),
        ("Team 1", 2, 2, 4),
        ("Team 2", 2, 0, 2),
    ]
    assert sheets["Answers"][3:] == [
        ("Rivers", 2, None, "Rivers 2?", None, "Team 1", None, None, "correction", 1),
        ("Films", 3, None, "Films 1?", "a", "Team 2", "Whale", None, "wrong", 0),
        ("Films", 4, None, "Films 2?", "a", "Team 1", "Fox", None, "right", 2),
    ]


@pytest.mark.parametrize("shuffle", ["nothing", "questions", "choices", "both"])
def test_shuffling_keeps_each_question_in_its_round_and_with_its_answer(shuffle):
    listed = [Question(f"{n}?", "a", (*"abcdef",), round=str(n // 8)) for n in range(16)]
    table = QuizTable(1, listed, shuffle=shuffle)
    asked = table.station.table.root.staged[0].save()["quiz"].match.questions
    texts = [each.text for each in listed]
    assert ([each.text for each in asked] != texts) == (shuffle in ("questions", "both"))
    assert (len({each.choices for each in asked}) > 1) == (shuffle in ("choices", "both"))
    assert {each.text for each in asked[:8]} == {*texts[:8]}
    table.choose("arm")
    choose(table, (1, asked[0].choices.index("a") + 1, 10))
    table.choose("reveal", "pause")
    assert (table.scores, "load" in table.whole.menu.items) == ([2], False)


def test_any_of_the_right_choices_is_right_and_only_the_fastest_is_doubled():
    table = QuizTable(3, PRIMES)
    table.choose("arm")
    choose(table, (1, 3, 50), (2, 1, 150), (3, 2, 10))
    table.choose("reveal")
    assert (table.scores, table.it.votes) == ([2, 1, 0], {1: 1, 2: 1, 3: 1})


def test_all_of_the_right_choices_can_be_asked_for(tmp_path):
    table = QuizTable(4, PRIMES, several="all")
    table.choose("arm")
    choose(table, (1, 1, 10), (1, 2, 300), (1, 3, 600), (1, 2, 900), (1, 0, 1200), (1, 4, 1500))
    choose(table, (2, 3, 10), (2, 1, 300), (3, 1, 10), (3, 0, 300), (4, 0, 10))
    again = after_a_power_cut(table, tmp_path)
    again.choose("go")
    again.wait(30 * SECOND)
    again.choose("reveal")
    it = again.whole["quiz"]
    assert [side.score for side in it.standings.values()] == [2, 1, 0, 0]
    assert [each.choice for each in it.quiz.answers] == ["2 and 5", "2", "2 and 5"]
    assert [round(each.reaction_ns / SECOND, 1) for each in it.quiz.answers] == [1.2, 3.3, 3.3]


def test_a_clip_plays_while_a_press_is_wanted_and_no_phone_learns_a_files_name():
    question = Question("", "heron", picture="heron.png", clip="hoot.mp3")
    table, plays = QuizTable(2, [question], phones=1), []
    for step in ("arm", "pause", "go", 1, "wrong:1", 2, "right:2"):
        plays.append(table.whole["quiz"].plays_clip)
        sent = msgspec.json.encode(table.station.view(Viewer("phone", 3))["quiz"]).decode()
        assert ("heron" in sent, "hoot" in sent) == (False, False)
        table.wait(30 * SECOND * plays[-1])
        table.buzz(step) if isinstance(step, int) else table.choose(step)
    assert plays == [False, True, False, True, False, True, False]


def test_a_damaged_picture_does_not_stop_a_phone():
    table = QuizTable(0, phones=1, begin=False)
    table.station.send(m.Supply(QuestionSet("", (Question("?", "a", picture="p"),), {"p": b"no"})))
    table.choose("begin", "arm")
    assert "Press!" in table.drawn(Viewer("phone", 1))["regions"]["phone"]


def test_a_classs_heats_each_get_their_own_questions_and_a_tie_break():
    second = share([Question("tie", "1", kind="tie-break"), *NIGHT], 2, 1)
    assert [each.text for each in second] == ["Films 1?", "Films 2?", "tie"]
