"""Written answers and closest numbers."""

import msgspec
import pytest

from firstpress.games.quiz.questions import Question
from firstpress.games.quiz.writing import verdict
from firstpress.system.catalogues import speak
from firstpress.table import inputs as m
from firstpress.table.seats import REFEREE, SCREEN, Viewer
from firstpress.units import SECOND
from tests.activities.quiz.quiz_table import QuizTable
from tests.rigs import after_a_power_cut

CITY = Question("Which city?", "São Paulo", points=2, kind="written", also=("Sampa",), note="Big.")
STEPS = Question("How many steps?", "1665 steps", points=3, kind="number")


def typing(question, *texts, **options):
    table = QuizTable(0, [question, question], phones=len(texts), **options)
    table.choose("arm")
    table.type(*texts)
    return table


@pytest.mark.parametrize(
    ("right", "written", "ruled"),
    [
        *(("São Paulo", text, True) for text in ("são paulo", " SÃOPAULO", "Sa\u0303o\xa0Paulo")),
        *(("São Paulo", text, None) for text in ("Sao Paulo", "San Paolo", "São-Paulo", "Paulo")),
        ("São Paulo", "Lima", False),
        ("L'Aquila", "l’aquila", True),
        ("Straße", "Strasse", None),
        ("the Nile", "Nile", None),
        ("the Nile", "the Amazon", False),
        ("Albert Einstein", "Einstien", None),
        ("ox", "ax", None),
        ("eight", "8", None),
        ("1 1/2", "11/2", None),
        ("x²", "x2", None),
        ("C++", "C", None),
        ("owl", "?", False),
    ],
)
def test_only_capitals_and_spaces_are_passed_over(right, written, ruled):
    assert verdict(written, [right]) is ruled


def test_answers_that_are_all_right_are_scored_at_once():
    table = typing(CITY, "são  PAULO", "sampa", "")
    table.close()
    table.choose("reveal")
    assert (table.quiz.stage, table.scores) == ("done", [2, 2, 0])


def test_one_ruling_is_for_all_equal_answers_and_no_points_come_before_the_last():
    table = typing(CITY, "Sao Paulo", "sao paulo", "San Paolo", "Sampa", "Lima", "SP", penalty=1)
    table.close()
    table.choose("reveal")
    assert [group[1:] for group in table.it.groups] == [
        *(("Sao Paulo", 2, None), ("San Paolo", 1, None), ("Sampa", 1, True)),
        *(("Lima", 1, False), ("SP", 1, False)),
    ]
    table.referee("next", "right", "next", "right", "undo", "wrong")
    table.station.send(m.Choose("accept:5", REFEREE))
    assert (table.quiz.stage, table.scores) == ("marking", [0] * 6)
    table.referee("next")
    assert table.scores == [2, 2, -1, 2, -1, 2]
    table.referee("undo")
    table.station.send(m.Choose("reject:1", REFEREE))
    table.referee("next")
    assert table.scores == [-1, -1, -1, 2, -1, 2]


def test_all_near_misses_can_be_rejected_at_once():
    table = typing(CITY, "Sao Paulo", "San Paolo", "Sampo", "Sampa")
    table.close()
    table.referee("next", "right")
    table.station.send(m.Choose("none", REFEREE))
    table.referee("next")
    assert table.scores == [2, 0, 0, 2]


def test_a_team_has_one_answer_which_can_be_changed_until_the_time_is_up():
    table = typing(CITY, "Lima", "Sampa", "Sampa", "Rio", teams=2, write_seconds=30)
    table.wait(34 * SECOND)
    table.station.send(m.Write("answer:1:2", "Sampa", Viewer("phone", 2)))
    table.choose("arm")
    table.station.send(m.Write("answer:1:1", "x", Viewer("phone", 2)))
    table.type("x" * 101)
    assert "100 letters" in table.station.view(Viewer("phone", 1)).notice
    assert [entry.text for entry in table.quiz.entries.values()] == ["Sampa", "Rio"]


@pytest.mark.parametrize("called", [False, True])
@pytest.mark.parametrize("question", [CITY, STEPS])
def test_what_is_left_in_a_field_is_collected_but_replaces_no_team_mates_answer(question, called):
    table = QuizTable(0, [question], phones=6, teams=3, write_seconds=20)
    table.choose("arm")
    table.type("1", "2")
    table.close() if called else table.wait(21 * SECOND)
    assert table.quiz.stage == "closed"
    for seat, side, text in ((4, 1, "4"), (2, 2, "22"), (3, 3, "3"), (6, 3, "6")):
        table.station.send(m.Write(f"answer:1:{side}", text, Viewer("phone", seat)))
    table.wait(3 * SECOND)
    table.type("7", "8", "9")
    assert [entry.value for entry in table.quiz.entries.values()] == ["1", "22", "3"]


