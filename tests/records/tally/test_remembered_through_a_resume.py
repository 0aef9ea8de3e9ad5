"""A player for whom a bot stands in outlasts a restart."""

from contextlib import closing

from firstpress.stored import players
from tests.records.tally.evening import Evening


def test_a_pad_that_is_in_before_the_resume_gets_its_seat_back_from_a_bot(tmp_path):
    with closing(Evening(tmp_path)) as evening:
        child, _other = evening.join("pad"), evening.join("pad")
        evening.choose("dobble", "start:tower", "pause", "bot:1")
        evening.restart(early=2)
        assert child.name in [seat.label for seat in players.load(tmp_path).seats]
        evening.press(child)
        assert (evening.seat(child), evening.view.name(1)) == (1, child.name)
