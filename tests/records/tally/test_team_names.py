"""A team's corrected name reaches the history and the exports."""

from contextlib import closing

import pytest

from firstpress.games.quiz.questions import Question
from tests.records.tally import readers
from tests.records.tally.quiz import Quiz


@pytest.mark.parametrize("has_ended_once", [False, True])
def test_the_history_of_an_unfinished_quiz_has_a_teams_new_name(tmp_path, has_ended_once):
    quiz = Quiz(tmp_path, 0, teams=2)
    with closing(evening := quiz.evening):
        quiz.begin()
        if has_ended_once:
            evening.choose("pause", "end")
            evening.undo()
        evening.choose("pause", "players")
        evening.write("team-name:1", "Owls")
        [game] = readers.history(evening)
        assert {it["team"] for it in game["players"]} == {"Owls", "Team 2"}


def test_the_export_has_the_new_name_of_a_team_that_has_left(tmp_path):
    quiz = Quiz(tmp_path, 0, teams=2)
    quiz.questions = [Question("Which is a mammal?", "whale", kind="written")]
    with closing(evening := quiz.evening):
        quiz.begin()
        evening.choose("arm", "stop")
        evening.wait(1)
        evening.choose("reveal", "pause", "players")
        evening.write("team-name:1", "Owls")
        for person in quiz.people:
            if person.team == 1:
                evening.remove(person)
        evening.choose("back", "end")
        [game] = readers.history(evening)
        answers = readers.workbook(evening, game)["Answers"]
        assert [row["Team"] for row in answers] == ["Owls", "Team 2"]