def test_nothing_is_collected_once_the_answer_is_shown():
    table = typing(CITY, "Lima")
    table.close()
    table.choose("reveal")
    table.station.send(m.Write("answer:1:1", "Sampa", Viewer("phone", 1)))
    assert table.quiz.entries[1].text == "Lima"


def test_nobody_is_sent_the_answer_or_anothers_before_it_is_shown():
    table = typing(CITY, "Sao Paolo", "Lima")
    table.close()
    for viewer in (SCREEN, Viewer("phone", 2)):
        sent = msgspec.json.encode(table.station.view(viewer)).decode()
        assert not any(secret in sent for secret in ("São", "Sampa", "Big.", "Paolo"))
    assert table.station.view(Viewer("phone", 2)).menu.items == {}


def test_the_quizmaster_types_for_a_team_that_has_no_phone():
    table = QuizTable(1, [STEPS], phones=1)
    table.choose("arm")
    keys = [field.key for field in table.station.view(REFEREE).menu.fields]
    assert keys[2:] == ["answer:1:1"]
    table.station.send(m.Write("answer:1:1", "1,6", REFEREE))
    assert "two ways" in table.whole.notice
    table.station.send(m.Write("answer:1:1", "1600", REFEREE))
    table.close()
    table.choose("reveal")
    assert table.scores == [3, 0]


def test_all_who_are_closest_get_the_points_and_nobody_loses_any():
    table = typing(STEPS, "1,664.9", "1665.1", "1 666", "lots", penalty=5)
    assert "not a number" in table.station.view(Viewer("phone", 4)).notice
    table.close()
    table.choose("reveal")
    assert table.scores == [3, 3, 0, 0]


def test_a_refusal_leaves_a_phone_once_a_number_is_taken():
    table = typing(STEPS, "lots")
    table.wait(2 * SECOND)
    assert "not a number" in table.station.view(Viewer("phone", 1)).notice
    table.type("1000")
    assert not table.station.view(Viewer("phone", 1)).notice


def test_the_undo_of_a_typed_question_speaks_of_no_buzzers():
    assert typing(CITY, "").it.last_step.words(str) == "Everybody may answer."


def test_an_ambiguous_number_counts_only_once_its_team_has_said_what_it_meant():
    speak("fi")
    table = typing(STEPS, "1.665", "1.665", "1000")
    table.type("1.665", "1.665", "2.000")
    table.close()
    offered = table.station.view(Viewer("phone", 1)).menu.items
    assert [item.label for item in offered.values()] == ["1665", "1,665"]
    table.station.send(m.Choose("mean:1665", Viewer("phone", 1)))
    table.choose("reveal")
    assert [(each.seat, each.written) for each in table.quiz.answers] == [(1, "1665"), (3, "1000")]
    assert table.scores == [3, 0, 0]


def test_a_tie_break_is_kept_for_the_leaders_of_a_tie():
    tie_break = Question("Year?", "1889", kind="tie-break")
    table = QuizTable(0, [tie_break, CITY, tie_break], phones=3)
    assert (table.it.written, table.quiz.question) == (1, CITY)
    table.answer("Sampa", "Sampa", "")
    table.choose("end", "decide")
    table.answer("1888", "1890", "1889")
    table.choose("end", "decide")
    table.answer("1900", "1890", "1889")
    assert table.scores == [3, 4, 0]


def test_the_quizmasters_own_question_can_be_written_or_a_number():
    table = QuizTable(0, phones=2)
    table.choose("kind")
    table.answer("Oslo", "Bergen")
    table.referee("right", "wrong", "next")
    table.choose("next", "kind", "kind", "arm")
    table.type("10", "20")
    table.close()
    table.station.send(m.Write("key", "16"))
    assert table.scores == [1, 1]


@pytest.mark.parametrize("marking", [False, True])
def test_a_power_cut_loses_no_typed_answer_and_no_ruling(tmp_path, marking):
    table = typing(CITY, "Sao Paulo", "San Paolo")
    if marking:
        table.close()
        table.referee("next", "right")
    again = after_a_power_cut(table, tmp_path)
    assert again.station.view(REFEREE)["quiz"].quiz == table.quiz
    again.choose("go")
    again.wait(61 * SECOND)
    again.referee(*["next", "right"] * (not marking), "wrong", "next")
    assert [side.score for side in again.whole["quiz"].standings.values()] == [2, 0]
