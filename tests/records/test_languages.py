"""A game is replayed in its reader's language, whichever it was played in."""

import pytest

from firstpress.records.archive import Scope, open_archive
from firstpress.system.catalogues import speak
from firstpress.table.events import Happened
from firstpress.units import SECOND
from tests.activities.quiz.quiz_table import MAMMAL, QuizTable, choose
from tests.activities.split.split_table import SplitTable
from tests.records.journal.database import bodies, query, script
from tests.records.journal.releases import unpack
from tests.records.past import write
from tests.rigs import SimulatedTable
from tests.school import School


def quiz():
    table = QuizTable(2, MAMMAL, teams=2)
    table.choose("arm")
    choose(table, (1, 1, 10), (2, 2, 50))
    table.choose("reveal", "score:1+", "undo", "end", "next", "arm")
    table.buzz(1)
    table.rule("right")
    return table


def split():
    table = SplitTable(phones=3).rename("Ada")
    while table.game.round == 1:
        table.make(table.good_move(), table.game.turn)
    table.referee("undo")
    table.choose("pause", "leave:2", "sure")
    return table


def classroom():
    school = School(2).enter(4, format="relay", game="duel", rounds=1)
    school.play_out()
    school.choose("undo", "sure", "pupils", "pupil:0", "pupil:0")
    return school


def tournament():
    table = SimulatedTable(2, game="tournament", cards=3, tournament_games=1)
    table.win(1)
    table.wait(SECOND)
    table.choose("undo")
    return table


def told(folder):
    with open_archive(folder) as archive:
        games = archive.games(Scope())
        return [step.text for game in games for step in archive.replay(game.id)[1].steps]


@pytest.mark.parametrize("play", [quiz, split, classroom, tournament])
def test_a_game_played_in_french_reads_in_finnish_as_if_played_in_finnish(tmp_path, play):
    for code in ("fr", "fi"):
        speak(code)
        write(tmp_path / code, table := play())
    assert len(bodies(tmp_path / "fr", "happened")) == len(table.stored(Happened)) > 1
    assert bodies(tmp_path / "fr") == bodies(tmp_path / "fi")
    finnish = told(tmp_path / "fr")
    assert finnish == told(tmp_path / "fi")
    speak("fr")
    assert not {*finnish} & {*told(tmp_path / "fr")}


@pytest.mark.parametrize("step", ["null", '{"type": "from-the-future"}', '{"type": "quiz-asked"}'])
def test_an_old_step_that_is_not_understood_is_told_in_its_stored_words(tmp_path, step):
    unpack("9b622d0", "finished-quiz", tmp_path)
    [(text,)] = query(tmp_path, "SELECT body ->> 'text' FROM records WHERE number = 2")
    script(tmp_path, f"UPDATE records SET body = json_set(body, '$.step', json('{step}'))")
    speak("fi")
    assert text.startswith("Question 1")
    assert text in told(tmp_path)
