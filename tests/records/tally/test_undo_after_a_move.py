"""An answer stays with the team in which it was given."""

from contextlib import closing

from firstpress.games.quiz.questions import Question
from tests.records.tally.quiz import Quiz


def test_a_ruling_is_undone_only_once_its_player_is_back_in_their_team(tmp_path):
    quiz = Quiz(tmp_path, 0, teams=2)
    quiz.questions = [Question("Which is a mammal?", "whale", ("shark", "whale"))]
    with closing(evening := quiz.evening):

        def scores():
            return [side.score for side in evening.view["quiz"].standings.values()]

        quiz.begin()
        evening.choose("arm")
        evening.press(quiz.people[0], 2)
        evening.choose("stop")
        evening.wait(1)
        evening.choose("reveal", "pause", "players", "team:1", "back", "go")
        evening.undo()
        assert evening.view.notice == (
            f"{quiz.people[0]} has changed teams since. To undo this, move them back first."
        )
        assert scores() == [2, 0]
        evening.choose("pause", "players", "team:1", "back", "go")
        evening.undo()
        assert scores() == [0, 0]
        evening.choose("reveal")
        assert scores() == [2, 0]
