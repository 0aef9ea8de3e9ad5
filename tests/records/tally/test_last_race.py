"""The buzzers' last race is nobody else's."""

from contextlib import closing

from tests.records.tally.evening import Evening


def test_a_newcomer_is_not_shown_as_the_winner_of_a_leavers_race(tmp_path):
    with closing(Evening(tmp_path)) as evening:
        winner, _other = evening.gather(2)
        evening.choose("start:buzzer")
        evening.press(winner)
        assert evening.follower.state["screen"]["race"]["winner"] == 1
        evening.remove(winner)
        evening.join("phone")
        assert list(map(evening.view.name, evening.view["buzzer"].order)) == [winner.name]
        assert f"<bdi>{winner}</bdi>" in evening.overlay
